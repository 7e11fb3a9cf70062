"""Well-known networks, and their published weights."""

from .._support import lazy_submodules

__all__, __getattr__, __dir__ = lazy_submodules(__name__)
