"""What CUDA refuses, when it makes the host wait, and what ends a process's use of it."""

import os
import re
import warnings
from typing import NamedTuple

from . import library, streams

FLOATS = {"Float", "Double", "Half", "BFloat16", "ComplexFloat", "ComplexDouble"}
FLOATS_ONLY = {
    "mm", "bmm", "addmm", "baddbmm", "addbmm", "mv", "addmv", "dot", "vdot", "convolution",
    "avg_pool2d", "avg_pool3d", "max_pool2d_with_indices", "max_pool3d_with_indices",
}  # fmt: skip
#: The host needs a value from these, if only the size of the result.
WAITING = {
    "_local_scalar_dense", "nonzero", "masked_select", "equal", "_unique2", "unique_dim",
    "unique_consecutive", "bincount", "_coalesce",
}  # fmt: skip
INDEXING = {"index", "_index_put_impl"}
ALLOCATING = {"empty", "empty_strided", "resize", "generator"}
#: These skip PyTorch's check of devices, and take numbers that are held in CPU tensors.
UNCHECKED = {name for name, entry in library.ENTRIES.items() if "device_check: NoCheck" in entry}
#: Where a CPU kernel objects to a value in these words, CUDA's has a device-side assert.
BAD_VALUE = re.compile(
    r"out of (bounds|range)|valid range|index .* (out|invalid)|invalid multinomial"
    r"|probability tensor|Expected p_in|invalid Poisson|between 0 and 1|can not be negative",
    re.IGNORECASE,
)


class Argument(NamedTuple):
    name: str
    device: str
    dtype: str
    axes: int
    is_written: bool
    #: That of its storage.
    address: int
    #: The size of its storage if that is pinned, and else 0.
    pinned_bytes: int


class Process:
    #: The process that first used a device.
    owner = None
    #: As `torch.cuda.set_sync_debug_mode` left it.
    sync_debug_mode = "default"
    #: False has the devices refuse float64, as Apple's do.
    has_float64 = True


def _parsed(details):
    rows = map(str.split, details.splitlines())
    return [Argument(*row[:3], *map(int, row[3:])) for row in rows]


def note_wait(what):
    """Warn or raise, as PyTorch does in its debug mode, because the host is about to wait."""
    message = f"called a synchronizing CUDA operation: {what} at {streams.caller()}"
    if Process.sync_debug_mode == "error":
        raise RuntimeError(message)
    if Process.sync_debug_mode == "warn":
        warnings.warn(message, stacklevel=2)


def _may_be_on_cpu(operator, base, tensor):
    if base in INDEXING and tensor.name == "indices":
        return True
    return (operator in UNCHECKED or base in INDEXING) and not (tensor.axes or tensor.is_written)


def _refusal(operator, base, arguments):
    Process.owner = Process.owner or os.getpid()
    if Process.owner != os.getpid():
        return "Cannot re-initialize CUDA in forked subprocess"
    if not Process.has_float64 and any(
        x.dtype == "Double" and x.device != "cpu" for x in arguments
    ):
        return "this device has no float64"
    if any(x.dtype == "Generator" and x.device == "cpu" for x in arguments):
        return "Expected a 'cuda' device type for generator but found 'cpu'"
    if base == "copy":
        return None
    tensors = [x for x in arguments if x.dtype not in ("Generator", "Flag")]
    devices = {
        x.device for x in tensors if x.device != "cpu" or not _may_be_on_cpu(operator, base, x)
    }
    if len(devices) > 1:
        return f"Expected all tensors to be on the same device, not {sorted(devices)}"
    if base in FLOATS_ONLY and tensors[0].dtype not in FLOATS:
        return f"not implemented for {tensors[0].dtype}"
    return None


def _waits(base, arguments):
    if base == "copy":
        target, source, *non_blocking = arguments
        if (target.device == "cpu") == (source.device == "cpu"):
            return False
        # From pageable memory a copy is staged at once, but one into it must have ended.
        return not non_blocking or (target.device == "cpu" and not target.pinned_bytes)
    indices = [x for x in arguments if base in INDEXING and x.name == "indices"]
    return base in WAITING or any(x.dtype == "Bool" or x.device == "cpu" for x in indices)


def judge(moment, operator, details):
    """The reason to refuse a kernel, if there is one."""
    base = operator.split(".")[0].rstrip("_")
    if moment == "error":
        if BAD_VALUE.search(details) and "Dimension" not in details:
            streams.faults.append(f"device-side assert in {operator} at {streams.caller()}")
        streams.end_kernel([])
        return None
    arguments = _parsed(details)
    if moment == "after":
        streams.end_kernel(arguments, is_written=base not in ALLOCATING)
        return None
    if refusal := _refusal(operator, base, arguments):
        return f"{operator}: {refusal}, at {streams.caller()}"
    if base not in ALLOCATING:
        if waits := _waits(base, arguments):
            note_wait(operator)
        streams.begin_kernel(operator, arguments, waits)
    return None
