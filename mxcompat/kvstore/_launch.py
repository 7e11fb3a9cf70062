"""How the processes of a job find each other: by torchrun's variables, or by `DMLC_*`.

Under `DMLC_*` the scheduler holds the meeting place, because its address is the only one that all
know. It stays until the workers have left, because launchers end the job when it exits.
"""

from __future__ import annotations

import atexit
import contextlib
import math
import os
import socket
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

import torch
import torch.distributed as dist

from .._core.errors import MXNetError

TIMEOUT_VARIABLE = "MXCOMPAT_DIST_TIMEOUT"
_DEFAULT_TIMEOUT = 1800
_POLL_SECONDS = 0.2


def _number(variable: str, kind: Callable[[str], Any] = int, least: float = 1) -> Any:
    text = os.environ.get(variable)
    with contextlib.suppress(ValueError):
        if least <= (value := kind(text or "")) < math.inf:
            return value
    raise MXNetError(f"distributed training needs a number from {least} in {variable}: {text!r}")


def timeout() -> timedelta:
    """How long a process waits for the others."""
    given = TIMEOUT_VARIABLE in os.environ
    return timedelta(seconds=_number(TIMEOUT_VARIABLE, float) if given else _DEFAULT_TIMEOUT)


def patience() -> str:
    """The time-out, for messages."""
    return f"{timeout().total_seconds():g} s ({TIMEOUT_VARIABLE})"


def role() -> str:
    """This process's part in the job."""
    name = os.environ.get("DMLC_ROLE") or "worker"
    if name not in ("worker", "server", "scheduler"):
        raise MXNetError(f"DMLC_ROLE must be worker, server or scheduler, not {name!r}")
    return name


def _under_torch() -> bool:
    return "RANK" in os.environ and "WORLD_SIZE" in os.environ


def is_launched() -> bool:
    """Whether this process was started as one worker of a job."""
    joined = dist.is_available() and dist.is_initialized()
    return joined or _under_torch() or "DMLC_NUM_WORKER" in os.environ


def _scheduler_address() -> tuple[str, int]:
    if not (host := os.environ.get("DMLC_PS_ROOT_URI")):
        raise MXNetError("distributed training needs the scheduler's address in DMLC_PS_ROOT_URI")
    return host, _number("DMLC_PS_ROOT_PORT")


def host_store(host: str, port: int) -> Any:
    """A meeting place on `port`. With a loopback `host`, other machines cannot reach it."""
    try:
        address = socket.gethostbyname(host)
        listener = socket.create_server((address if address.startswith("127.") else "", port))
    except OSError as error:
        raise MXNetError(f"the scheduler cannot listen on {host}:{port}: {error}") from error
    return dist.TCPStore(
        host,
        listener.getsockname()[1],
        is_master=True,
        timeout=timeout(),
        wait_for_workers=False,
        master_listen_fd=listener.detach(),
        use_libuv=False,  # In PyTorch 2.4, libuv cannot take over a socket.
    )


def schedule() -> None:
    """Be the scheduler: return when all workers have left, and raise if any is lost."""
    size, limit = _number("DMLC_NUM_WORKER"), timeout().total_seconds()
    store = host_store(*_scheduler_address())
    beats, heard = 0, time.monotonic()
    while True:
        left = store.add("left", 0)
        if store.add("failed", 0):
            raise MXNetError("the job has failed: a worker reports that another one is lost")
        if left >= size:
            return
        if (count := store.add("beats", 0)) != beats:
            beats, heard = count, time.monotonic()
        elif time.monotonic() - heard > limit:
            raise MXNetError(f"{size - left} of {size} workers gave no sign for {patience()}")
        time.sleep(_POLL_SECONDS)


class _Attendance:
    """A worker's line to the scheduler, on which it says that it is alive, and when it leaves."""

    def __init__(self) -> None:
        self.store = dist.TCPStore(*_scheduler_address(), timeout=timeout(), use_libuv=False)
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._beat, daemon=True)
        self._thread.start()
        atexit.register(self._leave)

    def tell(self, news: str) -> None:
        with contextlib.suppress(RuntimeError):  # Training can go on without the scheduler.
            self.store.add(news, 1)

    def _beat(self) -> None:
        while not self._leaving.is_set():
            self.tell("beats")
            self._leaving.wait(timeout().total_seconds() / 4)

    def _leave(self) -> None:
        self._leaving.set()
        self._thread.join()
        self.tell("left")


class Membership(NamedTuple):
    """A process group, and the way to tell the scheduler, if there is one, that it has broken."""

    group: Any
    report_failure: Callable[[], None] = lambda: None


def _disband() -> None:
    if dist.is_initialized():
        dist.destroy_process_group()


def join() -> Membership:
    """Wait for all workers, and form a group with them."""
    with_nccl = torch.cuda.is_available() and dist.is_nccl_available()
    options: dict[str, Any] = {"backend": "cpu:gloo,cuda:nccl" if with_nccl else "gloo"}
    options["timeout"] = timeout()
    if dist.is_initialized():
        return Membership(dist.new_group(**options))
    member = Membership(None)
    if not _under_torch():
        if interface := os.environ.get("DMLC_INTERFACE"):
            os.environ.setdefault("GLOO_SOCKET_IFNAME", interface)
        size, line = _number("DMLC_NUM_WORKER"), _Attendance()
        numbered = "DMLC_WORKER_ID" in os.environ
        rank = _number("DMLC_WORKER_ID", least=0) if numbered else line.store.add("ranks", 1) - 1
        if rank >= size:
            raise MXNetError(f"this is worker {rank}, but DMLC_NUM_WORKER is {size}")
        options |= {"store": line.store, "rank": rank, "world_size": size}
        member = Membership(None, lambda: line.tell("failed"))
    dist.init_process_group(**options)
    atexit.register(_disband)
    return member
