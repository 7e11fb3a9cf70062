"""The names that programs use, and how one is run. This runs under the real MXNet too.

A program observes what it passes to `see` and, after each top-level statement, each array named
v0, v1, ... with its gradient.
"""

import ast
import re
import runpy
import tempfile
import types
import zlib

import mxnet as mx
import numpy as np
from mxnet import autograd, gluon, nd, sym

from .outcomes import Outcome, Values

_current = types.SimpleNamespace(seen={}, plain=True, nudge=0)


def see(name, value, slack=1):
    """Observe `value`. `slack` widens the tolerance, where rounding errors pile up."""
    if isinstance(value, (list, tuple)):
        for index, item in enumerate(value):
            see(f"{name}[{index}]", item, slack)
        _current.seen[f"len({name})"] = str(len(value))
    elif isinstance(value, (str, type(None))):
        _current.seen[name] = str(value)
    else:
        x = np.float64(value) if np.isscalar(value) else value
        storage, x = (x.stype, x.asnumpy()) if hasattr(x, "asnumpy") else ("default", x)
        _current.seen[name] = Values(x.dtype.name, x.shape, storage, x.tobytes(), slack)


# Inputs


def values(seed, shape, style="normal", dtype="float32"):
    """A repeatable NumPy array. A style that is a range gives whole numbers from it."""
    r = np.random.RandomState(zlib.crc32(str(seed).encode()))
    if isinstance(style, range):
        return np.asarray(r.randint(style.start, style.stop, shape)).astype(dtype)
    x = np.asarray(r.standard_normal(shape))
    if _current.nudge and style != "ties" and np.dtype(dtype).kind == "f":
        rounding = np.finfo(dtype).eps * (1 if dtype == "float16" else 4)
        x = x * (1 + rounding * r.standard_normal((_current.nudge, *shape))[-1])
    x = {
        "normal": lambda: x,
        "ties": lambda: np.round(2 * x) / 2 + 0.0,
        "zeros": lambda: np.where(x > 0.5, x, 0),
        "large": lambda: x * (20 if dtype == "float16" else 300),
        "positive": lambda: np.abs(x) + 0.25,
        "unit": lambda: 0.5 + 0.49 * np.tanh(x),
        "weight": lambda: x / np.sqrt(np.prod(shape[1:]) if shape[1:] else 4),
    }[style]()
    if np.dtype(dtype).kind != "f":
        x = np.ceil(3 * x).astype("int64")
    return np.asarray(x).astype(dtype)


def array(seed, shape, style="normal", dtype="float32"):
    x = values(seed, shape, style, dtype)
    return (mx.np if mx.is_np_array() else nd).array(x, dtype=dtype)


def sparse(seed, shape, storage, dtype="float32"):
    """An array with about a third of its elements, or half of its rows, set."""
    if storage == "row_sparse":
        rows = values(f"rows{seed}", (shape[0], *[1] * (len(shape) - 1)), range(2), dtype)
        return nd.array(values(seed, shape, dtype=dtype) * rows + 0, dtype=dtype).tostype(storage)
    return array(seed, shape, "zeros", dtype).tostype(storage)


def weight(name, shape, dtype="float32"):
    return array(name, shape, "positive" if name.endswith("var") else "weight", dtype)


def set_weights(block):
    for index, p in enumerate(block.collect_params().values()):
        p.set_data(weight(f"{index}{p.name[-3:]}", p.shape, _dtype(p)))


def graph_weights(net, inputs):
    """The arguments and the auxiliary states that `net` needs beside the arrays `inputs`."""
    shapes = net.infer_shape(**{name: x.shape for name, x in inputs.items()})[::2]
    dtypes = net.infer_type(**{name: x.dtype for name, x in inputs.items()})[::2]
    names = net.list_arguments(), net.list_auxiliary_states()
    return [
        {
            name: weight(name, shape, np.dtype(dtype).name)
            for name, shape, dtype in zip(*columns, strict=True)
            if name not in inputs
        }
        for columns in zip(names, shapes, dtypes, strict=True)
    ]


def listed(x):
    return [y for item in x for y in listed(item)] if isinstance(x, (list, tuple)) else [x]


def each(outputs):
    """An operator's outputs, as a list of arrays or of symbols."""
    return list(outputs) if isinstance(outputs, sym.Symbol) else listed(outputs)


def _dtype(x):
    return np.dtype(x.dtype).name


def _is_float(x):
    return np.dtype(x.dtype).kind == "f"


def _head_gradients(outputs):
    return [array(f"head{i}", x.shape, dtype=_dtype(x)) for i, x in enumerate(outputs)]


# Arrays and blocks


def differentiate(function, inputs, weights=(), slack=1, name=""):
    """Observe `function(*inputs)`, and the gradients of its inputs and of Gluon's `weights`."""
    variables = [x for x in listed(inputs) if x is not None]
    for x in variables:
        x.attach_grad()
    with autograd.record():
        # Of an array that is a head twice, MXNet takes only the last head gradient.
        outputs = list({id(x): x for x in listed(function(*inputs))}.values())
    see(f"{name}output", outputs, slack)
    autograd.backward(outputs, _head_gradients(outputs))
    see(f"{name}grad", [x.grad for x in variables], 3 * slack)
    see(f"{name}weight grad", [p.grad() for p in weights if p.grad_req != "null"], 3 * slack)


