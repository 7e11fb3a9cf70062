"""Training goes on in PyTorch as it would have in MXNet."""

import json
import pickle
import runpy
import subprocess
import sys

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat.migrate import convert

sym = mx.sym
X, LABEL = sym.var("data"), sym.var("label")
DATA = np.random.RandomState(0).randn(8, 5).astype("float32")
CLASSES = (np.arange(8) % 3).astype("float32")
pytestmark = pytest.mark.filterwarnings("ignore:gradients are scaled")


def classifier():
    weight = sym.var("a_weight", lr_mult=0.5, wd_mult=2)
    net = sym.FullyConnected(X, weight, num_hidden=4, name="a").tanh()
    net = sym.BatchNorm(net, fix_gamma=False, name="norm")
    return sym.SoftmaxOutput(sym.FullyConnected(net, num_hidden=3, name="b"), LABEL)


class Resumed:
    """A converted model and its training.py."""

    def __init__(self, *sources, **options):
        self.result = convert(*sources, folder="out", force=True, **options)
        assert self.result.check.passed, self.result.check.summary
        self.model = runpy.run_path("out/model.py")["load"]().train()
        self.training = runpy.run_path("out/training.py")
        self.optimizer = self.training["load_optimizer"](self.model)

    def steps(self, count, *batch, loss=None):
        for _ in range(count):
            self.optimizer.zero_grad()
            (loss or self.training["loss"])(self.model, *map(torch.tensor, batch)).backward()
            self.optimizer.step()

    def assert_reached(self, arrays, tolerance=3e-5):
        state = self.model.state_dict()
        for name, keys in self.result.parameters.items():
            if name in arrays:
                got = torch.cat([state[key].flatten() for key in keys]).numpy()
                wanted = arrays[name].asnumpy().ravel()
                np.testing.assert_allclose(got, wanted, atol=tolerance, err_msg=name)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mx.random.seed(0)
    np.random.seed(0)


def trained_module(net, name, settings, data=DATA, label=CLASSES, **options):
    """A Module that is saved as `m` after three steps, and a function that makes more."""
    module = mx.mod.Module(net, label_names=["label"], **options)
    module.bind([("data", data.shape)], [("label", label.shape)])
    module.init_params(mx.init.Uniform(0.5))
    module.init_optimizer(optimizer=name, optimizer_params=settings)

    def steps(count):
        for _ in range(count):
            module.forward_backward(mx.io.DataBatch([mx.nd.array(data)], [mx.nd.array(label)]))
            module.update()
        return module.get_params()[0]

    steps(3)
    module.save_checkpoint("m", 3, save_optimizer_states=True)
    return module, steps


def resume(name, settings, shape=DATA.shape, **options):
    settings = {**settings, "begin_num_update": 3}
    given = {"optimizer": name, "optimizer_params": settings, "states": "m-0003.states"}
    return Resumed("m", inputs={"data": shape}, **given, **options)


DECAY, CLIP = {"wd": 0.05}, {"wd": 0.05, "clip_gradient": 0.05}
RULES = [
    ("sgd", {"learning_rate": 0.1, **DECAY}, torch.optim.SGD),
    ("sgd", {"learning_rate": 0.1, "momentum": 0.9, **DECAY}, torch.optim.SGD),
    ("sgd", {"learning_rate": 0.1, "momentum": 0.9, **CLIP}, None),
    ("nag", {"learning_rate": 0.1, "momentum": 0.8}, torch.optim.SGD),
    ("nag", {"learning_rate": 0.1, "momentum": 0.8, **CLIP}, None),
    ("adam", {"learning_rate": 0.01, "epsilon": 1e-3, **CLIP}, None),
    ("rmsprop", {"learning_rate": 0.01, "epsilon": 1e-3, "clip_weights": 0.6, **CLIP}, None),
    ("rmsprop", {"centered": True, "epsilon": 1e-3, "gamma2": 0.7, **DECAY}, None),
    ("adagrad", {"learning_rate": 0.05, "eps": 1e-3}, torch.optim.Adagrad),
    ("adagrad", {"learning_rate": 0.05, "eps": 1e-3, **CLIP}, None),
    ("adadelta", {"rho": 0.8}, torch.optim.Adadelta),
    ("adadelta", CLIP, None),
]


