"""The functions of `random`: how they choose an operator, a shape and a dtype."""

import json

import mxnet as mx

from parity.recordings import refusal


def _kind(array):
    return [array.shape, array.dtype.__name__, str(array.context)]


def shapes_and_dtypes():
    random, pair = mx.nd.random, mx.nd.ones(2)
    return [
        _kind(array)
        for array in (
            random.uniform(),
            mx.random.normal(0, 1, (2, 3), "float16", mx.cpu(1)),
            random.uniform(shape=2, dtype=None),
            random.randn(2, 3, loc=1, dtype="float64"),
            random.randint(0, 3),
            random.exponential(pair, shape=3),
            random.gamma(pair, pair),
            random.multinomial(pair / 2, 3),
            random.poisson_like(data=pair),
        )
    ]


def output_array_decides():
    half, wide = mx.nd.zeros((2, 3), dtype="float16"), mx.nd.zeros(2, dtype="int64")
    results = mx.random.uniform(1, 2, out=half), mx.random.randint(1, 5, out=wide)
    return [results[0] is half, *map(_kind, results), [x.asnumpy().all() for x in results]]


def refusals():
    random, pair = mx.nd.random, mx.nd.ones(2)
    return [
        refusal(random.uniform, pair, 1),
        refusal(random.uniform, 0, pair),
        refusal(random.normal, "0"),
        refusal(random.uniform, shape=(0, 2)),
        refusal(random.uniform, shape=3, out=pair),
        refusal(random.uniform, out=pair.astype("int32")),
        refusal(mx.random.seed, 1.5),
    ]


def nodes_in_a_graph():
    random, x = mx.sym.random, mx.sym.var("x")
    symbols = random.normal(shape=2), random.gamma(x, x), random.multinomial(x), random.shuffle(x)
    nodes = json.loads(mx.sym.Group(symbols).tojson())["nodes"]
    return [[node["op"], node["name"], node.get("attrs")] for node in nodes]


def shape_from_the_graph():
    total = mx.sym.var("x") + mx.sym.random.uniform(2, 2)
    return total.eval(x=mx.nd.ones((2, 3)))
