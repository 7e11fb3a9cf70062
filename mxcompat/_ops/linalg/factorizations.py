"""Factorizations, inverses and determinants."""

from __future__ import annotations

from typing import Annotated, Any

import torch
from torch import Tensor

from ..framework.cells import known
from ..framework.params import Declared
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..tensor.axes import at_least_1d
from .products import matrix_dims
from .triangles import number_per_matrix, square_dims

#: MXNet takes `lower` for the Cholesky operators, without listing it.
Unlisted = Annotated[bool, Declared(None)]


def _square_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    square_dims(inputs[0].dims)


@operator("_linalg_potrf", "linalg_potrf", shape=_square_shape, amp="float32")
def potrf(A: Tensor, *, lower: Unlisted = True) -> Tensor:
    """The Cholesky factor of a positive definite matrix."""
    return torch.linalg.cholesky(A) if lower else torch.linalg.cholesky(A.mT).mT


@operator("_linalg_potri", "linalg_potri", shape=_square_shape, amp="float32")
def potri(A: Tensor, *, lower: Unlisted = True) -> Tensor:
    """The inverse of the matrix whose Cholesky factor is `A`."""
    return torch.cholesky_inverse(A.tril() if lower else A.mT.tril())


@operator(
    "_linalg_inverse",
    "linalg_inverse",
    shape=_square_shape,
    amp="float32",
    numpy_names=["_npi_inv"],
)
def inverse(A: Tensor) -> Tensor:
    """The inverse of each matrix."""
    return torch.linalg.inv(A)


def _gelqf_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    batch, rows, columns = matrix_dims(inputs[0].dims)
    if known(rows, columns) and rows > columns:
        raise ValueError("the matrices must not have more rows than columns")
    outputs[1].unify((*batch, rows, rows))


@operator("_linalg_gelqf", "linalg_gelqf", shape=_gelqf_shape, outputs=2, amp="float32")
def gelqf(A: Tensor) -> tuple[Tensor, Tensor]:
    """`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."""
    basis, triangle = torch.linalg.qr(A.mT)
    return basis.mT, triangle.mT


class SymmetricEigen(torch.autograd.Function):
    """`torch.linalg.eigh` with MXNet's layout and signs, and no 0 / 0 at equal eigenvalues."""

    @staticmethod
    def forward(ctx: Any, matrix: Tensor) -> tuple[Tensor, Tensor]:
        """The eigenvectors, as rows whose largest element is positive, and the eigenvalues."""
        values, columns = torch.linalg.eigh(matrix)
        rows = columns.mT
        rows = rows * rows.gather(-1, rows.abs().argmax(-1, keepdim=True)).sign()
        ctx.save_for_backward(rows, values)
        return rows, values

    @staticmethod
    def backward(ctx: Any, grad_rows: Tensor, grad_values: Tensor) -> Tensor:
        """The symmetric gradient."""
        rows, values = ctx.saved_tensors
        least = 1e-100 if values.dtype == torch.float64 else 1e-30
        gaps = (values.unsqueeze(-1) - values.unsqueeze(-2)).clamp(min=least)
        turns = grad_rows @ rows.mT
        below = (turns - turns.mT).tril(-1) / (2 * gaps)
        return rows.mT @ (below + below.mT + torch.diag_embed(grad_values)) @ rows


def _syevd_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    _square_shape(inputs, outputs, p)
    outputs[1].unify(inputs[0].dims[:-1])


@operator("_linalg_syevd", shape=_syevd_shape, outputs=2, amp="float32")
def syevd(A: Tensor) -> tuple[Tensor, Tensor]:
    """The eigenvectors of a symmetric matrix, as rows, and its eigenvalues in ascending order."""
    return SymmetricEigen.apply(A)


def without_singular_gradients(matrices: Tensor) -> Tensor:
    """`matrices`, of which the singular ones get a gradient of zero."""
    if not matrices.requires_grad:
        return matrices
    singular = torch.linalg.slogdet(matrices.detach()).sign == 0
    return torch.where(singular[..., None, None], matrices.detach(), matrices)


@operator(
    "_linalg_det",
    "linalg_det",
    shape=number_per_matrix,
    outputs=["output0"],
    all_outputs=3,
    amp="float32",
    numpy_names=["_npi_det"],
)
def det(A: Tensor) -> Tensor:
    """The determinant. A singular matrix gets no gradient."""
    return at_least_1d(torch.linalg.det(without_singular_gradients(A)))


@operator(
    "_linalg_slogdet",
    "linalg_slogdet",
    shape=number_per_matrix,
    outputs=2,
    all_outputs=4,
    amp="float32",
    numpy_names=["_npi_slogdet"],
)
def slogdet(A: Tensor) -> tuple[Tensor, Tensor]:
    """The sign of the determinant, and the logarithm of its absolute value."""
    sign, logarithm = torch.linalg.slogdet(without_singular_gradients(A))
    return at_least_1d(sign), at_least_1d(logarithm)
