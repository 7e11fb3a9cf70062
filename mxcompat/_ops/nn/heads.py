"""Loss heads: their output is a prediction, and their gradient is that of a loss on it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Literal

import torch
from torch import Tensor

from ..framework.cells import known
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike
from .checks import UnlistedState, check_range, dims_of, floats_alike

Normalization = Literal["batch", "null", "valid"]


class LossHead(torch.autograd.Function):
    """`predict(data)`, with `gradient(output, label, head)` in place of the chain rule."""

    @staticmethod
    def forward(
        ctx: Any,
        data: Tensor,
        label: Tensor | None,
        predict: Callable[[Tensor], Tensor],
        gradient: Callable[..., Tensor],
    ) -> Tensor:
        """The prediction."""
        output = predict(data)
        ctx.save_for_backward(output, label)
        ctx.gradient = gradient
        return output

    @staticmethod
    def backward(ctx: Any, head: Tensor) -> tuple[Tensor | None, ...]:
        """The loss's gradient for the data. The label gets none."""
        return ctx.gradient(*ctx.saved_tensors, head), None, None, None


def _softmax_output_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "smooth_alpha", 0, 1)
    dims, label = dims_of(inputs[0], 2 if p.multi_output else 1), inputs[1]
    outputs[0].unify(inputs[0])
    if p.multi_output:
        batch, _, *places = dims
        forms = [(batch, math.prod(places)), (batch, *places), (batch, 1, *places), dims]
    else:
        forms = [dims[:-1] or (1,), dims]
    if label.ranked:
        fitting = [form for form in forms if len(form) == len(label.dims)]
        # The label's second size tells class numbers from probabilities.
        if p.multi_output and len(fitting) > 1 and not known(label.dims[1]):
            return
        second = label.dims[1:2] if p.multi_output else label.dims
        matching = [form for form in fitting if second in (form, form[1:2])]
        # Where nothing can match, the error should name the usual form.
        forms = matching or (forms if known(*dims, *label.dims) else fitting or forms)
    label.unify(forms[0])


def class_errors(
    shares: Tensor, classes: Tensor, smoothing: float, ignored: int | None = None
) -> Tensor:
    """`shares` of shape (n, k, m) less the one-hot form of `classes`, of shape (n, 1, m).

    A class outside the range matches nothing, and the class `ignored` gives zeros.
    """
    count = shares.shape[1]
    spread = smoothing / max(count - 1, 1)
    nearest = classes.clamp(0, count - 1)
    matched = (nearest == classes).to(shares.dtype)
    if smoothing:
        errors = (shares - spread).scatter_add_(1, nearest, matched * (smoothing + spread - 1))
    else:
        errors = shares.scatter_add(1, nearest, -matched)
    return errors if ignored is None else errors.masked_fill_(classes == ignored, 0)


@operator(
    "SoftmaxOutput",
    "Softmax",
    shape=_softmax_output_shape,
    dtype=floats_alike,
    amp="loss",
    loss_head=True,
    reads_label=True,
)
def softmax_output(
    data: Tensor,
    label: Tensor,
    *,
    grad_scale: float = 1,
    ignore_label: float = -1,
    multi_output: bool = False,
    use_ignore: bool = False,
    preserve_shape: bool = False,
    normalization: Normalization = "null",
    out_grad: bool = False,
    smooth_alpha: float = 0,
) -> Tensor:
    """Softmax, with the gradient of the cross-entropy against `label`.

    The classes lie along axis 1 with `multi_output`, along the last axis with `preserve_shape`,
    and over all axes but the first otherwise. A label of the data's shape holds probabilities,
    and is neither ignored, smoothed nor normalised. `multi_output` does not smooth either.
    The head gradient counts only with `out_grad`.
    """
    if multi_output:
        grid = *data.shape[:2], math.prod(data.shape[2:])
    else:
        split = -1 if preserve_shape else 1
        grid = math.prod(data.shape[:split]), math.prod(data.shape[split:]), 1

    def predict(scores: Tensor) -> Tensor:
        if scores.shape == grid[:2]:
            return torch.softmax(scores, 1)
        return torch.softmax(scores.reshape(grid), 1).reshape(scores.shape)

    def gradient(output: Tensor, label: Tensor, head: Tensor) -> Tensor:
        scale: Tensor | float = grad_scale
        if label.shape == output.shape:
            errors = output - label
        else:
            rows, _, places = grid
            classes = label.long().flatten()
            errors = class_errors(
                output.reshape(grid),
                classes[: rows * places].reshape(rows, 1, places),
                0 if multi_output else smooth_alpha,
                int(ignore_label) if use_ignore else None,
            ).reshape(output.shape)
            if normalization == "valid":
                scale = scale / (classes != int(ignore_label)).sum().clamp(min=1)
            else:
                scale = scale / (len(classes) if normalization == "batch" else places)
        if isinstance(scale, Tensor) or scale != 1:
            errors.mul_(scale)
        return errors * head if out_grad else errors

    return LossHead.apply(data, label, predict, gradient)


