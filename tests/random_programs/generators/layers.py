"""Calls of the layers and loss heads of neural networks, with legal parameters."""

import math

from .calls import Makers
from .draw import FLAG, FLOATS, call, replaced, without

MAKERS = Makers()
makes, simple = MAKERS.add, MAKERS.simple

ACTIVATIONS = "relu", "sigmoid", "tanh", "softrelu", "softsign"
simple("Activation", lambda r, s: {"act_type": r.choice(ACTIVATIONS)}, FLOATS)
simple("LeakyReLU", lambda r, s: r.some(act_type=("elu", "gelu"), slope=(0, 0.1, 2)), FLOATS)
simple("log_softmax softmin", lambda r, s: r.some(axis=[r.axis(s)], temperature=(0.5, 2.0)), FLOATS)
simple("SoftmaxActivation", lambda r, s: {"mode": "channel"} if s[2:] else {}, FLOATS, rank=(2, 4))
MODES = "instance", "channel", "spatial"
simple("L2Normalization", lambda r, s: r.some(mode=MODES, eps=[1e-3]), FLOATS, rank=(2, 4))
simple(
    "LRN", lambda r, s: {"nsize": r.pick(1, 3, 5), **r.some(alpha=[0.1], knorm=[1])}, rank=(4, 4)
)
simple("UpSampling", lambda r, s: {"scale": r.randint(1, 3), "sample_type": "nearest"}, rank=(4, 4))
simple("Crop", lambda r, s: {"h_w": (1, r.randint(1, s[3])), "center_crop": True}, rank=(4, 4))
simple("MakeLoss", lambda r, s: r.some(grad_scale=[0.5], normalization=("batch", "valid")), FLOATS)
for name, options in {
    "BilinearResize2D": lambda r, s: {"height": r.size(), "width": 2 * r.size()},
    "AdaptiveAvgPooling2D": lambda r, s: {"output_size": r.pick(r.size(), r.shape(2, 2))},
}.items():
    simple(f"contrib.{name}", options, FLOATS, rank=(4, 4))


@makes("Pad", FLOATS)
def pad(r, c):
    shape, mode = c.input(r.shape(4, 5)), r.pick("constant", "edge", "reflect")
    widths = [r.randrange(n if mode == "reflect" else 4) for n in shape[2:] for _ in "ab"]
    return {"mode": mode, "pad_width": (0, 0, 0, 0, *widths), **r.some(constant_value=[1.5])}


@makes("FullyConnected", FLOATS)
def fully_connected(r, c):
    shape, units, flatten, no_bias = c.input(), r.size(), r.chance(), r.chance()
    c.weight(units, math.prod(shape[1:]) if flatten else shape[-1])
    if not no_bias:
        c.weight(units)
    return {"num_hidden": units, "flatten": flatten, "no_bias": no_bias}


