"""Loss functions as blocks. Most give one value for each sample, and take a `sample_weight`."""

from __future__ import annotations

import functools
import math
import operator
import warnings
from types import ModuleType
from typing import Any

from typing_extensions import Unpack

from .. import ndarray
from .._array.dialects import bridged, resumed
from .._core.arguments import numeric_types
from .._core.state import state
from ._blocks.base import BlockOptions
from ._blocks.hybrid import Value
from ._support import UsageError, describe, one_of
from .block import HybridBlock

__all__ = [
    "CTCLoss", "CosineEmbeddingLoss", "HingeLoss", "HuberLoss", "KLDivLoss", "L1Loss", "L2Loss",
    "LogisticLoss", "Loss", "PoissonNLLLoss", "SDMLLoss", "SigmoidBCELoss",
    "SigmoidBinaryCrossEntropyLoss", "SoftmaxCELoss", "SoftmaxCrossEntropyLoss",
    "SquaredHingeLoss", "TripletLoss",
]  # fmt: skip

_EPSILON = 1e-12

# In NumPy array mode, labels and weights may have another dtype than the predictions.
_times, _minus = (functools.partial(resumed, op) for op in (operator.mul, operator.sub))


@bridged
def _apply_weighting(
    F: ModuleType, loss: Value, weight: float | None = None, sample_weight: Value | None = None
) -> Value:
    """`loss` times the array `sample_weight` and the number `weight`, where these are given."""
    if not (weight is None or isinstance(weight, numeric_types)):
        raise UsageError(f"weight must be a number, not {type(weight).__name__}")
    if sample_weight is not None:
        loss = (
            _times(loss, sample_weight)
            if state.np_suspended
            else F.broadcast_mul(loss, sample_weight)
        )
    return loss if weight is None else loss * weight


@bridged
def _reshape_like(F: ModuleType, x: Value, y: Any) -> Value:
    """`x` in the shape of `y`."""
    return x.reshape(y.shape) if F is ndarray else F.reshape_like(x, y)


def _log1p_exp_of_minus_abs(F: ModuleType, x: Value) -> Value:
    """What `softplus(x)` has beyond `relu(x)`. It cannot overflow."""
    return F.Activation(-F.abs(x), act_type="softrelu")


def _logit_cross_entropy(F: ModuleType, logit: Value, label: Value) -> Value:
    return F.relu(logit) - _times(logit, label) + _log1p_exp_of_minus_abs(F, logit)


