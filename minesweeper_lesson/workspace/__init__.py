"""A learner's folder: their notebooks, saved answers, progress and module."""

from .folder import Workspace

__all__ = ["Workspace"]
