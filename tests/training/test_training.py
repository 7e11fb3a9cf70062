"""What cannot be recorded from MXNet: its plain bugs, random draws, messages and logs."""

import json
import logging
import math
import runpy
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest

nd, sym = mx.nd, mx.sym


def linear(rows=4):
    net = sym.FullyConnected(sym.var("data"), num_hidden=2, name="fc")
    data = mx.io.NDArrayIter(np.random.RandomState(0).randn(rows, 3), np.arange(rows) % 2, 4)
    module = mx.mod.Module(sym.SoftmaxOutput(net, name="softmax"))
    module.bind(data.provide_data, data.provide_label)
    return module, data


def stepped(optimizer, grads, size=2):
    update, weight, buffer = mx.optimizer.get_updater(optimizer), nd.zeros(size), nd.zeros(size)
    for grad in grads:
        buffer[:] = grad
        update(0, buffer, weight)
    return weight.asnumpy()


@pytest.mark.parametrize("name", ["module_convnet", "bucketed_lstm"])
def test_example_learns(name, capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples" / f"{name}.py", run_name="__main__")
    assert capsys.readouterr().out.startswith(("accuracy", "perplexity"))


def test_dcasgd_has_momentum_for_any_shape():
    delayed = stepped(mx.optimizer.DCASGD(momentum=0.9, lamda=0), [1, 2, 3])
    np.testing.assert_allclose(delayed, stepped(mx.optimizer.SGD(momentum=0.9), [1, 2, 3]), 1e-5)


def test_lbsgd_accumulates_from_a_reused_gradient_buffer():
    optimizer = mx.optimizer.LBSGD(learning_rate=1, batch_scale=2, warmup_epochs=0)
    assert stepped(optimizer, [1, 3]).tolist() == [-4, -4]


def test_sgld_adds_noise_with_the_rate_as_variance():
    mx.random.seed(0)
    weight = stepped(mx.optimizer.SGLD(learning_rate=0.25), [8], 4000)
    assert (weight.mean(), weight.std()) == pytest.approx((-1, 0.5), abs=0.03)


@pytest.mark.parametrize("name", ["sgd", "nag", "signum", "adam", "ftml", "rmsprop", "ftrl"])
def test_settings_may_be_numpy_scalars(name):
    plain = {"learning_rate": 0.5, "wd": 0.25, "rescale_grad": 2, "clip_gradient": 3}
    plain.update({"momentum": 0.5} if name in ("sgd", "nag") else {})
    scalars = {key: np.float32(value) for key, value in plain.items()}
    results = (stepped(mx.optimizer.create(name, **x), [1, 2]) for x in (plain, scalars))
    np.testing.assert_allclose(*results, 1e-5)


def test_an_update_refuses_a_gradient_of_another_shape():
    with pytest.raises(mx.MXNetError, match="grad"):
        mx.optimizer.get_updater(mx.optimizer.Adam())(0, nd.ones(3), nd.ones(2))


@pytest.mark.parametrize(
    ("initializer", "deviation"),
    [
        (mx.init.Normal(0.3), 0.3),
        (mx.init.Uniform(0.3), 0.3 / math.sqrt(3)),
        (mx.init.Xavier("gaussian", "out", 2), math.sqrt(2 / 160)),
        (mx.init.MSRAPrelu("in", 1), math.sqrt(1 / 120)),
        (mx.init.Orthogonal(2, "normal"), 2 / math.sqrt(120)),
    ],
)
def test_random_initializers_have_their_spread(initializer, deviation):
    mx.random.seed(0)
    initializer(mx.init.InitDesc("weight"), weight := nd.zeros((40, 30, 2, 2)))
    assert weight.asnumpy().std() == pytest.approx(deviation, rel=0.05)


def test_metric_values_are_plain_floats():
    metric = mx.metric.create(["acc", "ce", "f1", "mcc", "pcc", "mse", "rmse", "loss"])
    metric.add(lambda label, pred: pred.mean())
    metric.update([nd.array([0, 1])], [nd.array([[0.9, 0.1], [0.3, 0.7]])])
    assert {type(value) for value in metric.get()[1]} == {float}


def test_a_metric_s_configuration_makes_the_same_metric():
    for metric in (mx.metric.TopKAccuracy(3), mx.metric.F1(average="micro")):
        again = mx.metric.create(json.dumps(metric.get_config()))
        assert (again.name, again._kwargs) == (metric.name, metric._kwargs)


def test_compression_carries_the_remainder_over():
    store, out, seen = mx.kv.create("device"), nd.zeros(2), []
    store.set_gradient_compression({"type": "2bit", "threshold": 1})
    store.init(0, out)
    for _ in range(3):
        store.pushpull(0, nd.array([0.4, -5]), out)
        seen.append(out.asnumpy().tolist())
    assert seen == [[0, -1], [0, -1], [1, -1]]


def test_distributed_stores_are_refused_by_name():
    with pytest.raises(mx.MXNetError, match="dist_sync"):
        mx.kv.create("dist_sync")


def test_refused_parameters_change_nothing():
    module, _ = linear()
    module.init_params(mx.init.One())
    with pytest.raises(mx.MXNetError, match="fc_weight"):
        module.set_params({"fc_bias": nd.ones(2), "fc_weight": nd.ones((2, 9))}, {})
    assert module.get_params()[0]["fc_bias"].asnumpy().tolist() == [0, 0]


def test_rebinding_keeps_what_was_learned():
    module, data = linear()
    module.init_params(mx.init.Zero())
    module.init_optimizer()
    module.forward_backward(data.next())
    module.update()
    learned = module._exec_group.param_arrays[0][0].asnumpy()
    module.bind([("data", (1, 3))], [("softmax_label", (1,))], False, force_rebind=True)
    assert learned.any()
    np.testing.assert_array_equal(module._exec_group.param_arrays[0][0].asnumpy(), learned)


def test_buckets_keep_each_parameter_s_own_state():
    def generate(order):
        first, second = (sym.var(f"{name}_weight", shape=(1,)) for name in order)
        return sym.MakeLoss(first + second * 2 + sym.var("data")), ["data"], []

    module, shapes = mx.mod.BucketingModule(generate, "ab"), [("data", (1,))]
    module.bind(shapes)
    module.init_params(mx.init.Zero())
    module.init_optimizer(optimizer_params={"learning_rate": 1, "momentum": 0.5})
    for key in ("ab", "ba"):
        module.forward_backward(mx.io.DataBatch([nd.ones(1)], bucket_key=key, provide_data=shapes))
        module.update()
    weights = {name: x.asscalar() for name, x in module.get_params()[0].items()}
    assert weights == {"a_weight": -3.5, "b_weight": -4}


def test_the_executor_manager_sums_to_module_s_gradient():
    module, data = linear()
    module.init_params(mx.init.Normal(1))
    module.forward_backward(batch := data.next())
    names = module.symbol.list_arguments(), ["fc_weight", "fc_bias"], []
    kind = mx.executor_manager.DataParallelExecutorManager
    manager = kind(module.symbol, [mx.cpu(0), mx.cpu(1)], data, *names)
    manager.set_params(*module.get_params())
    manager.load_data_batch(batch)
    manager.forward(is_train=True)
    manager.backward()
    summed = sum(grad.asnumpy() for grad in manager.grad_arrays[0])
    np.testing.assert_allclose(summed, module._exec_group.grad_arrays[0][0].asnumpy(), 1e-5)


def test_callbacks_log_and_save_on_their_periods(caplog, tmp_path):
    module, data = linear(12)
    each_batch = [mx.callback.Speedometer(4, 2), mx.callback.ProgressBar(4, 4)]
    each_batch.append(mx.callback.log_train_metric(5))
    each_epoch = mx.callback.module_checkpoint(module, tmp_path / "m", 2, True)
    with caplog.at_level(logging.INFO):
        module.fit(data, data, "acc", each_epoch, each_batch, num_epoch=3)
    assert sorted(x.name for x in tmp_path.iterdir()) == [
        "m-0002.params",
        "m-0002.states",
        "m-symbol.json",
    ]
    for start in (
        "Epoch[2] Batch [0-2]\tSpeed: ",
        "Iter[2] Batch[0] Train-accuracy=",
        "Epoch[2] Val",
    ):
        assert sum(line.startswith(start) for line in caplog.messages) == 1
    assert "[==--] 50%\r" in caplog.messages


def test_a_failure_while_prefetching_reaches_the_caller():
    class Broken(mx.io.NDArrayIter):
        def next(self):
            raise OSError("unreadable")

    with pytest.raises(OSError, match="unreadable"):
        mx.io.PrefetchingIter(Broken(np.ones(2))).next()


def test_unknown_words_share_one_unused_label():
    encoded, _ = mx.rnn.encode_sentences(["axy"], {"a": 0}, unknown_token="?")
    assert encoded == [[0, 1, 1]]


def convnet():
    net = sym.Convolution(sym.var("data"), kernel=(3, 3), num_filter=4, name="conv")
    net = sym.FullyConnected(sym.BatchNorm(net, name="bn"), num_hidden=5, name="fc")
    return sym.SoftmaxOutput(net, name="softmax")


def test_the_summary_counts_every_parameter(capsys):
    mx.viz.print_summary(convnet(), {"data": (1, 2, 4, 4)})
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if line[0] not in "_="]
    assert rows[1:] == [
        ["data(null)", "2x4x4", "0"],
        ["conv(Convolution)", "4x2x2", "76", "data"],
        ["bn(BatchNorm)", "4x2x2", "8", "conv"],
        ["fc(FullyConnected)", "5", "85", "bn"],
        ["softmax(SoftmaxOutput)", "5", "0", "fc"],
        ["Total", "params:", "169"],
    ]


def test_the_drawing_labels_its_edges_and_hides_weights():
    pytest.importorskip("graphviz")
    source = mx.viz.plot_network(convnet(), shape={"data": (1, 2, 4, 4)}).source
    assert 'bn -> conv [label="4x2x2"' in source
    assert "3x3/1, 4" in source
    assert "conv_weight" not in source


def test_parameters_are_not_left_as_zeros_for_want_of_an_initializer():
    module = mx.mod.Module(mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2), label_names=())
    module.bind([("data", (2, 2))])
    with pytest.raises(mx.MXNetError, match="neither a value nor an initializer"):
        module.init_params(None, allow_missing=True)
