"""A Horovod script, as users write them: `horovod_job.py FOLDER`. It also runs as a job of one."""

import json
import sys
from pathlib import Path

import mxnet as mx
import numpy as np
from mxnet import gluon, nd

STEPS, BATCH = 4, 8
SETTINGS = {"learning_rate": 0.1, "momentum": 0.9, "wd": 0.01, "clip_gradient": 0.5}


def batches(hvd):
    """This worker's part of the data."""
    random = np.random.RandomState(0)
    x, y = (random.randn(STEPS * BATCH, width)[hvd.rank() :: hvd.size()] for width in (3, 2))
    return mx.io.NDArrayIter(x, y, BATCH // hvd.size())


def with_gluon(hvd, hybrid=False, kvstore=None, **options):
    mx.random.seed(hvd.rank())  # All must start from the first worker's weights.
    net = gluon.nn.HybridSequential(prefix="net_")
    with net.name_scope():
        net.add(gluon.nn.Dense(4, "tanh", in_units=3), gluon.nn.Dense(2))  # The second is deferred.
    net.initialize(mx.init.Normal(1))
    net.hybridize(hybrid)
    params = net.collect_params()
    hvd.broadcast_parameters(params, root_rank=0)
    if kvstore:
        trainer, batch_size = gluon.Trainer(params, "sgd", SETTINGS, kvstore), BATCH
    else:
        trainer = hvd.DistributedTrainer(params, "sgd", SETTINGS, **options)
        batch_size = BATCH // hvd.size()
    for batch in batches(hvd):
        with mx.autograd.record():
            loss = gluon.loss.L2Loss()(net(batch.data[0]), batch.label[0])
        loss.backward()
        trainer.step(batch_size)
    return [param.data() for param in params.values()]


def with_module(hvd, optimizer="sgd", **options):
    mx.random.seed(hvd.rank())
    hidden = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=4, name="a").tanh()
    scores = mx.sym.FullyConnected(hidden, num_hidden=2, name="b")
    module, data = (
        mx.mod.Module(mx.sym.LinearRegressionOutput(scores, name="softmax")),
        batches(hvd),
    )
    module.bind(data.provide_data, data.provide_label)
    module.init_params(mx.init.Normal(1))
    arguments, states = module.get_params()
    hvd.broadcast_parameters(arguments)
    module.set_params(arguments, states)
    settings = SETTINGS if optimizer == "sgd" else {"learning_rate": 0.1, "epsilon": 0.1}
    inner = mx.optimizer.create(optimizer, rescale_grad=1 / data.batch_size, **settings)
    wrapped = hvd.DistributedOptimizer(inner, **options)
    module.fit(data, eval_metric="mse", kvstore=None, optimizer=wrapped, num_epoch=2)
    return [array for _, array in sorted(module.get_params()[0].items())]


TRAININGS = {
    "gluon": with_gluon,
    "gluon-hybrid": lambda hvd: with_gluon(hvd, True, gradient_predivide_factor=4, num_groups=2),
    "gluon-fp16": lambda hvd: with_gluon(hvd, compression=hvd.Compression.fp16),
    "gluon-kvstore": lambda hvd: with_gluon(hvd, kvstore="horovod"),
    "module": with_module,
    "module-adam": lambda hvd: with_module(hvd, "adam", gradient_predivide_factor=2),
}


def complaint(action, *args, **kwargs):
    try:
        action(*args, **kwargs)
    except mx.MXNetError as error:
        return str(error)
    return "no error"


def collectives(hvd):
    rank = hvd.rank()
    mine = nd.array([1, 2]) + 3 * rank
    rows = nd.arange(3).reshape(3, 1) + 10 * rank
    mixed = [mine.astype(dtype) for dtype in ("float16", "int32", "float64", "float16")]
    alone = hvd.add_process_set([1])
    store, stored = mx.kv.create("horovod"), nd.zeros(2)
    store.pushpull("key", [mine, mine.as_in_context(mx.cpu(1))], stored)
    return {
        "place": [hvd.local_rank(), hvd.local_size(), hvd.cross_rank(), hvd.cross_size()],
        "mean": hvd.allreduce(mine),
        "sum": hvd.allreduce(mine, average=False),
        "others": [hvd.allreduce(mine, op=op) for op in (hvd.Min, hvd.Max, hvd.Product)],
        "scaled": hvd.allreduce_(mine.copy(), op=hvd.Sum, prescale_factor=2, postscale_factor=3),
        "grouped": hvd.grouped_allreduce_(mixed),
        "gathered": hvd.allgather(rows[: rank + 1]),
        "broadcast": [hvd.broadcast(mine, 1), hvd.broadcast_(mine.astype("uint8"), 0)],
        "dealt": hvd.alltoall(mine),
        "dealt unevenly": hvd.alltoall(rows, [rank, 3 - rank]),
        "scattered": hvd.reducescatter(rows, hvd.Sum),
        "objects": [hvd.broadcast_object({"from": rank}, 1), hvd.allgather_object("ab"[rank:])],
        "subset": hvd.allreduce(mine, process_set=alone) if alone.included() else alone.rank(),
        "store": [store.rank, store.local_rank, store.num_workers, stored],
        "other shape": complaint(hvd.allreduce, rows[: rank + 1]),
        "other root": complaint(hvd.broadcast, mine, rank),
        "bad splits": complaint(hvd.alltoall, rows, [1, 1 + 5 * rank]),
        "unchanged": mine,
    }


if __name__ == "__main__":
    import horovod.mxnet as hvd

    hvd.init()
    seen = {name: train(hvd) for name, train in TRAININGS.items()} | collectives(hvd)
    text = json.dumps(seen, default=lambda array: array.asnumpy().tolist())
    Path(sys.argv[1], f"{hvd.rank()}.json").write_text(text)
