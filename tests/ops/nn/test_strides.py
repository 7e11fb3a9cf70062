"""PyTorch picks a layer's kernel by the strides of its tensors. No choice may change the result.

An axis of size 1 can have any stride, which makes a tensor count as two layouts at once.
"""

import random

import pytest
import torch

from mxcompat._ops.framework.call import prepare


def batch_norm(r, shape):
    axis = r.choice((1, 1, 1, -1, r.randrange(len(shape))))
    params = {"axis": axis, "fix_gamma": False, "eps": 0.1, "use_global_stats": r.random() < 0.3}
    return "BatchNorm", params, [(shape[axis],)] * 4


def layer_norm(r, shape):
    axis = r.randrange(-1, len(shape))
    return "LayerNorm", {"axis": axis, "eps": 0.1}, [(shape[axis],)] * 2


def instance_norm(r, shape):
    return "InstanceNorm", {"eps": 0.1}, [shape[1:2]] * 2


def group_norm(r, shape):
    groups = r.choice((1, shape[1]))
    return "GroupNorm", {"num_groups": groups, "eps": 0.1}, [(groups,)] * 2


def softmax(r, shape):
    return r.choice(("softmax", "log_softmax")), {"axis": r.randrange(len(shape))}, []


def prelu(r, shape):
    return "LeakyReLU", {"act_type": "prelu"}, [shape[1:2]]


def pooling(r, shape):
    kernel = tuple(r.randint(1, size) for size in shape[2:])
    params = {
        "kernel": kernel,
        "stride": tuple(r.randint(1, k) for k in kernel),
        "pad": tuple(r.randint(0, k // 2) for k in kernel),
        "pool_type": r.choice(("max", "avg", "sum")),
        "global_pool": r.random() < 0.2,
    }
    return "Pooling", params, []


def convolution(r, shape):
    name, groups = r.choice(("Convolution", "Deconvolution")), r.choice((1, 1, shape[1]))
    filters, dilate = groups * r.choice((1, 2, 16)), tuple(r.choice((1, 1, 2)) for _ in shape[2:])
    kernel = tuple(r.randint(1, min(4, -(-n // d))) for n, d in zip(shape[2:], dilate, strict=True))
    params = {
        "kernel": kernel,
        "stride": tuple(r.randint(1, 3) for _ in kernel),
        "pad": tuple(r.randint(0, (k - 1) // 2) for k in kernel),
        "dilate": dilate,
        "num_filter": filters,
        "num_group": groups,
        "no_bias": False,
    }
    outer, inner = (filters, shape[1]) if name == "Convolution" else (shape[1], filters)
    return name, params, [(outer, inner // groups, *kernel), (filters,)]


def padding(r, shape):
    mode = r.choice(("constant", "edge", "reflect"))
    widths = [r.randrange(size) for size in shape[2:] for _ in "ab"]
    return "Pad", {"mode": mode, "pad_width": (0, 0, 0, 0, *widths)}, []


def resizing(r, shape):
    height, width = r.choice((1, 2, 5)), r.choice((1, 2, 5))
    return r.choice(
        [
            ("UpSampling", {"scale": r.randint(1, 3), "sample_type": "nearest", "num_args": 1}, []),
            (
                "UpSampling",
                {"scale": 2, "sample_type": "bilinear", "num_args": 2},
                [(shape[1], 1, 4, 4)],
            ),
            ("_contrib_BilinearResize2D", {"height": height, "width": width}, []),
            ("_contrib_AdaptiveAvgPooling2D", {"output_size": (height, width)}, []),
            ("BilinearSampler", {}, [(shape[0], 2, height, width)]),
            ("LRN", {"nsize": 3}, []),
        ]
    )


#: Each layer, and the numbers of axes that its data may have.
LAYERS = {
    **dict.fromkeys((batch_norm, layer_norm, softmax, prelu), (2, 3, 4, 4, 5)),
    **dict.fromkeys((instance_norm, group_norm, pooling, convolution), (3, 4, 4, 5)),
    padding: (4, 5),
    resizing: (4,),
}


def restrided(r, tensor):
    """The values of `tensor` in float32, with its axes in some order in memory."""
    axes = list(range(tensor.ndim))
    order = r.choice((axes, axes[:1] + axes[2:] + axes[1:2], r.sample(axes, len(axes))))
    strides, step = [0] * tensor.ndim, r.choice((1, 1, 1, 1, 2))
    for axis in reversed(order):
        size = tensor.shape[axis]
        strides[axis] = step if size > 1 else r.choice((step, 1, tensor.numel(), *tensor.shape))
        step *= size
    return torch.empty_strided(tensor.shape, strides).copy_(tensor)


def check(layer, seed):
    r, generator = random.Random(seed), torch.Generator().manual_seed(seed)
    shape = tuple(r.choice((1, 1, 1, 2, 3, 8)) for _ in range(r.choice(LAYERS[layer])))
    name, params, weights = layer(r, shape)
    call = prepare(name, params)
    supplied = {key: {"training": True}.get(key) for key in call.supplied}

    def noise(shape):
        return torch.randn(shape, generator=generator).double()

    def run(tensors):
        changing = [x.abs() for x in tensors[3:]]
        tensors = [x.requires_grad_() for x in tensors[:3]]
        return call.run(*tensors, *changing, **supplied), tensors

    values = [noise(x) for x in (shape, *weights)]
    got, inputs = run([restrided(r, x) if x.ndim > 1 else x.float() for x in values])
    wanted, plain_inputs = run(values)
    head = noise(wanted.shape)
    torch.testing.assert_close(
        [got, *torch.autograd.grad(got, inputs, restrided(r, head))],
        [wanted, *torch.autograd.grad(wanted, plain_inputs, head)],
        rtol=1e-3,
        atol=1e-3,
        check_dtype=False,
        msg=lambda text: f"seed {seed}, {name} of {shape} with {params}: {text}",
    )


@pytest.mark.parametrize("layer", LAYERS, ids=lambda layer: layer.__name__)
def test_outputs_and_gradients_do_not_depend_on_strides(layer):
    for seed in range(300):
        check(layer, seed)


def test_a_strided_one_pixel_kernel_over_few_channels_avoids_channels_last():
    """There oneDNN's weight gradient corrupts the heap, which no comparison shows reliably."""
    data = torch.ones(2, 3, 14, 30).to(memory_format=torch.channels_last)
    params = {"kernel": (1, 1), "stride": (2, 2), "num_filter": 16, "no_bias": True}
    assert prepare("Convolution", params).run(data, torch.ones(16, 3, 1, 1)).is_contiguous()
