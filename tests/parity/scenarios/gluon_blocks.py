"""Blocks and parameters: names, sharing, contexts, hooks, tracing and files."""

import contextlib
import io
import json
from pathlib import Path

import mxnet as mx
from mxnet import gluon
from mxnet.gluon import nn

from parity.networks import behaviour, noise, seeded, shapes
from parity.recordings import refusal


class _Model(gluon.HybridBlock):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        with self.name_scope():
            self.conv = nn.Conv2D(2, 3, activation="relu")
            self.body = nn.HybridSequential(prefix="")
            self.body.add(nn.BatchNorm(), nn.MaxPool2D(), nn.Dropout(0), nn.Dense(3))
            self.gain = self.params.get("gain", shape=(1, 3), lr_mult=2)

    def hybrid_forward(self, F, x, gain):
        return F.broadcast_mul(self.body(self.conv(x)), gain) + 1


class _Nested(gluon.HybridBlock):
    def __init__(self):
        super().__init__()
        self.table = self.params.get_constant("table", [[1, 2], [3, 4]])

    def hybrid_forward(self, F, pair, absent, last, table):
        return [pair[0] * table, (pair[1] - last,)], F.split(last, num_outputs=2)


def names_and_sharing():
    first = _Model()
    second, third = _Model(params=first.collect_params()), _Model(prefix="own")
    with first.name_scope(), third.name_scope():
        late = nn.Dense(3, params=first.body[3].params)
    return [
        [(net.name, net.prefix, net.params.prefix, shapes(net)) for net in (second, third, late)],
        second.gain is first.gain,
        repr(first),
        repr(first.collect_params(".*(weight|gain)")),
    ]


def shared_shapes_merge():
    params = gluon.ParameterDict("net_")
    param = params.get("w", shape=(0, 3))
    return [
        params.get("w", shape=(2, 0), dtype="float32", init="ones").shape,
        param.init,
        refusal(params.get, "w", shape=(4, 3)),
        refusal(params.get, "w", lr_mult=3),
        refusal(params.get_constant, "c"),
        repr(params.get_constant("c", [1.0, 2.0])),
        refusal(params.get_constant, "c", mx.nd.array([1, 3])),
        refusal(params.update, {"net_w": gluon.Parameter("net_w")}),
    ]


def custom_block():
    return behaviour(_Model(), noise(2, 1, 6, 6))


def nested_arguments():
    net, x = _Nested(), noise(2, 2)
    seen = behaviour(net, [x, x + 1], None, x * 2)
    inputs = net._cached_graph[1].list_inputs()
    return seen, net._in_format, net._out_format, inputs, refusal(net, [x, x], x, x)


def deferred_initialization():
    layer = nn.Dense(2)
    seen = [refusal(layer, noise(1, 3))]
    layer.initialize(ctx=[mx.cpu(1)])
    seen += [refusal(layer.weight.data), layer.weight.list_ctx(), layer.bias.data()]
    layer.weight.set_data(noise(2, 3))
    layer.collect_params().reset_ctx(mx.cpu(2))
    return seen, layer(noise(1, 3, ctx=mx.cpu(2))), layer.weight.data().context


def several_contexts():
    param = gluon.Parameter("w", shape=2)
    param.initialize(mx.init.One(), [mx.cpu(0), mx.cpu(2)])
    param.data(mx.cpu(2))[:] = 4
    seen = [param.data().copy(), param.data(mx.cpu_pinned(2)).context, param._reduce()]
    seen.append(refusal(param.data, mx.cpu(1)))
    param.reset_ctx(mx.cpu(1))
    return seen, param.list_data(), param.list_ctx(), param.grad().context


def gradient_requests():
    layer, seen = seeded(nn.Dense(1, in_units=2, use_bias=False)), []
    x = noise(1, 2)
    x.attach_grad()
    for req in ("add", "null", "write"):
        layer.collect_params().setattr("grad_req", req)
        for _ in range(2):
            with mx.autograd.record():
                y = layer(x)
            y.backward()
        seen.append(refusal(layer.weight.grad) if req == "null" else layer.weight.grad().copy())
    layer.collect_params().zero_grad()
    return seen, layer.weight.grad()


def casting():
    net = seeded(_Model())
    net(noise(2, 1, 6, 6))
    seen = []
    for dtype in ("float16", "float64"):
        net.cast(dtype)
        seen.append([p.data().dtype.__name__ for p in net.collect_params().values()])
    return seen, net(noise(2, 1, 6, 6).astype("float64")).astype("float32").shape


