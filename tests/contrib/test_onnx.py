"""Importing ONNX: the `onnx` package's node tests, and whole models beside onnxruntime."""

import runpy
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
import torch
from torch import nn

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")
helper = onnx.helper

ROOT = Path(__file__).resolve().parents[2]


def test_node_tests(tmp_path):
    """Only ours differ that ask for more digits than a dtype has, or count a window's overhang."""
    script = runpy.run_path(str(ROOT / "scripts/onnx_node_tests.py"))
    verdicts = {
        x.name: script["verdict"](x, tmp_path / "m.onnx")[0] for x in script["node_tests"]()
    }
    wrong = [name for name, verdict in verdicts.items() if verdict == "wrong"]
    known = (
        "test_logsoftmax_small_log_probability",
        "test_attention_4d_causal_fp16",
        "test_averagepool_3d_dilations_large",
    )
    assert [name for name in wrong if not name.startswith(known)] == []
    passed = sum(verdict.startswith("pass") for verdict in verdicts.values())
    assert f"passes {passed} of" in (ROOT / "docs/deployment.md").read_text(encoding="utf-8")


def saved(path, nodes, opset, inputs, **weights):
    """A model from `inputs`, which maps names to shapes, to the last node's first output."""
    graph = helper.make_graph(
        nodes,
        "test",
        [helper.make_tensor_value_info(k, onnx.TensorProto.FLOAT, x) for k, x in inputs.items()],
        [helper.make_tensor_value_info(nodes[-1].output[0], onnx.TensorProto.FLOAT, None)],
        [onnx.numpy_helper.from_array(np.asarray(x), name) for name, x in weights.items()],
    )
    opsets = [helper.make_opsetid("", opset)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)
    return path


def noise(*shape):
    return np.random.RandomState(0).normal(size=shape).astype("float32")


def imported(path, *inputs):
    block = mx.contrib.onnx.import_to_gluon(path, mx.cpu())
    return block(*map(mx.nd.array, inputs)).asnumpy()


def assert_as_in_onnxruntime(path, *inputs):
    session = onnxruntime.InferenceSession(path)
    feeds = {info.name: x for info, x in zip(session.get_inputs(), inputs, strict=True)}
    np.testing.assert_allclose(imported(path, *inputs), session.run(None, feeds)[0], 1e-4, 1e-5)


@pytest.mark.parametrize("seed", range(40))
def test_random_windows(tmp_path, seed):
    draw = np.random.RandomState(seed)
    op, rank = ["MaxPool", "AveragePool", "Conv", "ConvTranspose"][seed % 4], draw.randint(1, 3)
    kernel = draw.randint(1, 4, rank).tolist()
    attrs = {"kernel_shape": kernel, "strides": draw.randint(1, 4, rank).tolist()}
    pads = [int(draw.randint(size)) for size in kernel * 2]
    attrs["pads"] = pads if draw.rand() < 0.5 else pads[:rank] * 2
    if "Pool" in op:
        attrs["ceil_mode"] = int(draw.rand() < 0.7)
        attrs |= {"count_include_pad": int(draw.randint(2))} if op == "AveragePool" else {}
    weights = {} if "Pool" in op else {"w": noise(2, 2, *kernel), "b": noise(2)}
    node = helper.make_node(op, ["x", *weights], ["y"], **attrs)
    path = saved(tmp_path / "m.onnx", [node], 22, {"x": ["n", 2, *"hw"[:rank]]}, **weights)
    for size in (6, 7, 8):
        assert_as_in_onnxruntime(path, noise(2, 2, *[size] * rank))


@pytest.mark.parametrize("seed", range(60))
def test_random_recurrent_layers(tmp_path, seed):
    draw = np.random.RandomState(seed)
    op, gates = [("LSTM", 4), ("GRU", 3), ("RNN", 1)][seed % 3]
    direction = str(draw.choice(["forward", "reverse", "bidirectional"]))
    ways, size, batch = 1 + (direction == "bidirectional"), *map(int, draw.randint(1, 4, 2))
    shapes = {"w": (gates * size, 2), "r": (gates * size, size), "b": (2 * gates * size,)}
    shapes |= {"lengths": (), "h": (batch, size)}
    shapes |= {"c": (batch, size), "p": (3 * size,)} if op == "LSTM" else {}
    weights = {k: draw.normal(size=(ways, *x)).astype("float32") for k, x in shapes.items()}
    weights["lengths"] = draw.randint(1, 4, batch).astype("int32")
    names = [k if k in "wr" or draw.rand() < 0.4 else "" for k in shapes]
    attrs = {"direction": direction, "hidden_size": size}
    attrs |= {"linear_before_reset": int(draw.randint(2))} if op == "GRU" else {}
    attrs |= {"clip": 0.7} if draw.rand() < 0.2 else {}
    outputs = ["y", "last", "cell"][: 2 + (op == "LSTM")]
    nodes = [helper.make_node(op, ["x", *names], outputs, **attrs)]
    nodes += [helper.make_node("Sum", outputs[1:], ["states"])]
    nodes += [helper.make_node("Add", ["y", "states"], ["z"])]
    weights = {name: weights[name] for name in names if name}
    path = saved(tmp_path / "m.onnx", nodes, 14, {"x": ["steps", batch, 2]}, **weights)
    for steps in (3, 5):
        assert_as_in_onnxruntime(path, noise(steps, batch, 2))


