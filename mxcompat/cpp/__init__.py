"""The classes of MXNet's C++ package and of `mxnet/base.h`, under their C++ names.

They are for porting C++ code line by line. What C++ returns through a pointer is returned, and
what it gets wrong in silence is raised.
"""

from .._core.streams import GPUAuxStream, RunContext, SyncedGPUAuxStream
from .binary import LoadBinary, SaveBinary
from .context import Context, DeviceType
from .ndarray import NDArray
from .operator import Operator
from .shape import Shape
from .symbol import Executor, OpReqType, Symbol

__all__ = [
    "Context",
    "DeviceType",
    "Executor",
    "GPUAuxStream",
    "LoadBinary",
    "NDArray",
    "OpReqType",
    "Operator",
    "RunContext",
    "SaveBinary",
    "Shape",
    "Symbol",
    "SyncedGPUAuxStream",
]
