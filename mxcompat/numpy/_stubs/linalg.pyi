# Generated from the operator registry by `make generate`.
from collections.abc import Callable
from typing import Any
from mxcompat._array.numpy.array import ArrayLike, ndarray
from mxcompat._array.numpy.functions._common import Axes

__all__ = ["cholesky", "cond", "det", "eig", "eigh", "eigvals", "eigvalsh", "inv", "lstsq", "matrix_power", "matrix_rank", "multi_dot", "norm", "pinv", "qr", "slogdet", "solve", "svd", "tensorinv", "tensorsolve"]

def cholesky(a: ArrayLike) -> ndarray:
    "The lower Cholesky factor of a positive definite matrix."
cond: Callable[..., Any]
def det(a: ArrayLike) -> ndarray:
    "The determinant."
def eig(a: ArrayLike) -> tuple[ndarray, ...]:
    "The eigenvalues, which must be real, and the eigenvectors as columns."
def eigh(a: ArrayLike, UPLO: str = ...) -> tuple[ndarray, ...]:
    "`eigvalsh`, and the eigenvectors as columns."
def eigvals(a: ArrayLike) -> ndarray:
    "The eigenvalues, which must be real."
def eigvalsh(a: ArrayLike, UPLO: str = ...) -> ndarray:
    "The eigenvalues of a symmetric matrix, read from its lower or upper triangle."
def inv(a: ArrayLike) -> ndarray:
    "The inverse."
lstsq: Callable[..., Any]
matrix_power: Callable[..., Any]
matrix_rank: Callable[..., Any]
multi_dot: Callable[..., Any]
def norm(x: ArrayLike, ord: Any = ..., axis: Axes = ..., keepdims: bool = ...) -> ndarray:
    "The norm of vectors along one axis, or of matrices along two. By default, of everything."
def pinv(a: ArrayLike, rcond: ArrayLike = ..., hermitian: bool = ...) -> ndarray:
    "The pseudo-inverse, without singular values below `rcond` times the largest."
qr: Callable[..., Any]
def slogdet(a: ArrayLike) -> list[ndarray]:
    "The sign of the determinant, and the logarithm of its absolute value."
def solve(a: ArrayLike, b: ArrayLike) -> ndarray:
    "`x` such that `a @ x = b`."
def svd(a: ArrayLike) -> tuple[ndarray, ...]:
    "`u`, `s` and `v` with `a = u * s @ v`, for matrices with no more rows than columns."
def tensorinv(a: ArrayLike, ind: int = ...) -> ndarray:
    "The inverse for a product over the first `ind` axes."
def tensorsolve(a: ArrayLike, b: ArrayLike, axes: Axes = ...) -> ndarray:
    "`x` such that `tensordot(a, x, x.ndim) = b`, once `axes` of `a` are moved to the end."
