"""Joining the job, this worker's place in it, and sets of its workers."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterable, Sequence
from typing import Literal, NoReturn

import torch
import torch.distributed as dist

from .._core.errors import MXValueError
from ..kvstore import _launch
from ..kvstore._workers import Layout, Workers, everyone


class ProcessSet:
    """Workers, by their ranks, that run collectives among themselves.

    It can be used once all the workers have passed it to `init` or `add_process_set`.
    """

    def __init__(self, ranks_or_comm: Iterable[int]) -> None:
        if not isinstance(ranks_or_comm, Iterable):
            raise MXValueError("a ProcessSet takes a list of ranks; MPI is not supported")
        self.ranks = sorted(ranks_or_comm)
        self.process_set_id: int | None = None

    def size(self) -> int | None:
        """How many workers it has; None until it has been added."""
        return None if self.process_set_id is None else len(self.ranks)

    def rank(self) -> int | None:
        """This worker's position in it, or -1; None until it has been added."""
        if self.process_set_id is None:
            return None
        return self.ranks.index(rank()) if self.included() else -1

    def included(self) -> bool:
        """Whether this worker is in it."""
        return rank() in self.ranks

    def __repr__(self) -> str:
        return f"ProcessSet({self.ranks})"


#: All the workers.
global_process_set = ProcessSet([])


@dataclasses.dataclass
class _Job:
    workers: Workers
    layout: Layout
    #: By id, each set with its workers, or with None if this worker is not among them.
    sets: dict[int | None, tuple[ProcessSet, Workers | None]]


_job: _Job | None = None
_set_ids = itertools.count(1)


def _current() -> _Job:
    if _job is None:
        raise MXValueError("Horovod has not been initialized: call hvd.init() first")
    return _job


def init(
    comm: Sequence[int] | None = None,
    process_sets: Sequence[ProcessSet] | Literal["dynamic"] | None = None,
) -> None:
    """Wait for the other workers. A process that no launcher started is a job of one."""
    global _job
    if _job is not None:
        return
    workers = everyone()
    ranks = list(range(workers.size))
    if comm is not None and (not isinstance(comm, Iterable) or list(comm) not in ([], ranks)):
        raise MXValueError("comm is not supported: for some of the workers, use process_sets")
    _job = _Job(workers, workers.layout(), {0: (global_process_set, workers)})
    global_process_set.ranks, global_process_set.process_set_id = ranks, 0
    for process_set in () if isinstance(process_sets, str) else process_sets or ():
        add_process_set(process_set)


def shutdown() -> None:
    """Undo `init`. The connections stay open for the next one, until the process ends."""
    global _job
    for process_set, _ in _job.sets.values() if _job else ():
        process_set.process_set_id = None
    _job = None


def is_initialized() -> bool:
    """Whether `init` has been called."""
    return _job is not None


def add_process_set(process_set: ProcessSet | Sequence[int]) -> ProcessSet:
    """Make a set usable. All the workers must call this, those outside the set too."""
    job = _current()
    added = process_set if isinstance(process_set, ProcessSet) else ProcessSet(process_set)
    if not added.ranks or added.ranks != sorted(set(added.ranks) & set(range(size()))):
        raise MXValueError(f"{added} needs distinct ranks from 0 to {size() - 1}")
    if any(known.ranks == added.ranks for known, _ in job.sets.values()):
        raise MXValueError(f"there is already a {added}")
    job.workers.meet(f"adding {added}")
    added.process_set_id = next(_set_ids)
    job.sets[added.process_set_id] = added, job.workers.subset(added.ranks)
    return added


def remove_process_set(process_set: ProcessSet) -> bool:
    """Forget a set, and say whether that was done. The global set stays."""
    if not process_set.process_set_id:
        return False
    del _current().sets[process_set.process_set_id]
    process_set.process_set_id = None
    return True


def workers_of(process_set: ProcessSet) -> Workers:
    """The workers of a set that this one belongs to."""
    sets = _current().sets
    if process_set.process_set_id not in sets:
        raise MXValueError(f"{process_set} must first be given to init or add_process_set")
    if (workers := sets[process_set.process_set_id][1]) is None:
        raise MXValueError(f"worker {rank()} is not in {process_set}")
    return workers


def rank() -> int:
    """This worker's number, from 0."""
    return _current().workers.rank


def size() -> int:
    """The number of workers."""
    return _current().workers.size


def local_rank() -> int:
    """This worker's number on its machine, which is usually that of its GPU."""
    return _current().layout.local_rank


def local_size() -> int:
    """The number of workers on this machine."""
    return _current().layout.local_size


def cross_rank() -> int:
    """This worker's number among those that have its local rank."""
    return _current().layout.cross_rank


def cross_size() -> int:
    """The number of workers that have this one's local rank."""
    return _current().layout.cross_size


def gloo_built() -> bool:
    """Whether PyTorch has gloo, which carries arrays on a CPU."""
    return dist.is_gloo_available()


def nccl_built() -> bool:
    """Whether NCCL carries arrays on a GPU."""
    return _launch.has_nccl()


def cuda_built() -> bool:
    """Whether PyTorch was built for CUDA."""
    return torch.version.cuda is not None


def rocm_built() -> bool:
    """Whether PyTorch was built for ROCm."""
    return torch.version.hip is not None


def _unused_transport() -> bool:
    """False: MPI, DDL and oneCCL carry nothing here, even in a job that mpirun started."""
    return False


def start_timeline(file_path: str, mark_cycles: bool = False) -> NoReturn:
    """Not supported."""
    stop_timeline()


def stop_timeline() -> NoReturn:
    """Not supported."""
    raise NotImplementedError("Horovod's timeline is not supported; use mx.profiler")


gloo_enabled = gloo_built
mpi_built = mpi_enabled = mpi_threads_supported = ddl_built = ccl_built = _unused_transport
