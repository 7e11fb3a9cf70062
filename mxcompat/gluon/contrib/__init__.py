"""Further layers, cells and datasets, and a ready-made training loop."""

from .._support import lazy_submodules

__all__, __getattr__, __dir__ = lazy_submodules(__name__)
