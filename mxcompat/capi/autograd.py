"""Recording and differentiating."""

from __future__ import annotations

from .. import autograd
from .._array import tape
from .._array.ndarray import NDArray
from ..symbol.core import Symbol
from . import codes
from .marshal import NULL, Pointer, UInt
from .table import export


@export("MXAutogradSetIsRecording")
def set_recording(is_recording: int, prev: Pointer[int]) -> None:
    """Turn recording on or off for this thread."""
    prev.set(autograd.set_recording(bool(is_recording)))


@export("MXAutogradSetIsTraining")
def set_training(is_training: int, prev: Pointer[int]) -> None:
    """Turn training mode on or off for this thread."""
    prev.set(autograd.set_training(bool(is_training)))


@export("MXAutogradIsRecording")
def is_recording(curr: Pointer[bool]) -> None:
    """Whether this thread records."""
    curr.set(autograd.is_recording())


@export("MXAutogradIsTraining")
def is_training(curr: Pointer[bool]) -> None:
    """Whether this thread is in training mode."""
    curr.set(autograd.is_training())


@export("MXAutogradMarkVariables")
def mark_variables(
    num_var: UInt,
    var_handles: Pointer[NDArray],
    reqs_array: Pointer[UInt],
    grad_handles: Pointer[NDArray],
) -> None:
    """Make arrays variables, whose gradients go into the given buffers."""
    requests = [codes.request(code) for code in reqs_array.read(num_var)]
    autograd.mark_variables(var_handles.read(num_var), grad_handles.read(num_var), requests)


_INTO_BUFFERS = {
    "num_variables": 0,
    "create_graph": 0,
    "is_train": 1,
    **dict.fromkeys(("var_handles", "grad_handles", "grad_stypes"), NULL),
}


@export("MXAutogradComputeGradient", ograd_handles=NULL, retain_graph=0, **_INTO_BUFFERS)
@export("MXAutogradBackward", **_INTO_BUFFERS)
@export("MXAutogradBackwardEx")
def backward(
    num_output: UInt,
    output_handles: Pointer[NDArray],
    ograd_handles: Pointer[NDArray | None],
    num_variables: UInt,
    var_handles: Pointer[NDArray],
    retain_graph: int,
    create_graph: int,
    is_train: int,
    grad_handles: Pointer[list[NDArray]],
    grad_stypes: Pointer[list[int]],
) -> None:
    """Fill the variables' buffers or, if variables are given, return their gradients."""
    heads = output_handles.read(num_output)
    seeds = ograd_handles.read(num_output) if ograd_handles else [None] * num_output
    variables = var_handles.read(num_variables) or None
    grads = tape.backward(
        heads, seeds, variables, bool(retain_graph), bool(create_graph), bool(is_train)
    )
    if variables:
        grad_handles.set(grads)
        grad_stypes.set([codes.storage_code(grad) for grad in grads])


@export("MXAutogradGetSymbol")
def get_symbol(handle: NDArray, out: Pointer[Symbol]) -> None:
    """The recorded history of an array as a graph."""
    out.set(autograd.get_symbol(handle))


@export("MXNDArrayGetGrad")
def get_grad(handle: NDArray, out: Pointer[NDArray | None]) -> None:
    """A variable's gradient buffer; null for any other array."""
    out.set(handle.grad)


@export("MXNDArraySetGradState")
def set_grad_state(handle: NDArray, state: int) -> None:
    """Mark a variable's gradient as fresh or as used."""
    handle._fresh_grad = bool(state)


@export("MXNDArrayGetGradState")
def get_grad_state(handle: NDArray, out: Pointer[int]) -> None:
    """Whether a variable's gradient is fresh."""
    out.set(handle._fresh_grad)
