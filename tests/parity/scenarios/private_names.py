"""MXNet's private names that public libraries read, call or override."""

import mxnet as mx
import numpy as np
from mxnet import gluon, nd
from mxnet.gluon import nn, rnn


def _read(owner, names):
    return {name: getattr(owner, name) for name in names.split()}


def _network():
    net = nn.HybridSequential(prefix="net_")
    with net.name_scope():
        net.add(nn.Dense(2, in_units=3), nn.BatchNorm(in_channels=2))
    net.initialize("ones")
    return net


def _graph(key=None):
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2, name="fc")
    return mx.sym.SoftmaxOutput(net, name="softmax"), ["data"], ["softmax_label"]


def of_blocks():
    class Renamed(nn.Dense):
        def _alias(self):
            return "mine"

        def _collect_params_with_prefix(self, prefix=""):
            return {"only." + prefix: self.weight}

    net, own = _network(), Renamed(1, in_units=1)
    net.hybridize()
    net(nd.ones((2, 3)))
    formats = _read(net, "_prefix _in_format _out_format")
    net._clear_cached_op()
    own.initialize("ones")
    own.save_parameters("own.params")
    tables = net._children, net[0]._reg_params, net[0]._params, net._collect_params_with_prefix()
    flat = gluon.block._flatten([nd.ones(1), [None, nd.zeros(1)]], "input")
    return formats, list(map(list, tables)), net._cached_op, own.name, nd.load("own.params"), flat


def of_layers():
    cell = rnn.GRUCell(2, input_size=1)
    cell.initialize()
    cell.unroll(2, nd.ones((1, 2, 1)))
    symbolic = mx.rnn.LSTMCell(3)
    return (
        _read(nn.Conv2D(4, 3), "_kwargs _channels"),
        _read(nn.Dense(1, in_units=5), "_in_units"),
        _read(nn.Dropout(0.5), "_rate"),
        _read(cell, "_hidden_size _counter"),
        _read(rnn.LSTM(4, projection_size=2), "_hidden_size _projection_size"),
        _read(gluon.loss.SoftmaxCELoss(), "_axis _sparse_label _from_logits _weight _batch_axis"),
        symbolic._num_hidden,
        [x.name for x in _read(symbolic, "_iW _iB _hW _hB").values()],
    )


def of_losses():
    x = nd.array([[1, 2]])
    weighted = gluon.loss._apply_weighting(nd, x, 2, nd.array([[1, 0]]))
    return weighted, gluon.loss._reshape_like(nd, x.T, x)


def of_parameters():
    net = _network()
    weight, shared = net[0].weight, nn.Dense(2, params=net[0].params).params
    weight._load_init(nd.ones((2, 3)) * 2, mx.cpu())
    names = "_data _shape _differentiable _allow_deferred_init _grad_stype"
    read = weight._check_and_get(weight._data, list), weight._reduce()
    frozen = net[1].running_mean._differentiable
    return _read(weight, names), read, frozen, shared._prefix, list(shared._shared)


def of_trainers():
    trainer = gluon.Trainer(_network().collect_params(), "sgd", {"learning_rate": 0.5})
    before = trainer._kv_initialized, len(trainer._params_to_init)
    trainer._init_kvstore()
    trainer._init_params()
    names = "_kv_initialized _params_to_init _kvstore _update_on_kvstore"
    same = [updater.optimizer is trainer._optimizer for updater in trainer._updaters]
    return before, _read(trainer, names), same, [param.name for param in trainer._params]


def of_optimizers():
    class Halved(mx.optimizer.Adam):
        def _get_lr(self, index):
            return super()._get_lr(index) / 2

    class Doubled(mx.optimizer.SGD):
        def _get_lrs(self, indices):
            return [2 * rate for rate in super()._get_lrs(indices)]

    seen = []
    for optimizer in (Halved(learning_rate=0.5, wd=0.1), Doubled(learning_rate=0.5, wd=0.1)):
        weight = nd.ones(1)
        mx.optimizer.get_updater(optimizer)(0, nd.ones(1), weight)
        optimizer._update_count(3)
        decay = optimizer._get_wd(0), optimizer._get_wds([0])
        seen.append((weight, optimizer._index_update_count, decay))
    return seen


