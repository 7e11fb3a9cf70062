"""What a converted model does: sizes, devices, dtypes, training and tracing."""

import inspect
import json
import runpy

import mxnet as mx
import numpy as np
import pytest
import torch
from torch import nn

from mxcompat.migrate import convert

sym = mx.sym


def draw(*shape):
    return torch.rand(shape, generator=torch.Generator().manual_seed(1))


def assert_agree(tensors, arrays):
    tensors = [tensors] if isinstance(tensors, torch.Tensor) else tensors
    for tensor, array in zip(tensors, arrays, strict=True):
        np.testing.assert_allclose(tensor.detach(), array.asnumpy(), rtol=1e-4, atol=1e-6)


def test_layers_are_named_and_sizes_are_free(convnet):
    model, data = convnet.convert(), draw(5, 3, 11, 7)
    kinds = {name: type(layer) for name, layer in model.named_children()}
    assert kinds.items() >= {"conv": nn.Conv2d, "fixed": nn.BatchNorm2d, "fc": nn.Linear}.items()
    assert list(inspect.signature(model.forward).parameters) == ["data"]
    assert not model.training
    assert_agree(model(data), convnet.run(data=data).outputs)


def test_report(convnet):
    convnet.convert()
    report = json.loads((convnet.out / "conversion.json").read_text())
    assert report["outputs"] == [{"name": "softmax_output", "shape": [2, 3], "dtype": "float32"}]
    assert report["parameters"]["fixed_moving_var"] == ["fixed.running_var"]
    assert report["check"]["passed"]


def test_a_named_label_gives_mxnets_gradients(convnet):
    model = convnet.convert(inputs={"data": (2, 3, 8, 8), "softmax_label": (2,)}).train()
    data, label = draw(4, 3, 8, 8), torch.tensor([0.0, 2, 1, 2])
    executor = convnet.run(train=True, data=data, softmax_label=label)
    executor.backward()
    model(data, label).sum().backward()
    for name, key in [("conv_weight", "conv.weight"), ("frozen_gamma", "frozen.weight")]:
        assert_agree(model.get_parameter(key).grad, [executor.grad_dict[name]])
    assert not model.fixed.weight.requires_grad
    assert_agree(model.frozen.running_mean, [convnet.aux["frozen_moving_mean"]])
    assert_agree(model.fixed.running_mean, [executor.aux_dict["fixed_moving_mean"]])


@pytest.fixture
def tagger(saved):
    """An LSTM from inferred zero states, with a cast, a constant and tied embeddings."""
    table = sym.var("table")
    net = sym.Embedding(
        sym.var("tokens").transpose(), table, input_dim=6, output_dim=4, name="embed"
    )
    zero = sym.zeros((2, 0, 4))
    net = sym.RNN(
        net, state=zero, state_cell=zero, state_size=4, num_layers=2, mode="lstm", name="rnn"
    )
    net = sym.broadcast_add(net.astype("float32"), sym.arange(4))
    return saved(
        sym.FullyConnected(net, table, num_hidden=6, no_bias=True, flatten=False, name="out"),
        tokens=(1, 5),
    )


def test_inferred_states_follow_the_batch(tagger):
    model, tokens = tagger.convert(), (draw(3, 7) * 6).floor()
    assert isinstance(model.rnn, nn.LSTM)
    assert model.out.weight is model.embed.weight
    assert_agree(model(tokens.long()), tagger.run(tokens=tokens).outputs)


def test_double_and_device(tagger):
    model = tagger.convert()
    assert model.double()(torch.zeros(2, 3)).dtype == torch.float64
    assert model.to("meta")(torch.zeros(2, 3, device="meta")).is_meta


@pytest.mark.parametrize("name", ["convnet", "tagger"])
def test_export_and_compile(request, name):
    checkpoint = request.getfixturevalue(name)
    model, data = checkpoint.convert(), draw(*next(iter(checkpoint.shapes.values())))
    torch.testing.assert_close(torch.export.export(model, (data,)).module()(data), model(data))
    torch.testing.assert_close(torch.compile(model, backend="aot_eager")(data), model(data))


def test_float16_is_kept(saved):
    net = sym.BatchNorm(sym.FullyConnected(sym.var("x"), num_hidden=2, name="fc"), name="bn")
    model = saved(net, "float16", x=(2, 3)).convert()
    assert (model.fc.weight.dtype, model.bn.weight.dtype) == (torch.float16, torch.float32)
    assert model(draw(4, 3)).dtype == torch.float16


@pytest.mark.parametrize("layer", ["LSTM", "GRU", "RNN"])
def test_gluon_recurrent_layers(tmp_path, layer):
    net = mx.gluon.nn.HybridSequential()
    net.add(getattr(mx.gluon.rnn, layer)(3, 2, layout="NTC", bidirectional=True))
    net.initialize(mx.init.Uniform(0.5))
    net.hybridize()
    wanted = net(mx.nd.array(draw(4, 5, 2).numpy()))
    net.export(str(tmp_path / "net"))
    assert convert(
        tmp_path / "net", folder=tmp_path / "out", inputs={"data": (1, 3, 2)}
    ).check.passed
    model = runpy.run_path(str(tmp_path / "out/model.py"))["load"]()
    assert [type(child).__name__ for child in model.children()] == [layer]
    assert_agree(model(draw(4, 5, 2)), [wanted])


