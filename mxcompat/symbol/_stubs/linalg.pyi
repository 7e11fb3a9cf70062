# Generated from the operator registry by `make generate`.
from typing import Any

from ..symbol import Symbol

__all__ = ["det", "extractdiag", "extracttrian", "gelqf", "gemm", "gemm2", "inverse", "makediag", "maketrian", "potrf", "potri", "slogdet", "sumlogdiag", "syevd", "syrk", "trmm", "trsm"]

def det(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The determinant. A singular matrix gets no gradient."
def extractdiag(A: Symbol | None = ..., offset: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The diagonal that lies `offset` above the main one."
def extracttrian(A: Symbol | None = ..., offset: Any = ..., lower: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."
def gelqf(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."
def gemm(A: Symbol | None = ..., B: Symbol | None = ..., C: Symbol | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., alpha: Any = ..., beta: Any = ..., axis: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."
def gemm2(A: Symbol | None = ..., B: Symbol | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., alpha: Any = ..., axis: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`alpha * A @ B`, for matrices whose rows run along `axis`."
def inverse(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The inverse of each matrix."
def makediag(A: Symbol | None = ..., offset: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Square matrices that hold the rows of `A` on the diagonal at `offset`."
def maketrian(A: Symbol | None = ..., offset: Any = ..., lower: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Unpack what `extracttrian` packs, with zeros elsewhere."
def potrf(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The Cholesky factor of a positive definite matrix."
def potri(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The inverse of the matrix whose Cholesky factor is `A`."
def slogdet(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The sign of the determinant, and the logarithm of its absolute value."
def sumlogdiag(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The sum of the logarithms of each matrix's diagonal."
def syevd(A: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The eigenvectors of a symmetric matrix, as rows, and its eigenvalues in ascending order."
def syrk(A: Symbol | None = ..., transpose: Any = ..., alpha: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."
def trmm(A: Symbol | None = ..., B: Symbol | None = ..., transpose: Any = ..., rightside: Any = ..., lower: Any = ..., alpha: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."
def trsm(A: Symbol | None = ..., B: Symbol | None = ..., transpose: Any = ..., rightside: Any = ..., lower: Any = ..., alpha: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`trmm` with the inverse of the triangle."
