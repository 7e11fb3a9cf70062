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
    """The kinds of memory."""

    kCPU = 1
    kGPU = 2
    kCPUPinned = 3
    kCPUShared = 5


@functools.total_ordering
class Context(context.Context):
    """A device type and id. It is accepted wherever an `mx.Context` is."""

    def __init__(self, type: int = DeviceType.kCPU, id: int = 0) -> None:
        super().__init__(codes.context(type, id))

    @property
    def dev_type(self) -> DeviceType:
        """The kind of memory."""
        return DeviceType(self.device_typeid)

    @property
    def dev_id(self) -> int:
        """The id."""
        return self.device_id

    def GetDeviceType(self) -> DeviceType:
        """The kind of memory."""
        return self.dev_type

    def GetDeviceId(self) -> int:
        """The id."""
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
        """Write the type and the id as two int32."""
        strm.write(_LAYOUT.pack(self.dev_type, self.dev_id))

    def Load(self, strm: BinaryIO) -> bool:
        """Become the context that `Save` wrote. False, with no change, if the stream ends first."""
        content = strm.read(_LAYOUT.size)
        if len(content) == _LAYOUT.size:
            context.Context.__init__(self, codes.context(*_LAYOUT.unpack(content)))
        return len(content) == _LAYOUT.size

    @classmethod
    def Create(cls, dev_type: int, dev_id: int = -1) -> Context:
        """A negative id means the current CUDA device, or 0 for kCPU and kCPUShared."""
        return cls(dev_type, dev_id)

    @classmethod
    def CPU(cls, dev_id: int = 0) -> Context:
        """Main memory."""
        return cls(DeviceType.kCPU, dev_id)

    cpu = CPU

    @classmethod
    def GPU(cls, dev_id: int = -1) -> Context:
        """A GPU: by default, the current CUDA device."""
        return cls(DeviceType.kGPU, dev_id)

    @classmethod
    def gpu(cls, device_id: int = 0) -> Context:
        """A GPU: by default, the first."""
        return cls.GPU(device_id)

    @classmethod
    def CPUPinned(cls, dev_id: int = -1) -> Context:
        """Page-locked memory for a GPU: by default, for the current CUDA device."""
        return cls(DeviceType.kCPUPinned, dev_id)

    @classmethod
    def CPUShared(cls, dev_id: int = 0) -> Context:
        """Memory that other processes can map."""
        return cls(DeviceType.kCPUShared, dev_id)

    @classmethod
    def FromString(cls, text: str) -> Context:
        """The context that prints as `text`. What follows the id's digits is passed over."""
        match = re.fullmatch(r"(\w+)\(\s*([-+]?[0-9]+)[^)]*\)", text)
        try:
            if not match or not -(2**31) <= int(match[2]) < 2**31:
                raise ValueError(text)
            return cls(cls.devstr2type[match[1]], int(match[2]))
        except (ValueError, KeyError) as error:
            raise MXValueError(f"Invalid context string {text}") from error

    @staticmethod
    def GetGPUCount() -> int:
        """How many GPUs there are."""
        return context.num_gpus()

    @staticmethod
    def GPUDriverPresent() -> bool:
        """Whether PyTorch can use a CUDA driver."""
        return torch.cuda.is_available()

    @staticmethod
    def GetGPUMemoryInformation(dev: int) -> tuple[int, int]:
        """The free and the total bytes of a GPU."""
        return context.gpu_memory_info(dev)

    @staticmethod
    def GetGPUStreamsPerWorker() -> int:
        """1, or 2 if MXNET_GPU_WORKER_NSTREAMS is at least that."""
        return streams.streams_per_worker()
