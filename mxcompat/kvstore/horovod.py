"""The store of type "horovod", which sums over the workers of a job and keeps nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from .._array.ndarray import NDArray
from . import _workers
from .base import KVStoreBase, known_capability, total
from .kvstore import _pairs

Keys: TypeAlias = int | str | Sequence[int | str]
Arrays: TypeAlias = NDArray | Sequence[NDArray | Sequence[NDArray]]


@KVStoreBase.register
class Horovod(KVStoreBase):
    """Keys need no `init`, and optimizers run on the workers. Alone, a process is a job of one."""

    def __init__(self) -> None:
        self._workers = _workers.everyone()
        self._layout = self._workers.layout()

    @property
    def type(self) -> str:
        return "horovod"

    @property
    def rank(self) -> int:
        return self._workers.rank

    @property
    def local_rank(self) -> int:
        """This worker's number on its machine, which is usually that of its GPU."""
        return self._layout.local_rank

    @property
    def num_workers(self) -> int:
        return self._workers.size

    @staticmethod
    def is_capable(capability: str) -> bool:
        return not known_capability(capability)

    def broadcast(self, key: Keys, value: Arrays, out: Arrays, priority: int = 0) -> None:
        values = self._workers.first(dict(_pairs(key, value)))
        for name, target in _pairs(key, out):
            values[name].copyto(target)

    def pushpull(
        self, key: Keys, value: Arrays, out: Arrays | None = None, priority: int = 0
    ) -> None:
        groups: dict[int | str, list[NDArray]] = {}
        for name, array in _pairs(key, value):
            groups.setdefault(name, []).append(array)
        sums = self._workers.total({name: total(x) for name, x in groups.items()}, "pushpull")
        for name, target in _pairs(key, value if out is None else out):
            sums[name].copyto(target)
