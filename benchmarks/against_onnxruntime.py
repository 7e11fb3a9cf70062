"""Inference at batch 1 against onnxruntime, taking turns in one process."""

import os
import statistics
import tempfile
from pathlib import Path

import mxnet as mx
import numpy as np
import onnxruntime
from measure import median_seconds
from models import bound, normal, zoo

from mxcompat._core.fast_paths import COMPILED_CHAINS

MODELS = "resnet50_v1", "mobilenetv2_1.0", "densenet121"


def _forward(module, batch):
    module.forward(batch)
    return module.get_outputs()[0].asnumpy()


def _session(module, shape):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = os.cpu_count()
    with tempfile.TemporaryDirectory() as folder:
        path, (args, aux) = str(Path(folder, "model.onnx")), module.get_params()
        mx.onnx.export_model(module.symbol, args | aux, [shape], np.float32, path)
        return onnxruntime.InferenceSession(path, options)


def row(name, rounds):
    x, symbol = normal(1, 3, 224, 224), zoo(name)(mx.sym.var("data"))
    module, batch = bound(symbol, [("data", x.shape)]), mx.io.DataBatch([x])
    session, feed = _session(module, x.shape), {"data": x.asnumpy()}
    wanted = _forward(module, batch)
    np.testing.assert_allclose(session.run(None, feed)[0], wanted, atol=5e-3 * abs(wanted).max())

    # Chains are compiled, or not, in the first few calls of a graph.
    uncompiled = bound(mx.sym.load_json(symbol.tojson()), [("data", x.shape)])
    supported, COMPILED_CHAINS.is_supported = COMPILED_CHAINS.is_supported, lambda: False
    for _ in range(4):
        _forward(uncompiled, batch)
    COMPILED_CHAINS.is_supported = supported

    steps = [lambda: session.run(None, feed)]
    steps += [lambda each=each: _forward(each, batch) for each in (module, uncompiled)]
    times = [[median_seconds(step, mx.nd.waitall) for step in steps] for _ in range(rounds)]
    cells = [f"{statistics.median(column) * 1e3:.1f}" for column in zip(*times, strict=True)]
    ratio = statistics.median(ours / theirs for theirs, ours, _ in times)
    return f"| {name} | {cells[0]} | {cells[1]} | {ratio:.2f} | {cells[2]} |"


def main(rounds=3):
    print("| model | onnxruntime ms | mxcompat ms | time against it | without TorchScript ms |")
    print("|---" * 5 + "|")
    for name in MODELS:
        print(row(name, rounds), flush=True)


if __name__ == "__main__":
    main()
