"""Calls of the operators on tensors, with legal parameters."""

import math

from .calls import Makers
from .draw import ANY, FLAG, FLOATS, call, replaced, without

MAKERS = Makers()
makes, simple = MAKERS.add, MAKERS.simple


def reduction(r, shape):
    return r.some(axis=[r.axis(shape), r.axes(shape)], keepdims=FLAG, exclude=(False, False, True))


def bounds(r, size):
    begin = r.randrange(size)
    end = r.randint(begin + 1, size)
    return r.pick(begin, begin - size), r.pick(end, end - size or None)


def slicing(r, shape):
    ends = [(*bounds(r, n), r.pick(None, 1, 2)) for n in shape[: r.randint(1, len(shape))]]
    ends = [r.pick(x, x, (None, None, r.pick(None, -1, -2))) for x in ends]
    return dict(zip(("begin", "end", "step"), zip(*ends, strict=True), strict=True))


def reshaping(r, shape):
    codes = (-1,), (0, -1), (-3, -2), (-2, 1), (-4, 1, -1, -2), (-4, -1, 1, -2), (-1, 0), (0, -3)
    return {"shape": r.pick(*codes, (1, -1), shape[::-1]), **r.some(reverse=FLAG)}


def ordering(r, shape, **more):
    flat = [None] * (math.prod(shape) < 17)  # MXNet reorders the ties of longer rows.
    return r.some(axis=[r.axis(shape), r.axis(shape), *flat], is_ascend=FLAG, **more)


simple("zeros_like ones_like BlockGrad identity Flatten square abs sign relu negative shape_array")
simple("floor ceil round rint fix trunc logical_not size_array")
simple("sigmoid tanh softsign exp expm1 erf arctan arcsinh cbrt hard_sigmoid", dtypes=FLOATS)
simple("sin cos sinh cosh degrees radians", dtypes=FLOATS, style="ties")
simple("log log2 log10 log1p sqrt rsqrt reciprocal gammaln gamma", dtypes=FLOATS, style="positive")
simple("arccos arcsin arctanh erfinv", dtypes=FLOATS, style="unit")
simple("sum max min nansum", reduction)
simple("mean", reduction, (*FLOATS, "int32", "int64"))  # MXNet's sum of uint8 overflows.
simple("prod", reduction, FLOATS, "ties", (1, 2))  # MXNet divides by an integer 0 for its gradient.
simple("norm", lambda r, s: r.some(ord=(1, 2), axis=[r.axis(s)], keepdims=FLAG), FLOATS)
simple("argmax argmin", lambda r, s: r.some(axis=[r.axis(s)], keepdims=FLAG))
simple("argmax_channel", rank=(2, 2))
simple("cumsum", lambda r, s: r.some(axis=[r.axis(s)]))
simple("sort", ordering)
simple("argsort", lambda r, s: ordering(r, s, dtype=("int32", "float32")))
simple("topk", lambda r, s: ordering(r, s, k=(1, 2), ret_typ=("value", "both", "mask")))
simple("expand_dims", lambda r, s: {"axis": r.axis((*s, 1))})
simple("squeeze", lambda r, s: r.some(axis=[i for i, n in enumerate(s) if n == 1] or [None]))
simple("Reshape", reshaping)
simple("transpose", lambda r, s: r.some(axes=[r.order(s)]))
simple("SwapAxis", lambda r, s: {"dim1": r.axis(s), "dim2": r.axis(s)})
simple("reverse", lambda r, s: {"axis": r.pick(r.randrange(len(s)), r.axes(s))})
simple("tile", lambda r, s: {"reps": r.several(r.randint(1, 3), 1, 2, 3)}, rank=(1, 2))
simple("repeat", lambda r, s: {"repeats": r.randint(1, 3), **r.some(axis=[r.axis(s)])})
simple("slice", slicing)
simple("diag", lambda r, s: r.some(k=(-1, 0, 1)), rank=(1, 3))
simple("clip", lambda r, s: {"a_min": r.pick(0, -1, -0.5, 0.5), "a_max": r.pick(0.5, 1, 6, 255)})
simple("Cast", lambda r, s: {"dtype": r.choice(ANY)}, style="positive")
simple("smooth_l1", lambda r, s: {"scalar": r.pick(0.5, 1.0, 3.0)}, FLOATS)
simple("Dropout", lambda r, s: {"p": 0, **r.some(axes=[(0,)], mode=["always"])}, FLOATS)
simple("broadcast_to", lambda r, s: {"shape": tuple(r.pick(0, 3 if n == 1 else n) for n in s)})
simple("broadcast_axis", lambda r, s: {"axis": s.index(min(s)), "size": 3})
simple("contrib.arange_like", lambda r, s: r.some(axis=[r.axis(s)], start=(1, -2), step=(2, 3)))
simple("contrib.div_sqrt_dim", dtypes=FLOATS)
simple("moments", lambda r, s: r.some(axes=[r.axes(s)], keepdims=FLAG), FLOATS[:4] + FLOATS[5:])
simple("contrib.index_array contrib.round_ste contrib.sign_ste", dtypes=FLOATS)
simple("contrib.quadratic", lambda r, s: r.some(a=(1, -0.5), b=[2], c=[3]), FLOATS)


