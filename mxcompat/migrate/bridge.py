"""Mixing MXNet and PyTorch inside one running program, over the same memory."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from .. import autograd, gluon
from .._array import tape
from .._array.base import ensure_owned, wrap
from .._array.dialects import bridged, in_mode
from .._array.ndarray import NDArray
from .._core import dtypes, versions
from .._core.errors import MXNetError
from .._core.places import place_of_device
from .._core.state import state
from .._core.torch_modes import in_default_modes
from ..ndarray.cached_op import CachedOp
from ..symbol.core import Symbol
from ..symbol.functions import symbol_of
from . import roles
from .arrays import untagged
from .codegen.text import Names


def to_torch(array: NDArray) -> Tensor:
    """A tensor over the memory of an array. It has no history.

    Args:
        array: A dense array, on any device.

    Example:
        >>> array = mx.nd.zeros(2)
        >>> to_torch(array)[0] = 5
        >>> array.asnumpy().tolist()
        [5.0, 0.0]
    """
    if array.stype != "default":
        raise MXNetError(f"a {array.stype} array cannot be shared; use tostype('default') first")
    return torch.from_dlpack(array.to_dlpack_for_write())


def from_torch(tensor: Tensor) -> NDArray:
    """An array over the memory of a tensor. It has no history.

    Args:
        tensor: A dense, contiguous tensor of a dtype that MXNet has.

    Example:
        >>> tensor = torch.zeros(2)
        >>> from_torch(tensor)[0] = 5
        >>> tensor.tolist()
        [5.0, 0.0]
    """
    if tensor.layout is not torch.strided or not tensor.is_contiguous():
        raise MXNetError("only a dense, contiguous tensor can be shared; use .contiguous() first")
    dtypes.to_torch(tensor.dtype)
    return wrap(versions.export(tensor.data), place_of_device(tensor.device))


def _mapped(function: Any, kind: type, value: Any) -> Any:
    """`value` with each `kind` in it replaced, through lists, tuples and dicts."""
    if isinstance(value, dict):
        return {key: _mapped(function, kind, item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        items = [_mapped(function, kind, item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return function(value) if isinstance(value, kind) else value


def _carry(array: NDArray, tensor: Tensor) -> NDArray:
    """Make `array` stand for `tensor`, PyTorch's history included."""
    array._data, array._entry = versions.export(tensor.data), None
    if tensor.requires_grad and torch.is_grad_enabled():
        tape.record(tape.Node("a PyTorch tensor", ()), [array], [tensor])
    return array


def _as_array(tensor: Tensor) -> NDArray:
    tensor = tensor.contiguous()
    return _carry(from_torch(tensor), tensor)


def _as_tensor(array: NDArray) -> Tensor:
    return array._tracked if state.recording and tape.on_tape(array) else array._data.data


@contextlib.contextmanager
def _standing_for(pairs: Iterable[tuple[NDArray, Tensor]]) -> Iterator[None]:
    originals = []
    try:
        for array, tensor in pairs:
            if tensor.device != array._place.device:
                raise MXNetError(
                    f"the module is on {tensor.device}, but its arrays are on {array.context}. "
                    "Move them with reset_ctx before as_module"
                )
            saved = wrap(array._data, array._place)
            saved._share_storage(array)
            originals.append((array, saved))
            _carry(array, tensor)
        yield
    finally:
        for array, saved in originals:
            array._share_storage(saved)


class MXNetModule(nn.Module):
    """Runs a function of MXNet arrays. Its parameters and buffers share their memory."""

    def __init__(self, function: Any, arrays: Mapping[str, NDArray], trained: set[str]) -> None:
        super().__init__()
        self._function, self._arrays = function, {}
        names = Names({*dir(self), "_function", "_arrays"})
        for name, array in arrays.items():
            attribute, tensor = names.new(name, "weight"), to_torch(array)
            self._arrays[attribute] = array
            if name in trained and tensor.is_floating_point():
                self.register_parameter(attribute, nn.Parameter(tensor))
            else:
                self.register_buffer(attribute, tensor)

    def forward(self, *inputs: Any) -> Any:
        """Call the function, in training mode if this module is."""
        pairs = ((array, getattr(self, name)) for name, array in self._arrays.items())
        scope = autograd.record if torch.is_grad_enabled() else autograd.pause
        with _standing_for(pairs), scope(train_mode=self.training):
            results = self._function(*in_mode(_mapped(_as_array, Tensor, inputs)))
            return _mapped(
                _as_tensor, NDArray, tuple(results) if type(results) is list else results
            )


def _symbol_module(
    symbol: Symbol, params: Mapping[str, NDArray], inputs: Sequence[str] | None
) -> MXNetModule:
    graph, given = symbol._graph.copy(), {untagged(name): x for name, x in params.items()}
    arrays = {node.name: given[node.name] for node in graph.variables if node.name in given}
    needed = [node for node in roles.read_by_inference(graph) if node.name not in arrays]
    if inputs is None:
        weights = roles.weight_variables(graph)
        inputs = [node.name for node in needed if node not in weights]
    if missing := [node.name for node in needed if node.name not in inputs]:
        raise MXNetError(f"these are in neither params nor inputs: {', '.join(missing)}")
    available = {node for node in graph.variables if node.name in arrays or node.name in inputs}
    graph = roles.without_labels(graph, available)
    run, names = CachedOp(symbol_of(graph.outputs)), list(inputs)

    def call(*values: NDArray) -> Any:
        if len(values) != len(names):
            raise TypeError(f"the module takes {len(names)} input(s) {names}, got {len(values)}")
        bound = {**arrays, **dict(zip(names, values, strict=True))}
        return run(*(bound[node.name] for node in graph.variables))

    return MXNetModule(call, arrays, {node.name for node in graph.arguments})


