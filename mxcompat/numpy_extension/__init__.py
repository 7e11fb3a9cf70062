"""`mx.npx`: what `mx.np` needs beyond NumPy, such as layers' operators, contexts and files."""

from .._array.functions import numpy_array_function
from .._ops.framework.namespaces import expose
from ..context import Context, cpu, cpu_pinned, current_context, gpu, gpu_memory_info, num_gpus
from ..ndarray import waitall
from ..util import get_cuda_compute_capability, is_np_array, is_np_shape, reset_np, set_np
from . import image, random
from .utils import load, save

__all__ = [
    "Context", "cpu", "cpu_pinned", "current_context", "get_cuda_compute_capability", "gpu",
    "gpu_memory_info", "image", "is_np_array", "is_np_shape", "load", "num_gpus", "random",
    "reset_np", "save", "set_np", "waitall",
]  # fmt: skip

expose(globals(), "numpy_extension", numpy_array_function)
