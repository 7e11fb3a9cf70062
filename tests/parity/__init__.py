"""Comparisons with results recorded from the real MXNet."""
