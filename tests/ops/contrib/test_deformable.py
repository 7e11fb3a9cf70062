"""Deformable convolution against numerical gradients."""

import torch

from mxcompat._ops.contrib.deformable import modulated_deformable_convolution
from support.arrays import random


def test_modulated_convolution_has_the_gradient_of_its_values():
    shapes = (1, 2, 2, 2), (1, 4, 2, 1), (1, 2, 2, 1), (2, 2, 1, 2), (2,)
    inputs = [torch.tensor(2 * random(*x) - 1).double().requires_grad_() for x in shapes]
    assert torch.autograd.gradcheck(
        lambda *x: modulated_deformable_convolution(*x, kernel=(1, 2), num_filter=2), inputs
    )
