"""Training GRUs and Elman networks on a CPU, where PyTorch has no fused kernel for them.

Its autograd takes the recurrent weight's gradient one small product at a time. Here all that does
not depend on the step before is done for the whole sequence at once.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core.fast_paths import WHOLE_SEQUENCES
from ..framework.registry import fast_path
from ..framework.rules import Params
from ..framework.traits import Kernel
from .activation import dropout
from .fast_products import linear, transposed_product
from .recurrent import fused_rnn_layers, rnn, rnn_weight_shapes, unpack_rnn_parameters

#: The gradients of the input's sums, of the recurrent sums and of the first state.
_Gradients = tuple[Tensor, Tensor, Tensor]


def _gru_forward(gates: Tensor, hidden: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """Turn the input's sums into the gates r, z and n, and give the recurrent sums of n."""
    size, recurrent = hidden.shape[2], torch.empty_like(gates)
    parts = *gates.split(2 * size, 2), *gates.chunk(3, 2)[:2], *recurrent.split(2 * size, 2)
    steps = zip(itertools.pairwise(hidden), recurrent, *parts, strict=True)
    for (before, after), products, r_and_z, n, r, z, sums, candidate in steps:
        torch.addmm(bias, before, weight, out=products)
        r_and_z.add_(sums).sigmoid_()
        torch.lerp(n.addcmul_(r, candidate).tanh_(), before, z, out=after)
    return parts[-1]


def _gru_backward(
    totals: Tensor, hidden: Tensor, weight: Tensor, gates: Tensor, candidates: Tensor
) -> _Gradients:
    r, z, n = gates.chunk(3, 2)
    # First, how the new state moves with each gate's sum from the input.
    of_input = torch.empty_like(gates)
    to_r, to_z, to_n = of_input.chunk(3, 2)
    replaced = 1 - z
    torch.mul(replaced, (n * n).neg_().add_(1), out=to_n)
    torch.mul(replaced.mul_(z), hidden[:-1] - n, out=to_z)
    torch.mul(torch.addcmul(r, r, r, value=-1).mul_(candidates), to_n, out=to_r)
    of_state = of_input.clone()
    of_state.chunk(3, 2)[2].mul_(r)
    by_gate = of_state.unflatten(2, (3, -1))
    steps = zip(itertools.pairwise(totals), totals[1:, :, None], by_gate, of_state, z, strict=True)
    for (before, after), spread, each_gate, sums, kept in reversed(list(steps)):
        each_gate.mul_(spread)
        before.addcmul_(after, kept).addmm_(sums, weight)
    of_input.unflatten(2, (3, -1)).mul_(totals[1:, :, None])
    return of_input, of_state, totals[0]


def _elman_forward(sums: Tensor, hidden: Tensor, weight: Tensor, bias: Tensor, mode: str) -> None:
    torch.add(sums, bias, out=hidden[1:])
    activate = torch.tanh_ if mode == "rnn_tanh" else torch.relu_
    for before, after in itertools.pairwise(hidden):
        activate(after.addmm_(before, weight))


def _elman_backward(totals: Tensor, hidden: Tensor, weight: Tensor, mode: str) -> _Gradients:
    slopes = 1 - hidden[1:].square() if mode == "rnn_tanh" else hidden[1:].sign()
    steps = zip(itertools.pairwise(totals), slopes, strict=True)
    for (before, after), slope in reversed(list(steps)):
        before.addmm_(after.mul_(slope), weight)
    return totals[1:], totals[1:], totals[0]


def _differentiable_gradients(
    mode: str, inputs: Sequence[Tensor], grad: Tensor
) -> list[Tensor | None]:
    output = fused_rnn_layers(mode, inputs[0], [inputs[1][None]], [inputs[2:]], False)[0]
    wanted = [x for x in inputs if x.requires_grad]
    found = iter(torch.autograd.grad(output, wanted, grad, create_graph=True))
    return [next(found) if x.requires_grad else None for x in inputs]


class _Layer(torch.autograd.Function):
    """One direction of one layer."""

    @staticmethod
    def forward(ctx: Any, mode: str, data: Tensor, state: Tensor, *weights: Tensor) -> Tensor:
        w_input, w_state, b_input, b_state = weights
        sums = linear(data.contiguous(), w_input, b_input)
        hidden = state.new_empty(len(data) + 1, *state.shape)
        hidden[0] = state
        arguments, kept = (sums, hidden, w_state.T.contiguous(), b_state), []
        if mode == "gru":
            kept = [sums, _gru_forward(*arguments)]
        else:
            _elman_forward(*arguments, mode)
        ctx.mode = mode
        ctx.save_for_backward(data, state, *weights, hidden, *kept)
        return hidden[1:].clone()

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        inputs, (hidden, *kept) = ctx.saved_tensors[:6], ctx.saved_tensors[6:]
        if torch.is_grad_enabled():  # This gradient is to be differentiated in its turn.
            return None, *_differentiable_gradients(ctx.mode, inputs, grad)
        data, _, w_input, w_state, *_ = inputs
        # The gradient of each state, to which each step adds what flows back from the next.
        totals = torch.cat([torch.zeros_like(hidden[:1]), grad])
        if ctx.mode == "gru":
            *sums, of_first = _gru_backward(totals, hidden, w_state, *kept)
        else:
            *sums, of_first = _elman_backward(totals, hidden, w_state, ctx.mode)
        rows = [x.flatten(0, 1) for x in sums]
        of_data = linear(rows[0], w_input.T).view(data.shape) if ctx.needs_input_grad[1] else None
        of_weights = map(transposed_product, rows, (data.flatten(0, 1), hidden[:-1].flatten(0, 1)))
        return None, of_data, of_first, *of_weights, rows[0].sum(0), rows[1].sum(0)


@fast_path(rnn)
def _by_whole_sequences(p: Params, plain: Kernel) -> Kernel:
    if p.mode == "lstm" or p.use_sequence_length:
        return plain
    directions = 1 + p.bidirectional

    def kernel(data: Tensor, parameters: Tensor, state: Tensor, **supplied: Any) -> Any:
        suits = data.is_cpu and data.dtype is torch.float32 and len(data) > 1 and data.numel()
        if not (suits and parameters.requires_grad):
            return plain(data, parameters, state, **supplied)
        WHOLE_SEQUENCES.hits += 1
        sizes = data.shape[2], p.state_size, p.num_layers, directions
        cells = unpack_rnn_parameters(parameters, rnn_weight_shapes(p.mode, *sizes, None))
        finals = []
        for first in range(0, len(cells), directions):
            if first:
                data = dropout(data, p=p.p, **supplied)
            output = _Layer.apply(p.mode, data, state[first], *cells[first])
            finals.append(output[-1])
            if p.bidirectional:
                reverse = _Layer.apply(p.mode, data.flip(0), state[first + 1], *cells[first + 1])
                finals.append(reverse[-1])
                output = torch.cat([output, reverse.flip(0)], 2)
            data = output
        return (data, torch.stack(finals)) if p.state_outputs else data

    return kernel
