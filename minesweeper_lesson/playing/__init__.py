"""Everything around a game that is neither a rule nor a widget: history, time, scores, saves."""