def of_initializers():
    class Own(mx.init.Initializer):
        def _init_weight(self, name, array):
            self._init_bilinear(name, array)

        def _init_bias(self, name, array):
            array[:] = 2

        def _init_default(self, name, array):
            array[:] = 3

    arrays = {"a_weight": nd.zeros((1, 1, 2, 2)), "a_bias": nd.zeros(1), "other": nd.zeros(1)}
    for name, array in arrays.items():
        Own()(mx.init.InitDesc(name), array)
    return arrays, mx.init.Normal(2)._kwargs


def of_modules():
    batches = mx.io.NDArrayIter(np.ones((2, 3)), np.zeros(2), 2)
    module = mx.mod.Module(_graph()[0], fixed_param_names=["fc_bias"])
    module.fit(batches, num_epoch=1, initializer=mx.init.One())
    module._sync_params_from_devices()
    names = "_arg_params _aux_params _context _fixed_param_names _preload_opt_states _kvstore"
    group = _read(module._exec_group, "param_names param_arrays grad_arrays batch_size")
    group["grad_arrays"] = group["grad_arrays"][0]
    return _read(module, f"{names} _update_on_kvstore"), module._optimizer.lr, group


def of_bucketing_modules():
    module = mx.mod.BucketingModule(_graph, 4)
    module.bind([("data", (2, 3))], [("softmax_label", (2,))])
    current = module._curr_module is module._buckets[module._default_bucket_key]
    slices = mx.executor_manager._split_input_slice(5, [1, 1])
    return current, list(module._buckets), module._sym_gen is _graph, slices


def of_loaders():
    class Counting(gluon.data.dataloader._MultiWorkerIter):
        asked = 0

        def _push_next(self):
            self.asked += 1
            super()._push_next()

    rows = gluon.data.ArrayDataset(np.arange(3.0))
    loader = gluon.data.DataLoader(rows, 2, num_workers=1, thread_pool=True)
    parts = loader._worker_pool, gluon.data.dataloader.default_batchify_fn, loader._batch_sampler
    batches = Counting(*parts, worker_fn=gluon.data.dataloader._thread_worker_fn, dataset=rows)
    moved = gluon.data.dataloader._as_in_context([nd.ones(1), [nd.ones(1)]], mx.cpu(1))
    seen = list(batches), batches.asked, list(batches._iter), moved[1][0].context
    return seen, loader._dataset._data, loader._pin_memory, loader._batchify_fn.__name__


def of_operators():
    x, y = mx.sym.var("x"), nd.array([[1, 2]])
    x._set_attr(mood="calm")
    graphs = mx.sym._internal._plus(x, x), mx.sym._internal._mul(x, x)
    squares = mx.sym._internal._square_sum(mx.sym.cast_storage(x, "row_sparse"), axis=1)
    results = [graph.eval(x=y) for graph in (*graphs, squares)]
    return nd._internal._plus(y, y), nd._internal._mul(y, y), results, x.attr("mood")


def of_downloads_and_images():
    from mxnet.contrib.amp import amp
    from mxnet.gluon.model_zoo import model_store

    urls = gluon.utils._get_repo_url(), gluon.utils._get_repo_file_url("gluon/models", "a.zip")
    method = mx.image.image._get_interp_method(9, (4, 4, 8, 8))
    return urls, model_store._model_sha1["resnet18_v1"], method, amp._amp_initialized


def of_the_c_library():
    import ctypes

    version = ctypes.c_int()
    mx.base.check_call(mx.base._LIB.MXGetVersion(ctypes.byref(version)))
    return version.value
