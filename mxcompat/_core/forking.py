"""Letting a forked child compute after its parent has."""

from __future__ import annotations

import os
import sys

import torch


def use_one_thread() -> None:
    """A fork has none of its parent's threads, and OpenMP would wait for them for ever."""
    torch.set_num_threads(1)
    if cv2 := sys.modules.get("cv2"):
        cv2.setNumThreads(0)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=use_one_thread)
