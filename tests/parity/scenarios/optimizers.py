"""Optimizers, schedules, initializers and key-value stores."""

import mxnet as mx
import numpy as np

from parity.recordings import refusal, within

nd = mx.nd

SETTINGS = [
    ("sgd", {}),
    ("sgd", {"momentum": 0.9}),
    ("nag", {}),
    ("nag", {"momentum": 0.8}),
    ("lars", {"momentum": 0.9, "eta": 0.1}),
    ("lbsgd", {"momentum": 0.5, "batch_scale": 2, "warmup_strategy": "sqrt"}),
    ("lbsgd", {"warmup_strategy": "lars"}),
    ("signum", {"wd_lh": 0.1}),
    ("dcasgd", {}),
    ("adam", {}),
    ("adamax", {}),
    ("nadam", {}),
    ("ftml", {}),
    ("lamb", {"lower_bound": 0.5, "upper_bound": 1.2}),
    ("adagrad", {}),
    ("adadelta", {}),
    ("rmsprop", {}),
    ("rmsprop", {"centered": True}),
    ("ftrl", {}),
    ("test", {}),
]


def _random(seed, *shape, dtype="float32"):
    return nd.array(np.random.RandomState(seed).uniform(-1, 1, shape), dtype=dtype)


def _trained(name, dtype="float32", sparse=False, **options):
    """A weight and a bias after four steps on a falling rate, and their states."""
    schedule = mx.lr_scheduler.FactorScheduler(2, 0.5, base_lr=0.1)
    optimizer = mx.optimizer.create(
        name,
        learning_rate=0.1,
        lr_scheduler=schedule,
        rescale_grad=0.5,
        param_idx2name={0: "fc_weight", 1: "fc_bias"},
        **options,
    )
    optimizer.set_lr_mult({"fc_bias": 2})
    update = mx.optimizer.get_updater(optimizer)
    weights = [_random(seed, 3, 2, dtype=dtype) for seed in (0, 1)]
    weights = [x.tostype("row_sparse") for x in weights] if sparse else weights
    for step in range(4):
        grads = [_random(10 * step + i + 2, 3, 2, dtype=dtype) for i in (0, 1)]
        if sparse:
            grads = [nd.sparse.retain(x.tostype("row_sparse"), nd.array([step % 3])) for x in grads]
        update([0, 1], grads, weights)
    return weights, update.states[0], optimizer.num_update


def every_optimizer():
    return [_trained(name, wd=0.07, clip_gradient=0.4, **more) for name, more in SETTINGS]


@within(2e-3)
def master_weights():
    return [_trained(name, "float16", multi_precision=True, **more) for name, more in SETTINGS]


def row_sparse_gradients():
    settings = [
        ("sgd", {"momentum": 0.9, "wd": 0.1}),
        ("sgd", {"momentum": 0.9, "wd": 0.1, "lazy_update": False}),
        ("adam", {"wd": 0.1}),
        ("adam", {"lazy_update": False}),
        ("adagrad", {}),
        ("groupadagrad", {}),
        ("ftrl", {}),
    ]
    return [_trained(name, sparse=True, **more) for name, more in settings]


def group_adagrad():
    return _trained("groupadagrad", clip_gradient=0.3), refusal(_trained, "groupadagrad", wd=0.1)


def subclass_sees_rates_and_counts():
    class Halving(mx.optimizer.Adam):
        def _get_lr(self, index):
            return super()._get_lr(index) / 2 ** self._index_update_count[index]

    update, weight = mx.optimizer.get_updater(Halving(0.1, begin_num_update=2)), nd.ones(2)
    for step in range(3):
        update("w", _random(step, 2), weight)
    return weight, update.optimizer.num_update


def schedules():
    kinds = mx.lr_scheduler
    warm = {"base_lr": 1, "warmup_steps": 3, "warmup_begin_lr": 0.1}
    made = [
        kinds.FactorScheduler(2, 0.5, 0.2, **warm),
        kinds.MultiFactorScheduler([4, 5, 9], 0.5, warmup_mode="constant", **warm),
        kinds.PolyScheduler(9, pwr=3, final_lr=0.05, **warm),
        kinds.CosineScheduler(9, final_lr=0.05, **warm),
    ]
    bad = [
        refusal(kinds.FactorScheduler, 0),
        refusal(kinds.FactorScheduler, 1, 2),
        refusal(kinds.MultiFactorScheduler, [3, 3]),
        refusal(kinds.PolyScheduler, 0),
        refusal(kinds.CosineScheduler, 5, warmup_begin_lr=1),
    ]
    return [[float(schedule(n)) for n in (*range(8), 11, 12)] for schedule in made], bad


def _filled(initializer, name, shape):
    array = nd.full(shape, -9)
    initializer(name, array)
    return array


def initializers_by_name():
    init, desc = mx.init, mx.init.InitDesc
    five = init.Constant(5)
    mixed = init.Mixed(["a_", ".*"], [init.One(), five])
    loaded = init.Load({"arg:a_weight": nd.array([1, 2])}, five)
    plain = ["stn_loc_weight", "stn_loc_bias", "bn_moving_var", "bn_moving_mean", "x_max"]
    return [
        [_filled(five, name, (6,)) for name in plain],
        _filled(five, "upsampling0_weight", (1, 2, 3, 5)),
        _filled(five, desc("b", {"__init__": init.LSTMBias(2).dumps()}), (8,)),
        [_filled(each, desc(f"{x}_weight"), (2,)) for each in (mixed, loaded) for x in "ab"],
        refusal(_filled, five, desc("bn_moving_var"), (2,)),
        refusal(_filled, init.Xavier(), desc("a_weight"), (2,)),
        refusal(_filled, loaded, desc("a_weight"), (3,)),
    ]


def initializers_as_text():
    init = mx.init
    made = [init.Zero(), init.Normal(), init.Orthogonal(), init.Xavier(), init.MSRAPrelu()]
    made.append(init.Constant(nd.array([1, 2])))
    texts = [each.dumps() for each in made]
    return texts, [init.create(x) == y for x, y in zip(texts, made, strict=True)]


def store_copies_and_sums():
    store, out = mx.kv.create("device"), [nd.zeros(2, mx.cpu(i)) for i in range(2)]
    store.init(["a", "b"], [nd.ones(2), nd.ones(2) * 2])
    store.set_optimizer(mx.optimizer.SGD(learning_rate=0.5, momentum=0.5))
    for _ in range(2):
        store.pushpull(["a", "b"], [[nd.ones(2), nd.ones(2, mx.cpu(1))], nd.ones(2)], out)
    bad = [refusal(store.init, key, nd.ones(2)) for key in ("a", 3)]
    return out, bad, refusal(store.push, "c", nd.ones(2))