@makes("Convolution Deconvolution", FLOATS)
def convolution(r, c):
    rank, groups, (inner, outer) = r.pick(1, 2, 2, 3), r.pick(1, 1, 2, 3), r.shape(2, 2)
    outer = r.pick(outer, outer, 16, 130) if rank == 2 else outer  # Many filters make a product.
    kernel, dilate, stride = (r.several(rank, 1, 1, 2, 3) for _ in "abc")
    sizes = [(k - 1) * d + r.size() for k, d in zip(kernel, dilate, strict=True)]
    c.input((r.pick(1, 1, 2, 3), groups * inner, *sizes))
    forward = c.name == "Convolution"
    c.weight(*((groups * outer, inner) if forward else (groups * inner, outer)), *kernel)
    c.weight(groups * outer)
    pad = r.several(rank, 0, 1, 2) if forward else tuple((k - 1) // 2 for k in kernel)
    # Only MXNet's MKL-DNN kernel, which is for float32, dilates a deconvolution rightly.
    dilates = forward or (c.dtype == "float32" and outer < 16)
    options = r.some(pad=[pad], dilate=[dilate if dilates else ()])
    options |= {} if forward else r.some(adj=[tuple(map(r.randrange, stride))])
    options |= {"num_filter": groups * outer, "num_group": groups, "no_bias": False}
    return {"kernel": kernel, "stride": stride, **options}


@makes("Pooling", FLOATS)
def pooling(r, c):
    large = r.pick(1, 2), 32, r.randint(16, 19), r.randint(16, 19)  # Pooled one axis at a time.
    shape = c.input(large if r.chance(0.4) else r.shape(3, 5))
    kind = r.pick("max", "max", "max", "avg", "avg", "sum")
    kernel = tuple(r.randint(1, min(n, 4)) for n in shape[2:])
    options = r.some(
        stride=[tuple(r.randint(1, k) for k in kernel)],
        pad=[tuple(r.randint(0, k // 2) for k in kernel)],
        pooling_convention=("valid", "full"),
        global_pool=(False, False, True),
        count_include_pad=FLAG,
    )
    return {"kernel": kernel, "pool_type": kind, **options}


def _several_values(r, c, low, high):
    """Data with enough values in each channel that its statistics do not magnify rounding."""
    shape = r.shape(low, high)
    axis = r.randrange(2, len(shape)) if shape[2:] else 0
    return c.input(replaced(shape, axis, r.randint(3, 5)), "normal")


@makes("BatchNorm contrib.BatchNormWithReLU", FLOATS)
def batch_norm(r, c):
    shape = _several_values(r, c, 2, 5)
    options = r.some(axis=[r.axis(shape)], fix_gamma=FLAG, use_global_stats=(False, False, True))
    axis = options.get("axis", 1) % len(shape)
    c.grows = axis > 0 and not c.strided  # MXNet misses it if the channels grow.
    for _ in ("gamma", "beta"):
        c.weight(shape[axis], dtype=c.dtype.replace("16", "32"))
    return {"eps": r.pick(1e-3, 0.1), **options}


@makes("LayerNorm InstanceNorm GroupNorm", FLOATS)
def normalization(r, c):
    shape = _several_values(r, c, 3, 5)
    axis = r.axis(shape) if c.name == "LayerNorm" else 1
    count = r.pick(1, shape[1]) if c.name == "GroupNorm" else shape[axis]
    c.grows = axis % len(shape) > 0
    c.weight(count)
    c.weight(count)
    options = {"LayerNorm": {"axis": axis}, "GroupNorm": {"num_groups": count}}.get(c.name, {})
    return {"eps": r.pick(1e-3, 0.1) if shape[axis] > 1 else 0.1, **options}


@makes("SoftmaxOutput", FLOATS)
def softmax_output(r, c):
    shape, mode = c.input(r.shape(2, 4)), r.pick(None, "multi_output", "preserve_shape")
    axis = -1 if mode == "preserve_shape" else 1
    labels = without(shape, axis) if mode else shape[:1]
    ignored = r.pick(None, 0, -1)
    c.label(labels, range(-1 if ignored == -1 else 0, shape[axis]))
    options = r.some(grad_scale=[0.5], normalization=("batch", "valid"))
    options |= {} if ignored is None else {"use_ignore": True, "ignore_label": ignored}
    return {**options, **({mode: True} if mode else {})}


@makes("LinearRegressionOutput LogisticRegressionOutput MAERegressionOutput", FLOATS)
def regression_output(r, c):
    c.label(c.input(r.shape(2, 4)), "ties")
    return r.some(grad_scale=[0.5])


@makes("ROIPooling contrib.ROIAlign", FLOATS)
def regions(r, c):
    c.input((1, r.size(), 8, 9))
    c.input((r.size(), 2), range(6))
    data, b = c.views
    options = {"pooled_size": r.several(2, 1, 2, 3), "spatial_scale": r.pick(1, 0.5, 0.75)}
    boxes = f"F.BlockGrad(F.concat({b}.slice_axis(1, 0, 1) * 0, {b}, {b} * 1.5 + 2, dim=1))"
    return call(f"F.{c.name}", data, boxes, **options)


@makes("BlockGrad", FLOATS)
def blocked_loss_head(r, c):
    c.label(c.input(r.shape(2, 4), "normal"), "ties")
    head = call(f"F.{r.pick('Linear', 'Logistic', 'MAE')}RegressionOutput", *c.views)
    return f"F.BlockGrad({head}) + {c.views[0]}"


@makes("SVMOutput", ("float32", "float64"))
def svm_output(r, c):
    rows, classes = c.input(r.shape(2, 2))
    c.label((rows,), range(classes))
    return r.some(margin=[0.5], regularization_coefficient=[2], use_linear=FLAG)


@makes("CTCLoss", ("float32",))
def ctc_loss(r, c):
    batch, classes = r.size(), r.randint(3, 5)
    c.input((8, batch, classes), "normal")
    c.label((batch, r.randint(1, 3)), range(1, classes - 1), "int32")
    c.label((batch,), range(5, 9))
    c.views[-1] += " + 0.25"  # Where a length rounds up, MXNet drops the last step's gradient.
    return {"use_data_lengths": True, **r.some(blank_label=("first", "last"))}


@makes("softmax", FLOATS)
def softmax(r, c):
    axis = r.axis(shape := c.input(r.shape(2, 4)))
    if r.chance(0.7):
        return r.some(axis=[axis], temperature=(0.5, 2.0))
    c.label(without(shape, axis), range(1, shape[axis] + 1), "int32")
    return {"axis": axis, "use_length": True}


@makes("BilinearSampler", ("float32", "float64"))
def sampler(r, c):
    batch = c.input(r.shape(4, 4))[0]
    c.input((batch, 2, r.size(), r.size()), "normal")
    return {}


@makes("im2col", FLOATS)
def patches(r, c):
    sizes = c.input(r.shape(3, 4))[2:]
    options = r.some(stride=[r.several(len(sizes), 1, 2)], pad=[r.several(len(sizes), 0, 1)])
    return {"kernel": tuple(r.randint(1, n) for n in sizes), **options}


@makes("RNN", ("float32",))
def recurrent(r, c):
    (_, batch, width), units, ways = c.input(r.shape(3, 3), "normal"), r.size(), r.pick(1, 2)
    mode, gates = r.pick(("rnn_tanh", 1), ("gru", 3), ("lstm", 4))
    for _ in range(1 + (mode == "lstm")):
        c.input((ways, batch, units), "normal")
    c.weight(ways * gates * units * (width + units + 2))
    c.views.insert(1, c.views.pop())
    options = {"state_size": units, "num_layers": 1, "mode": mode, "bidirectional": ways == 2}
    return options | r.some(state_outputs=FLAG)


@makes("box_nms", ("float32",))
def suppression(r, c):
    """Squares of side 2, after their scores."""
    c.label((r.size(), r.randint(1, 40), 3), "normal")
    corner = f"F.slice_axis({c.views[0]}, axis=2, begin=1, end=3)"
    rows = f"F.concat({c.views[0]}, {corner} + 2, dim=2)"
    options = r.some(overlap_thresh=(0.1, 0.3), topk=(3, 20), valid_thresh=[-1])
    return call("F.contrib.box_nms", rows, score_index=0, coord_start=1, **options)