class Loss(HybridBlock):
    """The base of losses. Subclasses define `hybrid_forward`, and give one value for each sample.

    Args:
        weight: A number that scales the loss, or None. Subclasses find it in `_weight`.
        batch_axis: The axis of the samples. Subclasses find it in `_batch_axis`.
        **kwargs: The `prefix` and `params` of `Block`.

    Example:
        >>> class WorstError(mx.gluon.loss.Loss):
        ...     def hybrid_forward(self, F, pred, label):
        ...         return F.max(F.abs(pred - label), axis=self._batch_axis, exclude=True)
        >>> WorstError(None, 0)(mx.nd.array([[1, 5], [2, 0]]), mx.nd.zeros((2, 2)))
        [5. 2.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(
        self, weight: float | None, batch_axis: int, **kwargs: Unpack[BlockOptions]
    ) -> None:
        super().__init__(**kwargs)
        self._weight, self._batch_axis = weight, batch_axis

    def __repr__(self) -> str:
        return describe(self, f"batch_axis={self._batch_axis}", f"w={self._weight}")

    def hybrid_forward(self, F: ModuleType, x: Any, *args: Any, **kwargs: Any) -> Any:
        """The loss. Subclasses provide it."""
        return super().hybrid_forward(F, x, *args, **kwargs)

    def _sample_means(self, F: ModuleType, loss: Value, sample_weight: Value | None) -> Value:
        weighted = _apply_weighting(F, loss, self._weight, sample_weight)
        return F.mean(weighted, axis=self._batch_axis, exclude=True)


class _Elementwise(Loss):
    """The mean, for each sample, of a function of each prediction and its label."""

    def _elementwise_loss(self, F: ModuleType, pred: Value, label: Value) -> Value:
        raise NotImplementedError

    def hybrid_forward(
        self, F: ModuleType, pred: Value, label: Value, sample_weight: Value | None = None
    ) -> Value:
        loss = self._elementwise_loss(F, pred, _reshape_like(F, label, pred))
        return self._sample_means(F, loss, sample_weight)


class L2Loss(_Elementwise):
    """Half the mean squared error of each sample.

    Call it as `loss(pred, label)`, or with an array `sample_weight` as a third argument.

    Args:
        weight: A number that scales the loss.
        batch_axis: The axis of the samples.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        `label` has as many elements as `pred`, and `sample_weight` broadcasts to `pred`. The result
        is (N,).

    Example:
        >>> mx.gluon.loss.L2Loss()(mx.nd.array([[1], [4]]), mx.nd.array([1, 0]))
        [0. 8.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(
        self, weight: float = 1.0, batch_axis: int = 0, **kwargs: Unpack[BlockOptions]
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)

    def _elementwise_loss(self, F: ModuleType, pred: Value, label: Value) -> Value:
        return F.square(_minus(label, pred))

    def _sample_means(self, F: ModuleType, loss: Value, sample_weight: Value | None) -> Value:
        half = 0.5 if self._weight is None else self._weight / 2
        weighted = _apply_weighting(F, loss, half, sample_weight)
        return F.mean(weighted, axis=self._batch_axis, exclude=True)


class L1Loss(_Elementwise):
    """The absolute difference."""

    def __init__(
        self, weight: float | None = None, batch_axis: int = 0, **kwargs: Unpack[BlockOptions]
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)

    def _elementwise_loss(self, F: ModuleType, pred: Value, label: Value) -> Value:
        return F.abs(_minus(label, pred))


class HuberLoss(_Elementwise):
    """Quadratic for differences up to `rho`, and linear with slope 1 beyond."""

    def __init__(
        self,
        rho: float = 1,
        weight: float | None = None,
        batch_axis: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._rho = rho

    def _elementwise_loss(self, F: ModuleType, pred: Value, label: Value) -> Value:
        difference, rho = F.abs(_minus(label, pred)), self._rho
        return F.where(difference > rho, difference - rho / 2, F.square(difference) * (0.5 / rho))


class _Margin(Loss):
    def __init__(
        self,
        margin: float = 1,
        weight: float | None = None,
        batch_axis: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._margin = margin


class HingeLoss(_Margin, _Elementwise):
    """`max(0, margin - pred * label)`, for labels of -1 and 1."""

    def _elementwise_loss(self, F: ModuleType, pred: Value, label: Value) -> Value:
        return F.relu(self._margin - pred * label)


class SquaredHingeLoss(_Margin, _Elementwise):
    """The square of the hinge loss."""

    def _elementwise_loss(self, F: ModuleType, pred: Value, label: Value) -> Value:
        return F.square(F.relu(self._margin - pred * label))


class TripletLoss(_Margin):
    """How far `positive` is from being nearer than `negative` by `margin`, in squared distance."""

    def hybrid_forward(self, F: ModuleType, pred: Value, positive: Value, negative: Value) -> Value:
        near, far = (F.square(_reshape_like(F, x, pred) - pred) for x in (positive, negative))
        excess = F.sum(near - far, axis=self._batch_axis, exclude=True) + self._margin
        return _apply_weighting(F, F.relu(excess), self._weight)


class LogisticLoss(_Elementwise):
    """Cross-entropy on logits, for labels that are "signed" (-1, 1) or "binary" (0, 1)."""

    def __init__(
        self,
        weight: float | None = None,
        batch_axis: int = 0,
        label_format: str = "signed",
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._label_format = one_of("label_format", label_format, ("signed", "binary"))

    def _elementwise_loss(self, F: ModuleType, pred: Value, label: Value) -> Value:
        signed = self._label_format == "signed"
        return _logit_cross_entropy(F, pred, (label + 1.0) / 2.0 if signed else label)


class SigmoidBinaryCrossEntropyLoss(Loss):
    """Cross-entropy on logits, or on probabilities. `pos_weight` scales the positive term."""

    def __init__(
        self,
        from_sigmoid: bool = False,
        weight: float | None = None,
        batch_axis: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._from_sigmoid = from_sigmoid

    def hybrid_forward(
        self,
        F: ModuleType,
        pred: Value,
        label: Value,
        sample_weight: Value | None = None,
        pos_weight: Value | None = None,
    ) -> Value:
        label = _reshape_like(F, label, pred)
        if self._from_sigmoid:
            positive = _apply_weighting(F, F.log(pred + _EPSILON) * label, None, pos_weight)
            loss = -(positive + F.log(1.0 - pred + _EPSILON) * (1.0 - label))
        elif pos_weight is None:
            loss = _logit_cross_entropy(F, pred, label)
        else:
            softplus = _log1p_exp_of_minus_abs(F, pred) + F.relu(-pred)
            loss = pred - pred * label + (1 + F.broadcast_mul(pos_weight - 1, label)) * softplus
        return self._sample_means(F, loss, sample_weight)


SigmoidBCELoss = SigmoidBinaryCrossEntropyLoss


class SoftmaxCrossEntropyLoss(Loss):
    """`-log(softmax(pred)[label])`, averaged within each sample.

    Call it as `loss(pred, label)`, or with an array of weights as a third argument.

    Args:
        axis: The axis of the classes.
        sparse_label: Whether labels are class numbers. If not, they are distributions.
        from_logits: Whether `pred` holds log-probabilities already, and not raw scores.
        weight: A number that scales the loss.
        batch_axis: The axis of the samples.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        Class numbers have the shape of `pred` without `axis`, and distributions have that of
        `pred`. The result is (N,).

    Example:
        >>> scores = mx.nd.array([[0, 50], [0, 20]])
        >>> mx.gluon.loss.SoftmaxCrossEntropyLoss()(scores, mx.nd.array([0, 0]))
        [50. 20.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(
        self,
        axis: int = -1,
        sparse_label: bool = True,
        from_logits: bool = False,
        weight: float | None = None,
        batch_axis: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._axis, self._sparse_label, self._from_logits = axis, sparse_label, from_logits

    def hybrid_forward(
        self, F: ModuleType, pred: Value, label: Value, sample_weight: Value | None = None
    ) -> Value:
        logs = pred if self._from_logits else F.log_softmax(pred, axis=self._axis)
        if self._sparse_label:
            expected = F.pick(logs, label, axis=self._axis, keepdims=True)
        else:
            expected = F.sum(
                _times(logs, _reshape_like(F, label, logs)), axis=self._axis, keepdims=True
            )
        return self._sample_means(F, -expected, sample_weight)


SoftmaxCELoss = SoftmaxCrossEntropyLoss


class KLDivLoss(Loss):
    """The divergence of log-probabilities (or, without `from_logits`, scores) from `label`."""

    def __init__(
        self,
        from_logits: bool = True,
        axis: int = -1,
        weight: float | None = None,
        batch_axis: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._from_logits, self._axis = from_logits, axis

    def hybrid_forward(
        self, F: ModuleType, pred: Value, label: Value, sample_weight: Value | None = None
    ) -> Value:
        logs = pred if self._from_logits else F.log_softmax(pred, axis=self._axis)
        terms = label * (F.log(label + _EPSILON) - logs)
        weighted = _apply_weighting(F, terms, self._weight, sample_weight)
        return F.sum(weighted, axis=self._batch_axis, exclude=True)


class CTCLoss(Loss):
    """Connectionist temporal classification on raw scores. The last class is the blank."""

    def __init__(
        self,
        layout: str = "NTC",
        label_layout: str = "NT",
        weight: float | None = None,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        self._layout = one_of("layout", layout, ("NTC", "TNC"))
        self._label_layout = one_of("label_layout", label_layout, ("NT", "TN"))
        super().__init__(weight, label_layout.index("N"), **kwargs)

    def hybrid_forward(
        self,
        F: ModuleType,
        pred: Value,
        label: Value,
        pred_lengths: Value | None = None,
        label_lengths: Value | None = None,
        sample_weight: Value | None = None,
    ) -> Value:
        loss = F.CTCLoss(
            pred if self._layout == "TNC" else F.swapaxes(pred, 0, 1),
            label if self._label_layout == "NT" else F.swapaxes(label, 0, 1),
            pred_lengths,
            label_lengths,
            use_data_lengths=pred_lengths is not None,
            use_label_lengths=label_lengths is not None,
            blank_label="last",
        )
        return _apply_weighting(F, loss, self._weight, sample_weight)


class PoissonNLLLoss(Loss):
    """The mean negative log-likelihood of counts, given rates or (`from_logits`) their logs.

    `compute_full` adds Stirling's approximation of `log(target!)`.
    """

    def __init__(
        self,
        weight: float | None = None,
        from_logits: bool = True,
        batch_axis: int = 0,
        compute_full: bool = False,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._from_logits, self._compute_full = from_logits, compute_full

    def hybrid_forward(
        self,
        F: ModuleType,
        pred: Value,
        target: Value,
        sample_weight: Value | None = None,
        epsilon: float = 1e-8,
    ) -> Value:
        counts = _reshape_like(F, target, pred)
        rate, log_rate = (F.exp(pred), pred) if self._from_logits else (pred, F.log(pred + epsilon))
        loss = rate - counts * log_rate
        if self._compute_full:
            n = F.maximum(counts, 1.0)  # The log of a count of 0 would spread NaNs.
            loss = loss + (n * F.log(n) - n + 0.5 * F.log(n * math.tau)) * (counts > 1)
        return F.mean(_apply_weighting(F, loss, self._weight, sample_weight))


class CosineEmbeddingLoss(Loss):
    """`1 - cosine` for pairs with label 1, and `max(0, cosine - margin)` for those with -1."""

    def __init__(
        self,
        weight: float | None = None,
        batch_axis: int = 0,
        margin: float = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        self._margin = margin

    def _cosine_similarity(self, F: ModuleType, x: Value, y: Value, axis: int = -1) -> Value:
        lengths = F.maximum(F.norm(x, axis=axis) * F.norm(y, axis=axis), _EPSILON)
        return (F.sum(x * y, axis=axis) / lengths).reshape((-1, 1))

    def hybrid_forward(
        self,
        F: ModuleType,
        input1: Value,
        input2: Value,
        label: Value,
        sample_weight: Value | None = None,
    ) -> Value:
        cosine = self._cosine_similarity(F, _reshape_like(F, input1, input2), input2)
        sign = label.reshape((-1, 1))
        loss = (1 - cosine) * (sign == 1) + F.relu((cosine - self._margin) * (sign == -1))
        return _apply_weighting(F, loss, self._weight, sample_weight)


class SDMLLoss(Loss):
    """Smoothed deep metric learning: row i of `x1` should be nearest to row i of `x2`.

    It needs the batch size, so it cannot be hybridized.
    """

    def __init__(
        self,
        smoothing_parameter: float = 0.3,
        weight: float = 1.0,
        batch_axis: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(weight, batch_axis, **kwargs)
        if weight not in (None, 1) or batch_axis:
            warnings.warn("as in MXNet, SDMLLoss applies no weight or batch_axis", stacklevel=2)
        self.smoothing_parameter = smoothing_parameter
        self.kl_loss = KLDivLoss(from_logits=True)

    def hybrid_forward(
        self, F: ModuleType, x1: ndarray.NDArray, x2: ndarray.NDArray
    ) -> ndarray.NDArray:
        if F is not ndarray:
            raise UsageError("SDMLLoss works on arrays only: do not hybridize it")
        if x1.shape != x2.shape:
            raise UsageError(f"x1 and x2 need one shape, not {x1.shape} and {x2.shape}")
        distances = F.square(x1.expand_dims(1) - x2.expand_dims(0)).sum(axis=2)
        matches, smoothing = F.eye(len(x1), dtype=x1.dtype), self.smoothing_parameter
        wanted = matches * (1 - smoothing) + (1 - matches) * smoothing / (len(x1) - 1)
        return self.kl_loss(F.log_softmax(-distances, axis=1), wanted)
