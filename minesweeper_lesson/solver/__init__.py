"""Deductions, exact odds and no-guess boards."""
