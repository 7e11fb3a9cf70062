"""What blocks do where MXNet is silent, wrong or unsupported."""

import copy
import pickle
import runpy
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import gluon
from mxnet.gluon import contrib, nn, rnn

from parity.networks import gradients, noise, seeded
from parity.recordings import assert_same


def same(got, want):
    np.testing.assert_allclose(got.asnumpy(), want.asnumpy(), rtol=1e-5, atol=1e-6)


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


def test_the_full_poisson_loss_takes_counts_of_zero():
    loss, pred, counts = gluon.loss.PoissonNLLLoss(compute_full=True), noise(3), mx.nd.arange(3)
    stirling = 2 * np.log(2) - 2 + np.log(4 * np.pi) / 2
    loss.hybridize()
    same(loss(pred, counts), gluon.loss.PoissonNLLLoss()(pred, counts) + stirling / 3)


def test_a_hybridized_recurrent_layer_returns_states_when_given_them():
    layer, x = seeded(rnn.GRU(2)), noise(3, 1, 4)
    layer.hybridize()
    alone = layer(x)
    outputs, (state,) = layer(x, layer.begin_state(1))
    same(outputs, alone)
    same(state[0], alone[-1])


def test_a_recurrent_layer_may_have_more_than_ten_levels():
    assert "_unfused.10.h2h_bias" in rnn.RNN(1, 11)._collect_params_with_prefix()


def test_both_directions_with_valid_lengths_need_no_merge_outputs():
    cell = seeded(rnn.BidirectionalCell(rnn.GRUCell(2), rnn.GRUCell(2)))
    x, lengths = noise(2, 3, 4), mx.nd.array([2, 3])
    outputs = (cell.unroll(3, x, None, "NTC", merge, lengths)[0] for merge in (None, True))
    same(*outputs)


def test_zoneout_keeps_old_values_of_a_stack():
    stack = rnn.HybridSequentialRNNCell()
    stack.add(rnn.RNNCell(200))
    cell, old = seeded(rnn.ZoneoutCell(stack, zoneout_states=0.5)), noise(1, 200) + 5
    with mx.autograd.train_mode():
        output, (state,) = cell(noise(1, 3), [old])
    assert 50 < (state == old).sum().asscalar() < 150
    assert ((state == old) + (state == output)).min().asscalar() == 1


@pytest.mark.parametrize("drop_states", [0, 0.1])
def test_variational_dropout_keeps_its_mask_through_a_sequence(drop_states):
    cell = contrib.rnn.VariationalDropoutCell(rnn.GRUCell(64), 0.1, drop_states, 0.5)
    with mx.autograd.train_mode():
        dropped = seeded(cell).unroll(3, noise(1, 3, 8), merge_outputs=True)[0][0] == 0
    assert 8 < dropped[0].sum().asscalar() < 56
    same(dropped.min(axis=0), dropped.max(axis=0))


def test_a_fresh_modulated_convolution_is_a_plain_one():
    layer, x = contrib.cnn.ModulatedDeformableConvolution(3, 2, use_bias=False), noise(1, 2, 4, 4)
    layer.initialize()
    got, weight = layer(x), layer.deformable_conv_weight.data()
    same(got, mx.nd.Convolution(x, weight, kernel=(2, 2), num_filter=3, no_bias=True))


@pytest.mark.parametrize("kind", [rnn.RNN, rnn.GRU, rnn.LSTM])
def test_a_recurrent_layer_has_the_gradients_of_its_cells(kind):
    layer, x = seeded(kind(3, 2, layout="NTC", bidirectional=True, input_size=4)), noise(2, 3, 4)
    fused, cells = gradients(layer, lambda: layer(x)), layer._unfuse()
    assert_same(fused, gradients(layer, lambda: cells.unroll(3, x, merge_outputs=True)[0]))
