"""What stops one submission from being graded."""


class CannotGrade(Exception):
    """There is no score, which is not a score of 0. The text says why, and what to do."""
