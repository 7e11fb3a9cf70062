"""Every operator case converts, and alone gives the outputs and gradients of the real MXNet."""

import subprocess
import sys
import warnings
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat.migrate import convert
from parity import recordings

CASES = {
    f"{module.partition('.')[2]}.{key}": (module, case)
    for module, key, case in recordings.everything("operators")
    if not case.fails and recordings.recorded(module)[key]["outputs"]
}
# A documented difference: `nn.BatchNorm1d` refuses to train on one value for each channel.
REFUSED = {key for key in CASES if ".BatchNorm(1x2," in key and key.endswith("train")}
# One worker makes and runs them all.
pytestmark = pytest.mark.xdist_group("every_operator")


def emit(folder, module, case):
    """Layers get their weights from a file; other operators get every input as an argument."""
    wanted, arrays = recordings.recorded(module)[case.id], case.arrays()
    is_layer = case.op.removeprefix("_contrib_")[0].isupper()
    stored = {name: x for name, x in list(arrays.items())[1:] if is_layer and x.dtype.kind == "f"}
    inputs = {name: x for name, x in arrays.items() if name not in stored}
    folder.mkdir()
    case.symbol().save(folder / "graph.json", remove_amp_cast=False)
    mx.nd.save(folder / "w.params", {k: mx.nd.array(x, dtype=x.dtype) for k, x in stored.items()})
    result = convert(
        folder / "graph.json",
        folder / "w.params",
        folder=folder,
        inputs={name: x.shape for name, x in inputs.items()},
        dtypes={name: x.dtype for name, x in inputs.items()},
        force=True,
    )
    read = {*inputs, *result.parameters}
    names = [name for name in wanted.get("gradients", ()) if name in read]
    outputs = case.no_grad().imperative()["outputs"] if names else []
    job = {
        "train": case.train,
        "inputs": {name: torch.tensor(x) for name, x in inputs.items()},
        "heads": [torch.tensor(case.head(i, y)) for i, y in enumerate(outputs)],
        "gradients": names,
        "keys": result.parameters,
    }
    torch.save(job, folder / "job.pt")


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    root, faults = tmp_path_factory.mktemp("operators"), {}
    folders = {key: f"case{number}" for number, key in enumerate(CASES)}
    for key, (module, case) in CASES.items():
        try:
            with warnings.catch_warnings(), case.mode():
                warnings.simplefilter("ignore")
                emit(root / folders[key], module, case)
        except Exception as error:
            faults[key] = repr(error)
    subprocess.run([sys.executable, Path(__file__).with_name("standalone.py"), root], check=True)
    results = torch.load(root / "results.pt", weights_only=True)
    return root, {key: results[name] for key, name in folders.items()} | faults


@pytest.mark.parametrize("key", CASES)
def test_converted_case(converted, key):
    (module, case), result = CASES[key], converted[1][key]
    if key in REFUSED:
        assert "more than 1 value per channel" in result
        return
    assert isinstance(result, dict), result
    wanted = recordings.recorded(module)[case.id]
    outputs = [y.numpy() for y in result["outputs"]]
    outputs = outputs if case.values else [f"{y.dtype} {y.shape}" for y in outputs]
    recordings.assert_same(recordings.encode(outputs), wanted["outputs"], case.rtol, case.atol)
    for name, gradient in result["gradients"].items():
        values = wanted["gradients"][name]["values"]
        np.testing.assert_allclose(gradient, values, case.rtol, case.atol, err_msg=name)


def test_output_passes_ruff(converted):
    pytest.importorskip("ruff")
    rules = ["--extend-select", "E4,E7,E9,F,I,W", "--output-format", "concise"]
    command = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--no-cache",
        *rules,
        converted[0],
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:]
