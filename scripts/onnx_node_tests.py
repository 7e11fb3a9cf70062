"""Count the node tests of the `onnx` package that `mx.contrib.onnx.import_model` passes.

    python scripts/onnx_node_tests.py [--verbose] [OPERATOR ...]

The tests feed every input at run time. A Symbol needs shapes, axes and the like beforehand, as real
models store them, so a test that is refused is tried again with those inputs as initializers.
"""

import argparse
import collections
import re
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
from onnx.backend.test.loader import load_model_tests

import mxcompat as mx

#: How many of an operator's inputs hold data; the rest are settings. Most have one.
DATA_INPUTS = {"ConstantOfShape": 0, "Range": 0}


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def check(case, path, data_inputs=None):
    """Import the test's model and compare its outputs. Later inputs become initializers."""
    for inputs, outputs in case.data_sets:
        model = onnx.ModelProto.FromString(case.model.SerializeToString())
        feeds = {x.name: as_array(y) for x, y in zip(model.graph.input, inputs, strict=True)}
        for name in list(feeds)[data_inputs:] if data_inputs is not None else ():
            if isinstance(feeds[name], np.ndarray | np.generic):
                model.graph.initializer.append(onnx.numpy_helper.from_array(feeds.pop(name), name))
        onnx.save(model, path)
        net, arguments, auxiliary = mx.contrib.onnx.import_model(path)
        if not all(np.size(x) for x in feeds.values()):
            raise NotImplementedError("a Symbol has no arrays without elements")
        arguments |= {k: mx.nd.array(np.atleast_1d(x), dtype=x.dtype) for k, x in feeds.items()}
        results = net.bind(mx.cpu(), arguments, None, "null", auxiliary).forward()
        for result, wanted in zip(results, map(as_array, outputs), strict=True):
            got, wanted = result.asnumpy(), np.atleast_1d(wanted)
            assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype), (got.shape, got.dtype)
            np.testing.assert_allclose(got, wanted, case.rtol, case.atol)


def verdict(case, path):
    """How the importer does on one test, and why if it does not pass."""
    attempts = {"pass": None}
    attempts["pass with stored settings"] = DATA_INPUTS.get(case.model.graph.node[-1].op_type, 1)
    for name, data_inputs in attempts.items():
        try:
            check(case, path, data_inputs)
        except (mx.MXNetError, NotImplementedError) as error:
            refusal = str(error)
        except AssertionError as error:
            return "wrong", " ".join(str(error).split())
        else:
            return name, ""
    return "refused", refusal


def node_tests():
    """The tests, but for those of random draws, and repeats with the operator written out."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cases = load_model_tests(kind="node")
    return [case for case in cases if not re.search("_expanded|bernoulli", case.name)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("operators", nargs="*")
    parser.add_argument("--verbose", action="store_true", help="say why each test is refused")
    arguments, counts = parser.parse_args(), collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for case in node_tests():
            if case.model.graph.node[0].op_type in arguments.operators or not arguments.operators:
                outcome, cause = verdict(case, Path(folder, "model.onnx"))
                counts[outcome] += 1
                if outcome == "wrong" or (cause and arguments.verbose):
                    print(f"{case.name}: {outcome}: {cause[:300]}")
    summary = ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items()))
    print(f"onnx {onnx.__version__}, {counts.total()} node tests: {summary}")
    return int(counts["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
