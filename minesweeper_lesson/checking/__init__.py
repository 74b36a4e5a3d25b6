"""Judging an answer by what it does. Plain Python; knows no particular exercise."""
