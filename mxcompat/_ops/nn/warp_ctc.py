"""The loss head of MXNet's warp-ctc plug-in, which many speech and OCR checkpoints end in."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.cells import known
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from .checks import check_range, dims_of, floats_alike
from .ctc import ctc_loss
from .heads import LossHead


def _warp_ctc_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "input_length", 1)
    outputs[0].unify(inputs[0])
    rows, _ = dims_of(inputs[0], 2, 2)
    if known(rows) and rows % p.input_length:
        raise ValueError(f"input_length {p.input_length} does not divide the {rows} rows of data")
    inputs[1].unify((rows // p.input_length * p.label_length,))


def _warp_ctc_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if not inputs[1].complete:
        inputs[1].unify(torch.int32)
    floats_alike(inputs[:1], outputs, p)


@operator("WarpCTC", shape=_warp_ctc_shape, dtype=_warp_ctc_dtype, loss_head=True, reads_label=True)
def warp_ctc(
    data: Tensor, label: Tensor, *, label_length: int = 0, input_length: int = 0
) -> Tensor:
    """Softmax of scores of shape (time * batch, classes), with the gradient of the CTC loss.

    `label` is flat, with `label_length` places for each sample. Zeros in it are skipped.
    """

    def gradient(output: Tensor, label: Tensor, head: Tensor) -> Tensor:
        labels = label.reshape(-1, label_length)
        labels = labels.gather(1, (labels == 0).int().argsort(dim=1, stable=True))
        scores = data.detach().requires_grad_()
        with torch.enable_grad():
            loss = ctc_loss(scores.reshape(input_length, labels.shape[0], -1), labels).sum()
        return torch.autograd.grad(loss, scores)[0]

    return LossHead.apply(data, label, lambda scores: scores.softmax(1), gradient)
