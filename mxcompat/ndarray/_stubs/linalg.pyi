# Generated from the operator registry by `make generate`.
from typing import Any

from ..ndarray import NDArray

__all__ = ["det", "extractdiag", "extracttrian", "gelqf", "gemm", "gemm2", "inverse", "makediag", "maketrian", "potrf", "potri", "slogdet", "sumlogdiag", "syevd", "syrk", "trmm", "trsm"]

def det(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The determinant. A singular matrix gets no gradient."
def extractdiag(A: NDArray | None = ..., offset: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The diagonal that lies `offset` above the main one."
def extracttrian(A: NDArray | None = ..., offset: Any = ..., lower: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."
def gelqf(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."
def gemm(A: NDArray | None = ..., B: NDArray | None = ..., C: NDArray | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., alpha: Any = ..., beta: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."
def gemm2(A: NDArray | None = ..., B: NDArray | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., alpha: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * A @ B`, for matrices whose rows run along `axis`."
def inverse(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse of each matrix."
def makediag(A: NDArray | None = ..., offset: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Square matrices that hold the rows of `A` on the diagonal at `offset`."
def maketrian(A: NDArray | None = ..., offset: Any = ..., lower: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Unpack what `extracttrian` packs, with zeros elsewhere."
def potrf(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The Cholesky factor of a positive definite matrix."
def potri(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse of the matrix whose Cholesky factor is `A`."
def slogdet(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The sign of the determinant, and the logarithm of its absolute value."
def sumlogdiag(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum of the logarithms of each matrix's diagonal."
def syevd(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The eigenvectors of a symmetric matrix, as rows, and its eigenvalues in ascending order."
def syrk(A: NDArray | None = ..., transpose: Any = ..., alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."
def trmm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Any = ..., rightside: Any = ..., lower: Any = ..., alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."
def trsm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Any = ..., rightside: Any = ..., lower: Any = ..., alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`trmm` with the inverse of the triangle."
