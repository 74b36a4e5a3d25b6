"""Messages, boards and verdicts, each drawn once: as text and as HTML."""
