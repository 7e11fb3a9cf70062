"""`_CachedOp` nodes where the real MXNet fails: they must act as the graphs that they hold."""

import json
import subprocess
import sys

import mxnet as mx
import numpy as np
import pytest

from mxcompat import migrate

DATA = mx.nd.array([[1, 2], [4, -3], [0, 1]])


def nest(graph, *inputs):
    inputs = inputs or map(mx.sym.var, graph.list_inputs())
    return mx.sym._internal._CachedOp(*inputs, subgraph=graph.tojson())


def layers():
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2, name="fc")
    return mx.sym.BatchNorm(net, fix_gamma=False, name="bn").tanh()


def as_back_ends_save(text):
    """The JSON with each `subgraph` attribute moved to where `optimize_for` puts it."""
    document = json.loads(text)
    for node in document["nodes"]:
        if node["op"] == "_CachedOp":
            node["subgraphs"] = [json.loads(as_back_ends_save(node.pop("attrs")["subgraph"]))]
            del node["subgraphs"][0]["attrs"]
    return json.dumps(document)


def trained(net):
    block = mx.gluon.SymbolBlock(net, mx.sym.var("data"))
    block.initialize(mx.init.Constant(0.5))
    with mx.autograd.record():
        output = block(DATA)
    output.backward(DATA)
    found = [x.data() if x.grad_req == "null" else x.grad() for x in block.params.values()]
    return block, np.concatenate([x.asnumpy().ravel() for x in (output, block(DATA), *found)])


def saved_by_a_back_end():
    return mx.sym.load_json(as_back_ends_save(nest(nest(layers())).tojson()))


@pytest.mark.parametrize("make", [lambda: nest(nest(layers())), saved_by_a_back_end])
def test_trains_and_saves_as_the_plain_graph(make):
    net = mx.sym.load_json(make().tojson())
    assert net.list_auxiliary_states() == ["bn_moving_mean", "bn_moving_var"]
    np.testing.assert_allclose(trained(net)[1], trained(layers())[1], atol=1e-6)


def test_converts_to_layers(tmp_path):
    block = trained(nest(nest(layers())))[0]
    block.export(str(tmp_path / "net"))
    graph, weights = tmp_path / "net-symbol.json", tmp_path / "net-0000.params"
    assert migrate.inspect(graph)["inputs"] == ["data"]
    result = migrate.convert(graph, weights, folder=tmp_path / "out", inputs={"data": (3, 2)})
    assert result.check.passed
    assert "nn.BatchNorm1d" in (tmp_path / "out/model.py").read_text()


def test_converts_within_control_flow_unless_that_reorders_inputs(tmp_path):
    x, y = mx.sym.var("x"), mx.sym.var("y")
    mx.nd.save(tmp_path / "w.params", {})

    def convert(first):
        def step(item, state):
            pair = nest(mx.sym.Group([x.exp(), y.sin()]), item, state)
            return pair[first] - pair[1 - first], state * 2

        mx.sym.contrib.foreach(step, x, y)[0].save(tmp_path / "g.json")
        sources, shapes = (tmp_path / "g.json", tmp_path / "w.params"), {"x": (3, 2), "y": (2,)}
        return migrate.convert(*sources, folder=tmp_path / "out", inputs=shapes, force=True)

    assert convert(0).check.passed
    with pytest.raises(mx.MXNetError, match="_CachedOp within control flow"):
        convert(1)


def test_sparse_inputs_stay_sparse_inside():
    rows = mx.nd.sparse.csr_matrix(([2], [3], [0, 1]), shape=(1, 2**40))
    net = nest(mx.sym.contrib.getnnz(mx.sym.var("rows") * 2))
    assert net.eval(rows=rows)[0].asscalar() == 1
    arrays = [DATA.tostype("csr"), mx.nd.ones((2, 1))]
    net, grad = nest(mx.sym.dot(mx.sym.var("x"), mx.sym.var("w"))), mx.nd.zeros((2, 1))
    executor = net.bind(mx.cpu(), arrays, {"w": grad})
    assert executor.forward(True)[0].asnumpy().tolist() == [[3], [1], [1]]
    executor.backward()
    assert grad.asnumpy().tolist() == [[5], [0]]


def test_variables_of_one_name_stay_apart():
    net = nest(mx.sym.var("x") - mx.sym.var("x"), mx.sym.var("a"), mx.sym.var("b"))
    assert net.eval(a=mx.nd.array([5]), b=mx.nd.array([2]))[0].asscalar() == 3


def test_a_missing_graph_is_named():
    with pytest.raises(mx.MXNetError, match="_CachedOp needs the JSON of a graph"):
        mx.sym._internal._CachedOp(mx.sym.var("x"))


def test_the_command_converts_a_numpy_fallback(tmp_path):
    net = mx.sym.Custom(mx.sym.var("data"), op_type="resize_fallback", new_shape=(2, 4))
    with mx.np_shape():
        net.save(tmp_path / "net-symbol.json")
    mx.nd.save(tmp_path / "net-0000.params", {})
    command = [sys.executable, "-m", "mxcompat", "convert", "net", "--input=data:3", "-o", "out"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "out/conversion.json").read_text())["check"]["passed"]
    assert migrate.inspect(tmp_path / "net-symbol.json")["custom"] == []
