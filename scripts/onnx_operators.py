"""Write a case of each operator as ONNX, and compare it in onnxruntime at a second size.

    python scripts/onnx_operators.py [--fixed] [OPERATOR ...]

It prints each operator that fails, with the cause, and then a count. It takes several minutes.
"""

import argparse
import contextlib
import functools
import io
import sys
import warnings
from pathlib import Path

import onnxruntime
import torch
from torch.utils._pytree import tree_leaves

from mxcompat.migrate import onnx_export

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from parity.exporting import Together, assert_close, exportable, failures

#: This many operators share a graph, since each export has a cost of its own.
GROUP = 6


@torch.no_grad()
def through_onnx(names, fixed):
    model = Together(names)
    inputs = model.first if fixed else model.second
    keys = [f"input{i}" for i in range(len(inputs))]
    with contextlib.redirect_stderr(io.StringIO()):
        free = [() if fixed else axes for axes in model.free]
        proto = onnx_export.to_onnx(model, model.first, free, keys)
    session = onnxruntime.InferenceSession(proto.SerializeToString())
    got = session.run(None, {key: x.numpy() for key, x in zip(keys, inputs, strict=True)})
    assert_close([torch.from_numpy(x) for x in got], tree_leaves(model(*inputs)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("operators", nargs="*", help="by default, all that pass torch.export")
    parser.add_argument("--fixed", action="store_true", help="leave no size free")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    onnxruntime.set_default_logger_severity(4)
    names, failed = args.operators or exportable(), 0
    route = functools.partial(through_onnx, fixed=args.fixed)
    for start in range(0, len(names), GROUP):
        for failure in failures(route, names[start : start + GROUP]):
            print(failure[:300], flush=True)
            failed += 1
    print(f"{len(names) - failed} of {len(names)} operators agree in onnxruntime")


if __name__ == "__main__":
    main()
