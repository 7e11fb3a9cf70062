"""Choosing the PyTorch optimizer that has the update rule of one of MXNet's."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ..._core.errors import MXNetError
from ..standalone import optimizers
from .settings import Settings

#: From MXNet's tensors for a weight, its rate and its count of steps, to PyTorch's state.
StateConverter = Callable[[Sequence[Tensor], float, int], dict[str, Tensor | int]]


@dataclasses.dataclass
class Rule:
    """An optimizer: the name of one of PyTorch's, or a class to copy."""

    optimizer: str | type[optimizers.MXNetOptimizer]
    options: dict[str, object]
    state: StateConverter
    #: The functions that must run before each step.
    hooks: Sequence[Callable[..., None]] = ()


def _builtin_rule(settings: Settings) -> Rule | None:
    """PyTorch's own optimizer, where it makes the same steps."""
    name, number, scale = settings.name, settings.number, optimizers.scale_gradients
    if name in ("sgd", "nag") and not number("momentum"):
        return Rule("torch.optim.SGD", {}, lambda *_: {}, [scale])
    if name == "sgd" or (name == "nag" and not number("wd")):
        return Rule(
            "torch.optim.SGD",
            {"momentum": number("momentum")} | ({"nesterov": True} if name == "nag" else {}),
            lambda tensors, lr, _: {"momentum_buffer": tensors[0] / -lr},
            [scale, optimizers.keep_velocity],
        )
    if name == "adagrad" and not number("wd"):
        # An `eps` under the root is one that the sums start from.
        return Rule(
            "torch.optim.Adagrad",
            {"initial_accumulator_value": number("eps"), "eps": 0},
            lambda x, _, step: {"sum": x[0] + number("eps"), "step": torch.tensor(float(step))},
            [scale],
        )
    if name == "adadelta" and not number("wd"):
        return Rule(
            "torch.optim.Adadelta",
            {"rho": number("rho"), "eps": number("epsilon")},
            lambda x, _, n: {"square_avg": x[0], "acc_delta": x[1], "step": torch.tensor(float(n))},
            [scale],
        )
    return None


def _copied_class(settings: Settings) -> tuple[type[optimizers.MXNetOptimizer], dict[str, object]]:
    name, number = settings.name, settings.number
    if name in ("sgd", "nag"):
        nesterov = name == "nag" and number("momentum")
        return optimizers.NAG if nesterov else optimizers.SGD, {"momentum": number("momentum")}
    if name == "adagrad":
        return optimizers.AdaGrad, {"eps": number("eps")}
    options: dict[str, object] = {"eps": number("epsilon")}
    if name == "adadelta":
        return optimizers.AdaDelta, options | {"rho": number("rho")}
    if name == "rmsprop":
        options |= {"alpha": number("gamma1"), "clip_weights": settings.values["clip_weights"]}
        if number("centered"):
            return optimizers.CenteredRMSProp, options | {"momentum": number("gamma2")}
        return optimizers.RMSProp, options
    options["betas"] = number("beta1"), number("beta2")
    if name == "adam":
        return optimizers.Adam, options
    return optimizers.AdamW, options | {"correct_bias": bool(number("correct_bias"))}


def slot_count(settings: Settings) -> int:
    """How many tensors MXNet's optimizer keeps for each weight, besides a float32 copy."""
    no_momentum = settings.name in ("sgd", "nag") and not settings.number("momentum")
    return 0 if no_momentum else len(_copied_class(settings)[0].slots)


def choose_rule(settings: Settings, lazy: bool) -> Rule:
    """The rule for these settings. With `lazy`, some weight is updated row by row."""
    special = {key: settings.values[key] for key in ("clip_gradient", "multi_precision")}
    special = {key: value for key, value in special.items() if value}
    can_divide = settings.number("learning_rate") and settings.schedule is None
    if not special and not lazy and can_divide and (rule := _builtin_rule(settings)):
        return rule
    kind, options = _copied_class(settings)
    count = slot_count(settings)

    def state(tensors: Sequence[Tensor], lr: float, step: int) -> dict[str, Tensor | int]:
        slots, master = list(tensors), dict[str, Tensor | int]()
        if len(slots) > count:
            last = settings.name in ("sgd", "nag", "bertadam")
            master["master"] = slots.pop(-1 if last else 0)
            slots = slots or [torch.zeros_like(tensors[0])]
        return master | dict(zip(kind.slots, slots, strict=False)) | {"step": step}

    return Rule(kind, options | special, state)


def check_state(settings: Settings, name: str, weight: Tensor, tensors: Sequence[Tensor]) -> None:
    """Raise unless `tensors` are what this optimizer would have kept for `weight`."""
    has_master = bool(settings.number("multi_precision")) and weight.dtype is torch.float16
    if len(tensors) != (wanted := slot_count(settings) + has_master):
        raise MXNetError(
            f"the states hold {len(tensors)} array(s) for {name!r}, but {settings.name} with these "
            f"settings keeps {wanted}. Give the settings that training had, such as its momentum"
        )
