"""Record the expected values of the parity tests. Run it with a Python that has the real MXNet.

make record                                          everything
PYTHON tests/parity/record.py operators.unary ...    some modules, or `signatures`
"""

import ctypes
import json
import os
import subprocess
import sys
from pathlib import Path

# MXNet's plain kernels are the reference: its fused and MKL-DNN ones have known faults.
os.environ.update(MXNET_SUBGRAPH_BACKEND="NONE", MXNET_MKLDNN_ENABLED="0")
# Some layers have no others. MXNet reads the switch once, so they get their own process.
NEED_MKLDNN = {"operators.mkldnn", "operators.quantized", "scenarios.optimized_graphs"}
if ON_MKLDNN := len(sys.argv) == 2 and sys.argv[1] in NEED_MKLDNN:
    # Their integers depend on the instruction set, and with AVX-512 the quantized LSTM can fail.
    os.environ.update(MXNET_MKLDNN_ENABLED="1", DNNL_MAX_CPU_ISA="AVX2")
os.environ.update(MXNET_USE_MKLDNN_RNN="0", MXNET_STORAGE_FALLBACK_LOG_VERBOSE="0")
sys.path[0] = str(Path(__file__).resolve().parent.parent)

import mxnet as mx  # noqa: E402

from parity import recordings  # noqa: E402


def signatures():
    """Each operator's aliases, arguments and count key, from MXNet's C API."""
    library, text, texts = mx.base._LIB, ctypes.c_char_p, ctypes.POINTER(ctypes.c_char_p)
    count, listed = ctypes.c_uint(), texts()
    library.MXListAllOpNames(ctypes.byref(count), ctypes.byref(listed))
    table = {}
    for name in sorted(listed[: count.value]):
        handle = ctypes.c_void_p()
        library.NNGetOpHandle(name, ctypes.byref(handle))
        fields = text(), text(), count, texts(), texts(), texts(), text(), text()
        library.MXSymbolGetAtomicSymbolInfo(handle, *map(ctypes.byref, fields))
        real, _, _, names, types, _, count_key, _ = fields
        if b"backward" not in real.value:
            arguments = [[names[i].decode(), types[i].decode()] for i in range(count.value)]
            row = {"names": [], "arguments": arguments, "count_key": count_key.value.decode()}
            table.setdefault(real.value.decode(), row)["names"].append(name.decode())
    return table


def observe(member):
    if callable(member):
        return member()
    with member.mode():
        if not member.fails:
            return {**member.imperative(), "inferred": member.inferred()}
        outcome = recordings.refusal(member.no_grad().imperative)
    assert isinstance(outcome, recordings.Refusal), "MXNet accepts this"
    return outcome


def record(module_name):
    if module_name in NEED_MKLDNN and not ON_MKLDNN:
        return subprocess.run([sys.executable, __file__, module_name]).returncode == 0
    rows = signatures() if module_name == "signatures" else {}
    for key, member in {} if rows else recordings.members(module_name).items():
        try:
            with recordings.fresh_start():
                rows[key] = recordings.encode(observe(member))
        except Exception as error:
            print(f"FAILED {module_name} {key}: {str(error).strip()[-300:]}", flush=True)
            rows[key] = None
    lines = (f"{json.dumps(k)}:{json.dumps(v, separators=(',', ':'))}" for k, v in rows.items())
    recordings.path_of(module_name).write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return None not in rows.values()


if __name__ == "__main__":
    if "mxcompat" in sys.modules or mx.__version__ != "1.9.1":
        sys.exit("this must run under the real MXNet 1.9.1")
    names = [*recordings.module_names("operators"), *recordings.module_names("scenarios")]
    succeeded = [record(name) for name in sys.argv[1:] or ["signatures", *names]]
    sys.exit(0 if all(succeeded) else 1)
