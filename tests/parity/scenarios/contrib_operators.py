"""What a `Case` cannot express of the contrib operators."""

import mxnet as mx

from parity.cases import uniform


def shapes_of_gpu_only_operators():
    contrib, x = mx.sym.contrib, mx.sym.var("x")
    h, s = mx.sym.var("h", shape=(1, 6)), mx.sym.var("s", shape=(1, 6))
    group = mx.sym.Group([contrib.fft(x), contrib.ifft(x), contrib.count_sketch(x, h, s, 4)])
    return [group.list_outputs(), *(group.infer_shape(x=s) for s in ((2, 6), (1, 2, 3, 6)))]


def hawkes_gradients():
    """MXNet has gradients for the first three inputs alone."""
    shapes = (2, 3), (3,), (3,), (2, 3), (2, 4)
    inputs = [mx.nd.array(uniform(*shape, low=0.2).draw(i)) for i, shape in enumerate(shapes)]
    marks = mx.nd.array([[0, 1, 1, 0], [1, 1, 0, 2]], dtype="int32")
    for array in inputs[:3]:
        array.attach_grad()
    with mx.autograd.record():
        outputs = mx.nd.contrib.hawkesll(*inputs, marks, mx.nd.array([4, 3]), mx.nd.array([5, 4]))
    mx.autograd.backward(outputs, [mx.nd.array([1, -2]), mx.nd.ones((2, 3))])
    return [array.grad for array in inputs[:3]]
