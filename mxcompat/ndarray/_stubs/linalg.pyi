# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import Flag, Integer, Number

__all__ = ["det", "extractdiag", "extracttrian", "gelqf", "gemm", "gemm2", "inverse", "makediag", "maketrian", "potrf", "potri", "slogdet", "sumlogdiag", "syevd", "syrk", "trmm", "trsm"]

def det(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The determinant. A singular matrix gets no gradient."
def extractdiag(A: NDArray | None = ..., offset: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The diagonal that lies `offset` above the main one."
def extracttrian(A: NDArray | None = ..., offset: Integer = ..., lower: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."
def gelqf(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."
def gemm(A: NDArray | None = ..., B: NDArray | None = ..., C: NDArray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., beta: Number = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."
def gemm2(A: NDArray | None = ..., B: NDArray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * A @ B`, for matrices whose rows run along `axis`."
def inverse(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse of each matrix."
def makediag(A: NDArray | None = ..., offset: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Square matrices that hold the rows of `A` on the diagonal at `offset`."
def maketrian(A: NDArray | None = ..., offset: Integer = ..., lower: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Unpack what `extracttrian` packs, with zeros elsewhere."
def potrf(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., lower: Flag = ...) -> NDArray:
    "The Cholesky factor of a positive definite matrix."
def potri(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., lower: Flag = ...) -> NDArray:
    "The inverse of the matrix whose Cholesky factor is `A`."
def slogdet(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The sign of the determinant, and the logarithm of its absolute value."
def sumlogdiag(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum of the logarithms of each matrix's diagonal."
def syevd(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The eigenvectors of a symmetric matrix, as rows, and its eigenvalues in ascending order."
def syrk(A: NDArray | None = ..., transpose: Flag = ..., alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."
def trmm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."
def trsm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`trmm` with the inverse of the triangle."
