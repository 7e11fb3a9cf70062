"""Training a GRU on a CPU, where PyTorch has no fused kernel for it.

Its autograd takes the recurrent weight's gradient one small product at a time. Here all that does
not depend on the step before is done for the whole sequence at once.
"""

from __future__ import annotations

import itertools
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from ..._core.fast_paths import GRU_BACKWARD
from ..framework.registry import fast_path
from ..framework.rules import Params
from ..framework.traits import Kernel
from .activation import dropout
from .recurrent import fused_rnn_layers, rnn, rnn_weight_shapes, unpack_rnn_parameters


class _GRULayer(torch.autograd.Function):
    """One direction of one layer. The gates are r, z and n."""

    @staticmethod
    def forward(ctx: Any, data: Tensor, state: Tensor, *weights: Tensor) -> Tensor:
        w_input, w_state, b_input, b_state = weights
        size, transposed = state.shape[1], w_state.T.contiguous()
        gates = F.linear(data, w_input, b_input).contiguous()
        recurrent = torch.empty_like(gates)
        hidden = state.new_empty(len(data) + 1, *state.shape)
        hidden[0] = state
        (r_and_z, n), (sums, candidates) = (x.split(2 * size, 2) for x in (gates, recurrent))
        for t, (before, after) in enumerate(itertools.pairwise(hidden)):
            torch.addmm(b_state, before, transposed, out=recurrent[t])
            r, z = r_and_z[t].add_(sums[t]).sigmoid_().chunk(2, 1)
            torch.lerp(n[t].addcmul_(r, candidates[t]).tanh_(), before, z, out=after)
        ctx.save_for_backward(gates, candidates, hidden[:-1], data, state, *weights)
        return hidden[1:].clone()

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        gates, candidates, before, *inputs = ctx.saved_tensors
        data, state, w_input, w_state, *_ = inputs
        if torch.is_grad_enabled():  # This gradient is to be differentiated in its turn.
            output = fused_rnn_layers("gru", data, [state[None]], [inputs[2:]], False)[0]
            wanted = [x for x in inputs if x.requires_grad]
            found = iter(torch.autograd.grad(output, wanted, grad, create_graph=True))
            return tuple(next(found) if x.requires_grad else None for x in inputs)

        r, z, n = gates.chunk(3, 2)
        to_n = (1 - z) * (1 - n * n)
        to_r, to_z = to_n * candidates * r * (1 - r), (before - n) * z * (1 - z)
        # How the new state moves with each gate's recurrent sum, and then the sums' gradients.
        sums, totals = torch.stack([to_r, to_z, to_n * r], 2), torch.empty_like(before)
        carried = torch.zeros_like(state)
        for t in reversed(range(len(grad))):
            total = torch.add(grad[t], carried, out=totals[t])
            carried = torch.addmm(total * z[t], sums[t].mul_(total[:, None]).flatten(1), w_state)
        rows = sums.flatten(2).flatten(0, 1)
        of_state = rows.T @ before.flatten(0, 1), rows.sum(0)
        sums[:, :, 2] = totals * to_n  # The input's sums differ only in n, which r does not scale.
        of_data = (rows @ w_input).view(data.shape) if ctx.needs_input_grad[0] else None
        return of_data, carried, rows.T @ data.flatten(0, 1), of_state[0], rows.sum(0), of_state[1]


@fast_path(rnn)
def _gru(p: Params, plain: Kernel) -> Kernel:
    if p.mode != "gru" or p.use_sequence_length:
        return plain
    directions = 1 + p.bidirectional

    def kernel(data: Tensor, parameters: Tensor, state: Tensor, **supplied: Any) -> Any:
        suits = data.is_cpu and data.dtype is torch.float32 and len(data) > 1 and data.numel()
        if not (suits and parameters.requires_grad):
            return plain(data, parameters, state, **supplied)
        GRU_BACKWARD.hits += 1
        sizes = data.shape[2], p.state_size, p.num_layers, directions
        cells = unpack_rnn_parameters(parameters, rnn_weight_shapes("gru", *sizes, None))
        finals = []
        for first in range(0, len(cells), directions):
            if first:
                data = dropout(data, p=p.p, **supplied)
            output = _GRULayer.apply(data, state[first], *cells[first])
            finals.append(output[-1])
            if p.bidirectional:
                reverse = _GRULayer.apply(data.flip(0), state[first + 1], *cells[first + 1])
                finals.append(reverse[-1])
                output = torch.cat([output, reverse.flip(0)], 2)
            data = output
        return (data, torch.stack(finals)) if p.state_outputs else data

    return kernel
