"""Convolutional graphs, with the patterns that fusion looks for and their near misses."""

from .graph import Graph

CHANNELS = 1, 2, 3, 4, 6, 8, 8, 12, 16, 16, 17, 24, 32, 48, 128


class Images(Graph):
    """Each value's shape is (channels, height, width)."""

    def __init__(self, r):
        super().__init__(r)
        self.kernels = {}

    def alike(self, x, first=0):
        """A value, perhaps `x` itself, with the sizes of `x` from axis `first` on."""
        found = [y for y, shape in self.shapes.items() if shape[first:] == self.shapes[x][first:]]
        return self.r.choice(found[:-1] if found[1:] and self.r.chance(0.8) else found)

    def convolution(self, x, channels=None, same=False):
        r, (inner, *sizes) = self.r, self.shapes[x]
        channels = channels or r.pick(inner, r.choice(CHANNELS))
        divisors = [n for n in (2, 3, 4, 8, inner) if inner % n == channels % n == 0]
        groups = r.choice(divisors) if divisors and r.chance(0.4) else 1
        kernel = r.several(2, 1, 1, 3, 3, 3, 5, 7) if same else r.several(2, 1, 1, 1, 2, 3, 3, 4, 7)
        kernel = tuple(min(k, 3) for k in kernel) if inner * channels > 2000 else kernel
        dilate = r.several(2, 1, 1, 1, 1, 2, 3, 6)
        stride = (1, 1) if same else r.several(2, 1, 1, 2, 2, 3)
        spans = [(k - 1) * d + 1 for k, d in zip(kernel, dilate, strict=True)]
        pad = [k // 2 if same else r.pick(0, k // 2, k // 2, 1) for k in spans]
        pad = tuple(max(p, (k - n + 1) // 2) for p, k, n in zip(pad, spans, sizes, strict=True))
        sizes = [
            (n + 2 * p - k) // s + 1 for n, p, k, s in zip(sizes, pad, spans, stride, strict=True)
        ]
        options = {"kernel": kernel, "stride": stride, "pad": pad, "dilate": dilate}
        options |= {"num_filter": channels, "num_group": groups, "no_bias": r.chance()}
        key = channels, inner // groups, kernel
        if key not in self.kernels or r.chance():
            self.kernels[key] = f"w{len(self.shapes)}"
            self.lines.append(f"{self.kernels[key]} = sym.var('{self.kernels[key]}_weight')")
        extra = [self.kernels[key]]
        return self.layer("Convolution", x, shape=(channels, *sizes), extra=extra, **options)

    def deconvolution(self, x):
        (inner, *sizes), (k, pad) = self.shapes[x], self.r.pick((2, 0), (4, 1), (3, 1))
        if max(sizes) > 16:
            return x
        groups, channels = self.r.pick((1, self.r.choice(CHANNELS[:-1])), (inner, inner))
        options = {"kernel": (k, k), "stride": (2, 2), "pad": (pad, pad), "adj": (k % 2, k % 2)}
        options |= {"num_filter": channels, "num_group": groups, "no_bias": self.r.chance()}
        return self.layer("Deconvolution", x, shape=(channels, *(2 * n for n in sizes)), **options)

    def norm(self, x):
        options = self.r.some(eps=(1e-3, 0.1), momentum=(0.5, 0.99))
        # The statistics of a handful of values magnify rounding errors.
        frozen = self.shapes[x][1] * self.shapes[x][2] < 6 or self.r.chance(0.2)
        options |= {"fix_gamma": self.r.chance(0.3), "use_global_stats": frozen}
        return self.layer("BatchNorm", x, **options)

    def activation(self, x):
        op, options = self.r.pick(
            *[("Activation", {"act_type": "relu"})] * 4,
            ("relu", {}),
            ("clip", {"a_min": self.r.pick(0, -0.5), "a_max": self.r.pick(1, 6)}),
            ("LeakyReLU", {"slope": self.r.pick(0.1, 0.25, 2)}),
            ("LeakyReLU", {"act_type": "elu"}),  # In a graph, MXNet's prelu has wrong gradients.
            ("Activation", {"act_type": self.r.pick("sigmoid", "tanh", "softrelu")}),
        )
        return self.layer(op, x, **options)

    def pooling(self, x, kind=None):
        r, (channels, *sizes) = self.r, self.shapes[x]
        kernel = r.several(2, 1, 2, 2, 3, 3, 5)
        stride = tuple(min(s, k) for s, k in zip(r.several(2, 1, 2, 2, 3), kernel, strict=True))
        pad = tuple(
            k // 2 if k > n or r.chance() else 0 for k, n in zip(kernel, sizes, strict=True)
        )
        # A last window that held only padding would give the lowest float.
        full = r.chance() and all(p + s <= k for p, s, k in zip(pad, stride, kernel, strict=True))
        geometry = zip(sizes, pad, kernel, stride, strict=True)
        sizes = [(n + 2 * p - k + full * (s - 1)) // s + 1 for n, p, k, s in geometry]
        options = {"kernel": kernel, "stride": stride, "pad": pad}
        options |= {"pooling_convention": "full" if full else "valid"}
        options |= {"pool_type": kind or r.pick("max", "max", "avg")}
        return self.layer("Pooling", x, shape=(channels, *sizes), **options)

    def unit(self, x, **options):
        x = self.convolution(x, **options)
        x = self.norm(x) if self.r.chance(0.6) else x
        return self.activation(x) if self.r.chance(0.6) else x

    def join(self, x, y=None):
        x, y = self.r.sample([x, y or self.alike(x)], 2)
        op = self.r.pick(*["elemwise_add"] * 4, "broadcast_add", "add_n", "elemwise_sub")
        x = self.layer(op, x, y)
        return self.activation(x) if self.r.chance() else x

    def residual(self, x):
        y = self.unit(x, same=True) if self.r.chance() else x
        return self.join(self.unit(y, channels=self.shapes[x][0], same=True), x)

    def downsampling(self, x):
        """Two strided one-pixel convolutions and their sum, as in ResNet."""
        step, (_, *sizes) = self.r.several(2, 1, 2, 2, 3), self.shapes[x]
        shape = self.r.choice(CHANNELS), *(-(-n // s) for n, s in zip(sizes, step, strict=True))
        options = {"kernel": (1, 1), "stride": step, "num_filter": shape[0], "shape": shape}
        y, z = (self.layer("Convolution", x, **options) for _ in "yz")
        return self.join(self.unit(y, channels=shape[0], same=True), z)

    def transition(self, x):
        """A layer that could as well follow the pooling after it."""
        shape = self.r.choice(CHANNELS), *self.shapes[x][1:]
        options = {"kernel": (1, 1), "num_filter": shape[0], "no_bias": self.r.chance()}
        if self.r.chance():
            return self.pooling(self.activation(x))
        return self.pooling(self.layer("Convolution", x, shape=shape, **options), "avg")

    def concat(self, x):
        parts = [x, *(self.alike(x, 1) for _ in range(self.r.randint(1, 2)))]
        shape = sum(self.shapes[y][0] for y in parts), *self.shapes[x][1:]
        return self.layer("Concat", *parts, shape=shape, dim=1) if shape[0] < 200 else x

    def dense_block(self, x):
        """Each concatenation extends the one before, as in DenseNet."""
        for _ in range(self.r.randint(2, 4)):
            new = self.convolution(self.activation(self.norm(x)), self.r.size(), same=True)
            parts = x, *self.r.pick([new], [new], [new, new], [new, self.alike(x, 1)])
            shape = sum(self.shapes[y][0] for y in parts), *self.shapes[x][1:]
            x = self.layer("Concat", *parts, shape=shape, dim=1) if shape[0] < 200 else x
        return x

    def repeat(self, x):
        """The sum of a layer and a copy of it, or of one that differs in a single setting."""
        low = self.r.pick(0, -0.5)
        twins = [self.layer("clip", x, a_min=a, a_max=1) for a in (low, self.r.pick(low, -1))]
        return self.join(*twins)

    def other(self, x):
        """Layers that are never fused. Some give a view of their input."""
        c, h, w = shape = self.shapes[x]
        mean = f"sym.Pooling({x}, kernel=(1, 1), global_pool=True, pool_type='avg')"
        halves = f"sym.reshape({x}, (0, -4, {2 - c % 2}, -1, -2))"
        shape, text = self.r.pick(
            (shape, f"sym.broadcast_mul({x}, sym.sigmoid({mean}))"),
            (shape, f"sym.broadcast_add({x}, {mean})"),
            (shape, f"sym.reshape(sym.swapaxes({halves}, 1, 2), (0, -3, -2))"),
            (shape, f"sym.{self.r.pick('identity', 'BlockGrad')}({x})"),
            (shape, f"sym.Dropout({x}, p=0)"),
            (shape, f"{x} * 0.5 + 1"),
            (shape, f"sym.softmax({x}, axis=1)"),
            (shape, f"sym.LRN({x}, nsize={1 if c < 3 else 3})"),
            (shape, f"sym.InstanceNorm({x}, eps=0.1)"),
            (shape, f"sym.L2Normalization({x}, eps=0.1, mode='channel')"),
            ((c, 5, 4), f"sym.contrib.BilinearResize2D({x}, height=5, width=4)"),
            ((c, 2, 2), f"sym.contrib.AdaptiveAvgPooling2D({x}, output_size=2)"),
            ((c, w, h), f"sym.transpose({x}, (0, 1, 3, 2))"),
            (shape, f"sym.LayerNorm({x}, axis=1, eps=0.1)"),
            (shape, f"sym.GroupNorm({x}, eps=0.1)"),
            (shape, f"sym.reverse({x}, axis=3)"),
            ((c, 1, w), f"sym.mean({x}, axis=2, keepdims=True)"),
            ((c, h, -(-w // 2)), f"sym.slice({x}, (None,) * 4, (None,) * 4, (1, 1, 1, 2))"),
            ((-(-c // 2), h, w), f"sym.slice_axis({x}, axis=1, begin={c // 2}, end=None)"),
            ((c, h + 1, w + 1), f"sym.pad({x}, mode='edge', pad_width=(0, 0, 0, 0, 0, 1, 1, 0))"),
            ((c, 2 * h, 2 * w), f"sym.UpSampling({x}, scale=2, sample_type='nearest')"),
        )
        return self.add(shape, text, x) if max(shape[1:]) < 70 else x

    def head(self, x):
        if self.r.chance():  # As in a detector. The head gradient arrives channels-last.
            return self.layer("Flatten", self.layer("transpose", x, axes=(0, 2, 3, 1)))
        x = self.layer("Pooling", x, kernel=(1, 1), global_pool=True, pool_type="avg")
        return self.layer("FullyConnected", x, num_hidden=self.r.size())


def program(r, way=None):
    g, batch = Images(r), r.pick(1, 1, 1, 2, 3, 4)
    shape = r.choice(CHANNELS[:-1]), *r.several(2, 1, 1, 2, 3, 4, 5, 7, 8, 9, 12, 14, 15, 19, 28)
    channels_last = r.chance(0.2)
    view = ".transpose((0, 3, 1, 2))" * channels_last
    inputs = [g.add(shape, f"sym.var('x{i}'){view}") for i in range(r.pick(1, 1, 1, 2))]
    x = g.unit(g.join(*inputs) if inputs[1:] else inputs[0])
    steps = [g.unit, g.unit, g.residual, g.residual, g.downsampling, g.join, g.concat, g.pooling]
    steps += [g.pooling, g.norm, g.activation, g.other, g.other, g.other, g.deconvolution, g.repeat]
    steps += [g.dense_block, g.transition]
    for _ in range(r.randint(0, 6)):
        x = r.choice(steps)(x if r.chance(0.75) else r.choice(list(g.shapes)))
    inner = [name for name in g.shapes if name not in inputs]
    outputs = [name for name in inner if name not in g.read or r.chance(0.05)]
    outputs = [g.head(name) if r.chance(0.3) else name for name in outputs]
    larger = shape[0], shape[1] + r.randint(1, 8), shape[2] + r.randint(0, 8)
    shapes = [(batch, *shape), (batch, *larger), (batch % 3 + 1, *shape)]
    shapes = [(n, h, w, c) if channels_last else (n, c, h, w) for n, c, h, w in shapes]
    return g.finish(outputs, shapes, way)