@pytest.mark.parametrize("seed", range(40))
def test_random_einsums(tmp_path, seed):
    draw = np.random.RandomState(seed)
    sizes = dict(zip("abcde", draw.randint(1, 4, 5).tolist(), strict=True))
    terms = ["".join(draw.permutation([*sizes])[: draw.randint(1, 5)]) for _ in range(seed % 3 + 1)]
    output = "".join(draw.permutation(sorted({*"".join(terms)}))[: draw.randint(1, 4)])
    equation = f"{','.join(terms)}->{output}"
    arrays = {f"x{i}": draw.normal(size=[sizes[x] for x in term]) for i, term in enumerate(terms)}
    node = helper.make_node("Einsum", [*arrays], ["y"], equation=equation)
    path = saved(tmp_path / "m.onnx", [node], 14, {k: x.shape for k, x in arrays.items()})
    got, wanted = imported(path, *arrays.values()), np.einsum(equation, *arrays.values())
    assert got.shape == wanted.shape
    np.testing.assert_allclose(got, wanted, 1e-4, 1e-5)


class Mixed(nn.Module):
    """Its export computes with shapes, as those of attention and segmentation models do."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 8, 3, 2, 1), nn.BatchNorm2d(8), nn.Hardswish())
        self.norm, self.mix, self.head = nn.LayerNorm(8), nn.Linear(8, 8), nn.Linear(8, 3)
        self.token = nn.Parameter(torch.randn(1, 1, 8))

    def forward(self, image):
        maps = nn.functional.interpolate(self.stem(image), image.shape[2:], mode="bilinear")
        maps = nn.functional.interpolate(maps, scale_factor=2)
        batch, _, height, width = maps.shape
        rows = maps.reshape(batch, 8, height * width).transpose(1, 2)
        rows = self.norm(torch.cat([self.token.expand(batch, -1, -1), rows], 1))
        heads = self.mix(rows).reshape(batch, rows.shape[1], 2, -1).transpose(1, 2)
        mixed = (heads @ heads.transpose(2, 3)).softmax(-1) @ heads
        return self.head(nn.functional.gelu(mixed.transpose(1, 2).reshape(batch, -1, 8))[:, 0])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("opset", [11, 13, 17, 20])
def test_a_pytorch_model_with_free_sizes(tmp_path, opset):
    torch.manual_seed(0)
    options = {"input_names": ["x"], "dynamic_axes": {"x": {0: "n", 2: "h", 3: "w"}}}
    path, example = tmp_path / "m.onnx", (torch.ones(2, 3, 4, 4),)
    torch.onnx.export(Mixed().eval(), example, path, dynamo=False, opset_version=opset, **options)
    assert_as_in_onnxruntime(path, noise(3, 3, 6, 5))


def test_an_old_opset(tmp_path):
    nodes = [
        helper.make_node("Add", ["x", "b"], ["sum"], broadcast=1, axis=1),
        helper.make_node("PRelu", ["sum", "b"], ["bent"]),
        helper.make_node("Clip", ["bent"], ["clipped"], max=0.5),
        helper.make_node("Softmax", ["clipped"], ["shares"]),
        helper.make_node("Reshape", ["shares"], ["y"], shape=[0, -1]),
    ]
    x, b = noise(2, 3, 3), noise(3)
    path = saved(tmp_path / "m.onnx", nodes, 4, {"x": x.shape}, b=b)
    total = x + b[:, None]
    wanted = np.exp(np.where(total < 0, total * b[:, None], total).clip(max=0.5)).reshape(2, 9)
    np.testing.assert_allclose(imported(path, x), wanted / wanted.sum(1, keepdims=True), 1e-5)


def test_weights_states_and_metadata(tmp_path):
    vectors = {name: abs(noise(3)) for name in ("scale", "shift", "mean", "var")}
    node = helper.make_node("BatchNormalization", ["x", *vectors], ["y"], name="norm")
    path = saved(tmp_path / "m.onnx", [node], 15, {"x": ["n", 3]}, **vectors)
    net, arguments, auxiliary = mx.contrib.onnx.import_model(path)
    assert (net.name, [*arguments], [*auxiliary]) == ("norm", ["scale", "shift"], ["mean", "var"])
    assert mx.contrib.onnx.get_model_metadata(path) == {
        "input_tensor_data": [("x", (0, 3), onnx.TensorProto.FLOAT)],
        "output_tensor_data": [("y", ())],
    }


def test_what_is_lacking_is_named(tmp_path):
    nodes = [helper.make_node("NonZero", ["x"], ["y"]), helper.make_node("Unique", ["y"], ["z"])]
    with pytest.raises(NotImplementedError, match=r"m\.onnx.*NonZero is not supported.*Unique"):
        mx.contrib.onnx.import_model(saved(tmp_path / "m.onnx", nodes, 13, {"x": [2]}))


@pytest.mark.parametrize("content", [b"", b'{"nodes": []}'])
def test_a_file_that_is_not_onnx(tmp_path, content):
    (tmp_path / "m.onnx").write_bytes(content)
    with pytest.raises(mx.MXNetError, match=r"m\.onnx as an ONNX model"):
        mx.contrib.onnx.import_model(tmp_path / "m.onnx")
