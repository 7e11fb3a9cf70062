"""The types of what an operator declares beside its shape and dtype rules."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, Literal

from .rules import Params

#: An operator's function with its parameters bound: from tensors to a tensor, or to several.
Kernel = Callable[..., Any]

#: From the storage type of each input, that of the outputs.
StorageRule = Callable[[Sequence[str], Params], str]

#: The precision of an operator under AMP: whichever arrives, 16 bits, float32, or the widest among
#: its inputs. A `loss` runs in float32, and its `grad_scale` takes the loss scale.
AmpClass = Literal["any", "low", "float32", "widest", "loss"]


@dataclasses.dataclass(frozen=True)
class SparseSupport:
    """How an operator treats sparse arrays. By default it works on dense copies of them."""

    storage: StorageRule = lambda stypes, p: "default"
    #: `kernel(call, storage type of the result, *inputs)`. None declines the call.
    kernel: Kernel | None = None
    #: Where the gradient of the kernel's result comes from.
    gradient: Literal["dense function", "kernel", "none"] = "dense function"
    #: From the storage types of the inputs and of the output's gradient, those of their gradients.
    gradient_storage: Callable[[Sequence[str], str, Params], list[str]] | None = None
    #: Whether the operator's own function takes and gives sparse tensors.
    native: bool = False


@dataclasses.dataclass(frozen=True)
class Update:
    """Marks an optimizer update, whose function changes its weights in place.

    Unless `out` is the weights, it is run on copies of them, and those are its outputs.
    """

    #: From the number of inputs, where the weights are among them.
    weights: Callable[[int], slice]
    #: The storage types of a weight in which it skips the rows that a row-sparse gradient lacks.
    lazy_for: tuple[str, ...] = ()
    #: What to run on the copies, where MXNet's result depends on whether `out` is the weights.
    on_copies: Kernel | None = None