@pytest.mark.parametrize(("name", "settings", "builtin"), RULES)
def test_from_a_module(name, settings, builtin):
    _, steps = trained_module(classifier(), name, settings)
    resumed = resume(name, settings)
    assert type(resumed.optimizer) is builtin or builtin is None
    resumed.steps(10, DATA, CLASSES)
    resumed.assert_reached(steps(10))


@pytest.mark.parametrize("rate", [0.01, 0.0])
def test_pytorchs_sgd_follows_a_change_of_rate_as_mxnets_does(rate):
    settings = {"learning_rate": 0.1, "momentum": 0.9}
    module, steps = trained_module(classifier(), "sgd", settings)
    resumed = resume("sgd", settings)
    for new in (rate, 0.2):
        module._optimizer.lr = new
        for group in resumed.optimizer.param_groups:
            group["lr"] = new * group["lr_mult"]
        resumed.steps(3, DATA, CLASSES)
        resumed.assert_reached(steps(3))


@pytest.mark.parametrize("on_kvstore", ["0", "1"])
def test_states_from_two_devices_with_a_fixed_weight(on_kvstore, monkeypatch):
    monkeypatch.setenv("MXNET_UPDATE_ON_KVSTORE", on_kvstore)
    net = sym.FullyConnected(sym.FullyConnected(X, num_hidden=5, name="a"), num_hidden=3, name="b")
    settings = {"learning_rate": 0.1, "momentum": 0.9}
    options = {"context": [mx.cpu(0), mx.cpu(1)], "fixed_param_names": ["a_bias"]}
    net = sym.SoftmaxOutput(net, LABEL)
    _, steps = trained_module(net, "sgd", settings, **options)
    with pytest.warns(match="no state for these.*a_bias"):
        resumed = resume("sgd", settings)
    resumed.steps(10, DATA, CLASSES)
    resumed.assert_reached(steps(10))


@pytest.mark.parametrize("blocks", [False, True])
@pytest.mark.parametrize("name", ["sgd", "adam"])
def test_packed_recurrent_weights_and_sparse_gradients(name, blocks):
    tokens = np.arange(24, dtype="float32").reshape(8, 3) % 5
    net = sym.Embedding(X, input_dim=9, output_dim=2, sparse_grad=True, name="embed")
    net = mx.rnn.FusedRNNCell(3, 2, "gru").unroll(3, net, merge_outputs=True)[0]
    net = sym.SoftmaxOutput(sym.FullyConnected(net, num_hidden=3), LABEL)
    settings = {"learning_rate": 0.02, "wd": 0.1} | ({"momentum": 0.5} if name == "sgd" else {})
    _, steps = trained_module(net, name, settings, data=tokens)
    resumed = resume(name, settings, tokens.shape, blocks=blocks)
    resumed.steps(10, tokens, CLASSES)
    resumed.assert_reached(steps(10), 1e-4)


def ssd_like(scores):
    shares = sym.SoftmaxOutput(scores, LABEL, name="shares")
    weights = sym.Pooling(shares.expand_dims(0), (1,), "max").squeeze(0) * sym.ones((0, 3))
    boxes = sym.MakeLoss(sym.broadcast_sub(scores * weights, LABEL.expand_dims(1)).square(), 0.3)
    return sym.Group([shares, boxes, sym.MakeLoss(shares * 2, grad_scale=0)])


