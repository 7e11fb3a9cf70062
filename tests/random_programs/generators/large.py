"""Layers that take kernels of their own: large ones, and those of integers."""

from .draw import call


def _infer(r, body, *inputs):
    """Three calls, since a weight is packed when it is used again, and a fourth after a change."""
    way = r.pick("imperative", "executor", "executor")
    return f"""inputs = [{", ".join(inputs)}]
for step in range(4):
    if step == 3:
        inputs[1][:] = inputs[1] * -0.5
    see(f'call {{step}}', inference(lambda F, a, b, c: {body}, inputs, {way!r}), 5)
"""


def dense(r):
    width, units = r.pick((512, 512), (100, 2700), (2**18, 1), (1, 2**18), (1031, 257))
    flatten, leading = r.chance(), r.shape(1, 2)
    shape = (r.size(), *r.pick([width], [1, width], [width, 1])) if flatten else (*leading, width)
    body = call("F.FullyConnected", "a, b, c", num_hidden=units, flatten=flatten)
    return _infer(r, body, r.array(shape), r.array((units, width), "weight"), r.array((units,)))


def trained_dense(r):
    """There are few sizes, since a process has kernels for only so many."""
    rows, width, units = r.pick((256, 200, 200), (2100, 9, 450), (18, 1031, 513), (600, 700, 21))
    shape, flatten = r.pick(((rows, width), True), ((2, rows // 2, width), False))
    inputs = r.array(shape), r.array((units, width), "weight"), r.array((units,))
    return f"""inputs = [{", ".join(inputs)}]
for x in inputs:
    x.attach_grad()
with autograd.record():
    y = {call("nd.FullyConnected", "*inputs", num_hidden=units, flatten=flatten)}
    loss = y.square().mean()
loss.backward()
see('output', y, 5)
see('gradients', [x.grad / x.grad.abs().max() for x in inputs], 5)
"""


def _convolution(r, shape, filters, kernel, **options):
    body = call("F.Convolution", "a, b, c", kernel=kernel, num_filter=filters, **options)
    body = r.pick(body, f"F.relu({body})", f"F.LeakyReLU({body})")
    weight = r.array((filters, shape[1], *kernel), "weight")
    return _infer(r, body, r.array(shape), weight, r.array((filters,)))


def few_pixels(r):
    kernel, stride = r.several(2, 1, 2, 3), r.several(2, 1, 1, 2, 3)
    shape = r.pick(1, 1, 2), r.pick(512, 515), *(k + r.size() - 1 for k in kernel)
    return _convolution(r, shape, r.pick(512, 520), kernel, stride=stride, pad=r.several(2, 0, 1))


def many_pixels(r):
    grid = r.pick((1, 46, 47), (1, 6, 480), (1, 450, 6), (2, 33, 35), (70, 7, 8))
    shape = grid[0], r.pick(128, 131), *grid[1:]
    return _convolution(r, shape, r.pick(128, 133), (3, 3), pad=r.several(2, 0, 1, 1, 2))


def integers(r):
    """Without VNNI, MXNet's products overflow unless the weights are small. It doubles the sums."""
    channels, filters, kernel = r.pick(4, 16, 68), r.pick(4, 36), r.several(2, 1, 2, 3)
    data = r.array((r.size(), channels, *(k + r.size() - 1 for k in kernel)), range(256), "uint8")
    weight = r.array((filters, channels, *kernel), range(-20, 20), "int8")
    ranges = "min_data=one * 0, max_data=one, min_weight=-one, max_weight=one"
    options = {"kernel": kernel, "stride": r.several(2, 1, 1, 2), "pad": r.several(2, 0, 1)}
    layer = call(
        "nd.contrib.quantized_conv",
        data,
        weight,
        ranges,
        num_filter=filters,
        no_bias=True,
        **options,
    )
    return f"""one = nd.ones(1)
sums = {layer}[0].astype('float32')
see('sums', sums / sums.abs().max().clip(1, 1e9))
"""


def program(r):
    return r.pick(dense, trained_dense, few_pixels, many_pixels, integers)(r)
