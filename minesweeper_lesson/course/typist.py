"""The scripted player of lesson 11."""

from ..lessons.l11_beyond_the_notebook.typist import type_into

__all__ = ["type_into"]