GRID = np.arange(16, dtype="float32").reshape(8, 2) % 3
HEADS = {
    "smoothed": (lambda x: sym.SoftmaxOutput(x, LABEL, smooth_alpha=0.1, grad_scale=2), CLASSES),
    "ignoring": (
        lambda x: sym.SoftmaxOutput(x, LABEL, use_ignore=1, ignore_label=1, normalization="valid"),
        CLASSES,
    ),
    "positions": (lambda x: sym.SoftmaxOutput(x.reshape((0, 3, 2)), LABEL, multi_output=1), GRID),
    "last axis": (
        lambda x: sym.SoftmaxOutput(
            x.reshape((0, 2, 3)), LABEL, preserve_shape=1, normalization="batch"
        ),
        GRID,
    ),
    "saturated": (lambda x: sym.SoftmaxOutput(x * 200, LABEL, grad_scale=0.001), CLASSES),
    "linear": (
        lambda x: sym.LinearRegressionOutput(x.slice_axis(1, 0, 2), LABEL, grad_scale=3),
        GRID,
    ),
    "logistic": (lambda x: sym.LogisticRegressionOutput(x.slice_axis(1, 0, 2), LABEL), GRID / 2),
    "absolute": (lambda x: sym.MAERegressionOutput(x.slice_axis(1, 0, 2), LABEL), GRID),
    "hinge": (lambda x: sym.SVMOutput(x, LABEL), CLASSES),
    "several": (lambda x: ssd_like(x.slice_axis(1, 0, 3)), CLASSES),
    "own": (
        lambda x: sym.MakeLoss((x.slice_axis(1, 0, 2) - LABEL).square(), normalization="batch"),
        GRID,
    ),
}


@pytest.mark.parametrize("kind", HEADS)
def test_the_loss_has_the_gradient_of_the_heads(kind):
    head, label = HEADS[kind]
    scores = sym.FullyConnected(X, num_hidden=6, name="scores")
    _, steps = trained_module(head(scores), "sgd", {"learning_rate": 0.1}, label=label)
    outputs = {"several": ["shares"], "own": ["scores"]}.get(kind)
    resumed = resume("sgd", {"learning_rate": 0.1}, outputs=outputs)
    resumed.steps(5, DATA, label)
    resumed.assert_reached(steps(5))


class BERTAdam(mx.optimizer.Optimizer):
    """AdamW as GluonNLP's scripts had it."""

    def __init__(self, **options):
        super().__init__(**options)
        self.beta1, self.beta2, self.epsilon = 0.9, 0.99, 1e-4

    def create_state(self, index, weight):
        return weight.zeros_like(), weight.zeros_like()

    def update(self, index, weight, grad, state):
        self._update_count(index)
        rates = {"lr": 1, "eta": self._get_lr(index), "wd": self._get_wd(index)}
        moments = {"beta1": self.beta1, "beta2": self.beta2, "epsilon": self.epsilon}
        scale = mx.nd.array([self.rescale_grad])
        mx.nd.contrib.adamw_update(weight, grad, *state, scale, out=weight, **rates, **moments)


SCHEDULES = mx.lr_scheduler
WARMUP = {"base_lr": 0.1, "warmup_steps": 6, "warmup_begin_lr": 0.01}
TRAINERS = {
    "adam": lambda: mx.optimizer.Adam(0.01, wd=0.1),
    "adamw": lambda: BERTAdam(learning_rate=0.01, wd=0.1),
    "float16": lambda: mx.optimizer.SGD(0.9, learning_rate=0.1, multi_precision=True),
    "factor": lambda: SCHEDULES.FactorScheduler(2, 0.5, 0.01, base_lr=0.1),
    "milestones": lambda: SCHEDULES.MultiFactorScheduler([2, 6, 9], 0.5, base_lr=0.1),
    "poly": lambda: SCHEDULES.PolyScheduler(11, final_lr=0.02, **WARMUP),
    "cosine": lambda: SCHEDULES.CosineScheduler(11, **WARMUP),
}


