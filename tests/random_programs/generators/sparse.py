"""Chains of operators on sparse matrices, their gradients, and sparse updates."""

from .draw import FLAG, call

SPARSE = "csr", "row_sparse"
STORAGES = ("default", *SPARSE)


class Matrices:
    """The lines so far, and each matrix's shape."""

    def __init__(self, r):
        self.r, self.lines, self.shapes = r, [], {}
        self.dtype = r.pick("float32", "float32", "float64")

    def add(self, text, shape):
        name = f"v{len(self.shapes)}"
        self.lines.append(f"{name} = {text}")
        self.shapes[name] = shape
        return name

    def new(self, shape, *storages):
        storage = self.r.choice(storages or STORAGES)
        if self.r.chance(0.1):
            return call("nd.sparse.zeros", repr(storage), shape, dtype=self.dtype)
        return call("sparse", self.r.randrange(100), shape, repr(storage), repr(self.dtype))

    def elementwise(self, x):
        r, y = self.r, self.new(self.shapes[x])
        lhs, rhs = r.sample([x, y], 2)
        text = r.pick(
            f"nd.{r.pick('abs', 'sign', 'square', 'relu', 'tanh', 'cos', 'zeros_like')}({x})",
            f"{x} {r.pick('+', '-', '*', '*', '>', '!=')} {r.pick(0, 2, 0.5)}",
            f"{x} / 2",
            f"{lhs} {r.pick('+', '-', '*')} {rhs}",
            f"nd.elemwise_{r.pick('add', 'sub', 'mul')}({lhs}, {rhs})",
            f"nd.add_n({lhs}, {rhs}, {x})",
            f"nd.clip({x}, {r.pick(-1, 0)}, 1)",
            f"{x}.tostype('default').tostype({r.choice(STORAGES)!r})",
            f"{x}.copyto({self.new(self.shapes[x], 'default')})",
        )
        self.add(text, self.shapes[x])

    def reshaping(self, x):
        r, (rows, columns) = self.r, self.shapes[x]
        begin, count = r.randrange(rows), r.size()
        picks = r.array((count,), range(-1, rows + 1))
        kept = sorted(r.sample(range(rows), r.randint(1, rows)))
        axis = r.pick(0, 1)
        reduced = (1, columns) if axis == 0 else (rows, 1)
        factors = reduced if rows > 1 else (1, 1)  # MXNet takes a row for a column there.
        as_rows, as_csr = (f"{x}.tostype('default').tostype({s!r})" for s in SPARSE[::-1])
        text, shape = r.pick(
            (f"{as_csr}[{begin}:]", (rows - begin, columns)),
            (f"nd.slice({x}, ({begin}, 0), (None, 1))", (rows - begin, 1)),
            (f"nd.take({x}, {picks}, mode={r.pick('clip', 'wrap')!r})", (count, columns)),
            (f"nd.concat({x}, {self.new((count, columns))}, dim=0)", (rows + count, columns)),
            (f"nd.sparse.retain({as_rows}, nd.array({kept}))", (rows, columns)),
            (f"nd.{r.pick('sum', 'mean', 'max')}({x}, axis={axis}, keepdims=True)", reduced),
            (f"nd.broadcast_mul({x}, {self.new(factors, 'default')})", (rows, columns)),
            (f"nd.transpose({x})", (columns, rows)),
        )
        self.add(text, shape)

    def product(self, x):
        flips, size = self.r.some(transpose_a=FLAG, transpose_b=FLAG), self.r.size()
        outer, inner = self.shapes[x][:: -1 if flips.get("transpose_a") else 1]
        other = self.new((size, inner) if flips.get("transpose_b") else (inner, size))
        self.add(call("nd.dot", x, other, **flips), (outer, size))

    def write(self, x):
        r, shape = self.r, self.shapes[x]
        y = self.new(shape, "default")
        forms = f"{x}[:] = {y}", f"{x} *= 2", f"{x} += {x}", f"nd.square({y}, out={x})"
        self.lines.append(r.pick(*forms, f"{y}.copyto({x})"))

    def train(self, x):
        """A row-sparse gradient, and the lazy update that it makes."""
        r, (rows, columns) = self.r, self.shapes[x]
        weight = self.add(self.new((rows, columns), "default", "row_sparse"), (rows, columns))
        ids = r.array(r.shape(1, 2), range(rows))
        table = {"input_dim": rows, "output_dim": columns, "dtype": self.dtype, "sparse_grad": True}
        read = r.pick(
            call("nd.Embedding", ids, weight, **table),
            f"nd.dot({self.new((r.size(), rows), 'csr')}, {weight})",
        )
        name = r.pick("sgd", "adam", "adagrad", "ftrl")
        options = r.some(clip_gradient=[0.5], rescale_grad=[2])
        options |= r.some(wd=[0.1], lazy_update=FLAG) if name in ("sgd", "adam") else {}
        options |= r.some(momentum=[0.9]) if name == "sgd" else {}
        self.lines += [
            f"{weight}.attach_grad(stype='row_sparse')",
            f"optimizer = {call('mx.optimizer.create', repr(name), **options)}",
            "update = mx.optimizer.get_updater(optimizer)",
            "for step in range(2):",
            "    with autograd.record():",
            f"        loss = ({read} - 1) ** 2",
            "    loss.backward()",
            f"    update(0, {weight}.grad, {weight})",
        ]


def program(r):
    m, shape = Matrices(r), r.shape(2, 2)
    m.add(m.new(shape, *SPARSE), shape)
    steps = m.elementwise, m.elementwise, m.reshaping, m.reshaping, m.product, m.write
    steps += (m.train,) * (m.dtype == "float32")  # MXNet's `attach_grad(stype=)` is float32.
    for _ in range(r.randint(2, 6)):
        r.choice(steps)(r.choice(list(m.shapes)))
    return "\n".join(m.lines)