def check_block(block, *inputs, call=None, hybridize=False):
    call = call or block
    block.initialize()
    call(*inputs)
    set_weights(block)
    block.hybridize(hybridize)
    see("inference", listed(call(*inputs)), 3)
    differentiate(call, inputs, block.collect_params().values(), 3)
    see("weights", [p.data() for p in block.collect_params().values()], 3)


class _Wrapped(gluon.HybridBlock):
    def __init__(self, function):
        super().__init__()
        self._function = function

    def hybrid_forward(self, F, *inputs):
        return self._function(F, *inputs)


def _as_graph(f, inputs):
    """The symbol that `f` makes, its arguments and its auxiliary states."""
    args = dict(zip("abcdefgh", inputs, strict=False))
    net = sym.Group(listed(f(sym, *map(sym.var, args))))
    return net, args, graph_weights(net, args)[1] if net.list_auxiliary_states() else {}


def _infer(net, args, aux):
    return net.bind(mx.cpu(), args, None, "null", aux).forward()


def inference(f, inputs, way):
    """`f(F, *inputs)`, on arrays or in an executor."""
    return listed(f(nd, *inputs)) if way == "imperative" else _infer(*_as_graph(f, inputs))


def check_inference(f, inputs, way):
    see("inference", inference(f, inputs, way))


def check_operator(f, inputs, way, weights=0, grow=True):
    """Infer and train with `f`. The last `weights` inputs keep their shapes as the batch grows."""
    data = inputs[: len(inputs) - weights]

    def larger():
        return [nd.concat(x, x, x, dim=0) if grow and len(x) == len(data[0]) else x for x in data]

    if way == "imperative":
        check_inference(f, inputs, way)
        differentiate(lambda *xs: f(nd, *xs), inputs)
        see("input", inputs)
    elif way == "executor":
        check_inference(f, inputs, way)
        _train(*_as_graph(f, inputs))
    elif way == "hybridized":
        block = _Wrapped(f)
        block.hybridize()
        see("inference", listed(block(*inputs)))
        differentiate(block, inputs)
        differentiate(block, [*larger(), *inputs[len(data) :]], name="second batch, ")
    else:
        net, args, aux = _as_graph(f, inputs)
        stored = {name: args.pop(name) for name in list(args)[len(data) :]}
        _check_converted(net, stored, aux, [args, dict(zip(args, larger(), strict=True))])


# Graphs


def _train(net, args, aux, reqs=(), name="", slack=1, integers=True):
    """Bind `net`, and observe a forward and a backward pass. `reqs` lists any that add."""
    reqs = {key: "write" for key, x in args.items() if integers or _is_float(x)} | dict(reqs)
    grads = {key: nd.zeros_like(args[key]) + (req == "add") for key, req in reqs.items()}
    executor = net.bind(mx.cpu(), args, grads or None, reqs, aux)
    outputs = executor.forward(is_train=True)
    see(f"{name}output", outputs, slack)
    if integers or (grads and all(map(_is_float, outputs))):
        executor.backward(_head_gradients(outputs))
        for key in sorted(grads):
            cancels = aux and key.endswith("bias")  # Before a BatchNorm it is 0, plus rounding.
            see(f"{name}grad of {key}", grads[key], (30 if cancels else 3) * slack)


def _through_executors(net, args, aux, req):
    """Functions that train and infer on a batch. Inference keeps an executor for each shape."""
    executors = {}

    def train(name, batch):
        _train(net, args | batch, aux, dict.fromkeys(args, req), name, slack=10)

    def infer(batch):
        key = tuple(x.shape for x in batch.values())
        if key not in executors:
            executors[key] = net.bind(mx.cpu(), args | batch, None, "null", aux)
        return [x.copy() for x in executors[key].forward(**batch)]

    return train, infer


def _through_block(net, args, aux, inputs, static):
    """Functions that train and infer on a batch. `args` and `aux` get the block's own arrays."""
    block = gluon.SymbolBlock(net, [sym.var(name) for name in inputs])
    parameters = dict(sorted(block.collect_params().items()))
    for name, p in parameters.items():
        arrays = args if name in args else aux
        p.shape = arrays[name].shape
        p.cast(_dtype(arrays[name]))
        p.initialize(mx.init.Zero())
        p.set_data(arrays[name])
        arrays[name] = p.data()
    block.hybridize(static_alloc=static, static_shape=static)

    def train(name, batch):
        differentiate(block, list(batch.values()), parameters.values(), 10, name)

    return train, lambda batch: listed(block(*batch.values()))


