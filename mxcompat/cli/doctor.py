"""`mxcompat doctor`: what is installed, and whether `import mxnet` finds us."""

from __future__ import annotations

import argparse
import importlib.metadata
import importlib.util
import os
import platform
from importlib.machinery import PathFinder
from typing import Any

_EXTRAS = {
    "download": "requests",
    "image": "cv2",
    "onnx": "onnxscript",
    "safetensors": "safetensors",
    "scipy": "scipy",
    "tensorboard": "tensorboard",
    "viz": "graphviz",
}
#: The variables that change results. Others are not printed, since the report may be published.
_SETTINGS = {
    "MXCOMPAT_FAST_PATHS",
    "MXNET_CUDA_TENSOR_OP_MATH_ALLOW_CONVERSION",
    "MXNET_CUDNN_AUTOTUNE_DEFAULT",
    "MXNET_ENFORCE_DETERMINISM",
    "MXNET_GPU_WORKER_NSTREAMS",
    "NVIDIA_TF32_OVERRIDE",
}


def register(add: Any) -> None:
    """Declare the command."""
    command = add("doctor", "report versions, devices, fast paths and extras", "--verify", handle)
    command.add_argument(
        "--verify", action="store_true", help="also compare each device's results with the CPU's"
    )


def version_of(distribution: str) -> str:
    """The version of an installed distribution."""
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return "(not installed)"


def _name_problem() -> str | None:
    spec = PathFinder.find_spec("mxnet")
    if spec is None:
        return "finds nothing. Install mxcompat with pip, or use `mxcompat run`"
    if spec.submodule_search_locations is None:
        return None
    return (
        f"finds another MXNet, in {next(iter(spec.submodule_search_locations))}, which hides "
        "mxcompat's. Use `mxcompat run` or `import mxcompat as mx`, or uninstall that one"
    )


def _fast_path_rows() -> dict[str, str]:
    """Which fast paths are in use. One can vanish with an upgrade of PyTorch."""
    from .._core import fast_paths

    if not fast_paths.enabled:
        return {"fast paths": "all off, by MXCOMPAT_FAST_PATHS=0"}
    paths = fast_paths.FAST_PATHS.values()
    rows = {"fast paths": ", ".join(path.name for path in paths if path.is_active)}
    if lost := [path.name for path in paths if not path.is_active]:
        rows["fast paths off"] = f"{', '.join(lost)}: this PyTorch or CPU lacks what they need"
    return rows


def handle(arguments: argparse.Namespace) -> int:
    """Print the report. The status is 1 if `import mxnet` misses mxcompat, or a check fails."""
    import torch

    from .._core import places

    rows = {"mxcompat": version_of("mxcompat"), "Python": platform.python_version()}
    rows |= {"PyTorch": torch.__version__, "NumPy": version_of("numpy")}
    rows["CPU"] = f"{platform.machine()}, {torch.get_num_threads()} threads"
    if places.gpu_type() != "cuda":
        rows["mx.gpu()"] = f"{places.gpu_type()}, by MXCOMPAT_GPU"
    else:
        names = [torch.cuda.get_device_name(i) for i in range(places.gpu_count())]
        rows["mx.gpu()"] = ", ".join(names) or "none; MXCOMPAT_GPU=cpu makes the CPU stand in"
        if torch.version.cuda:
            rows["CUDA"] = f"{torch.version.cuda}, with cuDNN {torch.backends.cudnn.version()}"
    if settings := sorted(x for x in os.environ if x in _SETTINGS):
        rows["settings"] = " ".join(f"{name}={os.environ[name]}" for name in settings)
    rows |= _fast_path_rows()
    for extra, module in _EXTRAS.items():
        present = importlib.util.find_spec(module) is not None
        rows[f"extra {extra}"] = "installed" if present else f'absent: pip install ".[{extra}]"'
    problem = _name_problem()
    rows["import mxnet"] = problem or "gives mxcompat"
    for label, text in rows.items():
        print(f"{label:19}{text}")
    if arguments.verify:
        from . import device_checks

        return int(not device_checks.report() or problem is not None)
    return int(problem is not None)