@pytest.mark.parametrize("flags", [[], ["--blocks"]])
def test_control_flow(saved, flags):
    def step(row, state):
        new = sym.tanh(sym.FullyConnected(row, num_hidden=2, name="cell") + state)
        return new, new

    rows, last = sym.contrib.foreach(step, sym.var("x"), sym.var("start"))
    chosen = sym.contrib.cond(last.sum() > 0, lambda: last * 2, lambda: last - 1)
    _, (grown,) = sym.contrib.while_loop(
        lambda v: v.abs().sum() < 50, lambda v: ([], [v * 2]), [chosen], 20
    )
    checkpoint = saved(sym.Group([rows, grown]), x=(3, 1, 4), start=(1, 2))
    inputs = {"x": draw(6, 2, 4), "start": draw(2, 2)}
    assert_agree(checkpoint.convert(*flags)(*inputs.values()), checkpoint.run(**inputs).outputs)


HOSTILE = [
    '"""\nraise SystemExit',
    "a'); import os; ('",
    "self",
    "torch",
    "F",
    "forward",
    "class",
    "__init__",
    "x",
    "pooling",
    "9",
    "_v1_",
    "名前",
    "a b",
    "a.b",
    "{0}",
    "watch",
    "l",
    "Model",
    "training",
]


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text(saved, name):
    net = sym.FullyConnected(sym.var(name), sym.var(f"{name} "), sym.var(f" {name}"), 4, name=name)
    branch = sym.broadcast_mul(net, sym.var(f"{name}\t", shape=(1, 4)), name=name).reshape(
        (0, 1, 4)
    )
    net = sym.Group([sym.Pooling(branch, (2,), "sum", name=name), branch, branch])
    checkpoint = saved(net, **{name: (2, 3)})
    assert len(checkpoint.convert()(draw(5, 3))) == 3
    assert checkpoint.source.isascii()
    assert " SystemExit" not in checkpoint.source and "import os" not in checkpoint.source


def test_fine_tuning_a_published_model(shared, tmp_path, real_mxnet):
    """At another batch size than it was converted with, against the real MXNet's gradients."""
    source = shared / "checkpoints/real/gluoncv-cifar-resnet20"
    result = convert(source, folder=tmp_path / "out", inputs={"data": (1, 3, 32, 32)})
    data, head = draw(4, 3, 32, 32), draw(4, 10)
    np.savez(tmp_path / "given", data=data, head=head)
    real_mxnet(f"""
import mxnet as mx, numpy as np
symbol, args, aux = mx.model.load_checkpoint({str(source / "cifar_resnet20_v1")!r}, 0)
given = np.load("given.npz")
executor = symbol.simple_bind(mx.cpu(), data=given["data"].shape)
executor.copy_params_from(args, aux)
executor.forward(True, data=given["data"])
executor.backward(mx.nd.array(given["head"]))
np.savez("gradients", **{{name: executor.grad_dict[name].asnumpy() for name in args}})
""")
    model = runpy.run_path(str(tmp_path / "out/model.py"))["load"]().train()
    model(data).backward(head)
    for name, wanted in np.load(tmp_path / "gradients.npz").items():
        got = model.get_parameter(*result.parameters[name]).grad.numpy()
        assert abs(got - wanted).max() <= 1e-3 * abs(wanted).max() + 1e-6, name


@pytest.mark.parametrize("steps", [1, 3, 6])
def test_an_unrolled_sequence_refuses_another_length(saved, steps):
    parts = sym.split(sym.var("x"), steps, squeeze_axis=True)
    model = saved(sym.add_n(*parts), x=(2, steps, 4)).convert()
    assert model(draw(5, steps, 4)).shape == (5, 4)
    with pytest.raises((RuntimeError, ValueError)):
        model(draw(5, steps + 1, 4))


@pytest.mark.parametrize("mark", [None, "Constant_anchor_140234", '["constant_anchor_140234", {}]'])
def test_constants_are_not_trained(saved, mark):
    ours = mx.gluon.Constant("anchor", [[1.0, 2.0]]).var()
    anchor = sym.var("anchor", shape=(1, 2), init=mark) if mark else ours
    model = saved(sym.broadcast_mul(sym.var("x"), anchor), x=(3, 2)).convert()
    assert not model.anchor.requires_grad


def test_the_gradient_passes_a_cast_to_integers_and_back(saved):
    rounded = (sym.var("x") * 8).astype("int32")
    model, x = saved(rounded.astype("float32") * 2.5, x=(2, 3)).convert(), draw(3).requires_grad_()
    model(x).sum().backward()
    assert x.grad.tolist() == [16] * 3


def test_a_gradient_through_integer_arithmetic_is_reported(saved, capsys):
    doubled = (sym.var("x") * 8).astype("int32") * 2
    assert saved(doubled.astype("float32") * 9, x=(2, 3)).command() == 0
    assert "PyTorch passes none through the integers" in capsys.readouterr().err


def test_a_strided_convolution_after_a_transpose_gets_channels_first_data(saved):
    net = sym.var("x").transpose((0, 3, 1, 2))
    net = sym.Convolution(net, kernel=(1, 1), stride=(2, 2), num_filter=2, name="conv")
    model, seen = saved(net, x=(2, 6, 6, 3)).convert(), []
    model.conv.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    model(draw(2, 6, 6, 3))
    assert seen[0].is_contiguous()


@pytest.mark.parametrize("flags", [[], ["--blocks"]])
def test_arange_like_in_a_bfloat16_graph(saved, flags):
    data = sym.amp_cast(sym.var("x"), dtype="bfloat16")
    positions = sym.contrib.arange_like(data, axis=1, start=0.5, step=3)
    checkpoint = saved(sym.amp_cast(positions, dtype="float32"), x=(2, 300))
    checkpoint.symbol.save(f"{checkpoint.prefix}-symbol.json", remove_amp_cast=False)
    model = checkpoint.convert(*flags)
    assert torch.equal(model(draw(1, 400)), (torch.arange(400) * 3 + 0.5).bfloat16().float())
