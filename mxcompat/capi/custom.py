"""Operators and differentiable functions that the client defines through lists of callbacks.

A callback returns 0 if it failed, and owns the array handles that it is given.
"""

from __future__ import annotations

import ctypes
import itertools
import weakref
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_void_p
from typing import Annotated, Any

from .. import autograd, operator
from .._array.ndarray import NDArray
from .._array.records import STORAGE_TYPES
from .._array.tape import GRAD_REQS
from .._core import dtypes, handles
from .._core.c_types import MXCallbackList, c_array, c_str_array
from .._core.context import Context
from .._core.errors import MXNetError
from . import codes
from .marshal import CFunction, Pointer, address, as_bytes, as_text, callback
from .table import export

_Creator = Annotated[
    CFunction, callback("CustomOpPropCreator", c_int, c_char_p, c_int, *[c_void_p] * 3)
]
_Callback = ctypes.CFUNCTYPE(c_int)

# The callbacks of each kind of list, in their order there.
_PROPERTIES = """delete list_arguments list_outputs list_auxiliary_states infer_shape
    declare_backward_dependency create_operator infer_type infer_storage_type
    infer_storage_type_backward""".split()  # noqa: SIM905
_OPERATOR = ["delete", "forward", "backward"]
_FUNCTION = ["backward", "delete"]
# The tags that say which role an array has.
_IN_DATA, _OUT_DATA, _IN_GRAD, _OUT_GRAD, _AUX = range(5)


class _Callbacks:
    """The functions of an MXCallbackList by name. Its `delete` is called when this object ends."""

    def __init__(self, listed: MXCallbackList, names: Sequence[str]) -> None:
        functions = ctypes.cast(listed.callbacks, POINTER(c_void_p))
        self._entries: dict[str, tuple[Any, c_void_p]] = {
            name: (_Callback(functions[index]), c_void_p(listed.contexts[index]))
            for index, name in enumerate(names[: listed.num_callbacks])
            if functions[index]
        }
        if "delete" in self:
            delete, state = self._entries["delete"]
            finalize: Any = weakref.finalize
            finalize(self, delete, state).atexit = False

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def call(self, name: str, *arguments: Any) -> None:
        if name not in self:
            raise MXNetError(f"there is no {name} callback")
        function, state = self._entries[name]
        if not function(*arguments, state):
            raise MXNetError(f"the {name} callback reported a failure")


def _issued(arrays: Sequence[Any]) -> Any:
    return c_array(c_void_p, [handles.issue(array) for array in arrays])


def _tagged(groups: dict[int, Sequence[Any]]) -> tuple[list[Any], Any]:
    """The items of all groups in one list, and an array of their tags."""
    tags = [tag for tag, items in groups.items() for _ in items]
    return list(itertools.chain(*groups.values())), c_array(c_int, tags)


def _split(items: Sequence[Any], lengths: Sequence[int]) -> tuple[list[Any], ...]:
    source = iter(items)
    return tuple(list(itertools.islice(source, length)) for length in lengths)


def _shape_arrays(shapes: Sequence[Sequence[int]]) -> tuple[Any, Any]:
    """An `int*` of ranks and an `int**` of sizes."""
    rows = [c_array(c_int, shape) for shape in shapes]
    return c_array(c_int, [len(shape) for shape in shapes]), c_array(POINTER(c_int), rows)


class _Operator(operator.CustomOp):
    def __init__(self, callbacks: _Callbacks) -> None:
        self._callbacks, self._training = callbacks, False

    def _run(self, name: str, req: list[str], groups: dict[int, Sequence[Any]]) -> None:
        arrays, tags = _tagged(groups)
        requests = c_array(c_int, [GRAD_REQS[each] for each in req])
        self._callbacks.call(name, len(arrays), _issued(arrays), tags, requests, self._training)

    def forward(self, is_train: bool, req: Any, in_data: Any, out_data: Any, aux: Any) -> None:
        self._training = bool(is_train)
        self._run("forward", req, {_IN_DATA: in_data, _OUT_DATA: out_data, _AUX: aux})

    def backward(
        self, req: Any, out_grad: Any, in_data: Any, out_data: Any, in_grad: Any, aux: Any
    ) -> None:
        given = {_OUT_GRAD: out_grad, _IN_DATA: in_data, _OUT_DATA: out_data}
        self._run("backward", req, given | {_IN_GRAD: in_grad, _AUX: aux})


