"""`mxnet::cpp::Operator`."""

from __future__ import annotations

from typing import Any

from .._core.errors import MXNetError
from .._ops.framework.params import format_value
from .._ops.framework.registry import find
from ..capi.invoking import run_operator
from .ndarray import NDArray
from .symbol import Symbol, apply

Input = NDArray | Symbol


class Operator:
    """Collects the parameters and inputs of any operator, then runs it or makes a node of it.

    The setters return the operator, so that calls can be chained. Calling it is `PushInput`.

    Args:
        operator_name: The name or an alias of an operator, as docs/operators.md lists them.

    >>> a = NDArray([-1, 2, 9], Shape(3), Context.cpu())
    >>> print(Operator("clip")(a, 0, 5).Invoke()[0])
    [0, 2, 5, ]
    >>> dense = Operator("FullyConnected").SetParam("num_hidden", 10)
    >>> dense.SetInput("data", Symbol("x")).CreateSymbol("fc").ListArguments()
    ['x', 'fc_weight', 'fc_bias']
    """

    def __init__(self, operator_name: str) -> None:
        self._op = find(operator_name)
        self._params: dict[str, str] = {}
        self._inputs: list[Any] = []
        self._keys: list[str] = []

    def SetParam(self, name: str | int, value: Any) -> Operator:
        """Set a parameter, and return this operator.

        Args:
            name: Its name, or its position among all the operator's inputs and parameters.
            value: A value, or its text. An array or a symbol is taken as an input.
        """
        if isinstance(value, (NDArray, Symbol)):
            return self.SetInput(name, value) if isinstance(name, str) else self.PushInput(value)
        if not isinstance(name, str):
            arguments = self._op.arguments
            if not 0 <= name < len(arguments) or arguments[name].kind is None:
                raise MXNetError(f"argument {name} of {self._op.name} is not a parameter")
            name = arguments[name].name
        self._params[name] = format_value(value)
        return self

    def SetInput(self, name: str, value: Input) -> Operator:
        """Give an input by its name, and return this operator.

        Args:
            name: The input's name, such as "data" or "weight".
            value: An array for `Invoke`, or a symbol for `CreateSymbol`. `Symbol()` leaves it out.
        """
        if value.GetHandle():
            self._keys.append(name)
            self._inputs.append(value)
        return self

    def PushInput(self, *args: Any) -> Operator:
        """Give arguments by position, and return this operator.

        Args:
            *args: Inputs, lists of inputs, and parameters, in the operator's own order.
        """
        for position, value in enumerate(args):
            items = value if isinstance(value, (list, tuple)) and value else [value]
            if all(isinstance(item, (NDArray, Symbol)) for item in items):
                self._inputs += items
            else:
                self.SetParam(position, value)
        return self

    __call__ = PushInput

    def _checked(self, kind: type) -> list[Any]:
        if self._keys and len(self._keys) != len(self._inputs):
            raise MXNetError(f"{self._op.name}: give inputs by name or by position, not both")
        if not all(isinstance(item, kind) for item in self._inputs):
            raise MXNetError(f"{self._op.name}: here every input must be a {kind.__name__}")
        return self._inputs

    def CreateSymbol(self, name: str = "") -> Symbol:
        """A new node over the symbols that were given. Inputs that were left out become variables.

        Args:
            name: The node's name, which also begins the names of those variables.
        """
        return apply(self._op, self._params, self._checked(Symbol), self._keys, name)

    def Invoke(self, outputs: NDArray | list[NDArray] | None = None) -> list[NDArray]:
        """Run the operator on the arrays that were given.

        Args:
            outputs: The array or arrays to write to. New ones are appended to an empty list.

        Returns:
            A list of the outputs.
        """
        targets = [] if outputs is None else [outputs] if isinstance(outputs, NDArray) else outputs
        inputs = [item.array for item in self._in_order(self._checked(NDArray))]
        results = run_operator(self._op, self._params, inputs, [x.GetHandle() for x in targets])
        if not targets:
            targets += map(NDArray, results)
        return targets

    def _in_order(self, inputs: list[NDArray]) -> list[NDArray]:
        """Named inputs in the operator's order. C++ takes them as they come, whatever the name."""
        if not self._keys or self._op.signature.variadic:
            return inputs
        names = [argument.name for argument in self._op.signature.inputs]
        if stray := set(self._keys) - set(names):
            raise MXNetError(f"{self._op.name} has no input {min(stray)!r}; it has {names}")
        named = dict(zip(self._keys, inputs, strict=True))
        return [named[name] for name in names if name in named]