@makes("slice_axis")
def slice_axis(r, c):
    axis = r.axis(shape := c.input())
    return dict(zip(("axis", "begin", "end"), (axis, *bounds(r, shape[axis])), strict=True))


@makes("SliceChannel")
def split(r, c):
    axis = r.axis(shape := c.input())
    count = r.choice([n for n in range(1, 8) if shape[axis] % n == 0])
    squeezes = count == shape[axis] and len(shape) > 1 and r.chance()
    return {"num_outputs": count, "axis": axis, "squeeze_axis": squeezes}


BINARY = """add sub mul div mod maximum minimum equal not_equal greater greater_equal lesser
lesser_equal logical_and logical_or logical_xor"""


@makes(" ".join(f"broadcast_{name}" for name in BINARY.split()))
def broadcasting(r, c):
    shape, divides = r.shape(), c.name.endswith(("div", "mod"))
    declare = c.operand_of_quotient if divides else c.input
    declare(r.thinned(shape))
    declare(r.thinned(shape)[r.randrange(len(shape)) :], "positive" if divides else None)
    return {}


@makes("elemwise_add elemwise_sub elemwise_mul add_n stack Concat")
def joining(r, c):
    axis = r.axis(shape := r.shape())
    for _ in range(2 if c.name.startswith("elem") else r.randint(1, 4)):
        c.input(replaced(shape, axis, r.size()) if c.name == "Concat" else shape)
    return {"stack": {"axis": r.axis((*shape, 1))}, "Concat": {"dim": axis}}.get(c.name, {})


@makes("_maximum _minimum _power _plus _minus _mul _div _mod _greater _equal _lesser_equal")
def with_a_number(r, c):
    if c.name in ("_div", "_mod", "_power"):
        c.operand_of_quotient(None, "positive")
    else:
        c.input()
    signs = {"_power": "**", "_plus": "+", "_minus": "-", "_mul": "*", "_div": "/", "_mod": "%"}
    signs |= {"_greater": ">", "_equal": "==", "_lesser_equal": "<="}
    number = r.pick(1, 2, 3, 0.5, 1.5, 0.1, -1, -2.5, 255, *(0,) * (c.name not in ("_div", "_mod")))
    number = abs(number) if c.dtype == "uint8" else number
    x, y = r.sample([c.views[0], f"({number})" if number < 0 else str(number)], 2)
    return f"{x} {signs[c.name]} {y}" if c.name in signs else f"F.{c.name[1:]}({x}, {y})"


@makes("_zeros _ones _full _arange _eye")
def creation(r, c):
    size = c.input((r.size(),))[0]
    start, step = r.pick(0, 1, -3, 0.5), r.pick(1, 2, -1, 0.25, 0.1)
    start, step = (1, 2) if c.dtype == "float16" else (start, step)  # MXNet truncates them.
    arguments = {"_full": [(2, size), r.pick(0.1, 7)], "_eye": [3, size, r.pick(0, 1, -1)]}
    arguments["_arange"] = [start, start + size * step, step]
    made = call(f"F.{c.name[1:]}", *arguments.get(c.name, [(1, size)]), dtype=c.dtype)
    return f"F.broadcast_add(a, {made})"