def as_module(
    model: gluon.Block | Symbol,
    params: Mapping[str, NDArray] | None = None,
    inputs: Sequence[str] | None = None,
) -> nn.Module:
    """A live Gluon block, or a Symbol with its weights, as an `nn.Module` on the same memory.

    Gradients flow through it, and PyTorch's optimizers can train it.

    Args:
        model: An initialized block, or a Symbol.
        params: The Symbol's weights and statistics, by name.
        inputs: The Symbol's variables that `forward` takes, in order; by default, those that
            inference reads and `params` lacks. A loss head gives MXNet's gradient if its label is
            among them, and is a plain layer otherwise.

    Example:
        >>> symbol, args, aux = mx.model.load_checkpoint("net", 0)
        >>> module = as_module(symbol, {**args, **aux})
        >>> module(torch.ones(2, 4)).sum().backward()
        >>> module.fc_bias.grad.tolist()
        [2.0, 2.0, 2.0]
    """
    if isinstance(model, Symbol):
        return _symbol_module(model, params or {}, inputs)
    if params is not None or inputs is not None:
        raise TypeError("params and inputs go with a Symbol; a block has its own")
    found = dict(reversed([(p, n) for n, p in model._collect_params_with_prefix().items()]))
    named = {found.get(p, name): p for name, p in model.collect_params().items()}
    trained = {name for name, parameter in named.items() if parameter.grad_req != "null"}
    return MXNetModule(model, {name: x.data() for name, x in named.items()}, trained)


class TorchBlock(gluon.Block):
    """Runs an `nn.Module`. Its parameters share the module's memory, and are initialized."""

    def __init__(self, module: nn.Module, prefix: str | None = None) -> None:
        super().__init__(prefix=prefix)
        self.module, self._shared = module, {}
        for key, tensor in (*module.named_parameters(), *module.named_buffers()):
            if not tensor.is_contiguous():
                tensor.data = tensor.data.contiguous()
            array = from_torch(torch.atleast_1d(tensor.data))
            req = "write" if tensor.requires_grad else "null"
            name = key.replace(".", "_")
            parameter = self.params.get(name, shape=array.shape, dtype=array.dtype, grad_req=req)
            parameter.initialize("zeros", array.context)
            parameter.data()._share_storage(array)
            if tensor.requires_grad:
                autograd.mark_variables(parameter.data(), parameter.grad())
            self._reg_params[name], self._shared[key] = parameter, (parameter, tensor.shape)

    @bridged
    @in_default_modes
    def forward(self, *inputs: Any) -> Any:
        """Call the module, in training mode if autograd is."""
        arrays: list[NDArray] = []
        _mapped(arrays.append, NDArray, inputs)
        context = arrays[0].context if arrays else None
        weights = {key: parameter.data(context) for key, (parameter, _) in self._shared.items()}
        tracked = tape.track([*arrays, *weights.values()]) if state.recording else None
        modes = {layer: layer.training for layer in self.module.modules()}
        try:
            self.module.train(state.training)
            with torch.set_grad_enabled(tracked is not None):
                tensors = {
                    key: _as_tensor(x).view(self._shared[key][1]) for key, x in weights.items()
                }
                arguments = _mapped(_as_tensor, NDArray, inputs)
                results = torch.func.functional_call(self.module, tensors, arguments)
                node = tape.Node("a PyTorch module", tracked[1]) if tracked else None
                taken = [x._data for x in (*arrays, *weights.values())]
                return _mapped(lambda x: self._result(x, taken, node), Tensor, results)
        finally:
            for layer, training in modes.items():
                layer.training = training

    @staticmethod
    def _result(tensor: Tensor, inputs: Sequence[Tensor], node: tape.Node | None) -> NDArray:
        tensor = ensure_owned(torch.atleast_1d(tensor), inputs)
        array = from_torch(tensor)
        if node is not None:
            tape.record(node, [array], [tensor])
        return array


def as_block(module: nn.Module, prefix: str | None = None) -> gluon.Block:
    """An `nn.Module` as a Gluon block on the same memory, which a Trainer can train.

    The module is in training mode whenever autograd is, and gradients flow through it.

    Args:
        module: The module. Its parameters and buffers become initialized Gluon parameters.
        prefix: What their names begin with, as for any block.

    Example:
        >>> block = as_block(torch.nn.Linear(3, 2), prefix="fc_")
        >>> block(mx.nd.ones((1, 3))).shape, list(block.collect_params())
        ((1, 2), ['fc_weight', 'fc_bias'])
    """
    return TorchBlock(module, prefix)
