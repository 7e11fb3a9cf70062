"""`mxcompat doctor --verify`: small programs on each device, against the CPU without fast paths."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .. import autograd, gluon, optimizer
from .. import ndarray as nd
from .._array.invoke import as_list, run
from .._array.ndarray import NDArray
from .._core import fast_paths
from ..context import Context, cpu, cpu_pinned, gpu, num_gpus

#: A program that makes its arrays on the current context.
Check = Callable[[], Sequence[NDArray]]

#: The largest difference that passes, as a share of the largest value. TF32 would show as 1e-3.
TOLERANCE = 1e-4

_IMAGES = 4, 16, 12, 12
_WINDOW = {"kernel": (3, 3), "pad": (1, 1)}
_RECURRENT = {"state_size": 8, "num_layers": 2}
#: For each check: the operator, the shapes of its inputs, and its parameters.
_OPERATORS: dict[str, tuple[str, list[tuple[int, ...]], dict[str, object]]] = {
    "FullyConnected": ("FullyConnected", [(8, 64), (32, 64), (32,)], {"num_hidden": 32}),
    "Convolution": ("Convolution", [_IMAGES, (32, 16, 3, 3), (32,)], {**_WINDOW, "num_filter": 32}),
    "depthwise Convolution": (
        "Convolution",
        [_IMAGES, (16, 1, 3, 3), (16,)],
        {**_WINDOW, "num_filter": 16, "num_group": 16, "stride": (2, 2)},
    ),
    "Deconvolution": ("Deconvolution", [_IMAGES, (16, 8, 3, 3)], {**_WINDOW, "num_filter": 8}),
    "max Pooling": ("Pooling", [_IMAGES], {**_WINDOW, "stride": (2, 2)}),
    "average Pooling": ("Pooling", [_IMAGES], {**_WINDOW, "pool_type": "avg"}),
    "BatchNorm": ("BatchNorm", [_IMAGES, *[(16,)] * 4], {"fix_gamma": False}),
    "LayerNorm": ("LayerNorm", [(8, 64), (64,), (64,)], {}),
    "LSTM": ("RNN", [(5, 3, 8), (1152,), (2, 3, 8), (2, 3, 8)], {**_RECURRENT, "mode": "lstm"}),
    "GRU": ("RNN", [(5, 3, 8), (864,), (2, 3, 8)], {**_RECURRENT, "mode": "gru"}),
    "softmax": ("softmax", [(8, 64)], {}),
    "tanh": ("tanh", [(8, 64)], {}),
    "broadcast_mul": ("broadcast_mul", [(8, 1, 6), (1, 5, 6)], {}),
    "mean": ("mean", [_IMAGES], {"axis": (0, 2)}),
    "batch_dot": ("batch_dot", [(4, 8, 32), (4, 32, 8)], {}),
    "topk": ("topk", [(8, 64)], {"k": 3, "ret_typ": "value"}),
    "BilinearResize2D": ("_contrib_BilinearResize2D", [_IMAGES], {"height": 7, "width": 20}),
}
#: A small rate with a large batch shows whether a kernel rounds its settings.
_OPTIMIZERS: dict[str, dict[str, float]] = {
    "sgd": {"momentum": 0.9},
    "nag": {"momentum": 0.9},
    **{name: {} for name in ("adam", "adagrad", "adadelta", "rmsprop", "ftrl", "lamb")},
}


def _random(*shape: int, seed: int = 0) -> NDArray:
    return nd.array(np.random.RandomState(seed).uniform(-1, 1, shape))


def _with_gradients(
    function: Callable[..., NDArray], inputs: Sequence[NDArray]
) -> Sequence[NDArray]:
    for array in inputs:
        array.attach_grad()
    with autograd.record():
        output = as_list(function(*inputs))[0]
    output.backward(_random(*output.shape, seed=99))
    return [output, *inputs, *(x.grad for x in inputs if x.grad is not None)]


def _operator(
    name: str, shapes: Sequence[Sequence[int]], params: dict[str, object]
) -> Sequence[NDArray]:
    inputs = [_random(*shape, seed=index) for index, shape in enumerate(shapes)]
    return _with_gradients(functools.partial(run, name, **params), inputs)


def _indexing() -> Sequence[NDArray]:
    rows = nd.array([3, 0, 3, 7])
    return _with_gradients(lambda x: nd.Embedding(rows, x, 8, 5) * x[rows, ::-1], [_random(8, 5)])


def _suppression() -> Sequence[NDArray]:
    rows = _random(2, 200, 6).abs()
    rows[:, :, 4:] += rows[:, :, 2:4]
    return [nd.contrib.box_nms(rows)]


def _pinned_copies() -> Sequence[NDArray]:
    device = _random(512, 512)
    host = device.copyto(cpu_pinned())
    for _ in range(4):
        (host.copyto(device) + 1).copyto(host)
    return [host]


def _optimizer(name: str, settings: dict[str, float]) -> Sequence[NDArray]:
    rule = optimizer.create(name, learning_rate=1e-5, rescale_grad=1 / 256, wd=0.1, **settings)
    update, weight = optimizer.get_updater(rule), _random(100) * 1e-5
    for step in range(1, 4):
        update(0, _random(100, seed=step) * 256, weight)
    return [weight]


def _training(hybrid: bool) -> Sequence[NDArray]:
    net = gluon.nn.HybridSequential()
    # A kink, as ReLU has, would turn a rounding error into another gradient.
    net.add(gluon.nn.Conv2D(8, 3, use_bias=False), gluon.nn.BatchNorm())
    net.add(gluon.nn.Activation("tanh"), gluon.nn.AvgPool2D(), gluon.nn.Dense(4))
    data, labels = _random(*_IMAGES), nd.arange(4)
    net.initialize("zeros")
    net(data)
    params = net.collect_params()
    for index, weight in enumerate(params.values()):
        weight.set_data(_random(*weight.shape, seed=index) / 10)
    net.hybridize(hybrid)
    trainer = gluon.Trainer(params, "sgd", {"learning_rate": 0.05, "momentum": 0.9})
    for _ in range(10):
        with autograd.record():
            loss = gluon.loss.SoftmaxCELoss()(net(data), labels)
        loss.backward()
        trainer.step(len(labels))
    return [loss, *(weight.data() for weight in params.values())]


def _checks() -> Iterator[tuple[str, Check]]:
    for label, call in _OPERATORS.items():
        yield label, functools.partial(_operator, *call)
    yield from {"indexing": _indexing, "box_nms": _suppression}.items()
    yield "pinned copies", _pinned_copies
    for name, settings in _OPTIMIZERS.items():
        yield f"optimizer {name}", functools.partial(_optimizer, name, settings)
    yield "training", functools.partial(_training, False)
    yield "hybrid training", functools.partial(_training, True)


def _results(check: Check, context: Context) -> list[np.ndarray]:
    with context:
        return [array.asnumpy() for array in check()]


def _difference(found: Sequence[np.ndarray], wanted: Sequence[np.ndarray]) -> float:
    pairs = zip(found, wanted, strict=True)
    return float(np.max([abs(x - y).max() / (abs(y).max() or 1) for x, y in pairs]))


def report() -> bool:
    """Print a row for each check, as soon as it has run, and say whether all have passed."""
    contexts, started = [cpu(), *map(gpu, range(num_gpus()))], time.monotonic()
    print(f"\nLargest difference from the CPU's plain operators (the limit is {TOLERANCE:.0e}):")
    print(f"{'':24}" + "".join(f"{context!s:16}" for context in contexts).rstrip())
    errors, failed, count = [], 0, 0
    for label, check in _checks():
        with fast_paths.disabled():
            wanted = _results(check, cpu())
        cells = []
        for context in contexts:
            try:
                difference = _difference(_results(check, context), wanted)
                cells.append(f"{difference:.0e}" + " FAILS" * (not difference <= TOLERANCE))
            except Exception as error:  # Whatever a device raises belongs in the report.
                errors.append(f"{label} on {context}: {type(error).__name__}: {error}")
                cells.append("error FAILS")
        count, failed = count + len(cells), failed + sum("FAILS" in cell for cell in cells)
        print(f"{label:24}" + "".join(f"{cell:16}" for cell in cells).rstrip(), flush=True)
    seconds = time.monotonic() - started
    print(*errors, f"{count - failed} of {count} checks pass, in {seconds:.0f} s", sep="\n")
    return not failed