class _Properties(operator.CustomOpProp):
    """What a client's CustomOpPropCreator says of its operator."""

    creator: Any

    def __init__(self, /, **options: str) -> None:
        super().__init__()
        listed, op_type = MXCallbackList(), type(self).__name__
        keys, values = c_str_array(options), c_str_array(options.values())
        if not self.creator(as_bytes(op_type), len(options), keys, values, byref(listed)):
            raise MXNetError("its creator reported a failure")
        self._callbacks = _Callbacks(listed, _PROPERTIES)
        self._names = [self._list(name) for name in _PROPERTIES[1:4]]
        self._lengths = [len(names) for names in self._names]

    def _list(self, name: str) -> list[str]:
        names = POINTER(c_char_p)()
        self._callbacks.call(name, byref(names))
        found = itertools.takewhile(
            lambda x: x is not None, map(names.__getitem__, itertools.count())
        )
        return [as_text(each) for each in found]

    def list_arguments(self) -> Sequence[str]:
        return self._names[0]

    def list_outputs(self) -> Sequence[str]:
        return self._names[1]

    def list_auxiliary_states(self) -> Sequence[str]:
        return self._names[2]

    def _padded(self, known: list[Any], unknown: Any) -> list[Any]:
        return known + [unknown] * (sum(self._lengths) - len(known))

    def _completed(self, name: str, known: list[int]) -> list[int]:
        flags = c_array(c_int, self._padded(known, -1))
        self._callbacks.call(name, len(flags), flags)
        return flags[:]

    def infer_shape(self, in_shape: list[list[int]]) -> tuple[Any, ...]:
        ranks, rows = _shape_arrays(self._padded(in_shape, []))
        self._callbacks.call("infer_shape", len(ranks), ranks, rows)
        shapes: list[Any] = [
            row[:rank] if rank > 0 else [] for rank, row in zip(ranks, rows, strict=True)
        ]
        return _split(shapes, self._lengths)

    def infer_type(self, in_type: list[Any]) -> tuple[Any, ...]:
        if "infer_type" not in self._callbacks:
            return super().infer_type(in_type)
        flags = self._completed("infer_type", [codes.dtype_flag(each) for each in in_type])
        return _split([dtypes.BY_FLAG.get(flag) for flag in flags], self._lengths)

    def infer_storage_type(self, in_stype: list[str]) -> tuple[Any, ...]:
        if "infer_storage_type" not in self._callbacks:
            return super().infer_storage_type(in_stype)
        found = self._completed("infer_storage_type", list(map(STORAGE_TYPES.index, in_stype)))
        return _split([codes.storage_type(code) for code in found], self._lengths)

    def infer_storage_type_backward(self, *stypes: list[str]) -> tuple[Any, ...]:
        if "infer_storage_type_backward" not in self._callbacks:
            return super().infer_storage_type_backward(*stypes)
        roles = _OUT_GRAD, _IN_DATA, _OUT_DATA, _IN_GRAD, _AUX
        names, tags = _tagged(dict(zip(roles, stypes, strict=True)))
        found = c_array(c_int, [STORAGE_TYPES.index(x) if x != "undefined" else -1 for x in names])
        self._callbacks.call("infer_storage_type_backward", len(found), found, tags)
        return _split([codes.storage_type(code) for code in found], list(map(len, stypes)))

    def create_operator(self, ctx: Context, in_shapes: Any, in_dtypes: Any) -> operator.CustomOp:
        listed, (ranks, rows) = MXCallbackList(), _shape_arrays(in_shapes)
        layout = len(ranks), rows, ranks, c_array(c_int, in_dtypes)
        self._callbacks.call("create_operator", as_bytes(str(ctx)), *layout, byref(listed))
        return _Operator(_Callbacks(listed, _OPERATOR))


@export("MXCustomOpRegister")
def register(op_type: str, creator: _Creator) -> None:
    """Define what the operator `Custom` does for `op_type`."""
    operator.register(op_type)(type(op_type, (_Properties,), {"creator": creator}))


class _Function(autograd.Function):
    """A function whose outputs the client has already computed."""

    def __init__(self, outputs: list[NDArray], callbacks: _Callbacks) -> None:
        self._outputs, self._callbacks = outputs, callbacks

    def forward(self, *inputs: Any) -> Any:
        self._inputs = [array.detach() for array in inputs]
        # The outputs must not be kept: they will refer to this object through their history.
        return vars(self).pop("_outputs")

    def backward(self, *output_grads: Any) -> Any:
        grads = [array.zeros_like() for array in self._inputs]
        requests = c_array(c_int, [GRAD_REQS["write"]] * len(grads))
        arguments = len(output_grads), len(grads), _issued([*output_grads, *grads]), requests
        self._callbacks.call("backward", *arguments, autograd.is_training())
        return grads


@export("MXCustomFunctionRecord")
def record(
    num_inputs: int,
    inputs: Pointer[NDArray],
    num_outputs: int,
    outputs: Pointer[NDArray],
    callbacks: Annotated[int, address("struct MXCallbackList*")],
) -> None:
    """Record that `outputs` came from `inputs`, with the gradient that a callback gives."""
    if not callbacks or not autograd.is_recording():
        raise MXNetError("it needs a list of callbacks, and recording must be on")
    results = outputs.read(num_outputs)
    function = _Function(results, _Callbacks(MXCallbackList.from_address(callbacks), _FUNCTION))
    for array, recorded in zip(results, function(*inputs.read(num_inputs)), strict=True):
        array._share_storage(recorded)
