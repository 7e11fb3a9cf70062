import runpy

import mxnet as mx
import numpy as np
import pytest

from mxcompat.cli import main


class Saved:
    """A checkpoint on disk, with seeded weights."""

    def __init__(self, folder, symbol, shapes, dtype="float32"):
        self.folder, self.symbol, self.shapes = folder, symbol, shapes
        self.prefix, self.out = str(folder / "net"), folder / "out"
        types = dict.fromkeys(shapes, dtype)
        executor = symbol.simple_bind(mx.cpu(), type_dict=types, **shapes)
        draw = np.random.RandomState(0).uniform
        self.args = {
            k: x for k, x in executor.arg_dict.items() if k not in shapes and "label" not in k
        }
        self.aux = executor.aux_dict
        for array in self.args.values():
            array[:] = draw(-0.6, 0.6, array.shape)
        for array in self.aux.values():
            array[:] = draw(0.5, 1, array.shape)
        self.save()

    def save(self, epoch=0):
        mx.model.save_checkpoint(self.prefix, epoch, self.symbol, self.args, self.aux)

    def command(self, *more, sources=None, inputs=None):
        shapes = self.shapes if inputs is None else inputs
        flags = [f"--input={name}:{','.join(map(str, shape))}" for name, shape in shapes.items()]
        return main(["convert", *(sources or [self.prefix]), *flags, "-o", str(self.out), *more])

    @property
    def source(self):
        return (self.out / "model.py").read_text()

    def convert(self, *more, **options):
        assert self.command(*more, **options) == 0
        return self.load()

    def load(self):
        return runpy.run_path(str(self.out / "model.py"))["load"]()

    def run(self, train=False, **inputs):
        """The executor, after a forward pass on these tensors."""
        executor = self.symbol.simple_bind(
            mx.cpu(), **{k: tuple(x.shape) for k, x in inputs.items()}
        )
        executor.copy_params_from(self.args, self.aux)
        executor.forward(train, **{name: x.numpy() for name, x in inputs.items()})
        return executor


@pytest.fixture
def saved(tmp_path):
    return lambda symbol, dtype="float32", /, **shapes: Saved(tmp_path, symbol, shapes, dtype)


@pytest.fixture
def convnet(saved):
    net = mx.sym.Convolution(mx.sym.var("data"), kernel=(3, 3), num_filter=4, name="conv")
    net = mx.sym.BatchNorm(net, name="fixed")
    net = mx.sym.BatchNorm(mx.sym.relu(net), fix_gamma=False, use_global_stats=True, name="frozen")
    net = mx.sym.Pooling(net, (2, 2), "avg", stride=(2, 2), pad=(1, 1), pooling_convention="full")
    net = mx.sym.Pooling(net, global_pool=True, name="features")
    net = mx.sym.FullyConnected(net, num_hidden=3, name="fc")
    return saved(mx.sym.SoftmaxOutput(net, name="softmax"), data=(2, 3, 8, 8))
