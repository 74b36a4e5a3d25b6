"""Changing names in a namespace for a moment."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any


@contextmanager
def patched(namespace: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    """Bind these names, then put back exactly what they were. Other names are left alone."""
    before = {name: namespace[name] for name in values if name in namespace}
    namespace.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before.keys():
            namespace.pop(name, None)
        namespace.update(before)
