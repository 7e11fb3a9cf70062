"""How the processes of a job find each other, by the variables that their launcher sets.

Under `DMLC_*` the scheduler holds the meeting place, because its address is the only one that all
know. It stays until the workers have left, because launchers end the job when it exits. Under
mpirun, horovodrun and Slurm, the first worker holds it.
"""

from __future__ import annotations

import atexit
import contextlib
import math
import os
import re
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

import torch
import torch.distributed as dist

from .._core.errors import MXNetError
from . import _network

TIMEOUT_VARIABLE = "MXCOMPAT_DIST_TIMEOUT"
_DEFAULT_TIMEOUT = 1800
_POLL_SECONDS = 0.2


class _Launcher(NamedTuple):
    """The variables of a launcher that numbers its processes but gives them no meeting place."""

    rank: str
    size: str
    #: How many of the processes are on this machine.
    local_size: str


# These are a step's variables: a batch script has SLURM_NTASKS even where it starts one process.
_SLURM = _Launcher("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_STEP_TASKS_PER_NODE")
# Slurm comes last, because an mpirun inside a Slurm job inherits Slurm's variables.
_LAUNCHERS = (
    _Launcher("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE"),
    _Launcher("PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS"),
    _Launcher("HOROVOD_RANK", "HOROVOD_SIZE", "HOROVOD_LOCAL_SIZE"),
    _SLURM,
)
_LOCAL_RANKS = (
    "LOCAL_RANK",
    "OMPI_COMM_WORLD_LOCAL_RANK",
    "MPI_LOCALRANKID",
    "HOROVOD_LOCAL_RANK",
)
#: These are the same throughout a job, and tell it from others that run beside it.
_JOB_NAMES = (
    "PMIX_NAMESPACE",
    "HOROVOD_GLOO_RENDEZVOUS_PORT",
    "SLURM_JOB_ID",
    "SLURM_STEP_ID",
)
#: Below the ports that Linux gives to outgoing connections.
_PORTS = range(20000, 30000)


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


def _launcher() -> _Launcher | None:
    return next((x for x in _LAUNCHERS if all(name in os.environ for name in x)), None)


def is_launched_for_training() -> bool:
    """Whether this process is a worker by a launcher that serves no other kind of job."""
    joined = dist.is_available() and dist.is_initialized()
    return joined or _under_torch() or "DMLC_NUM_WORKER" in os.environ


def is_launched() -> bool:
    """Whether this process was started as one of several, by any launcher."""
    launcher = _launcher()
    return is_launched_for_training() or (launcher is not None and _number(launcher.size) > 1)


def local_rank() -> int | None:
    """This worker's number on its machine, if the launcher gives one."""
    return next((_number(name, least=0) for name in _LOCAL_RANKS if name in os.environ), None)


def _first_slurm_node() -> str:
    """`gpu03` of `gpu[03-05,09],big1`."""
    names = os.environ.get("SLURM_STEP_NODELIST", "")
    return re.sub(r"\[(\d+)[^]]*]", r"\1", names).partition(",")[0]


def _first_worker_address(launcher: _Launcher) -> tuple[str, int]:
    on_one_machine = os.environ[launcher.local_size] == os.environ[launcher.size]
    host = os.environ.get("MASTER_ADDR") or ("127.0.0.1" if on_one_machine else "")
    if not (host := host or (_first_slurm_node() if launcher is _SLURM else "")):
        raise MXNetError(
            "this job spans machines, so each worker needs the first one's address in MASTER_ADDR, "
            "as in: mpirun -x MASTER_ADDR=node1 ..."
        )
    if "MASTER_PORT" in os.environ:
        return host, _number("MASTER_PORT")
    job = " ".join(os.environ.get(name, "") for name in _JOB_NAMES)
    return host, _PORTS[zlib.crc32(job.encode()) % len(_PORTS)]


def _scheduler_address() -> tuple[str, int]:
    if not (host := os.environ.get("DMLC_PS_ROOT_URI")):
        raise MXNetError("distributed training needs the scheduler's address in DMLC_PS_ROOT_URI")
    return host, _number("DMLC_PS_ROOT_PORT")


def host_store(host: str, port: int) -> dist.TCPStore:
    """A meeting place on `port`. With a loopback `host`, other machines cannot reach it."""
    listener = _network.listen(host, port)
    return dist.TCPStore(
        host,
        listener.getsockname()[1],
        is_master=True,
        timeout=timeout(),
        wait_for_workers=False,
        master_listen_fd=listener.detach(),
        use_libuv=False,  # In PyTorch 2.4, libuv cannot take over a socket.
    )


def _connect(host: str, port: int) -> dist.TCPStore:
    return dist.TCPStore(host, port, timeout=timeout(), use_libuv=False)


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
        self.store = _connect(*_scheduler_address())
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

    group: dist.ProcessGroup | None
    report_failure: Callable[[], None] = lambda: None


def _disband() -> None:
    if dist.is_initialized():
        dist.destroy_process_group()


def has_nccl() -> bool:
    """Whether tensors on CUDA devices can travel from there."""
    return torch.cuda.is_available() and dist.is_nccl_available()


def _backend() -> str:
    return "cpu:gloo,cuda:nccl" if has_nccl() else "gloo"


def new_group(ranks: Sequence[int] | None = None) -> dist.ProcessGroup:
    """A further group, of some or all of the workers. All of them must call this."""
    return dist.new_group(ranks, timeout(), _backend())


def _form_group(store: dist.Store | None = None, rank: int = -1, size: int = -1) -> None:
    dist.init_process_group(_backend(), timeout=timeout(), store=store, rank=rank, world_size=size)
    atexit.register(_disband)


def _join_at_scheduler() -> Membership:
    size = _number("DMLC_NUM_WORKER")
    _network.choose_interface(*_scheduler_address())
    line = _Attendance()
    numbered = "DMLC_WORKER_ID" in os.environ
    rank = _number("DMLC_WORKER_ID", least=0) if numbered else line.store.add("ranks", 1) - 1
    if rank >= size:
        raise MXNetError(f"this is worker {rank}, but DMLC_NUM_WORKER is {size}")
    _form_group(line.store, rank, size)
    return Membership(None, lambda: line.tell("failed"))


def _join_at_first_worker(launcher: _Launcher) -> None:
    rank, size = _number(launcher.rank, least=0), _number(launcher.size)
    address = _first_worker_address(launcher)
    _network.choose_interface(*address)
    _form_group(_connect(*address) if rank else host_store(*address), rank, size)


def join() -> Membership:
    """Wait for all workers, and form a group with them."""
    timeout()  # A bad value is reported before anything connects.
    if role() != "worker":
        raise MXNetError(f"a {role()} cannot train: under `mxcompat run`, import mxnet first")
    if dist.is_initialized():
        return Membership(new_group())
    if _under_torch():
        _form_group()
    elif "DMLC_NUM_WORKER" not in os.environ and (launcher := _launcher()):
        _join_at_first_worker(launcher)
    else:
        return _join_at_scheduler()
    return Membership(None)