def _regression_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    dims, label = dims_of(inputs[0], 1), inputs[1]
    outputs[0].unify(inputs[0])
    if not label.ranked:
        if known(*dims[1:]):
            label.unify(dims[:1] if dims[1:] == (1,) else dims)
        return
    label.unify((dims[0], *label.dims[1:]))
    wanted, found = math.prod(dims[1:]), math.prod(label.dims[1:])
    if known(wanted, found) and wanted != found:
        raise ValueError(f"label has {found} values for each sample, but needs {wanted}")


_REGRESSION: dict[str, Any] = {"shape": _regression_shape, "dtype": floats_alike}


def regression_head(
    data: Tensor,
    label: Tensor,
    grad_scale: float,
    predict: Callable[[Tensor], Tensor],
    signs_only: bool = False,
) -> Tensor:
    """`predict(data)`, whose gradient is its error, averaged within each sample."""

    def gradient(output: Tensor, label: Tensor, head: Tensor) -> Tensor:
        errors = output - label.reshape(output.shape)
        if signs_only:
            errors = (errors > 0).to(errors.dtype) * 2 - 1
        return errors * (grad_scale / math.prod(output.shape[1:]))

    return LossHead.apply(data, label, predict, gradient)


@operator(
    "LinearRegressionOutput",
    "_sparse_LinearRegressionOutput",
    amp="loss",
    loss_head=True,
    reads_label=True,
    **_REGRESSION,
)
def linear_regression_output(data: Tensor, label: Tensor, *, grad_scale: float = 1) -> Tensor:
    """`data` itself, with the gradient of half the squared error."""
    return regression_head(data, label, grad_scale, torch.clone)


@operator(
    "LogisticRegressionOutput",
    "_sparse_LogisticRegressionOutput",
    amp="loss",
    loss_head=True,
    reads_label=True,
    **_REGRESSION,
)
def logistic_regression_output(data: Tensor, label: Tensor, *, grad_scale: float = 1) -> Tensor:
    """The sigmoid of `data`, with the gradient of the binary cross-entropy."""
    return regression_head(data, label, grad_scale, torch.sigmoid)


@operator(
    "MAERegressionOutput",
    "_sparse_MAERegressionOutput",
    amp="loss",
    loss_head=True,
    reads_label=True,
    **_REGRESSION,
)
def mae_regression_output(data: Tensor, label: Tensor, *, grad_scale: float = 1) -> Tensor:
    """`data` itself, with the gradient of the absolute error. An exact hit counts as too low."""
    return regression_head(data, label, grad_scale, torch.clone, signs_only=True)


