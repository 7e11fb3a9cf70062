"""Work that a GPU does behind the host's back, and how the host is ordered against it.

Kernels run on PyTorch's current stream. Copies between a GPU and pinned memory are queued too, and
the pinned side then makes any use by the host wait for them.
"""

from __future__ import annotations

import dataclasses
import functools
import os
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor

from . import deferred_errors
from .context import Context
from .errors import MXNetError, MXValueError
from .torch_internals import is_alias_of, no_subclass_dispatch


def streams_per_worker() -> int:
    """2 if MXNET_GPU_WORKER_NSTREAMS asks for an auxiliary stream beside the primary, else 1."""
    text = os.environ.get("MXNET_GPU_WORKER_NSTREAMS") or "1"
    try:
        return 2 if int(text) >= 2 else 1
    except ValueError:
        raise MXValueError(f"MXNET_GPU_WORKER_NSTREAMS must be an integer, not {text!r}") from None


class GPUAuxStream:
    """A second CUDA stream beside a primary one, for work that may overlap the primary's.

    Unless MXNET_GPU_WORKER_NSTREAMS is 2, it is the primary stream itself, and ordering is free.

    Args:
        primary_stream: The `torch.cuda.Stream` on which operators run.

    >>> primary = object()  # On a GPU: torch.cuda.current_stream()
    >>> GPUAuxStream(primary).GetStream() is primary
    True
    """

    def __init__(self, primary_stream: Any) -> None:
        self._primary = self._aux = primary_stream
        if streams_per_worker() > 1:
            self._aux, self._event = torch.cuda.Stream(primary_stream.device), torch.cuda.Event()

    def GetStream(self) -> Any:
        """The auxiliary stream."""
        return self._aux

    def PreAuxStreamUseSync(self) -> None:
        """Have the auxiliary stream's next work wait for the primary's work so far."""
        if self._aux is not self._primary:
            self.StreamSync(self._primary, self._aux, self._event)

    def PostAuxStreamUseSync(self) -> None:
        """Have the primary stream's next work wait for the auxiliary's work so far."""
        if self._aux is not self._primary:
            self.StreamSync(self._aux, self._primary, self._event)

    @staticmethod
    def StreamSync(s1: Any, s2: Any, event: Any) -> None:
        """Order one stream after another. The host does not wait.

        Args:
            s1: The stream whose work so far must finish first.
            s2: The stream whose next work waits for it.
            event: A `torch.cuda.Event`, which is recorded again.
        """
        event.record(s1)
        s2.wait_event(event)


class SyncedGPUAuxStream:
    """A `with` scope in which to use an auxiliary stream.

    Work in the scope follows the primary stream's earlier work, and precedes its later work.

    Args:
        gpu_aux_stream: The pair of streams.

    >>> primary = object()  # On a GPU: torch.cuda.current_stream()
    >>> with SyncedGPUAuxStream(GPUAuxStream(primary)) as scope:
    ...     scope.GetStream() is primary
    True
    """

    def __init__(self, gpu_aux_stream: GPUAuxStream) -> None:
        self._streams = gpu_aux_stream

    def GetStream(self) -> Any:
        """The auxiliary stream. Work goes there inside `torch.cuda.stream` of it."""
        return self._streams.GetStream()

    def __enter__(self) -> SyncedGPUAuxStream:
        self._streams.PreAuxStreamUseSync()
        return self

    def __exit__(self, *exception: object) -> None:
        self._streams.PostAuxStreamUseSync()


_aux_stream_of = functools.lru_cache(maxsize=64)(GPUAuxStream)


@dataclasses.dataclass(frozen=True)
class RunContext:
    """Where work runs: a context and, on a GPU, its streams.

    Args:
        ctx: The context.
        stream: The `torch.cuda.Stream` on which operators run; None without a GPU.
        aux_stream: The stream for work that may overlap them; None without a GPU.
        is_bulk: MXNet's mark for operators that are run as one batch. It is only carried.

    >>> run = RunContext.current(Context.cpu())
    >>> run.get_ctx(), run.get_stream()
    (cpu(0), None)
    """

    ctx: Context
    stream: Any = None
    aux_stream: GPUAuxStream | None = None
    is_bulk: bool = False

    @classmethod
    def current(cls, ctx: Context) -> RunContext:
        """Where this thread's work runs now.

        Args:
            ctx: The context of that work. For a GPU, the stream is PyTorch's current one there.
        """
        if ctx.device_type != "gpu" or not torch.cuda.is_available():
            return cls(ctx)
        stream = torch.cuda.current_stream(ctx.device_id)
        return cls(ctx, stream, _aux_stream_of(stream))

    def get_ctx(self) -> Context:
        """The context."""
        return self.ctx

    def get_stream(self) -> Any:
        """The primary stream; None without a GPU."""
        return self.stream

    def get_gpu_aux_stream(self) -> SyncedGPUAuxStream:
        """A scope in which to use the auxiliary stream."""
        if self.aux_stream is None:
            raise MXNetError(f"{self.ctx} has no CUDA streams")
        return SyncedGPUAuxStream(self.aux_stream)


