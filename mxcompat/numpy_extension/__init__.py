"""`mx.npx`: what `mx.np` needs beyond NumPy, such as layers' operators, contexts and files."""

from typing import TYPE_CHECKING, Any

from .._array.functions import numpy_array_function
from .._array.numpy.invoke import call
from .._ops.framework.namespaces import expose
from ..context import Context, cpu, cpu_pinned, current_context, gpu, gpu_memory_info, num_gpus
from ..ndarray import waitall
from ..util import get_cuda_compute_capability, is_np_array, is_np_shape, reset_np, set_np
from . import image, random
from .utils import load, save

if TYPE_CHECKING:
    from ._stubs.op import *  # noqa: F403

__all__ = [
    "Context", "cpu", "cpu_pinned", "current_context", "get_cuda_compute_capability", "gpu",
    "gpu_memory_info", "image", "is_np_array", "is_np_shape", "load", "num_gpus", "random",
    "reset_np", "save", "set_np", "waitall",
]  # fmt: skip


def nonzero(a: Any = None, *, x: Any = None, **kwargs: Any) -> Any:
    """A row with the position of each element that is not zero. MXNet also calls the array `x`."""
    return call("_npx_nonzero", x if a is None else a, **kwargs)


def constraint_check(x: Any, msg: str = "Constraint violated.", **kwargs: Any) -> Any:
    """True if every element of the bool array is; otherwise a ValueError that says `msg`."""
    return call("_npx_constraint_check", x, msg=msg, **kwargs)


expose(globals(), "numpy_extension", numpy_array_function)