def hooks():
    net, calls = seeded(_Model()), []
    before = net.conv.register_forward_pre_hook(lambda block, x: calls.append(x[0].shape))
    with net.register_forward_hook(lambda block, x, y: calls.append((block.name, y.shape))):
        net(noise(2, 1, 6, 6))
    before.detach()
    net(noise(2, 1, 6, 6))
    net.apply(lambda block: calls.append(block.name))
    return calls


def summary():
    net = nn.Sequential()
    net.add(_Model(), nn.Dense(3), gluon.rnn.LSTM(2))
    net.register_child(nn.Lambda(lambda x: [x, (x, x)]))
    net._children["1"] = nn.HybridSequential()
    net[1].add(first := nn.Dense(3), nn.Dense(3, params=first.params))
    net[1].add(nn.HybridLambda(lambda F, x: x.expand_dims(0)))
    with contextlib.redirect_stdout(io.StringIO()) as text:
        seeded(net).summary(noise(2, 1, 6, 6))
    return text.getvalue()


def exported_files():
    net = seeded(_Model())
    net.hybridize()
    net(noise(2, 1, 6, 6))
    net.export("net", epoch=3)
    net.save_parameters("paths")
    net.collect_params().save("names", strip_prefix=net.prefix)
    nodes = json.loads(Path("net-symbol.json").read_text())["nodes"]
    return nodes, [list(mx.nd.load(name)) for name in ("net-0003.params", "paths", "names")]


def symbol_block():
    net, x = seeded(_Model()), noise(2, 1, 6, 6)
    net(x)
    data = mx.sym.var("data")
    inner = net(data).get_internals()
    outputs = [inner[net.conv.prefix + "relu_fwd_output"], inner[-1 + len(inner.list_outputs())]]
    block = gluon.SymbolBlock(outputs, data, params=net.collect_params())
    composed = block(mx.sym.var("other") * 2)
    return repr(block), list(block._reg_params), block(x)[1], composed[1].list_inputs()


def loading_rules():
    seeded(nn.Dense(2, in_units=3)).save_parameters("dense")

    def load(layer, **options):
        return refusal(layer.load_parameters, "dense", **options)

    half, wide = nn.Dense(2, dtype="float16"), nn.Dense(2, dtype="float64")
    return [
        load(nn.Dense(2)),
        load(nn.Dense(3)),
        load(nn.Dense(2, use_bias=False)),
        load(nn.Dense(2, use_bias=False), ignore_extra=True),
        load(nn.LayerNorm(), ignore_extra=True),
        load(nn.LayerNorm(), ignore_extra=True, allow_missing=True),
        load(seeded(nn.Dense(2)), ctx=mx.cpu(1)),
        load(half),
        load(half, cast_dtype=True),
        load(wide, cast_dtype=True, dtype_source="saved"),
        half.weight.data(),
        wide.weight.data(),
    ]


def misuse():
    net, x = seeded(_Model()), noise(2, 1, 6, 6)
    return [
        refusal(setattr, net, "conv", None),
        refusal(setattr, net, "gain", gluon.Parameter("other")),
        refusal(net.register_child, nn.Sequential()),
        refusal(net.export, "untraced"),
        refusal(net, x.asnumpy()),
        refusal(_Nested(), [x, mx.sym.var("x")], None, x),
        refusal(gluon.Parameter, "w", grad_req="sometimes"),
        refusal(gluon.Parameter("w", shape=(0,)).initialize),
        refusal(gluon.Parameter("w", shape=(1,)).set_data, noise(1)),
        refusal(net.gain.set_data, noise(3)),
        refusal(gluon.SymbolBlock, mx.sym.var("a") + 1, mx.sym.var("a") + 2),
    ]


def splitting_and_clipping():
    x, utils = noise(5, 4), gluon.utils
    arrays, small = [noise(2, 2) * 4, noise(3, ctx=mx.cpu(1))], [noise(2) / 9]
    return [
        utils.split_data(x, 3, even_split=False),
        utils.split_data(x, 2, batch_axis=1),
        refusal(utils.split_data, x, 2),
        [part.context for part in utils.split_and_load(x.asnumpy(), [mx.cpu(1), mx.cpu(2)], 1)],
        utils.clip_global_norm(arrays, 1.0),
        utils.clip_global_norm(small, 1.0, check_isfinite=False),
        arrays + small,
    ]
