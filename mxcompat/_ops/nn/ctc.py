"""The connectionist temporal classification loss."""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.cells import known
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from ..tensor.unary import round_
from .checks import dims_of, floats_alike


def nearest_integers(values: Tensor) -> Tensor:
    """Lengths or labels as int64. CTC rounds floats, where all other operators truncate them."""
    return (round_(values.detach()) if values.is_floating_point() else values).long()


def _ctc_inputs(p: Params) -> tuple[str, ...]:
    optional = {"data_lengths": p.use_data_lengths, "label_lengths": p.use_label_lengths}
    return ("data", "label", *(name for name, used in optional.items() if used))


def _ctc_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    steps, batch, _ = dims_of(inputs[0], 3, 3)
    for vector in (*inputs[2:], *outputs):
        vector.unify((batch,))
    longest = dims_of(inputs[1], 2, 2, "label")[1]
    inputs[1].unify((batch, longest))
    if known(steps, longest) and longest > steps:
        raise ValueError(f"labels of length {longest} do not fit in {steps} time steps")


def _ctc_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    floats_alike(inputs[:1], outputs, p)


@operator(
    "CTCLoss",
    "ctc_loss",
    "_contrib_CTCLoss",
    "_contrib_ctc_loss",
    shape=_ctc_shape,
    dtype=_ctc_dtype,
    inputs=_ctc_inputs,
    outputs=("output0",),
    all_outputs=2,
    amp="float32",
    exportable=False,
)
def ctc_loss(
    data: Tensor,
    label: Tensor,
    data_lengths: Tensor | None = None,
    label_lengths: Tensor | None = None,
    *,
    use_data_lengths: bool = False,
    use_label_lengths: bool = False,
    blank_label: Literal["first", "last"] = "first",
) -> Tensor:
    """Each sample's CTC loss, from raw scores of shape (time, batch, classes).

    Without `label_lengths`, a label ends at its first 0 if the blank is `first`, and at its first
    -1 if it is `last`. A label that its sequence is too short to spell costs 0.
    """
    steps, batch, classes = data.shape
    blank, filler = (0, 0) if blank_label == "first" else (classes - 1, -1)
    label = nearest_integers(label)
    if data_lengths is None:
        data_lengths = torch.full((batch,), steps)
    else:
        data_lengths = nearest_integers(data_lengths)
        # Whatever lies past a sequence's end, even NaN, gets a zero gradient.
        ended = torch.arange(steps, device=data.device).unsqueeze(1) >= data_lengths
        data = data.masked_fill(ended.unsqueeze(2), 0)
    if label_lengths is None:
        label_lengths = (label != filler).cumprod(1).sum(1)
    label_lengths = nearest_integers(label_lengths)
    unused = torch.arange(label.shape[1], device=label.device) >= label_lengths.unsqueeze(1)
    label = label.masked_fill(unused, 0)
    # The kernel does not check this, and would read outside the scores.
    if ((label < 0) | (label >= classes)).any():
        raise ValueError(f"label holds a class outside 0 to {classes - 1}")
    scores = data.log_softmax(2, dtype=torch.promote_types(data.dtype, torch.float32))
    lengths = data_lengths, label_lengths
    return F.ctc_loss(scores, label, *lengths, blank, "none", zero_infinity=True).to(data.dtype)