@makes("dot batch_dot linalg.gemm2", FLOATS)
def product(r, c):
    (n, k, m), flags = r.shape(3, 3), r.some(transpose_a=FLAG, transpose_b=FLAG)
    batch = r.shape(*{"dot": (0, 0), "batch_dot": (1, 2)}.get(c.name, (0, 2)))
    if c.name == "dot" and r.chance():
        c.input((k, *r.shape(0, 2)) if flags.get("transpose_a") else (*r.shape(0, 2), k))
        c.input((*r.shape(0, 2), k) if flags.get("transpose_b") else (k, *r.shape(0, 2)))
    else:
        c.input(batch + ((k, n) if flags.get("transpose_a") else (n, k)))
        c.input(batch + ((m, k) if flags.get("transpose_b") else (k, m)))
    return flags


@makes("one_hot")
def one_hot(r, c):
    c.indices(r.shape(1, 3), -1, 6, fractions=True)
    return {"depth": r.size(), **r.some(on_value=(0.9, 2), off_value=(0.1, 1), dtype=ANY)}


@makes("where")
def where(r, c):
    shape = r.shape()
    c.input(r.pick(shape, shape[:1]), "zeros", r.choice(ANY))
    c.input(shape)
    c.input(shape)
    return {}


@makes("take pick")
def take(r, c):
    axis = r.axis(shape := c.input())
    rest = r.shape(1, 2) if c.name == "take" else without(shape, axis)
    c.indices(rest, *r.pick((0, shape[axis]), (-2, shape[axis] + 2)), fractions=True)
    keep = r.some(keepdims=FLAG) if c.name == "pick" else {}
    return {"axis": axis, **r.some(mode=("clip", "wrap")), **keep}


@makes("gather_nd")
def gather_nd(r, c):
    depth = r.randint(1, len(shape := c.input()))
    c.indices((depth, *r.shape(1, 2)), 0, min(shape[:depth]), fractions=True)
    return {}


@makes("Embedding", FLOATS)
def embedding(r, c):
    rows, width = r.shape(2, 2)
    c.indices(r.shape(1, 3), 0, rows, fractions=True)
    c.weight(rows, width)
    return {"input_dim": rows, "output_dim": width, "dtype": c.dtype}


@makes("broadcast_like reshape_like slice_like")
def like_another(r, c):
    shape = r.shape()
    firsts = r.thinned(shape), (math.prod(shape),), tuple(n + r.randrange(3) for n in shape)
    c.input(firsts["brs".index(c.name[0])])
    c.input(shape)
    return r.some(axes=[r.axes(shape)]) if c.name == "slice_like" else {}


@makes("SequenceMask SequenceReverse SequenceLast")
def sequence(r, c):
    shape, axis = c.input(r.shape(2, 4)), 0 if c.name == "SequenceReverse" else r.pick(0, 1)
    masks = c.name == "SequenceMask"
    c.label((shape[1 - axis],), range(0 if masks else 1, shape[axis] + 1), r.pick(c.dtype, "int32"))
    return {"use_sequence_length": True, "axis": axis, **(r.some(value=(1, -1e4)) if masks else {})}


@makes("broadcast_power broadcast_hypot", FLOATS)
def power(r, c):
    shape = r.shape()
    c.input(r.thinned(shape), "positive")
    c.input(r.thinned(shape), "ties")
    return {}


@makes("round_trip", FLOATS)
def through_integers(r, c):
    c.input(style="positive")
    return f"({c.views[0]} * 4).astype({r.pick('int32', 'int64')!r}).astype({c.dtype!r}) * 3"


@makes("depth_to_space space_to_depth")
def blocks(r, c):
    (n, channels, height, width), block = r.shape(4, 4), r.randint(1, 3)
    deep, wide = (channels * block**2, height, width), (channels, height * block, width * block)
    c.input((n, *(deep if c.name == "depth_to_space" else wide)))
    return {"block_size": block}


@makes("linalg.potrf linalg.inverse linalg.det linalg.sumlogdiag linalg.syrk", ("float64",))
def linear_algebra(r, c):
    size = r.size()
    c.input((*r.shape(0, 2), size, r.size()), "normal")
    identity = f"F.eye({size}, dtype='float64')"
    return f"F.{c.name}(F.broadcast_add(F.linalg.syrk({c.views[0]}), {identity}))"


@makes("contrib.foreach", FLOATS)
def loop(r, c):
    shape = c.input(r.shape(2, 4), "normal")
    c.input(shape[1:], "normal")
    return call("F.contrib.foreach", "lambda x, s: (x * s, F.tanh(x + s))", *c.views)
