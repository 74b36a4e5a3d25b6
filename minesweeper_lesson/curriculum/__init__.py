"""Courses and lessons. It knows no particular lesson."""
