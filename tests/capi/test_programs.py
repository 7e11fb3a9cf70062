"""One C program, built once, must print on our library what it prints on the real one.

programs/recorded.txt is the real library's output. After a change to the program, run
`MXCOMPAT_RECORD=1 pytest tests/capi/test_programs.py` to record it again.
"""

import os
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import mxcompat as mx

PROGRAMS = Path(__file__).with_name("programs")
RECORDED = PROGRAMS / "recorded.txt"
EXAMPLE = Path(__file__).parents[2] / "examples/c_predictor/predict.c"


def topics(text):
    parts = re.split(r"^== (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


@pytest.fixture(scope="module")
def program(compiled):
    return compiled(*PROGRAMS.glob("*.c"))


@pytest.fixture(scope="module")
def finished(program, run, ours):
    # A PYTHONHOME that is meant for some other Python must do no harm.
    return run(program, on=ours, PYTHONHOME="/nowhere")


def test_the_recording_is_what_the_real_library_prints(program, run, real):
    done = run(program, on=real)
    assert done.returncode == 0, done.stdout[-500:] + done.stderr[-500:]
    if os.environ.get("MXCOMPAT_RECORD"):
        RECORDED.write_text(done.stdout, "utf-8")
    assert done.stdout == RECORDED.read_text("utf-8")


@pytest.mark.parametrize("topic", topics(RECORDED.read_text("utf-8")))
def test_our_library_prints_the_same(finished, topic):
    assert topics(finished.stdout).get(topic) == topics(RECORDED.read_text("utf-8"))[topic]


def test_it_exits_cleanly_and_quietly(finished):
    assert (finished.returncode, finished.stderr) == (0, "")


@pytest.mark.parametrize("library", ["ours", "real"])
def test_the_example_predictor(request, library, compiled, run, tmp_path):
    weight = np.arange(21, dtype="float32").reshape(7, 3) % 5 / 4
    data = np.array([1, -2, 0.5], "float32")
    scores = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=7, no_bias=True, name="fc")
    files = [tmp_path / name for name in ("net-symbol.json", "net-0000.params", "input.bin")]
    mx.sym.SoftmaxOutput(scores, name="softmax").save(files[0])
    mx.nd.save(files[1], {"arg:fc_weight": mx.nd.array(weight)})
    data.tofile(files[2])

    done = run(compiled(EXAMPLE), *files, "data", "1", "3", on=request.getfixturevalue(library))
    wanted = np.exp(weight @ data) / np.exp(weight @ data).sum()
    best = np.argsort(-wanted, kind="stable")[:5]
    assert done.stdout == "".join(f"{i}: {wanted[i]:.4f}\n" for i in best), done.stderr


FRONT_END = """
import mxnet as mx

x, y = mx.nd.arange(8).reshape(4, 2) / 8, mx.nd.array([0, 1, 1, 0])
net = mx.gluon.nn.Dense(2)
net.initialize(mx.init.Constant([[1, 2], [3, -4]]))
net.hybridize()
trainer = mx.gluon.Trainer(net.collect_params(), "adam", {"learning_rate": 0.1})
with mx.autograd.record():
    loss = mx.gluon.loss.SoftmaxCrossEntropyLoss()(net(x), y)
loss.backward()
trainer.step(4)

module = mx.mod.Module(mx.sym.SoftmaxOutput(net(mx.sym.var("data")), name="softmax"))
weights = {name: each.data() for name, each in net.collect_params().items()}
module.fit(mx.io.NDArrayIter(x, y, 2), num_epoch=2, arg_params=weights, kvstore=mx.kv.create())
print(*module.predict(mx.io.NDArrayIter(x, y, 2)).asnumpy().ravel())
print(mx.base._LIB._name)
"""


def test_the_real_python_package_runs_on_our_library(reference_python, ours, real, run):
    version = "import sys; print(sys.version_info[:2])"
    if run(reference_python, "-c", version, on="").stdout.strip() != str(sys.version_info[:2]):
        pytest.skip("the real MXNet's Python cannot load the PyTorch of another version")
    printed = {}
    for folder in (real, ours):
        chosen = str(folder / "libmxnet.so")
        done = run(reference_python, "-I", "-c", FRONT_END, on="", MXNET_LIBRARY_PATH=chosen)
        assert done.returncode == 0, done.stderr
        numbers, loaded = done.stdout.splitlines()
        assert loaded == chosen
        printed[folder] = list(map(float, numbers.split()))
    assert printed[ours] == pytest.approx(printed[real], rel=1e-4)
