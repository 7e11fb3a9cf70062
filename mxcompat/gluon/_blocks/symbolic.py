"""SymbolBlock: a ready-made graph as a block."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import symbol
from ..._array.dialects import converted, in_mode
from ..._array.records import STORAGE_TYPES
from ..._core import dtypes
from ..._core.errors import MXNetError
from ..._core.files import FileName
from ..._core.public_paths import public_in
from ...ndarray import NDArray
from ...symbol import Symbol
from .._parameters.collection import ParameterDict
from .._parameters.single import Contexts
from .._support import UsageError
from .hybrid import HybridBlock
from .nesting import flatten, grouped, regroup


def _parameter_dtypes(graph: Symbol, inputs: Sequence[Symbol]) -> dict[str, Any]:
    """Each variable's dtype, if the inputs declare theirs and that settles all; else nothing."""
    given: dict[Any, Any] = {x.name: x.infer_type_partial()[0][0] for x in inputs}
    if None in given.values():
        return {}
    try:
        arguments, _, auxiliary = graph.infer_type_partial(**given)
    except MXNetError:
        return {}
    names, found = graph.list_arguments() + graph.list_auxiliary_states(), arguments + auxiliary
    return {} if None in found else dict(zip(names, found, strict=True))


@public_in("mxcompat.gluon.block")
class SymbolBlock(HybridBlock):
    """Computes the symbols `outputs` from the variables `inputs`.

    Every other variable becomes a parameter, taken from `params` if it is there.
    """

    def __init__(self, outputs: Any, inputs: Any, params: ParameterDict | None = None) -> None:
        super().__init__()
        self._prefix, self._params = "", ParameterDict("", params)
        if isinstance(outputs, (list, tuple)) and len(outputs) == 1:
            outputs = outputs[0]
        inputs = list(inputs.as_nd_ndarray()) if isinstance(inputs, Symbol) else inputs
        variables, self._in_format = flatten(inputs, "input")
        results, self._out_format = flatten(outputs, "output")
        graph = in_mode(grouped(results))
        for variable in variables:
            if len(variable.get_internals()) != 1:
                raise UsageError(f"the input {variable} is not a variable")
        for node in graph._graph.variables:
            if node.attrs.get("__storage_type__") == str(STORAGE_TYPES.index("row_sparse")):
                raise UsageError(f"SymbolBlock does not support {node.name!r}: it is row_sparse")
        self._cached_graph = variables, graph

        fed, types = {x.name for x in variables}, _parameter_dtypes(graph, variables)
        auxiliary = graph.list_auxiliary_states()
        for name in graph.list_arguments() + auxiliary:
            if name not in fed:
                frozen = {"grad_req": "null"} if name in auxiliary else {}
                dtype = types.get(name, np.float32)
                self.params.get(name, allow_deferred_init=True, dtype=dtype, **frozen)
        stem = os.path.commonprefix(list(self.params))  # noqa: RUF071 (these are no paths)
        self._reg_params = {name.removeprefix(stem): p for name, p in self.params.items()}

    @staticmethod
    def imports(
        symbol_file: FileName,
        input_names: str | Sequence[str],
        param_file: FileName | None = None,
        ctx: Contexts = None,
        allow_missing: bool = False,
        ignore_extra: bool = False,
    ) -> SymbolBlock:
        """The block for the files that `export` or a Module's checkpoint wrote."""
        names = [input_names] if isinstance(input_names, str) else input_names
        dtype = np.float32 if param_file is None else None
        block = SymbolBlock(symbol.load(symbol_file), [symbol.var(x, dtype=dtype) for x in names])
        if param_file is not None:
            block.collect_params().load(
                param_file, ctx, allow_missing, ignore_extra, cast_dtype=True, dtype_source="saved"
            )
        return block

    def __repr__(self) -> str:
        inputs, graph = self._cached_graph
        return f"{type(self).__name__}(\n{graph} : {len(inputs)} -> {len(graph._outputs)}\n)"

    def _clear_cached_op(self) -> None:
        self._cached_op, self._cached_op_args = None, []

    def forward(self, x: Any, *args: Any) -> Any:
        """Run the graph on arrays, or give a copy of it that reads the given symbols."""
        if isinstance(x, NDArray):
            with x.context:
                return self._call_cached_op(x, *args)
        if not isinstance(x, Symbol):
            raise UsageError(f"the first input must be an NDArray or a Symbol, not {type(x)}")
        given, fmt = flatten((x, *args), "input")
        if fmt != self._in_format:
            raise UsageError(f"the inputs must be nested as {self._in_format}, not as {fmt}")
        inputs, graph = self._cached_graph
        read = graph.list_inputs()
        feeds = {old.name: new for old, new in zip(inputs, given, strict=True) if old.name in read}
        return converted(regroup(graph(**feeds).as_nd_ndarray(), self._out_format), graph._numpy)

    def cast(self, dtype: Any) -> None:
        """Convert the parameters to `dtype`. For float16, those of BatchNorm become float32."""
        single = set()
        if dtypes.name_of(dtype) == "float16":
            for node in self._cached_graph[1]._graph.nodes:
                if node.op is not None and "BatchNorm" in node.op.name:
                    single |= {entry.node.name for entry in node.inputs[1:]}
        self._clear_cached_op()
        for name, param in self.params.items():
            param.cast("float32" if name in single else dtype)

    def reset_ctx(self, ctx: Contexts) -> None:
        """Move every parameter to other contexts."""
        self.collect_params().reset_ctx(ctx)
