# Generated from the operator registry by `make generate`.
from typing_extensions import Unpack
from mxcompat._core.annotations import Flag, Integer, Number
from mxcompat.symbol._stubs import NodeAttributes
from mxcompat.symbol.core import Symbol

__all__ = ["det", "extractdiag", "extracttrian", "gelqf", "gemm", "gemm2", "inverse", "makediag", "maketrian", "potrf", "potri", "slogdet", "sumlogdiag", "syevd", "syrk", "trmm", "trsm"]

def det(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The determinant. A singular matrix gets no gradient."
def extractdiag(A: Symbol | None = ..., offset: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The diagonal that lies `offset` above the main one."
def extracttrian(A: Symbol | None = ..., offset: Integer = ..., lower: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."
def gelqf(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."
def gemm(A: Symbol | None = ..., B: Symbol | None = ..., C: Symbol | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., beta: Number = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."
def gemm2(A: Symbol | None = ..., B: Symbol | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * A @ B`, for matrices whose rows run along `axis`."
def inverse(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse of each matrix."
def makediag(A: Symbol | None = ..., offset: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Square matrices that hold the rows of `A` on the diagonal at `offset`."
def maketrian(A: Symbol | None = ..., offset: Integer = ..., lower: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Unpack what `extracttrian` packs, with zeros elsewhere."
def potrf(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., lower: Flag = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The Cholesky factor of a positive definite matrix."
def potri(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., lower: Flag = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse of the matrix whose Cholesky factor is `A`."
def slogdet(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sign of the determinant, and the logarithm of its absolute value."
def sumlogdiag(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum of the logarithms of each matrix's diagonal."
def syevd(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The eigenvectors of a symmetric matrix, as rows, and its eigenvalues in ascending order."
def syrk(A: Symbol | None = ..., transpose: Flag = ..., alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."
def trmm(A: Symbol | None = ..., B: Symbol | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."
def trsm(A: Symbol | None = ..., B: Symbol | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`trmm` with the inverse of the triangle."
