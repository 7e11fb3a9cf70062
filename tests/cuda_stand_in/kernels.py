"""Kernels that only CUDA has, and those whose results differ from the CPU's by its rules."""

import ctypes

import torch

from . import library

_aten = torch.library.Library("aten", "IMPL")
_fused_sgd_on_cpu = torch._fused_sgd_


def _lstm_cell(a, b, c, bias_a=None, bias_b=None):
    i, f, g, o = (a + b if bias_a is None else a + b + bias_a + bias_b).chunk(4, 1)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return o.sigmoid() * c.tanh(), c, a


def _gru_cell(a, b, h, bias_a=None, bias_b=None):
    (ar, az, an), (br, bz, bn) = (
        (x if y is None else x + y).chunk(3, 1) for x, y in ((a, bias_a), (b, bias_b))
    )
    n = (an + (ar + br).sigmoid() * bn).tanh()
    return n + (az + bz).sigmoid() * (h - n), a


def _sort(data, *, stable=False, dim=-1, descending=False):
    """CUDA promises no order of ties unless asked. This gives them last first."""
    reverse = not stable and data.ndim
    results = data.new_empty(0), data.new_empty(0, dtype=torch.int64)
    source = data.flip(dim) if reverse else data
    values, positions = torch.sort(source, stable=True, dim=dim, descending=descending, out=results)
    return values, data.shape[dim] - 1 - positions if reverse else positions


def _topk(data, k, dim=-1, largest=True, sorted=True):
    return tuple(x.narrow(dim, 0, k).clone() for x in _sort(data, dim=dim, descending=largest))


def _in_float32(overload, output):
    """A kernel that has float16 on CUDA but not on the CPU."""

    def kernel(*arguments):
        wide = [x.float() if getattr(x, "dtype", None) == torch.float16 else x for x in arguments]
        return overload(*wide, **{output: wide[0].new_empty(0)}).to(arguments[0].dtype)

    return kernel


def _fused_sgd(weights, *tensors, **settings):
    """CUDA's kernel rounds these settings to float32 before it computes with them."""
    if weights[0].is_cuda:
        for key in "weight_decay", "momentum", "dampening", "lr":
            settings[key] = ctypes.c_float(settings[key]).value
    return _fused_sgd_on_cpu(weights, *tensors, **settings)


#: The operators that the CPU's kernels do not serve.
OWN = {
    "sort.stable": _sort,
    "topk": _topk,
    "avg_pool3d": _in_float32(torch.ops.aten.avg_pool3d.out, "out"),
    "avg_pool3d_backward": _in_float32(torch.ops.aten.avg_pool3d_backward.grad_input, "grad_input"),
}


def install():
    for name, kernel in OWN.items():
        _aten.impl(name, kernel, "CUDA")
    _aten.impl("_thnn_fused_lstm_cell", _lstm_cell, "AutogradCUDA")
    _aten.impl("_thnn_fused_gru_cell", _gru_cell, "AutogradCUDA")
    for name in library.ENTRIES:
        if name.startswith(("_use_cudnn_ctc_loss", "_use_miopen_ctc_loss")):
            _aten.impl(name, lambda *arguments: False, "CUDA")
    torch._fused_sgd_ = _fused_sgd