@operator("MakeLoss", shape=all_alike, dtype=floats_alike, amp="float32", loss_head=True)
def make_loss_head(
    data: Tensor,
    *,
    grad_scale: float = 1,
    valid_thresh: float = 0,
    normalization: Normalization = "null",
) -> Tensor:
    """`data` itself, taken as a loss: each element's gradient is `grad_scale`.

    `batch` divides that by the size of all axes but the last, and `valid` by the number of
    elements above `valid_thresh`.
    """

    def gradient(output: Tensor, label: None, head: Tensor) -> Tensor:
        rows = math.prod(output.shape[:-1]) if normalization == "batch" else 1
        slopes = torch.full_like(output, grad_scale / rows)
        if normalization == "valid":
            return slopes / (output > valid_thresh).sum().clamp(min=1)
        return slopes

    return LossHead.apply(data, None, torch.clone, gradient)


def _class_label_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    inputs[1].unify(inputs[0].dims[:-1] or (1,))


@operator(
    "SVMOutput",
    shape=_class_label_shape,
    dtype=floats_alike,
    amp="float32",
    loss_head=True,
    reads_label=True,
)
def svm_output(
    data: Tensor,
    label: Tensor,
    *,
    margin: float = 1,
    regularization_coefficient: float = 1,
    use_linear: bool = False,
) -> Tensor:
    """`data` itself, with the gradient of a one-against-all hinge loss, squared unless linear."""

    def gradient(output: Tensor, label: Tensor, head: Tensor) -> Tensor:
        classes = torch.arange(output.shape[-1], device=output.device)
        is_label = classes == label.long().reshape(*output.shape[:-1], 1)
        signs = is_label.to(output.dtype) * 2 - 1
        shortfall = (margin - signs * output).clamp(min=0)
        slopes = shortfall.sign() if use_linear else 2 * shortfall
        return -regularization_coefficient * signs * slopes

    return LossHead.apply(data, label, torch.clone, gradient)


def _cross_entropy_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    inputs[1].unify(dims_of(inputs[0], 2, 2)[:1])
    outputs[0].unify((1,))


@operator("softmax_cross_entropy", shape=_cross_entropy_shape, dtype=floats_alike, amp="float32")
def softmax_cross_entropy(data: Tensor, label: Tensor) -> Tensor:
    """The cross-entropy of each row's softmax against its class, summed over the rows.

    A probability under 1e-8 counts as 1e-8 in the value, but not in the gradient.
    """
    classes = label.long().unsqueeze(1)

    def predict(scores: Tensor) -> Tensor:
        return -scores.log_softmax(1).gather(1, classes).clamp(min=math.log(1e-8)).sum(0)

    def gradient(output: Tensor, scores: Tensor, head: Tensor) -> Tensor:
        shares = scores.softmax(1).unsqueeze(2)
        return head * class_errors(shares, classes.unsqueeze(2), 0).squeeze(2)

    return LossHead.apply(data, data, predict, gradient)


def _sparseness_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "sparseness_target", 0, 1)
    check_range(p, "momentum", 0, 1)
    outputs[0].unify(inputs[0])
    inputs[1].unify(dims_of(inputs[0], 2)[1:2])


@operator(
    "IdentityAttachKLSparseReg",
    shape=_sparseness_shape,
    dtype=floats_alike,
    mutates=("moving_avg",),
    initializers={"moving_avg": '["zero", {}]'},
    amp="float32",
    loss_head=True,
)
def identity_attach_kl_sparse_reg(
    data: Tensor,
    moving_avg: UnlistedState,
    *,
    sparseness_target: float = 0.1,
    penalty: float = 0.001,
    momentum: float = 0.9,
) -> Tensor:
    """`data` itself. Backward adds a pull of each unit's mean towards `sparseness_target`.

    The pull is the gradient of a KL divergence. Backward also updates the means, `moving_avg`.
    """

    def gradient(output: Tensor, label: None, head: Tensor) -> Tensor:
        mean = moving_avg.lerp_(output.detach().flatten(0, -2).mean(0), 1 - momentum)
        return head + penalty * ((1 - sparseness_target) / (1 - mean) - sparseness_target / mean)

    return LossHead.apply(data, None, torch.clone, gradient)
