"""A class folder: what learners share, and what the instructor sees."""
