"""`Custom`: an operator that the user defines. `mx.operator` enters the definitions here."""

from __future__ import annotations

import contextvars
import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from torch import Tensor

from .._core.errors import MXNetError
from .framework.params import Declared
from .framework.registry import Site, operator
from .framework.rules import Shapes, Types
from .sparse import traits as sparse
from .sparse.layout import Operand


def _unregistered(op_type: str) -> MXNetError:
    return MXNetError(
        f"Custom: no operator is registered as op_type {op_type!r}. Import the Python module "
        f"that has @mx.operator.register({op_type!r}) before this graph is built or loaded"
    )


@dataclasses.dataclass
class Definition:
    """A custom operator with its options. This base knows only its inputs and outputs."""

    op_type: str
    arguments: Sequence[str]
    outputs: Sequence[str]
    auxiliary: Sequence[str]

    @property
    def inputs(self) -> Sequence[str]:
        """The names of the arguments and the auxiliary states, in the order that they come in."""
        return [*self.arguments, *self.auxiliary]

    @property
    def is_loss_head(self) -> bool:
        """Whether backward may give a gradient where none arrives, as a user's code may."""
        return True

    def infer_shapes(self, inputs: Shapes, outputs: Shapes) -> None:
        """The shape rule."""

    def infer_types(self, inputs: Types, outputs: Types) -> None:
        """The dtype rule."""

    def run(self, inputs: Sequence[Operand], training: bool, site: Site) -> Sequence[Operand]:
        """The outputs, from a dense or sparse tensor for each of the inputs."""
        raise _unregistered(self.op_type)


#: For each op_type, what makes its definition from the other attributes.
DEFINITIONS: dict[str, Callable[[Mapping[str, str]], Definition]] = {}

#: While set, this gives the definitions of unregistered op_types, from the type and the options.
FALLBACK: contextvars.ContextVar[Callable[[str, Mapping[str, str]], Definition | None]] = (
    contextvars.ContextVar("fallback", default=lambda op_type, options: None)
)


def _resolve(attrs: dict[str, Any]) -> dict[str, Any]:
    options = dict(attrs)
    op_type = options.pop("op_type")
    make = DEFINITIONS.get(op_type)
    definition = make(options) if make else FALLBACK.get()(op_type, options)
    if definition is None:
        raise _unregistered(op_type)
    # Bundled, since an option may have any name, `training` included.
    return {"op_type": op_type, "options": options, "definition": definition}


#: The rules of an operator whose parameters resolve to a `definition`.
DEFINED_RULES: dict[str, Any] = {
    "inputs": lambda p: p.definition.inputs,
    "outputs": lambda p: p.definition.outputs,
    "mutates": lambda p: p.definition.auxiliary,
    "shape": lambda inputs, outputs, p: p.definition.infer_shapes(inputs, outputs),
    "dtype": lambda inputs, outputs, p: p.definition.infer_types(inputs, outputs),
    "loss_head": lambda p: p.definition.is_loss_head,
    "sparse": sparse.NATIVE,
}


@operator("Custom", resolve=_resolve, amp="float32", numpy_names=["_npi_Custom"], **DEFINED_RULES)
def custom(
    *data: Tensor,
    op_type: Annotated[str, Declared("string")],
    training: bool,
    site: Site,
    **resolved: Any,
) -> Sequence[Tensor]:
    """Run the operator that `mx.operator.register(op_type)` defined.

    Any other keyword reaches its CustomOpProp as a string.
    """
    return resolved["definition"].run(data, training, site)