def check_graph(outputs, shapes, way, dtype="float32"):
    """Train, infer until the graph is compiled, change the weights, and then change the shapes.

    `shapes` lists the shapes that every input takes in turn.
    """
    net = sym.Group(outputs)
    inputs = [name for name in net.list_arguments() if re.fullmatch(r"x\d+", name)]

    def batch(seed, shape=shapes[0]):
        return {name: array(f"{name}{seed}", shape, dtype=dtype) for name in inputs}

    args, aux = graph_weights(net, batch(0))
    if way == "converted":
        _check_converted(net, args, aux, [batch(0, shape) for shape in shapes])
        return
    if way in ("write", "add"):
        train, infer = _through_executors(net, args, aux, way)
    else:
        train, infer = _through_block(net, args, aux, inputs, way == "static")
    train("", batch(0))
    see("moving statistics", [aux[name] for name in sorted(aux)], 10)
    batches = [batch(seed) for seed in range(1, 6)]
    see("inference", [infer(x) for x in batches], 3)
    see("last input", list(batches[-1].values()))
    for index, (_, x) in enumerate(sorted((args | aux).items())):
        if index % 3 == 0:
            x[:1] *= 0.5
        elif index % 3 == 1:
            nd.sgd_update(x, x.copy(), lr=0.25, out=x)
    see("inference with new weights", infer(batch(6)), 3)
    see("inference at other shapes", [infer(batch(7, shape)) for shape in shapes[1:]], 3)
    train("at the last shapes, ", batch(8, shapes[-1]))
    see("inference with new statistics", infer(batch(9)), 3)


# Converted models


def _check_converted(net, args, aux, batches):
    """Convert at the first batch's shapes, and run all. A plain run takes the graph itself."""
    if not _current.plain:
        _run_converted(net, args, aux, batches)
        return
    for index, batch in enumerate(batches):
        arrays, states = ({k: x.copy() for k, x in xs.items()} for xs in (args | batch, aux))
        see(f"batch {index}, inference", _infer(net, arrays, states), 3)
        _train(net, arrays, states, name=f"batch {index}, ", slack=10 if aux else 3, integers=False)


def _convert(net, args, aux, batch):
    from mxcompat import migrate

    with tempfile.TemporaryDirectory() as folder:
        mx.model.save_checkpoint(f"{folder}/net", 0, net, args, aux)
        inputs = {name: x.shape for name, x in batch.items()}
        dtypes = {name: _dtype(x) for name, x in batch.items()}
        made = migrate.convert(f"{folder}/net", folder=f"{folder}/m", inputs=inputs, dtypes=dtypes)
        # The check's made-up inputs may be out of range, and then it gives no verdict.
        assert made.check.passed or "unchecked" in made.check.summary, made.check.summary
        return runpy.run_path(f"{folder}/m/model.py")["load"](), made.parameters


def _run_converted(net, args, aux, batches):
    import torch

    model, keys = _convert(net, args, aux, batches[0])
    state = {key: x.clone() for key, x in model.state_dict().items()}
    held = model.state_dict(keep_vars=True)
    # A shared weight has several keys, and a recurrent layer's vector has several tensors.
    stored = {name: dict.fromkeys(held[key] for key in keys[name]) for name in args}
    for index, batch in enumerate(batches):
        model.load_state_dict(state)
        model.zero_grad()
        given = {k: torch.tensor(x.asnumpy(), requires_grad=_is_float(x)) for k, x in batch.items()}
        for training, name in ((False, "inference"), (True, "output")):
            outputs = listed(model.train(training)(*given.values()))
            arrays = [x.detach().numpy() for x in outputs]
            see(f"batch {index}, {name}", arrays)
        heads = [torch.tensor(x.asnumpy()) for x in _head_gradients(arrays)]
        if pairs := [(x, y) for x, y in zip(outputs, heads, strict=True) if x.requires_grad]:
            torch.autograd.backward(*zip(*pairs, strict=True))
        for key, parts in (stored | {name: [x] for name, x in given.items()}).items():
            grads = [torch.zeros_like(x) if x.grad is None else x.grad for x in parts]
            grad = torch.cat([x.ravel() for x in grads])
            see(f"batch {index}, grad of {key}", grad.numpy().reshape((args | batch)[key].shape))


def run(program, plain, nudge):
    """The program's Outcome. A `nudge` above 0 moves the inputs by about a rounding error."""
    vars(_current).update(seen={}, plain=plain, nudge=nudge)
    scope = dict(globals())
    mx.npx.reset_np()
    try:
        with mx.name.NameManager():  # Names seed the weights, so each program starts afresh.
            for statement in ast.parse(program).body:
                exec(compile(ast.Module([statement], []), "<program>", "exec"), scope)
                for name in [name for name in scope if re.fullmatch(r"v\d+", name)]:
                    where, x = f"after line {statement.end_lineno}, {name}", scope[name]
                    see(where, x)
                    see(f"{where}.grad", x.grad)
    except Exception as error:
        text = f"{type(error).__name__}: {' '.join(str(error).split())[-300:]}"
        return Outcome(_current.seen, text, tuple(x.__name__ for x in type(error).__mro__))
    return Outcome(_current.seen)
