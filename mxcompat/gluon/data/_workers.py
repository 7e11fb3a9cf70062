"""The processes behind a DataLoader.

Each has a socket of its own, so its death shows at once and can block no other. Arrays cross it as
raw bytes, read straight into their final memory: there is no shared memory to run out of or leak.
"""

from __future__ import annotations

import concurrent.futures
import contextlib
import io
import itertools
import multiprocessing
import os
import pickle
import queue
import random
import signal
import socket
import struct
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Sequence
from multiprocessing.process import BaseProcess
from typing import Any

import numpy as np
import torch

from ..._array.base import wrap
from ..._array.ndarray import NDArray
from ..._core import places
from ..._core.context import Context
from ..._core.errors import MXNetError
from ..._core.forking import use_one_thread

_COUNT = struct.Struct("<Q")


def in_shared_context(tensor: torch.Tensor) -> NDArray:
    """`tensor` in the context of the batches that workers make."""
    return wrap(tensor.cpu(), places.place_of(Context("cpu_shared", 0)))


def rebuild_ndarray(raw: np.ndarray, dtype: torch.dtype, shape: Sequence[int]) -> NDArray:
    """The array that `reduce_ndarray` took apart."""
    return in_shared_context(torch.from_numpy(raw).view(dtype).reshape(shape))


def reduce_ndarray(data: NDArray) -> tuple[Any, ...]:
    """How to pickle an array for another process, without a copy if it is dense."""
    if data.stype != "default" or not data.size:
        return data.__reduce__()
    tensor = data._data.cpu()
    raw = tensor.reshape(-1).view(torch.uint8).numpy()
    return rebuild_ndarray, (raw, tensor.dtype, tuple(tensor.shape))


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        return reduce_ndarray(value) if type(value) is NDArray else NotImplemented


def _encode(value: Any) -> list[memoryview]:
    """A pickle, and the memory of the arrays that it refers to."""
    stream, buffers = io.BytesIO(), list[pickle.PickleBuffer]()
    _Pickler(stream, 5, buffer_callback=buffers.append).dump(value)
    return [memoryview(stream.getvalue()), *(buffer.raw() for buffer in buffers)]


def _decode(pieces: Sequence[Any]) -> Any:
    return pickle.loads(pieces[0], buffers=pieces[1:])


def _send(link: socket.socket, pieces: Sequence[memoryview]) -> None:
    link.sendall(b"".join(map(_COUNT.pack, [len(pieces), *map(len, pieces)])))
    for piece in pieces:
        link.sendall(piece)


def _read(link: socket.socket, size: int) -> Any:
    buffer = np.empty(size, np.uint8)
    rest = buffer.data
    while rest:
        # One call for all of it, since each return must wait for the interpreter lock.
        if not (count := link.recv_into(rest, min(len(rest), 2**30), socket.MSG_WAITALL)):
            raise EOFError
        rest = rest[count:]
    return buffer


def _receive(link: socket.socket) -> list[Any]:
    (count,) = _COUNT.unpack(_read(link, _COUNT.size))
    return [_read(link, size) for (size,) in _COUNT.iter_unpack(_read(link, count * _COUNT.size))]


def _part_random_streams(number: int) -> None:
    """Keep forks from all drawing the same augmentations, in a way that seeds still repeat."""
    inherited = np.random.get_state()
    drawn = torch.randint(2**31, (), generator=places.place_of(Context("cpu")).generator)
    for_numpy = np.random.randint(2**31)
    places.seed(int(drawn) + number)
    random.seed(for_numpy + number)
    if number:
        np.random.seed([for_numpy, number])
    else:
        np.random.set_state(inherited)


def _answer(request: Sequence[Any]) -> list[memoryview]:
    try:
        function, args = _decode(request)
        return _encode((function(*args), None))
    except Exception as error:
        report = traceback.format_exc()
        with contextlib.suppress(Exception):
            _decode(pieces := _encode((error, report)))
            return pieces
        return _encode((RuntimeError(f"{type(error).__name__}: {error}"), report))


def _serve(
    link: socket.socket, far_end: socket.socket, number: int, setup: Callable[[], None]
) -> None:
    """A worker's life. It ends when the parent closes the socket, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    far_end.close()
    use_one_thread()  # A spawned worker shares the cores with the others too.
    _part_random_streams(number)
    setup()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            _send(link, _answer(_receive(link)))


class _Result(concurrent.futures.Future):
    def get(self, timeout: float | None = None) -> Any:
        """Wait for the value, as for one from `multiprocessing.Pool`."""
        start = time.monotonic()
        # Short waits, since a Ctrl-C that comes as one begins is not seen until it ends.
        while not concurrent.futures.wait([self], 0.1).done:
            if timeout is not None and time.monotonic() - start > timeout:
                raise multiprocessing.TimeoutError
        return self.result()


def _process_class() -> type[BaseProcess]:
    """Fork where there is one, unless the script has asked for another way than the default.

    Old scripts have lambdas in their datasets and no main guard, which only a fork allows.
    """
    default = multiprocessing.get_all_start_methods()[0]
    chosen = multiprocessing.get_start_method(allow_none=True)
    if sys.platform != "win32" and chosen in (None, default):
        return multiprocessing.get_context("fork").Process
    return multiprocessing.Process


class _Worker:
    """A process, and the jobs that wait for it."""

    def __init__(self, number: int, setup: Callable[[], None]) -> None:
        self.link, theirs = socket.socketpair()
        self.jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        with theirs:
            for end in (self.link, theirs):
                end.settimeout(None)
            arguments = theirs, self.link, number, setup
            self.process = _process_class()(target=_serve, args=arguments, daemon=True)
            self.process.start()

    def _run(self, call: Any) -> Any:
        request = _encode(call)
        try:
            _send(self.link, request)
            reply = _receive(self.link)
        except (EOFError, OSError):
            self.process.join(5)
            code = self.process.exitcode or 0
            how = f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"
            raise MXNetError(
                f"DataLoader worker {self.process.pid} {how}. It may have run out of memory; "
                "num_workers=0 runs the dataset in this process"
            ) from None
        value, report = _decode(reply)
        if report:
            raise value from MXNetError(f"in DataLoader worker {self.process.pid}:\n{report}")
        return value

    def relay(self) -> None:
        """Hand over each job and collect its result, until `stop`."""
        with self.link:
            for call, result in iter(self.jobs.get, None):
                try:
                    result.set_result(self._run(call))
                except Exception as error:
                    result.set_exception(error)
                del call, result

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self.jobs.put(None)
        self.process.kill()
        self.process.join()


def _stop_all(workers: Sequence[_Worker], owner: int) -> None:
    if os.getpid() == owner:
        for worker in workers:
            worker.stop()


class ProcessPool:
    """`count` processes that each call `setup`, and then take jobs in turn."""

    def __init__(self, count: int, setup: Callable[[], None]) -> None:
        self._workers: list[_Worker] = []
        self.terminate = weakref.finalize(self, _stop_all, self._workers, os.getpid())
        self._workers.extend(_Worker(number, setup) for number in range(count))
        # Threads start after the last fork.
        for worker in self._workers:
            threading.Thread(target=worker.relay, name="DataLoader", daemon=True).start()
        self._turns = itertools.cycle(self._workers)

    def apply_async(self, func: Callable[..., Any], args: Sequence[Any] = ()) -> _Result:
        """Have the next worker call `func(*args)`."""
        if not self.terminate.alive:
            raise MXNetError("the workers of this DataLoader have been stopped")
        result = _Result()
        next(self._turns).jobs.put(((func, args), result))
        return result
