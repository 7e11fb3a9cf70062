"""Layers for `convert --blocks` that `torch.nn` lacks, or has with another gradient."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..._ops.tensor.scalars import bounded


class ReLU6(nn.Module):
    """Unlike `nn.ReLU6`, it passes the gradient at exactly 0 and 6, as MXNet's `clip` does."""

    def forward(self, x: Tensor) -> Tensor:
        return bounded(x, 0, 6)


class ChannelShuffle(nn.Module):
    def __init__(self, groups: int) -> None:
        super().__init__()
        self.groups = groups

    def forward(self, x: Tensor) -> Tensor:
        return x.unflatten(1, (self.groups, -1)).transpose(1, 2).flatten(1, 2)


class SelfAttention(nn.Module):
    """Attention over (steps, batch, features). `lengths` is (batch, steps)."""

    def __init__(self, features: int, heads: int, dropout: float = 0.0, bias: bool = True) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.query = nn.Linear(features, features, bias)
        self.key = nn.Linear(features, features, bias)
        self.value = nn.Linear(features, features, bias)

    def forward(self, x: Tensor, lengths: Tensor | None = None) -> Tensor:
        q, k, v = (
            layer(x).unflatten(2, (self.heads, -1)).permute(1, 2, 0, 3)
            for layer in (self.query, self.key, self.value)
        )
        mask, dropout = None, self.dropout if self.training else 0.0
        if lengths is not None:
            lengths = lengths.long()[:, None, :, None]
            mask = torch.arange(x.shape[0], device=x.device) < lengths.clamp(min=1)
        y = F.scaled_dot_product_attention(q, k, v, mask, dropout)
        if lengths is not None:
            y = y * (lengths > 0)
        return y.permute(2, 0, 1, 3).flatten(2)
