"""From what a candidate sent to the code that will run. None of it is run here."""
