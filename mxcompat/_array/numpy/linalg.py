"""Linear algebra. The axes before the last two are a batch of matrices."""

from __future__ import annotations

from typing import Any

from ..._ops.numpy.linalg import FROBENIUS, NUCLEAR, WHOLE_ARRAY
from .functions import expand_dims, squeeze
from .functions._common import Array, Axes, integers
from .invoke import call, is_array

__all__ = [
    "cholesky", "det", "eig", "eigh", "eigvals", "eigvalsh", "inv", "norm", "pinv", "slogdet",
    "solve", "svd", "tensorinv", "tensorsolve",
]  # fmt: skip

_NAMED_NORMS = {None: FROBENIUS, "f": FROBENIUS, "fro": FROBENIUS, "nuc": NUCLEAR}


def norm(x: Array, ord: Any = None, axis: Axes = None, keepdims: bool = False) -> Array:
    """The norm of vectors along one axis, or of matrices along two. By default, of everything."""
    params = {"axis": integers(axis), "keepdims": keepdims}
    if ord not in _NAMED_NORMS:
        return call("_npi_norm", x, ord=float(ord), flag=-1, **params)
    flag = WHOLE_ARRAY if ord is None and axis is None else _NAMED_NORMS[ord]
    return call("_npi_norm", x, ord=2, flag=flag, **params)


def svd(a: Array) -> tuple[Array, ...]:
    """`u`, `s` and `v` with `a = u * s @ v`, for matrices with no more rows than columns."""
    return tuple(call("_npi_svd", a))


def cholesky(a: Array) -> Array:
    """The lower Cholesky factor of a positive definite matrix."""
    return call("_npi_cholesky", a)


def inv(a: Array) -> Array:
    """The inverse."""
    return call("_npi_inv", a)


def det(a: Array) -> Array:
    """The determinant."""
    # The classic operator gives shape (1,) for a lone matrix, so it always gets a batch.
    return squeeze(call("_npi_det", expand_dims(a, 0)), 0)


def slogdet(a: Array) -> list[Array]:
    """The sign of the determinant, and the logarithm of its absolute value."""
    return [squeeze(part, 0) for part in call("_npi_slogdet", expand_dims(a, 0))]


def solve(a: Array, b: Array) -> Array:
    """`x` such that `a @ x = b`."""
    return call("_npi_solve", a, b)


def tensorinv(a: Array, ind: int = 2) -> Array:
    """The inverse for a product over the first `ind` axes."""
    return call("_npi_tensorinv", a, ind=ind)


def tensorsolve(a: Array, b: Array, axes: Axes = None) -> Array:
    """`x` such that `tensordot(a, x, x.ndim) = b`, once `axes` of `a` are moved to the end."""
    return call("_npi_tensorsolve", a, b, a_axes=integers(axes) or ())


def pinv(a: Array, rcond: Array = 1e-15, hermitian: bool = False) -> Array:
    """The pseudo-inverse, without singular values below `rcond` times the largest."""
    if is_array(rcond):
        return call("_npi_pinv", a, rcond, hermitian=hermitian)
    return call("_npi_pinv_scalar_rcond", a, rcond=rcond, hermitian=hermitian)


def eigvals(a: Array) -> Array:
    """The eigenvalues, which must be real."""
    return call("_npi_eigvals", a)


def eig(a: Array) -> tuple[Array, ...]:
    """The eigenvalues, which must be real, and the eigenvectors as columns."""
    return tuple(call("_npi_eig", a))


def eigvalsh(a: Array, UPLO: str = "L") -> Array:
    """The eigenvalues of a symmetric matrix, read from its lower or upper triangle."""
    return call("_npi_eigvalsh", a, UPLO=UPLO)


def eigh(a: Array, UPLO: str = "L") -> tuple[Array, ...]:
    """`eigvalsh`, and the eigenvectors as columns."""
    return tuple(call("_npi_eigh", a, UPLO=UPLO))
