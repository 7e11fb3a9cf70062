"""What a small call of the C API costs, on the real libmxnet.so and on ours.

Usage: c_calls.py REFERENCE_PYTHON. The figures are CPU time, over all threads.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import mxcompat as mx
from mxcompat.capi import kit

FIND_MXNET = "import importlib.util as u; print(u.find_spec('mxnet').origin)"


def export_network(prefix: Path) -> list[str]:
    """Save two small dense layers, and return the paths of the graph and the weights."""
    net = mx.gluon.nn.HybridSequential()
    net.add(mx.gluon.nn.Dense(32, "relu"), mx.gluon.nn.Dense(4))
    net.initialize()
    net.hybridize()
    net(mx.nd.ones((1, 16)))
    net.export(str(prefix))
    return [f"{prefix}-symbol.json", f"{prefix}-0000.params"]


def costs(command: list[str], library: Path) -> dict[str, float]:
    """Microseconds by the name of the call, on the libmxnet.so in the folder `library`."""
    env = os.environ | {"LD_LIBRARY_PATH": str(library), "OMP_NUM_THREADS": "1"}
    printed = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout
    return {name: float(cost) for name, cost in (x.split("\t") for x in printed.splitlines())}


def main(reference_python: str, scratch: Path) -> None:
    """Print the table."""
    origin = subprocess.check_output([reference_python, "-I", "-c", FIND_MXNET], text=True)
    kit.build(scratch)
    source, program = Path(__file__).with_suffix(".c"), str(scratch / "c_calls")
    flags = f"-I{scratch}/include", f"-L{scratch}", "-lmxnet"
    subprocess.run(["cc", "-O1", source, *flags, "-o", program], check=True)
    command = [program, *export_network(scratch / "net")]
    theirs, ours = costs(command, Path(origin).parent), costs(command, scratch)
    print("| call | MXNet, µs | mxcompat, µs |\n|---|---|---|")
    for name in theirs:
        print(f"| {name} | {theirs[name]:.2f} | {ours[name]:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
