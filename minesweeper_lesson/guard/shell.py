"""Finding IPython without importing it."""

import sys
from typing import Any


def ipython_shell() -> Any:
    """The running shell, or None outside IPython."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None
