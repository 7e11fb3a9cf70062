"""Writing training.py: MXNet's optimizer with its saved state, and the graph's loss."""

from .losses import LossGraph, loss_graph
from .script import Training, write_training
from .settings import Settings, read_settings

__all__ = ["LossGraph", "Settings", "Training", "loss_graph", "read_settings", "write_training"]
