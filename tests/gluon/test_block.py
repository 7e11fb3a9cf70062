"""What blocks do where MXNet is silent, wrong or unsupported."""

import copy
import pickle
import runpy
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import gluon
from mxnet.gluon import nn

from parity.networks import gradients, noise, seeded
from support.arrays import same


def two_layers(last=2):
    net = nn.HybridSequential()
    with net.name_scope():
        net.add(nn.Dense(3, "tanh"), nn.Dense(last))
    return net


def test_the_example_runs(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/gluon_hybrid.py"), run_name="__main__")
    assert float(capsys.readouterr().out.split()[-1]) > 0.9


def test_hybridize_traces_once_for_all_shapes():
    seen = []
    net = nn.HybridLambda(lambda F, x: seen.append(F) or x + 1)
    net.hybridize()
    assert [net(noise(size)).shape for size in (1, 2, 1)] == [(1,), (2,), (1,)]
    assert seen == [mx.sym]


def test_forward_restores_the_context_after_an_error():
    def fail(F, x):
        raise KeyError(str(mx.current_context()))

    with pytest.raises(KeyError, match=r"cpu\(3\)"):
        nn.HybridLambda(fail)(noise(1, ctx=mx.cpu(3)))
    assert mx.current_context() == mx.cpu(0)


def test_a_name_scope_can_be_entered_twice():
    net = nn.Block(prefix="net_")
    with net.name_scope(), net.name_scope():
        assert nn.Dense(1).name == "net_dense0"
    assert nn.Dense(1, prefix="free_").name == "free"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net))])
def test_a_copy_trains_on_its_own(clone):
    net, x = seeded(two_layers()), noise(2, 4)
    net.hybridize()
    wanted, before = gradients(net, lambda: net(x)), net(x)
    other = clone(net)
    assert gradients(other, lambda: other(x)) == wanted
    gluon.Trainer(other.collect_params(), "sgd").step(1)
    same(net(x), before)
    assert (other(x) != before).sum().asscalar() > 0


def test_a_failed_load_changes_nothing(tmp_path):
    other = two_layers(last=5)
    other.initialize(mx.init.One())
    other(noise(1, 4))
    other.save_parameters(tmp_path / "five.params")
    net, x = seeded(two_layers()), noise(1, 4)
    before = net(x)
    with pytest.raises(AssertionError, match=r"five.params.*dense1_weight.*\(2, 3\).*\(5, 3\)"):
        net.load_parameters(tmp_path / "five.params")
    same(net(x), before)


def test_a_file_without_names_is_refused(tmp_path):
    mx.nd.save(tmp_path / "list.params", [noise(1)])
    with pytest.raises(mx.MXNetError, match=r"list\.params.*without names"):
        two_layers().load_parameters(tmp_path / "list.params")


def test_a_saved_model_can_be_loaded_and_traced_again(tmp_path):
    net, x = seeded(two_layers()), noise(2, 4)
    net.hybridize()
    wanted = net(x)
    net.save(tmp_path / "net")
    other = two_layers()
    other.load(tmp_path / "net")
    assert list(other.collect_params()) == list(net.collect_params())
    same(other(x), wanted)
    other.hybridize()
    same(other(x), wanted)
    with pytest.raises(mx.MXNetError, match=r"net-model\.json.*another network"):
        nn.Dense(2).load(tmp_path / "net")


def test_export_has_the_weights_and_their_dtype(tmp_path):
    layer, x = seeded(nn.Dense(2, prefix="d_")), noise(1, 3)
    layer(x)
    layer.export(tmp_path / "eager")
    assert list(mx.nd.load(tmp_path / "eager-0000.params")) == ["arg:d_weight", "arg:d_bias"]
    layer.cast("float64")
    layer.hybridize()
    layer(x.astype("float64"))
    layer.export(tmp_path / "wide")
    assert mx.sym.load(tmp_path / "wide-symbol.json").infer_type()[1] == [np.float64]


def test_a_cast_embedding_still_runs():
    table = seeded(nn.Embedding(3, 2))
    table.cast("float64")
    assert table(mx.nd.array([1])).dtype == np.float64


def test_an_operator_hook_sees_each_output():
    net, names = seeded(nn.Dense(2, "relu", prefix="d_")), []
    net.hybridize()
    net(noise(1, 3))
    net.register_op_hook(lambda name, operator, array: names.append(name))
    net(noise(1, 3))
    assert names == [b"d_fwd_output", b"d_relu_fwd_output"]


def test_what_is_unsupported_says_so():
    net, x = seeded(two_layers()), noise(1, 4)
    with pytest.raises(mx.MXNetError, match="'default' is not supported"):
        net.hybridize(backend="default")
    with pytest.raises(mx.MXNetError, match="'TensorRT' is not supported"):
        net.optimize_for(x, backend="TensorRT")


def test_deferred_shapes_work_with_numpy_shapes():
    with mx.util.np_shape():
        layer = seeded(nn.Conv1D(2, 3))
        assert layer.weight.shape == (2, -1, 3)
        assert layer(noise(1, 4, 5)).shape == (1, 2, 3)
