"""Factorizations, solvers and norms. The axes before the last two are a batch."""

from __future__ import annotations

import math
from typing import Annotated, Any

import torch
from torch import Tensor

from ..framework.cells import Dims, known
from ..framework.params import Declared, Double, Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward
from ..linalg.products import matrix_dims
from ..linalg.triangles import square_dims
from ..tensor.axes import distinct_axes
from .common import broadcast_dims, check_stretch, derived_dtype, match_sizes
from .reduction import chosen_axes, extreme_over, remaining_dims

Triangle = Annotated[str, Declared(", optional, default=L")]


@forward
def _square_shape(p: Params, dims: Dims) -> Dims:
    square_dims(dims)
    return dims


@operator("_npi_cholesky", shape=_square_shape)
def np_cholesky(A: Tensor) -> Tensor:
    """The lower Cholesky factor of a positive definite matrix."""
    return torch.linalg.cholesky(A)


def _svd_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    batch, rows, columns = matrix_dims(inputs[0].dims)
    if known(rows, columns) and rows > columns:
        raise ValueError("the matrices must not have more rows than columns")
    outputs[0].unify((*batch, rows, rows))
    outputs[1].unify((*batch, rows))
    outputs[2].unify(inputs[0])


def leading_signs(vectors: Tensor, axis: int) -> Tensor:
    """The sign of the largest element of each vector along `axis`, which is kept."""
    if not vectors.shape[axis]:
        return vectors.sum(axis, True)
    return vectors.gather(axis, vectors.abs().argmax(axis, keepdim=True)).sign()


