"""Graphs over (batch, time, channels), whose layers read one another's results transposed."""

from .draw import FLAG, call
from .graph import Graph


class Sequences(Graph):
    """Each value's shape is (channels,). Every layer keeps the number of steps."""

    def _across(self, x, axes, op, shape, **options):
        """A layer that wants the two `axes` the other way round."""
        swap = {"dim1": axes[0], "dim2": axes[1]}
        turned = self.layer(op, self.layer("swapaxes", x, **swap), shape=shape, **options)
        return self.layer("swapaxes", turned, **swap)

    def dense(self, x):
        units = self.r.pick(1, 2, 4, 6, 16)
        return self.layer("FullyConnected", x, shape=(units,), num_hidden=units, flatten=False)

    def convolution(self, x):
        kernel, filters = self.r.pick(1, 3, 5), self.r.pick(1, 2, 8, 16)
        options = {"kernel": (kernel,), "pad": (kernel // 2,), "num_filter": filters}
        return self._across(x, (1, 2), "Convolution", (filters,), **options)

    def text_convolution(self, x):
        """A kernel as wide as the channels, which leaves one column."""
        filters, width = self.r.pick(1, 4, 32), self.shapes[x][0]
        options = {"kernel": (3, width), "pad": (1, 0), "stride": (1, self.r.pick(1, width))}
        x = self.layer(
            "Convolution", self.layer("expand_dims", x, axis=1), num_filter=filters, **options
        )
        x = self.layer("BatchNorm", x, eps=0.1, fix_gamma=False) if self.r.chance() else x
        return self.add((filters,), f"{x}.squeeze(3).swapaxes(1, 2)", x)

    def pooling(self, x):
        options = {"kernel": (3,), "pad": (1,), "pool_type": self.r.pick("max", "avg")}
        return self._across(x, (1, 2), "Pooling", self.shapes[x], **options)

    def norm(self, x):
        r, shape = self.r, self.shapes[x]
        options = {"eps": 0.1, **r.some(fix_gamma=FLAG, use_global_stats=(False, False, True))}
        return r.pick(
            lambda: self.layer("BatchNorm", x, axis=r.pick(2, -1), **options),
            lambda: self._across(x, (1, 2), "BatchNorm", shape, **options),
            lambda: self._across(x, (1, 2), "InstanceNorm", shape, eps=0.1),
            lambda: self.layer("LayerNorm", x, eps=0.1) if shape[0] > 1 else self.dense(x),
        )()

    def recurrent(self, x):
        units, ways, mode = self.r.size(), self.r.pick(1, 2), self.r.pick("lstm", "gru", "rnn_tanh")
        steps = self.layer("swapaxes", x, dim1=0, dim2=1)
        state = f"sym.tile({steps}.slice((0, None, 0), (1, None, 1)), ({ways}, 1, {units}))"
        states = [f"{name}={state}" for name in ("state", "state_cell")[: 1 + (mode == "lstm")]]
        options = {"state_size": units, "num_layers": 1, "mode": mode, "bidirectional": ways == 2}
        y = self.layer("RNN", steps, shape=(units * ways,), extra=states, **options)
        return self.layer("swapaxes", y, dim1=0, dim2=1)

    def attention(self, x):
        scores = call("sym.batch_dot", x, f"sym.tanh({x})", transpose_b=True)
        return self.add(self.shapes[x], f"sym.batch_dot({scores}.softmax(), {x}) + {x}", x)

    def gate(self, x):
        if self.shapes[x][0] % 2:
            return self.layer(self.r.pick("relu", "tanh", "sigmoid"), x)
        halves = self.layer("split", x, num_outputs=2, axis=2)
        return self.add((self.shapes[x][0] // 2,), f"{halves}[0] * {halves}[1].sigmoid()", halves)


def program(r, way=None):
    g, (batch, steps, channels) = Sequences(r), r.shape(3, 3)
    x = g.add((channels,), "sym.var('x0')")
    layers = g.dense, g.convolution, g.text_convolution, g.pooling, g.recurrent, g.attention, g.gate
    for _ in range(r.randint(1, 5)):
        x = r.pick(*layers, g.norm, g.norm)(x)
    steps += way == "converted"  # PyTorch's norms refuse to take the statistics of one value.
    shapes = [(batch, steps, channels), (batch, steps + 2, channels), (batch % 3 + 1, 2, channels)]
    return g.finish([x], shapes, way)
