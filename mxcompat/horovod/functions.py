"""Sending Python objects. They are pickled, so the workers must trust each other."""

from __future__ import annotations

import pickle
from typing import TypeVar

import numpy as np

from .. import ndarray as nd
from .._core.context import Context
from ._job import global_process_set, rank
from .mpi_ops import allgather, check_root

_Object = TypeVar("_Object")


def _gather_bytes(mine: bytes, name: str) -> list[bytes]:
    host = Context("cpu")
    ends = allgather(nd.array([len(mine)], host, "int64"), name).asnumpy().cumsum()
    joined = allgather(nd.array(np.frombuffer(mine, "uint8"), host, "uint8"), name).asnumpy()
    return [part.tobytes() for part in np.split(joined, ends[:-1])]


def broadcast_object(obj: _Object, root_rank: int = 0, name: str | None = None) -> _Object:
    """The object that the worker `root_rank` gave."""
    check_root(root_rank, global_process_set)
    is_root = rank() == root_rank
    sent = pickle.dumps(obj) if is_root else b"-"
    parts = _gather_bytes(sent, f"the object {name} from {root_rank}")
    return obj if is_root else pickle.loads(parts[root_rank])


def allgather_object(obj: _Object, name: str | None = None) -> list[_Object]:
    """The object of each worker, by rank."""
    return [pickle.loads(x) for x in _gather_bytes(pickle.dumps(obj), f"the objects {name}")]
