"""Training through Module and its relatives, from the same weights and batches."""

import random
import zlib

import mxnet as mx
import numpy as np

from parity.recordings import refusal, within

nd, sym = mx.nd, mx.sym


class _Seeded(mx.init.Initializer):
    """Weights that depend only on their names."""

    def _init_weight(self, name, array):
        array[:] = np.random.RandomState(zlib.crc32(name.encode())).uniform(-0.4, 0.4, array.shape)


def _convnet():
    net = sym.Convolution(sym.var("data"), kernel=(3, 3), num_filter=3, no_bias=True, name="conv")
    net = sym.tanh(sym.BatchNorm(net, fix_gamma=False, name="bn"))
    net = sym.Pooling(net, kernel=(2, 2), stride=(2, 2), pool_type="avg")
    return sym.SoftmaxOutput(sym.FullyConnected(net, num_hidden=3, name="fc"), name="softmax")


def _linear():
    net = sym.FullyConnected(sym.var("data"), num_hidden=3, name="fc")
    return sym.SoftmaxOutput(net, name="softmax")


def _samples(count, *shape):
    data = np.random.RandomState(0).randn(count, *shape)
    return data, data.reshape(count, -1)[:, :3].argmax(axis=1)


def _batches(count, *shape, **options):
    return mx.io.NDArrayIter(*_samples(count, *shape), batch_size=8, **options)


def _fit(module, data, epochs, metric="ce", **options):
    """The loss of each step."""
    losses = []

    def note(report):
        losses.append(report.eval_metric.get()[1])
        report.eval_metric.reset_local()

    options = {"eval_metric": metric, "initializer": _Seeded(), **options}
    module.fit(data, num_epoch=epochs, batch_end_callback=note, **options)
    return np.array(losses, "float32")


def _fifty_steps(optimizer, context=None, kvstore="local", **params):
    module, data = mx.mod.Module(_convnet(), context=context or mx.cpu()), _batches(40, 1, 6, 6)
    losses = _fit(module, data, 10, optimizer=optimizer, optimizer_params=params, kvstore=kvstore)
    assert len(losses) == 50
    return losses, module.get_params(), module.predict(data, num_batch=1)


def fifty_steps_of_sgd_with_momentum():
    return _fifty_steps("sgd", learning_rate=0.05, momentum=0.9, wd=1e-3)


def fifty_steps_of_adam():
    return _fifty_steps("adam", learning_rate=0.01, wd=1e-3)


def fifty_steps_on_three_contexts():
    contexts = [mx.cpu(i) for i in range(3)]
    return [_fifty_steps("adam", contexts, store, wd=0.01) for store in ("local", None)]


def batch_orders():
    observed = []
    for ending in ("pad", "discard", "roll_over"):
        np.random.seed(1)
        data = mx.io.NDArrayIter(np.arange(7), nd.arange(7, dtype="int32"), 3, True, ending)
        for _ in range(3):
            observed.append([(batch.data, batch.label, batch.pad) for batch in data])
            data.reset()
    return observed


def wrapped_iterators():
    source = [mx.io.NDArrayIter(np.arange(5) * k, np.arange(5), 2) for k in (1, 2, 3)]
    resized = mx.io.ResizeIter(source[0], 4)
    joined = mx.io.PrefetchingIter(source[1:], [{"data": "a"}, {"data": "b"}])
    batches = [[(batch.data, batch.pad) for batch in data] for data in (resized, joined)]
    return batches, [tuple(desc) for desc in joined.provide_data]


def new_batch_size_and_input_gradients():
    net = sym.FullyConnected(sym.var("data"), num_hidden=2, name="fc")
    module = mx.mod.Module(net, label_names=None, context=[mx.cpu(0), mx.cpu(1)])
    module.bind([("data", (4, 3))], inputs_need_grad=True)
    module.init_params(_Seeded())
    observed = []
    for count in (4, 7, 2):
        module.forward(mx.io.DataBatch([nd.array(_samples(count, 3)[0])]))
        module.backward(module.get_outputs())
        observed.append((module.output_shapes, module.get_input_grads()))
    return observed


@within(1e-3)
def bucketed_lstm():
    random.seed(0)
    np.random.seed(0)
    text = [[1 + (i + k) % 5 for k in range(2 + i % 4)] for i in range(16)]
    data = mx.rnn.BucketSentenceIter(text, 4, [3, 5], invalid_label=0)
    cell = mx.rnn.LSTMCell(4)

    def unrolled(length):
        vectors = sym.Embedding(sym.var("data"), input_dim=6, output_dim=3)
        outputs = cell.unroll(length, vectors, merge_outputs=True)[0].reshape((-1, 4))
        scores = sym.FullyConnected(outputs, num_hidden=6)
        loss = sym.SoftmaxOutput(scores, sym.var("softmax_label").reshape((-1,)))
        return loss, ["data"], ["softmax_label"]

    module = mx.mod.BucketingModule(unrolled, data.default_bucket_key)
    params = {"learning_rate": 0.1, "momentum": 0.9}
    losses = _fit(module, data, 3, mx.metric.Perplexity(0), optimizer_params=params)
    module.save_checkpoint("lstm", 3)
    return losses, mx.mod.BucketingModule.load("lstm", 3, unrolled, 5).get_params()


