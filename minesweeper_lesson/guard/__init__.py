"""Running code that is not ours: a budget, captured output, and faults."""
