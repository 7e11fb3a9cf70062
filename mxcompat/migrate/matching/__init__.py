"""Filling a module that someone else wrote, by running it beside the converted checkpoint."""

from .filling import load_into

__all__ = ["load_into"]