@pytest.mark.parametrize("kind", TRAINERS)
def test_from_a_trainer(kind, monkeypatch):
    net, dtype = mx.gluon.nn.HybridSequential(), "float16" if kind == "float16" else "float32"
    net.add(mx.gluon.nn.Dense(4, "tanh"), mx.gluon.nn.BatchNorm(), mx.gluon.nn.Dense(4, "tanh"))
    net[0].bias.lr_mult, net[2].bias.wd_mult = 2, 0
    net.initialize(mx.init.Uniform(0.5))
    net.cast(dtype)
    net.hybridize()
    if not isinstance(optimizer := TRAINERS[kind](), mx.optimizer.Optimizer):
        optimizer = mx.optimizer.SGD(0.9, lr_scheduler=optimizer)
    trainer, data = mx.gluon.Trainer(net.collect_params(), optimizer), DATA.astype(dtype)

    def steps(count):
        for _ in range(count):
            with mx.autograd.record():
                loss = (net(mx.nd.array(data, dtype=dtype)) - 0.5).square()
            loss.backward()
            trainer.step(8)
        return {name: x.data() for name, x in net.collect_params().items() if "_var" not in name}

    monkeypatch.setitem(sys.modules, __name__, sys.modules.get(__name__))
    steps(3)
    net.export("m")
    trainer.save_states("m.states")
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, __name__)  # Its class is not there when the file is read.
        resumed = Resumed("m", inputs={"data": (1, 5)}, states="m.states")
    resumed.steps(10, data, loss=lambda model, x: (model(x) - 0.5).square().sum())
    resumed.assert_reached(steps(10), 5e-3 if kind == "float16" else 5e-5)
    with pytest.raises(NotImplementedError, match="no loss"):
        resumed.steps(1, data)


def test_states_that_the_real_mxnet_saved(real_mxnet):
    real_mxnet("""
import mxnet as mx, numpy as np
net = mx.gluon.nn.HybridSequential()
net.add(*[mx.gluon.nn.Dense(5, "tanh") for _ in range(11)])
net.initialize(mx.init.Xavier())
net.hybridize()
trainer = mx.gluon.Trainer(net.collect_params(), "adam", {"wd": 0.01, "epsilon": 1e-4})
for step in range(13):
    if step == 3:
        net.export("m")
        trainer.save_states("m.states")
    with mx.autograd.record():
        loss = net(mx.nd.array(np.random.RandomState(0).randn(8, 5))).square()
    loss.backward()
    trainer.step(8)
mx.nd.save("wanted", {name: x.data() for name, x in net.collect_params().items()})
""")
    resumed = Resumed("m", inputs={"data": (1, 5)}, states="m.states")
    resumed.steps(10, DATA, loss=lambda model, x: model(x).square().sum())
    resumed.assert_reached(mx.nd.load("wanted"))


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("sgd", {}, "keeps 0. Give the settings"),
        ("adam", {}, "keeps 2"),
        ("ftml", {}, "not one of sgd"),
        ("sgd", {"lr": 1}, "no setting 'lr'"),
        ("sgd", {"momentum": -1}, "must be a number"),
        (None, {}, "name the optimizer"),
    ],
)
def test_settings_that_do_not_fit(name, settings, message, tmp_path):
    trained_module(classifier(), "sgd", {"momentum": 0.9})
    with pytest.raises(mx.MXNetError, match=message):
        resume(name, settings)
    assert not (tmp_path / "out").exists()


def test_states_of_another_model_and_pickles_that_call(tmp_path):
    trained_module(classifier(), "sgd", {"momentum": 0.9})
    (tmp_path / "m-0003.states").write_bytes(pickle.dumps({0: mx.nd.ones(7)}))
    with pytest.raises(mx.MXNetError, match=r"entry 0 has shape \(7,\)"):
        resume("sgd", {"momentum": 0.9})
    (tmp_path / "m-0003.states").write_bytes(b"cos\nmkdir\n(S'made'\ntR.")
    with pytest.raises(mx.MXNetError, match="optimizer states"):
        resume("sgd", {})
    assert not (tmp_path / "made").exists()


def test_the_command_writes_files_that_stand_alone(convnet, capsys):
    assert convnet.command("--optimizer", "adam: learning_rate=0.1, clip_gradient=None") == 0
    assert "training.py" in capsys.readouterr().out
    assert "mxcompat" not in (convnet.out / "training.py").read_text()
    assert json.loads((convnet.out / "conversion.json").read_text())["check"]["passed"]
    pytest.importorskip("ruff")
    rules = ["--isolated", "--no-cache", "--extend-select", "E4,E7,E9,F,I,W"]
    done = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *rules, convnet.out], capture_output=True
    )
    assert done.returncode == 0, done.stdout.decode()
