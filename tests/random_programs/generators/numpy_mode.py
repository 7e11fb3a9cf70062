"""Chains of `mx.np` functions with their gradients, on arrays and in hybridized blocks."""

import numpy as np

from .calls import LETTERS
from .draw import FLAG, call, replaced

UNARY = "abs negative square tanh sin arctan sign floor ceil rint trunc ravel copy zeros_like"
BINARY = "add subtract multiply maximum minimum"


class Chain:
    """Each step is text in which `{np}` stands for the package. NumPy itself tells its shape."""

    def __init__(self, r):
        self.r, self.inputs, self.shapes = r, [], {}
        self.dtype = r.pick("float32", "float32", "float32", "float64", "float16")

    def input(self, shape):
        name = LETTERS[len(self.inputs)]
        self.inputs.append(self.r.array(shape, self.r.pick("normal", "ties"), self.dtype))
        self.shapes[name] = shape
        return name

    def shape_of(self, step, shape):
        arrays = {name: np.ones(size) for name, size in (self.shapes | {"x": shape}).items()}
        return np.shape(eval(step.format(np="np"), {"np": np, **arrays}))

    def elementwise(self, shape):
        r = self.r
        return r.pick(
            lambda: f"{{np}}.{r.choice(UNARY.split())}(x)",
            lambda: f"x {r.pick('+', '-', '*', '/', '%')} {r.pick(2, 0.75, -3)}",
            lambda: f"{r.pick(2, 0.5)} {r.pick('+', '-', '*')} x",
            lambda: "{np}.clip(x, -0.5, 1)",
            lambda: f"{{np}}.{r.choice(BINARY.split())}(x, {self._partner(shape)})",
            lambda: f"{self._partner(shape)} {r.pick('+', '-', '*')} x",
        )()

    def _partner(self, shape):
        return self.input(self.r.thinned(shape)[self.r.randint(0, len(shape)) :])

    def reduction(self, shape):
        r = self.r
        name = r.pick("sum", "sum", "mean", "max", "min", "var")
        axes = r.some(axis=[r.axis(shape), r.axes(shape)]) if shape else {}
        return call(f"{{np}}.{name}", "x", **axes, **r.some(keepdims=FLAG))

    def along_an_axis(self, shape):
        r, axis = self.r, self.r.axis(shape)
        name, *arguments = r.pick(
            ("cumsum", axis),
            ("flip", axis),
            ("roll", r.randint(-3, 3), axis),
            ("repeat", 2, axis),
            ("expand_dims", axis),
            ("swapaxes", axis, r.axis(shape)),
            ("moveaxis", axis, r.axis(shape)),
            ("transpose", r.order(shape)),
            ("reshape", r.pick((-1,), shape[::-1], (1, -1))),
            ("tile", r.several(r.randint(1, 2), 1, 2)),
            ("broadcast_to", (2, *shape)),
            ("squeeze",),
        )
        return call(f"{{np}}.{name}", "x", *arguments)

    def joining(self, shape):
        r, axis = self.r, self.r.axis(shape)
        if r.chance():
            return f"{{np}}.stack([x, {self.input(shape)}], {axis})"
        return f"{{np}}.concatenate([x, {self.input(replaced(shape, axis, r.size()))}], {axis})"

    def product(self, shape):
        other = self.input((shape[-1], *self.r.shape(0, 1)))
        forms = f"dot(x, {other})", f"tensordot(x, {other}, 1)", f"matmul(x, {other})"
        return "{np}." + self.r.choice(forms[: 3 if len(shape) < 3 else 2])

    def matrix(self, shape):
        if len(shape) < 2:
            return "{np}.diag(x)"
        return "{np}." + self.r.pick("tril(x)", "tril(x, 1)", "trace(x)", "diagonal(x)")

    def indexing(self, shape):
        r = self.r
        parts = [r.pick(":", "::-1", "::2", "-1:", r.randrange(-n, n)) for n in shape]
        return f"x[{', '.join(map(str, parts[: r.randint(1, len(parts))]))}]"


def program(r):
    c, steps = Chain(r), []
    shape = c.shapes[c.input(r.shape(0, 4))]
    for _ in range(r.randint(1, 4)):
        makers = [c.elementwise, c.elementwise, c.reduction]
        if shape:
            makers += [c.along_an_axis, c.along_an_axis, c.joining, c.product, c.matrix, c.indexing]
        steps.append(r.choice(makers)(shape))
        shape = c.shape_of(steps[-1], shape)
    lines = ["mx.npx.set_np()", f"def f(F, {', '.join(c.shapes)}):", "    x = a * 1"]
    lines += [f"    x = {step.format(np='F.np')}" for step in steps]
    way = r.pick("imperative", "hybridized")
    check = call("check_operator", "f", f"[{', '.join(c.inputs)}]", way=way, grow=False)
    return "\n".join([*lines, "    return x", check])
