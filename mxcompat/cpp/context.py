"""Context: both `mxnet::Context` and `mxnet::cpp::Context`."""

from __future__ import annotations

import enum
import functools
import re
import struct
from typing import BinaryIO

import torch

from .. import context
from .._core import streams
from .._core.errors import MXValueError
from ..capi import codes

_LAYOUT = struct.Struct("<ii")


class DeviceType(enum.IntEnum):
    """The kinds of memory, under the numbers that the C API and .params files give them.

    `kCPUPinned` is page-locked for copies to and from a GPU, and `kCPUShared` can be mapped by
    other processes.

    >>> DeviceType(2).name
    'kGPU'
    """

    kCPU = 1
    kGPU = 2
    kCPUPinned = 3
    kCPUShared = 5


@functools.total_ordering
class Context(context.Context):
    """Where an array lives: a kind of memory and an id. It is accepted wherever an `mx.Context` is.

    It joins `mxnet::Context` and `mxnet::cpp::Context`. Contexts sort by type, and then by id.

    Args:
        type: A `DeviceType`, or its number. The class has these too, as `Context.kCPU` and so on.
        id: Which device of that type. A negative id means the current CUDA device, or 0 for a CPU.

    >>> pinned = Context(Context.kCPUPinned, 1)
    >>> pinned, pinned.dev_mask() == Context.kCPU, pinned == Context.FromString("cpu_pinned(1)")
    (cpu_pinned(1), True, True)
    """

    kCPU, kGPU = DeviceType.kCPU, DeviceType.kGPU
    kCPUPinned, kCPUShared = DeviceType.kCPUPinned, DeviceType.kCPUShared
    #: The bounds by which MXNet sizes its tables of devices. Neither limits a context here.
    kMaxDevType, kMaxDevID = 6, 16

    def __init__(self, type: int = DeviceType.kCPU, id: int = 0) -> None:
        super().__init__(codes.context(type, id))

    @property
    def dev_type(self) -> DeviceType:
        """The kind of memory, as a `DeviceType`."""
        return DeviceType(self.device_typeid)

    @property
    def dev_id(self) -> int:
        """Which device of its type this is, counting from 0."""
        return self.device_id

    def GetDeviceType(self) -> DeviceType:
        """`dev_type`, under the name that the C++ package gives it."""
        return self.dev_type

    def GetDeviceId(self) -> int:
        """`dev_id`, under the name that the C++ package gives it."""
        return self.dev_id

    def dev_mask(self) -> DeviceType:
        """The kind of processor that computes here: kCPU or kGPU."""
        return DeviceType.kGPU if self.dev_type is DeviceType.kGPU else DeviceType.kCPU

    def real_dev_id(self) -> int:
        """The id where it names a GPU, as that of pinned memory does; otherwise 0."""
        return self.dev_id if self.dev_type in (DeviceType.kGPU, DeviceType.kCPUPinned) else 0

    def __lt__(self, other: context.Context) -> bool:
        if not isinstance(other, context.Context):
            return NotImplemented
        return (self.device_typeid, self.device_id) < (other.device_typeid, other.device_id)

    def Save(self, strm: BinaryIO) -> None:
        """Write this context in 8 bytes: its type and its id, as little-endian int32.

        Args:
            strm: A binary stream that is open for writing.
        """
        strm.write(_LAYOUT.pack(self.dev_type, self.dev_id))

    def Load(self, strm: BinaryIO) -> bool:
        """Become the context that `Save` wrote.

        Args:
            strm: A binary stream, at the start of a saved context.

        Returns:
            False, with no change to this context, if the stream ends first.
        """
        content = strm.read(_LAYOUT.size)
        if len(content) == _LAYOUT.size:
            context.Context.__init__(self, codes.context(*_LAYOUT.unpack(content)))
        return len(content) == _LAYOUT.size

    @classmethod
    def Create(cls, dev_type: int, dev_id: int = -1) -> Context:
        """The context with this type and id.

        Args:
            dev_type: A `DeviceType`, or its number.
            dev_id: A negative id means the current CUDA device, or 0 for kCPU and kCPUShared.
        """
        return cls(dev_type, dev_id)

    @classmethod
    def CPU(cls, dev_id: int = 0) -> Context:
        """Main memory.

        Args:
            dev_id: A label that arrays keep. Every id is the same memory and the same processors.
        """
        return cls(DeviceType.kCPU, dev_id)

    cpu = CPU

    @classmethod
    def GPU(cls, dev_id: int = -1) -> Context:
        """The memory of a GPU. It need not exist until an array is made there.

        Args:
            dev_id: The GPU's number; by default, that of the current CUDA device.
        """
        return cls(DeviceType.kGPU, dev_id)

    @classmethod
    def gpu(cls, device_id: int = 0) -> Context:
        """`GPU` as the C++ package has it.

        Args:
            device_id: The GPU's number; by default, the first.
        """
        return cls.GPU(device_id)

    @classmethod
    def CPUPinned(cls, dev_id: int = -1) -> Context:
        """Page-locked main memory, whose copies to and from a GPU are queued.

        Args:
            dev_id: That GPU's number; by default, that of the current CUDA device.
        """
        return cls(DeviceType.kCPUPinned, dev_id)

    @classmethod
    def CPUShared(cls, dev_id: int = 0) -> Context:
        """Main memory that other processes can map.

        Args:
            dev_id: A label that arrays keep.
        """
        return cls(DeviceType.kCPUShared, dev_id)

    @classmethod
    def FromString(cls, text: str) -> Context:
        """The context that prints as `text`.

        Args:
            text: A type and an id, such as "gpu(1)". What follows the id's digits is passed over.

        Raises:
            MXNetError: If `text` names no context.
        """
        match = re.fullmatch(r"(\w+)\(\s*([-+]?[0-9]+)[^)]*\)", text)
        try:
            if not match or not -(2**31) <= int(match[2]) < 2**31:
                raise ValueError(text)
            return cls(cls.devstr2type[match[1]], int(match[2]))
        except (ValueError, KeyError) as error:
            raise MXValueError(f"Invalid context string {text}") from error

    @staticmethod
    def GetGPUCount() -> int:
        """How many GPUs PyTorch finds; 0 without CUDA."""
        return context.num_gpus()

    @staticmethod
    def GPUDriverPresent() -> bool:
        """Whether PyTorch can use a CUDA driver."""
        return torch.cuda.is_available()

    @staticmethod
    def GetGPUMemoryInformation(dev: int) -> tuple[int, int]:
        """The free and the total bytes of a GPU, which C++ returns through two pointers.

        Args:
            dev: The GPU's number.
        """
        return context.gpu_memory_info(dev)

    @staticmethod
    def GetGPUStreamsPerWorker() -> int:
        """1, or 2 if MXNET_GPU_WORKER_NSTREAMS is at least that."""
        return streams.streams_per_worker()
