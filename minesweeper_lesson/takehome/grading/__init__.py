"""Grading what candidates send back. Everything about the task comes from its key."""
