"""`mx.mon`: statistics of the arrays inside executors, for debugging."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Callable
from typing import Any

from ._array.ndarray import NDArray
from ._core.arguments import one_or_many


def _root_mean_square(array: Any) -> NDArray:
    return array.norm() / math.sqrt(array.size)


def _text(statistics: Any) -> str:
    arrays = one_or_many(statistics)
    return "".join(f"{x.asscalar() if x.shape == (1,) else x.asnumpy()!s}\t" for x in arrays)


class Monitor:
    """Every `interval` batches, collects `stat_func(array)` for the names that match `pattern`.

    It sees outputs, arguments and auxiliary states, and with `monitor_all` each operator's inputs.
    """

    def __init__(
        self,
        interval: int,
        stat_func: Callable[[NDArray], Any] | None = None,
        pattern: str = ".*",
        sort: bool = False,
        monitor_all: bool = False,
    ) -> None:
        self.interval, self.stat_func = interval, stat_func or _root_mean_square
        self.re_prog, self.sort, self.monitor_all = re.compile(pattern), sort, monitor_all
        self.step, self.activated = 0, False
        self.queue: list[tuple[int, str, Any]] = []
        self.exes: list[Any] = []

    def _record_statistic(self, name: str, array: NDArray) -> None:
        if self.re_prog.match(name):
            self.queue.append((self.step, name, self.stat_func(array)))

    def stat_helper(self, name: bytes, handle: Any) -> None:
        """What executors call with each array."""
        if self.activated:
            self._record_statistic(name.decode(), NDArray(handle, writable=False))

    def install(self, exe: Any) -> None:
        """Watch an executor."""
        self.exes.append(exe)
        exe.set_monitor_callback(self.stat_helper, self.monitor_all)

    def tic(self) -> None:
        """Call before a batch."""
        if not self.step % self.interval:
            self.queue, self.activated = [], True
        self.step += 1

    def toc(self) -> list[tuple[int, str, str]]:
        """Call after a batch, for its (step, name, statistics) if it was watched."""
        for exe in self.exes if self.activated else ():
            for name, array in (*exe.arg_dict.items(), *exe.aux_dict.items()):
                self._record_statistic(name, array)
        rows = [(step, name, _text(statistics)) for step, name, statistics in self.queue]
        self.queue, self.activated = [], False
        return sorted(rows, key=lambda row: row[1]) if self.sort else rows

    def toc_print(self) -> None:
        """`toc`, to the log."""
        for row in self.toc():
            logging.info("Batch: %7d %-30s %s", *row)
