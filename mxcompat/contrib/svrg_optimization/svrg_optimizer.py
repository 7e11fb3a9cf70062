"""An optimizer that lets one kvstore both update weights and sum their full gradients."""

from __future__ import annotations

import inspect
from typing import Any

from ...optimizer import Optimizer, create, register

#: A parameter's full gradient is kept under its name with this added.
FULL = "_full"


@register
class _AssignmentOptimizer(Optimizer):
    """Keeps what is pushed."""

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        grad.copyto(weight)


@register
class _SVRGOptimizer(Optimizer):
    """Keeps full gradients as they are, and passes all else to `default_optimizer`."""

    def __init__(self, default_optimizer: Any, **kwargs: Any) -> None:
        common = inspect.signature(Optimizer.__init__).parameters
        super().__init__(**{key: value for key, value in kwargs.items() if key in common})
        named = isinstance(default_optimizer, str)
        self.default_opt = create(default_optimizer, **kwargs) if named else default_optimizer
        self.aux_opt = _AssignmentOptimizer()

    def _optimizer_for(self, index: Any) -> Any:
        name = str(self.idx2name.get(index, index))
        is_full = name.endswith(FULL) and name.removesuffix(FULL) in self.idx2name.values()
        return self.aux_opt if is_full else self.default_opt

    def create_state(self, index: Any, weight: Any) -> Any:
        return self._optimizer_for(index).create_state(index, weight)

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        self._optimizer_for(index).update(index, weight, grad, state)
