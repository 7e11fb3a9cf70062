"""Building and loading devices.cpp, and sending to it each operator that has a CUDA kernel."""

import ctypes
import importlib.metadata
import importlib.util
import os
import re
import subprocess
import sys
import threading
import traceback
import zlib
from pathlib import Path

assert "torch" not in sys.modules, "load this first: PyTorch keeps the first CUDA hooks it finds"
TORCH = Path(importlib.util.find_spec("torch").origin).parent
assert not (TORCH / "lib/libtorch_cuda.so").exists(), "the stand-in needs a CPU build of PyTorch"
SOURCE = Path(__file__).with_name("devices.cpp")

#: These touch no values, so the CPU's function serves as it is.
VIEWS = {
    "as_strided", "view", "_reshape_alias", "unfold", "view_as_real", "view_as_complex",
    "set_.source_Storage", "set_.source_Storage_storage_offset", "set_.source_Tensor", "is_set_to",
}  # fmt: skip
SPARSE_PARTS = {
    "_indices", "_values", "indices", "values", "_nnz", "sparse_dim", "dense_dim", "_dimI", "_dimV",
    "is_coalesced", "_coalesced_", "_sparse_coo_tensor_with_dims",
    "_sparse_coo_tensor_with_dims_and_tensors", "empty.memory_format", "empty_like",
}  # fmt: skip
#: These choose their device's kernel themselves.
SELF_DISPATCHING = {"copy_", "convolution", "convolution_backward"}


def _built():
    key = zlib.crc32(SOURCE.read_bytes() + f"{TORCH}{importlib.metadata.version('torch')}".encode())
    path = SOURCE.parents[2] / "build" / f"cuda_stand_in-{key}.so"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        flags = f"-I{TORCH}/include", f"-L{TORCH}/lib", f"-Wl,-rpath,{TORCH}/lib"
        command = ["g++", "-std=c++20", "-shared", "-fPIC", "-w", SOURCE, *flags]
        subprocess.check_call([*command, "-ltorch_cpu", "-lc10", "-o", draft])
        draft.replace(path)
    return path


_library = ctypes.CDLL(str(_built()))
_listing = (TORCH.parent / "torchgen/packaged/ATen/native/native_functions.yaml").read_text()
#: Each operator's entry in PyTorch's list of them.
ENTRIES = {x.split("(")[0]: re.sub(r"#.*", "", x) for x in _listing.split("\n- func: ")[1:]}


def _backends(entry):
    """The backends for which an operator has kernels."""
    lists = re.findall(r"^    ([\w, ]+): *\S", entry, re.M)
    found = {backend for names in lists for backend in names.split(", ")}
    if "ufunc_inner_loop" in entry:
        found |= {"CPU", "CUDA"}
    if delegate := re.search(r"structured_delegate: (\S+)", entry):
        found |= _backends(ENTRIES[delegate[1]]) & {"CPU", "CUDA"}
    return found


def connect(judge, left_out):
    """Have `judge(moment, operator, details)` hear of every kernel but those `left_out`."""
    last = threading.local()

    @ctypes.CFUNCTYPE(ctypes.c_void_p, *[ctypes.c_char_p] * 3)
    def callback(moment, operator, details):
        try:
            refusal = judge(
                moment.decode(), operator.decode().removeprefix("aten::"), details.decode()
            )
        except Exception:  # It could not pass through C.
            refusal = traceback.format_exc()
        if refusal:
            last.refusal = ctypes.create_string_buffer(refusal.encode())
            return ctypes.addressof(last.refusal)

    _library.callback = callback  # C holds no reference to it.
    _library.set_judge(callback)
    for name, entry in ENTRIES.items():
        backends = _backends(entry)
        if name not in left_out and (name in SELF_DISPATCHING or {"CPU", "CUDA"} <= backends):
            _library.route(name.encode(), False, name in VIEWS)
        if {"SparseCPU", "SparseCUDA"} <= backends:
            _library.route(name.encode(), True, name in SPARSE_PARTS)
