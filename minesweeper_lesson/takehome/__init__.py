"""Interview take-homes: setting a task, and grading what comes back."""
