"""Errors, dtypes, devices, thread state and safe file access."""
