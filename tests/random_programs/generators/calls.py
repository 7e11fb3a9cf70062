"""One call of an operator in the making, and the tables of the functions that make them.

A maker declares its inputs on the `Call`, and gives the parameters, or else a whole expression.
"""

from .draw import ANY, replaced, without

LETTERS = "abcdefgh"


class Call:
    """`inputs` holds the text of each array, and `views` that of what the operator reads of it."""

    def __init__(self, r, name, dtype):
        self.r, self.name, self.dtype, self.weights = r, name, dtype, 0
        self.inputs, self.views, self.strided = [], [], r.chance()
        #: Whether the call stays valid on a larger batch.
        self.grows = True
        self.style = r.pick("normal", "normal", "ties", "ties", "zeros", "large")

    def _transposed(self, shape):
        """The shape to store, and the methods that give `shape` of it."""
        lone = self.r.pick(None, *(axis for axis, size in enumerate(shape) if size == 1))
        sizes = shape if lone is None else without(shape, lone)
        order = list(range(len(sizes) - 1))
        order.insert(0 if lone == 0 else 1, len(order))  # Channels come last in memory,
        if self.r.chance(0.4):  # or the order is any.
            self.r.shuffle(order)
        stored = tuple(size for _, size in sorted(zip(order, sizes, strict=True)))
        return stored, f".transpose({tuple(order)})" + f".expand_dims({lone})" * (lone is not None)

    def _sliced(self, shape):
        axis, step = self.r.randrange(len(shape)), self.r.pick(1, 1, 2)
        whole = (None,) * axis
        bounds = f"{(*whole, 1)}, {(*whole, None)}, {(*whole, step)}"
        return replaced(shape, axis, shape[axis] * step + 1), f".slice({bounds})"

    def input(self, shape=None, style=None, dtype=None):
        """In a graph, the operator of a `strided` call reads a view of what is stored."""
        stored = shape = shape or self.r.shape()
        methods = ""
        if self.strided and len(shape) > 1 and (style != "weight" or self.r.chance(0.2)):
            for view, probability in ((self._transposed, 0.8), (self._sliced, 0.3)):
                stored, text = view(stored) if self.r.chance(probability) else (stored, "")
                methods = text + methods
        self.views.append(LETTERS[len(self.inputs)] + methods)
        self.inputs.append(self.r.array(stored, style or self.style, dtype or self.dtype))
        return shape

    def weight(self, *shape, dtype=None):
        self.input(shape, "weight", dtype)
        self.weights += 1

    def label(self, *description):
        """An input whose gradient MXNet leaves unset or refuses."""
        self.input(*description)
        self.views[-1] = f"F.BlockGrad({self.views[-1]})"

    def operand_of_quotient(self, *description):
        """MXNet truncates the slope of an integer quotient, where we truncate the gradient."""
        (self.input if self.dtype.startswith("float") else self.label)(*description)

    def indices(self, shape, low, high, fractions=False):
        dtype = self.r.pick("float32", "float32", "int32", "int64")
        self.label(shape, range(low, high), dtype)
        if fractions and dtype == "float32" and self.r.chance(0.4):
            self.views[-1] += " * 0.7"


class Makers(dict):
    """For each operator's name, its maker and the dtypes to draw from."""

    def add(self, names, dtypes=ANY):
        def register(maker):
            self.update(dict.fromkeys(names.split(), (maker, dtypes)))
            return maker

        return register

    def simple(self, names, options=lambda r, shape: {}, dtypes=ANY, style=None, rank=(1, 4)):
        """Operators of one input, whose parameters `options` draws from its shape."""
        self.add(names, dtypes)(lambda r, c: options(r, c.input(r.shape(*rank), style)))