def chain_with_a_python_loss():
    def gradient(scores, labels):
        return nd.softmax(scores) - nd.one_hot(labels, 3)

    chain = mx.mod.SequentialModule()
    for name in "ab":
        layer = sym.FullyConnected(sym.var("data"), num_hidden=3, name=name)
        chain.add(mx.mod.Module(layer, label_names=None), auto_wiring=True)
    chain.add(mx.mod.PythonLossModule(grad_func=gradient), take_labels=True, auto_wiring=True)
    params = {"learning_rate": 0.5}
    return _fit(chain, _batches(16, 4), 3, "acc", optimizer_params=params), chain.get_params()


def feed_forward():
    np.random.seed(0)
    data, labels = _samples(20, 4)
    observed = []

    def note(report):
        observed.append((report.epoch, report.nbatch))

    for epoch_size in (None, 3):
        model = mx.model.FeedForward.create(
            _linear(),
            data,
            labels,
            num_epoch=3,
            epoch_size=epoch_size,
            initializer=_Seeded(),
            numpy_batch_size=8,
            batch_end_callback=note,
            learning_rate=0.3,
            momentum=0.5,
        )
        model.save("old")
        loaded = mx.model.FeedForward.load("old", 3, numpy_batch_size=2)
        observed += [
            loaded.predict(data[:3], return_data=True),
            float(loaded.score(_batches(20, 4))),
        ]
    return observed


def monitored_forward():
    module, data = mx.mod.Module(_linear()), _batches(8, 4)
    module.bind(data.provide_data, data.provide_label)
    module.init_params(_Seeded())
    module.install_monitor(monitor := mx.mon.Monitor(2, pattern="fc|data", sort=True))
    batch, observed = data.next(), []
    for _ in range(3):
        monitor.tic()
        module.forward(batch)
        observed.append([(step, name, float(text)) for step, name, text in monitor.toc()])
    return observed


def calls_out_of_order():
    module, data = mx.mod.Module(_linear()), _batches(8, 4)
    observed = [refusal(module.init_params), refusal(mx.mod.Module, _linear(), ["image"])]
    module.bind(data.provide_data, data.provide_label)
    observed += [refusal(module.forward, data.next()), refusal(module.set_params, {}, {})]
    module.init_params()
    return [*observed, refusal(module.update), refusal(module.get_input_grads)]


def _stack(*names, norm=False):
    net = sym.var("data")
    for name in names:
        net = sym.FullyConnected(net, num_hidden=2, name=name)
    return sym.BatchNorm(net, name="bn") if norm else net


def parameters_that_the_parent_lacks():
    shapes = [("data", (2, 2))]
    parent = mx.mod.Module(_stack("a", "b"), label_names=None)
    parent.bind(shapes)
    parent.init_params()

    def share(net):
        mx.mod.Module(net, label_names=None).bind(shapes, shared_module=parent)

    def bind_beside(net, **options):
        executor = _stack("a").simple_bind(mx.cpu(), data=(2, 2))
        net.simple_bind(mx.cpu(), data=(2, 2), shared_exec=executor, **options)

    buckets = mx.mod.BucketingModule(lambda key: (_stack(*key), ["data"], []), "a")
    buckets.bind(shapes)
    buckets.init_params()
    return [
        *(refusal(share, net) for net in (_stack("b"), _stack("c"), _stack("a", norm=True))),
        refusal(buckets.switch_bucket, "ab", shapes),
        refusal(bind_beside, _stack("b"), shared_arg_names=["b_weight"], shared_buffer={}),
        refusal(bind_beside, _stack("b"), shared_buffer={}),
        refusal(bind_beside, _stack("a", norm=True), shared_buffer={}),
        refusal(bind_beside, _stack("a", norm=True)),
    ]


def asserted_arguments():
    shapes, module = [("data", (2, 2))], mx.mod.Module(_stack("a"), label_names=None)
    chain = mx.mod.SequentialModule().add(module).add(module, auto_wiring=True)
    chain.bind(shapes)
    return [
        refusal(chain.init_params),
        refusal(mx.mod.SequentialModule().bind, shapes),
        refusal(mx.mod.BucketingModule, _stack),
        refusal(mx.mod.Module, _linear(), work_load_list=[1, 1]),
        refusal(module.bind, shapes, None, False, True, force_rebind=True),
        refusal(_stack("a").simple_bind, mx.cpu(), ["write"], data=(2, 2)),
    ]
