"""Where each context's arrays live, and its random stream."""

from __future__ import annotations

import os
import threading

import torch

from . import allocator, forking, streams  # noqa: F401 (the first two act on import)
from .context import Context, current_context
from .errors import MXNetError

_GPU = Context.devstr2type["gpu"]


def gpu_type() -> str:
    """The PyTorch device type that `gpu(i)` stands for."""
    return os.environ.get("MXCOMPAT_GPU") or "cuda"


def gpu_lacks_float64() -> bool:
    """Whether `gpu(i)` stands for Apple's devices, which have no float64."""
    return gpu_type() == "mps"


def gpu_count() -> int:
    """How many GPUs a script may use."""
    kind = gpu_type()
    backend = getattr(torch, kind, None)
    return int(backend.device_count()) if hasattr(backend, "device_count") else 1  # type: ignore[union-attr]


def _gpu_device(index: int) -> torch.device:
    kind = gpu_type()
    if kind == "cuda":
        count = torch.cuda.device_count()
        if not 0 <= index < count:
            raise MXNetError(
                f"gpu({index}) is not available: PyTorch finds {count} CUDA device(s). To run "
                "a script that hard-codes mx.gpu(), set MXCOMPAT_GPU=cpu (or another PyTorch "
                "device type)."
            )
        return torch.device("cuda", index)
    try:
        device = torch.device(kind)
        if device.type != "cpu" and device.index is None and index < gpu_count():
            device = torch.device(kind, index)
        return torch.empty(0, device=device).device
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).splitlines()[0]
        raise MXNetError(f"MXCOMPAT_GPU={kind} is not a usable device type: {reason}") from error


class Place:
    """A context resolved to a PyTorch device. There is one for each context: compare by `is`."""

    def __init__(self, context: Context) -> None:
        # Every equal context shares this one, so the first to come must not lend it a `True` for 1.
        self.context = context = Context(context.device_type, int(context.device_id))
        self.is_gpu = context.device_typeid == _GPU
        self.device = _gpu_device(context.device_id) if self.is_gpu else torch.device("cpu")
        self._generator: torch.Generator | None = None
        # Pinned and shared memory do not pass on to the results of operators.
        special = context.device_type in ("cpu_pinned", "cpu_shared")
        self.results: Place = place_of(Context("cpu", context.device_id)) if special else self

    def adopt(self, tensor: torch.Tensor) -> torch.Tensor:
        """Move a tensor that nothing else refers to into this place's kind of memory."""
        tensor = tensor.to(self.device)
        if self.results is self:
            return tensor
        if self.context.device_type == "cpu_pinned":
            return streams.pinned(tensor)
        return tensor.share_memory_()

    @property
    def generator(self) -> torch.Generator:
        """This context's random stream."""
        if self._generator is None:
            self._generator = torch.Generator("cpu" if self.device.type == "meta" else self.device)
            if _global_seed is None:
                self._generator.seed()
            else:
                # Contexts given one seed must still draw different numbers.
                offset = 0x9E3779B9 * (2 * self.context.device_id + self.is_gpu)
                self._generator.manual_seed((_global_seed + offset) % 2**63)
        return self._generator


_places: dict[tuple[int, int, str], Place] = {}
_lock = threading.RLock()
_global_seed: int | None = None


def place_of(context: Context | None = None) -> Place:
    """The place of `context`, or of the current context."""
    if context is None:
        context = current_context()
    elif not isinstance(context, Context):
        raise TypeError(f"expected a Context such as mx.cpu(), got {context!r}")
    kind = context.device_typeid
    key = kind, context.device_id, gpu_type() if kind == _GPU else ""
    if key not in _places:
        with _lock:
            _places.setdefault(key, Place(context))
    return _places[key]


def has_used_gpu() -> bool:
    """Whether any array may be on a GPU."""
    return any(place.is_gpu for place in list(_places.values()))


def place_of_device(device: torch.device) -> Place:
    """The place for a tensor that comes from outside."""
    if device.type not in ("cpu", gpu_type()):
        raise MXNetError(f"no context stands for {device}; set MXCOMPAT_GPU={device.type}")
    return place_of(Context("cpu") if device.type == "cpu" else Context("gpu", device.index or 0))


def seed(value: int, context: Context | None = None) -> None:
    """Seed one context's stream, whatever its id, or every context's, each differently."""
    global _global_seed
    if context is not None:
        place_of(context).results.generator.manual_seed(value % 2**63)
        return
    _global_seed = value
    for place in list(_places.values()):
        place._generator = None  # It is made on its next use: a forked child must not touch a GPU.
