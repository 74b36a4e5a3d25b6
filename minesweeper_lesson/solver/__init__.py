"""Deductions, exact odds and no-guess boards. It sees only a view and the mine total."""

from .budget import TooHardError
from .hints import next_hint
from .no_guess import NoGuessError, no_guess_layout
from .odds import probabilities
from .reasons import Hint

__all__ = ["Hint", "NoGuessError", "TooHardError", "next_hint", "no_guess_layout", "probabilities"]
