"""Finding why an answer fails, in its own code: by a repair, or by a fact seen as it runs."""
