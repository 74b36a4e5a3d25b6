"""Making a task: its rules, its text, its reference and its hidden cases."""