def _tensors(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from _tensors(item)


#: What may be asked of pinned memory while a copy is still under way.
_LAYOUT_QUERIES = {
    *(
        getattr(Tensor, x).__get__
        for x in ("shape", "ndim", "dtype", "device", "is_cpu", "is_cuda")
    ),
    Tensor.is_contiguous,
    Tensor.untyped_storage,
    is_alias_of,
}


class _QueuedCopy(NamedTuple):
    end: torch.cuda.Event
    source: torch.device


class _Pinned(Tensor):
    """Pinned memory. Every PyTorch function first waits for the copy that is using it.

    Guarding the tensor covers every host read and write, and costs other arrays nothing.
    """

    #: The last queued copy, if there is one. Views share the list.
    copies: list[_QueuedCopy]

    @classmethod
    def __torch_function__(
        cls, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        sources = [x for x in _tensors((args, *kwargs.values())) if isinstance(x, _Pinned)]
        if func not in _LAYOUT_QUERIES:
            for source in sources:
                wait(source)
        with no_subclass_dispatch():
            result = func(*args, **kwargs)
            for tensor in _tensors(result):
                for source in sources:
                    if type(tensor) is Tensor and is_alias_of(tensor, source):
                        _guard(tensor, source.copies)
        return result


def _guard(tensor: Any, copies: list[_QueuedCopy]) -> Tensor:
    tensor.__class__, tensor.copies = _Pinned, copies
    return tensor


def pinned(tensor: Tensor) -> Tensor:
    """A CPU tensor's values in page-locked memory, where CUDA exists to lock it."""
    if isinstance(tensor, _Pinned) or not torch.cuda.is_available():
        return tensor
    return _guard(tensor.pin_memory(), [])


def wait(tensor: Tensor) -> None:
    """Return once the work queued so far on `tensor` is done."""
    if isinstance(tensor, _Pinned):
        for queued in list(tensor.copies):
            queued.end.synchronize()
            tensor.copies[:] = [later for later in tensor.copies if later is not queued]
            if queued.source.type != "cpu":
                deferred_errors.raise_pending(queued.source)
    elif not tensor.is_cpu:
        if tensor.is_cuda:
            torch.cuda.current_stream(tensor.device).synchronize()
        deferred_errors.raise_pending(tensor.device)


def wait_all() -> None:
    """Return once the work queued so far on every device is done."""
    if torch.cuda.is_initialized():
        for index in range(torch.cuda.device_count()):
            if torch.cuda.memory_reserved(index):
                torch.cuda.synchronize(index)
    deferred_errors.raise_pending()


def upload(tensor: Tensor, device: torch.device) -> Tensor:
    """A small CPU tensor on `device`. CUDA stages it at once, so the host need not wait."""
    return tensor.to(device, non_blocking=device.type == "cuda" and type(tensor) is Tensor)


def leave_device(source: Tensor, device: torch.device) -> None:
    """Raise any error behind values that are about to be copied to the host."""
    if device.type == "cpu" and not source.is_cpu:
        deferred_errors.raise_pending(source.device)


def copy(target: Tensor, source: Tensor) -> None:
    """Copy between tensors on any devices. Between a GPU and pinned memory it is only queued."""
    host, other = (target, source) if isinstance(target, _Pinned) else (source, target)
    # A conversion would pass through unpinned memory, which the host could not wait for.
    if not (isinstance(host, _Pinned) and other.is_cuda and host.dtype == other.dtype):
        leave_device(source, target.device)
        target.copy_(source)
        return
    run = RunContext.current(Context("gpu", other.device.index or 0))
    with run.get_gpu_aux_stream() as aux, torch.cuda.stream(aux.GetStream()):
        # The copy before this one may be on another GPU's stream.
        for queued in host.copies:
            aux.GetStream().wait_event(queued.end)
        with no_subclass_dispatch():
            target.copy_(source, non_blocking=True)
        host.copies[:] = [_QueuedCopy(aux.GetStream().record_event(), source.device)]