@operator("_npi_svd", shape=_svd_shape, outputs=3)
def np_svd(A: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """`U`, `s` and `V` with `A = U * s @ V`. The largest element of each row of `V` is positive."""
    left, values, right = torch.linalg.svd(A, full_matrices=False)
    signs = leading_signs(right, -1)
    return left * signs.mT, values, right * signs


def _eigen_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    batch, side = square_dims(inputs[0].dims)
    outputs[0].unify((*batch, side))
    for vectors in outputs[1:]:
        vectors.unify(inputs[0])


def eigen_dtype(dtype: torch.dtype) -> torch.dtype:
    """float32 for float32, else float64."""
    return dtype if dtype is torch.float32 else torch.float64


_EIGEN = {"shape": _eigen_shape, "dtype": derived_dtype(lambda p, dtype: eigen_dtype(dtype))}


def finite_matrices(A: Tensor) -> Tensor:
    """`A` in the dtype of its eigenvalues. LAPACK crashes on a matrix that holds NaN."""
    if not A.isfinite().all():
        raise ValueError("the matrix holds an infinity or NaN")
    return A.detach().to(eigen_dtype(A.dtype))


def real_eigenvalues(values: Tensor) -> Tensor:
    """`values`, which must not be complex."""
    if values.imag.any():
        raise ValueError("the matrix has complex eigenvalues, which are not supported")
    return values.real


@operator("_npi_eigvals", **_EIGEN, exportable=False)
def np_eigvals(A: Tensor) -> Tensor:
    """The eigenvalues, which must be real. There is no gradient."""
    return real_eigenvalues(torch.linalg.eigvals(finite_matrices(A)))


@operator("_npi_eig", outputs=2, **_EIGEN, exportable=False)
def np_eig(A: Tensor) -> tuple[Tensor, Tensor]:
    """The eigenvalues, which must be real, and the vectors as columns. There is no gradient."""
    values, vectors = torch.linalg.eig(finite_matrices(A))
    return real_eigenvalues(values), vectors.real


@operator("_npi_eigvalsh", **_EIGEN)
def np_eigvalsh(A: Tensor, *, UPLO: Triangle = "L") -> Tensor:
    """The eigenvalues of a symmetric matrix, in ascending order. There is no gradient."""
    return torch.linalg.eigvalsh(A.detach().to(eigen_dtype(A.dtype)), UPLO)


@operator("_npi_eigh", outputs=2, **_EIGEN)
def np_eigh(A: Tensor, *, UPLO: Triangle = "L") -> tuple[Tensor, Tensor]:
    """`np_eigvalsh`, and the eigenvectors as columns whose largest element is positive."""
    values, vectors = torch.linalg.eigh(A.detach().to(eigen_dtype(A.dtype)), UPLO)
    return values, vectors * leading_signs(vectors, -2)


@forward
def _solve_shape(p: Params, a: Dims, b: Dims) -> Dims:
    batch, side = square_dims(a)
    if len(b) not in (len(a), len(a) - 1):
        raise ValueError("B must hold a matrix or a vector for each matrix of A")
    match_sizes(side, b[len(batch)])
    return (*broadcast_dims(batch, b[: len(batch)]), *b[len(batch) :])


@operator("_npi_solve", shape=_solve_shape)
def np_solve(A: Tensor, B: Tensor) -> Tensor:
    """`X` such that `A @ X = B`."""
    return torch.linalg.solve(A, B) if A.ndim == B.ndim else np_solve(A, B[..., None])[..., 0]


@forward
def _tensorinv_shape(p: Params, dims: Dims) -> Dims:
    if p.ind < 1:
        raise ValueError(f"ind must be positive, not {p.ind}")
    match_sizes(math.prod(dims[: p.ind]), math.prod(dims[p.ind :]))
    return dims[p.ind :] + dims[: p.ind]


@operator("_npi_tensorinv", shape=_tensorinv_shape)
def np_tensorinv(a: Tensor, *, ind: int = 2) -> Tensor:
    """The inverse for a product over the first `ind` axes."""
    side = math.prod(a.shape[:ind])
    return torch.linalg.inv(a.reshape(side, side)).reshape(a.shape[ind:] + a.shape[:ind])


def unknowns_last(rank: int, axes: Shape) -> list[int]:
    """The order of the axes once `axes` are moved to the end."""
    moved = distinct_axes(axes, rank)
    return [i for i in range(rank) if i not in moved] + moved


@forward
def _tensorsolve_shape(p: Params, a: Dims, b: Dims) -> Dims:
    dims = tuple(a[i] for i in unknowns_last(len(a), p.a_axes))[len(b) - len(a) :]
    match_sizes(math.prod(dims), math.prod(b))
    match_sizes(math.prod(dims) * math.prod(b), math.prod(a))
    return dims


@operator("_npi_tensorsolve", shape=_tensorsolve_shape)
def np_tensorsolve(a: Tensor, b: Tensor, *, a_axes: Shape = ()) -> Tensor:
    """`x` such that `tensordot(a, x, x.ndim) = b`, once `a_axes` are moved to the end."""
    a = a.permute(unknowns_last(a.ndim, a_axes))
    solution = torch.linalg.solve(a.reshape(b.numel(), b.numel()), b.reshape(-1))
    return solution.reshape(a.shape[b.ndim - a.ndim :])


@forward
def _pinv_shape(p: Params, dims: Dims, rcond: Dims = ()) -> Dims:
    batch, rows, columns = matrix_dims(dims)
    return (*check_stretch(rcond, batch), columns, rows)


@operator("_npi_pinv", shape=_pinv_shape)
def np_pinv(A: Tensor, rcond: Tensor, *, hermitian: bool = False) -> Tensor:
    """The pseudo-inverse, without singular values below `rcond` times the largest."""
    return torch.linalg.pinv(A.detach(), rtol=rcond.detach(), hermitian=hermitian)


@operator("_npi_pinv_scalar_rcond", shape=_pinv_shape)
def np_pinv_scalar_rcond(A: Tensor, *, rcond: Double = 1e-15, hermitian: bool = False) -> Tensor:
    """The pseudo-inverse, with one `rcond` for all matrices. There is no gradient."""
    return torch.linalg.pinv(A.detach(), rtol=rcond, hermitian=hermitian)


#: The values of `flag` for which `ord` does not count.
WHOLE_ARRAY = -2
FROBENIUS = 1
NUCLEAR = 2


@forward
def _norm_shape(p: Params, dims: Dims) -> Dims:
    count = len(chosen_axes(len(dims), p.axis))
    if p.flag != WHOLE_ARRAY and count not in ((2,) if p.flag == NUCLEAR else (1, 2)):
        raise ValueError(f"this norm cannot be taken over {count} axes")
    if count == 2 and abs(p.ord) not in (1, 2, math.inf):
        raise ValueError(f"a matrix has no norm of order {p.ord}")
    return remaining_dims(dims, p.axis, p.keepdims)


def norm_over(data: Tensor, ord: Any, axes: Shape) -> Tensor:
    """The norm of vectors along one axis or of matrices along two, with those axes kept."""
    if len(axes) == 1 and not math.isinf(ord):
        return torch.linalg.vector_norm(data, ord, axes, True)
    if ord in (2, -2, "nuc"):
        return torch.linalg.matrix_norm(data, ord, axes, True)
    sizes = data.abs()
    if len(axes) == 2:
        sizes = sizes.sum(axes[math.isinf(ord)], True)
    return extreme_over(torch.amax if ord > 0 else torch.amin, sizes, axes, True)


@operator("_npi_norm", shape=_norm_shape, outputs=["output0"], all_outputs=4)
def np_norm(
    data: Tensor,
    *,
    ord: Annotated[Double, Declared(None)] = 2,
    axis: Annotated[Shape | None, Declared(None)] = None,
    keepdims: Annotated[bool, Declared(None)] = False,
    flag: Annotated[int, Declared(None)] = -1,
) -> Tensor:
    """A vector or matrix norm of order `ord`, or the one that `flag` stands for."""
    axes = tuple(range(data.ndim)) if axis is None else axis
    # In float32, PyTorch's running sum of squares overflows, and drifts on long axes.
    if flag in (WHOLE_ARRAY, FROBENIUS):
        norms = torch.linalg.vector_norm(data.double(), 2, axes or None, True)
    else:
        norms = norm_over(data.double(), "nuc" if flag == NUCLEAR else ord, axes)
    return (norms if keepdims else norms.squeeze(axes)).to(data.dtype)
