"""What the workers of test_distributed.py run: `job.py TASK FOLDER`."""

import json
import os
import sys
import time
import warnings
from pathlib import Path
from unittest import mock

import mxnet as mx
import numpy as np
import torch.distributed as dist
from mxnet import gluon

STEPS, BATCH = 4, 8


def share(rank, size):
    """One worker's part of each batch: features, tokens and labels."""
    random = np.random.RandomState(0)
    for _ in range(STEPS):
        parts = random.randn(BATCH, 3), random.randint(12, size=BATCH), random.randn(BATCH, 2)
        yield [mx.nd.array(part[rank::size]) for part in parts]


def with_trainer(kvstore, rank, size, sparse_grad=False, optimizer="adam", **options):
    mx.random.seed(rank)  # All must start from the first worker's weights.
    dense = gluon.nn.Dense(2, in_units=3, prefix="dense_")
    table = gluon.nn.Embedding(12, 2, sparse_grad=sparse_grad, prefix="table_")
    params = [*dense.collect_params().values(), table.weight]
    for param in params:
        param.initialize(mx.init.Normal(1))
    trainer = gluon.Trainer(params, optimizer, {"wd": 0.1}, kvstore=kvstore, **options)
    trainer._get_ready()
    for step, (x, tokens, y) in enumerate(share(rank, size)):
        with mx.autograd.record():
            loss = ((dense(x) + table(tokens) - y) ** 2).sum()
        loss.backward()
        trainer.set_learning_rate(0.1 / (step + 1))
        trainer.step(BATCH)
    return [param.data() for param in params]


def with_module(kvstore, rank, size, on_store="1"):
    mx.random.seed(rank)
    hidden = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=4, name="a").tanh()
    scores = mx.sym.FullyConnected(hidden, num_hidden=2, name="b")
    module = mx.mod.Module(mx.sym.LinearRegressionOutput(scores, name="softmax"))
    x, _, y = (mx.nd.concat(*column, dim=0) for column in zip(*share(rank, size), strict=True))
    os.environ["MXNET_UPDATE_ON_KVSTORE"] = on_store
    try:
        module.fit(
            mx.io.NDArrayIter(x, y, BATCH // size),
            eval_metric="mse",
            kvstore=kvstore,
            optimizer_params={"learning_rate": 0.2, "momentum": 0.9},
            initializer=mx.init.Normal(1),
            num_epoch=2,
        )
    finally:
        del os.environ["MXNET_UPDATE_ON_KVSTORE"]
    return [array for _, array in sorted(module.get_params()[0].items())]


#: The function, the type of store that the workers use, and further options.
TRAININGS = {
    "trainer": (with_trainer, "dist_sync", {}),
    "trainer-local-updates": (with_trainer, "dist_device_sync", {"update_on_kvstore": False}),
    "trainer-sparse": (with_trainer, "dist_sync", {"sparse_grad": True}),
    "trainer-nccl": (with_trainer, "nccl", {}),
    "module": (with_module, "dist_sync", {}),
    "module-local-updates": (with_module, "dist_device_sync", {"on_store": "0"}),
    "module-nccl": (with_module, "nccl", {}),
    "module-horovod": (with_module, "horovod", {}),
}


def complaint(action, *args):
    try:
        action(*args)
    except mx.MXNetError as error:
        return str(error)
    return "no error"


def store_calls(rank):
    store, seen = mx.kv.create("dist_sync"), {}
    mine = mx.nd.full(2, rank + 1)
    seen["broadcast"], seen["pushpull"] = (
        mx.nd.zeros(2),
        [mine.copy(), mine.as_in_context(mx.cpu(1))],
    )
    store.broadcast("a", mine, seen["broadcast"])
    store.pushpull("a", seen["pushpull"])

    seen["mixed"] = [mine.astype(dtype) for dtype in ("float16", "int32", "float64", "float16")]
    store.init(list("bcde"), seen["mixed"])
    store.pushpull(list("bcde"), seen["mixed"])

    store.init("rows", mx.nd.full((4, 1), rank + 5).tostype("row_sparse"))
    store.set_optimizer(mx.optimizer.SGD(learning_rate=1))
    store.push("rows", mx.nd.sparse.row_sparse_array(([[1], [2]], [rank, 2]), shape=(4, 1)))
    seen["rows"] = mx.nd.sparse.zeros("row_sparse", (4, 1))
    store.row_sparse_pull("rows", seen["rows"], row_ids=mx.nd.array([rank, 2, 3]))

    seen["other key"] = complaint(store.push, "be"[rank], mine.astype("float16"))
    store.set_optimizer(mx.optimizer.SGD(rescale_grad=rank + 1))
    seen["other scale"] = complaint(store.push, "a", mine)

    store = mx.kv.create("dist_sync")
    store.set_gradient_compression({"type": "2bit", "threshold": 1.5})
    store.init(0, mine)
    seen["compressed"] = [mine.copy(), mine.copy()]
    for array in seen["compressed"]:
        store.pushpull(0, array)
    store._barrier()
    return seen


def everything(store):
    rank, size = store.rank, store.num_workers
    seen = {name: run(kind, rank, size, **more) for name, (run, kind, more) in TRAININGS.items()}
    with mock.patch.object(dist, "all_reduce", wraps=dist.all_reduce) as all_reduce:
        with_trainer("dist_sync", rank, size)
    seen["messages"] = [call.args[0].numel() for call in all_reduce.call_args_list]
    seen["sgld"] = with_trainer("dist_sync", rank, size, optimizer="sgld")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        types = [mx.kv.create("dist_async").type for _ in range(2)]
    seen["async"] = types, [str(warning.message) for warning in caught]
    return seen | store_calls(rank)


def lose_a_worker(store, how):
    seen = mx.nd.ones(1)
    store.init(0, seen)
    store.pushpull(0, seen)
    if store.rank == 1:
        how()
        os._exit(1)
    return {"sum": seen, "error": complaint(store._barrier)}


TASKS = {
    "everything": everything,
    "die": lambda store: lose_a_worker(store, lambda: None),
    "hang": lambda store: lose_a_worker(store, sys.stdin.read),
}

if __name__ == "__main__":
    # A short time-out must not start while the other worker is still importing.
    Path(sys.argv[2], f"{os.getpid()}.ready").touch()
    while len(list(Path(sys.argv[2]).glob("*.ready"))) < 2:
        time.sleep(0.05)
    store = mx.kv.create("dist_sync")
    text = json.dumps(TASKS[sys.argv[1]](store), default=lambda array: array.asnumpy().tolist())
    Path(sys.argv[2], f"{store.rank}.json").write_text(text)
