"""MXNet's update rules as PyTorch optimizers, for training.py."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.optim import Optimizer

Group = dict[str, Any]


def scale_gradients(optimizer: Optimizer, *_: object) -> None:
    """Before a step: multiply each gradient by `rescale_grad`. MXNet's are never missing."""
    for group in optimizer.param_groups:
        for weight in group["params"]:
            if weight.grad is not None:
                weight.grad.mul_(group["rescale_grad"])
            elif weight.requires_grad:
                weight.grad = torch.zeros_like(weight)


def keep_velocity(optimizer: Optimizer, *_: object) -> None:
    """Before a step: undo a change of rate in the momentum, since MXNet's holds the old rates."""
    for group in optimizer.param_groups:
        group["lr"] = group["lr"] or 1e-20  # The weights move on even at a rate of zero.
        ratio, group["last_lr"] = group.get("last_lr", group["lr"]) / group["lr"], group["lr"]
        for weight in group["params"] if ratio != 1 else ():
            if "momentum_buffer" in optimizer.state[weight]:
                optimizer.state[weight]["momentum_buffer"].mul_(ratio)


def follow_schedule(optimizer: Optimizer, learning_rate: Callable[[int], float]) -> None:
    """Have each step take its rate from `learning_rate`, which counts the steps from 1."""

    def set_rates(*_: object) -> None:
        for group in optimizer.param_groups:
            group["num_update"] += 1
            group["lr"] = group["lr_mult"] * learning_rate(group["num_update"])

    optimizer.register_step_pre_hook(set_rates)


def clipped(values: Tensor, bound: float | None) -> Tensor:
    return values.clamp(-bound, bound) if bound else values


class MXNetOptimizer(Optimizer):
    """A subclass names its `slots`, the tensors that it keeps for each weight, and has `update`."""

    slots: Sequence[str] = ()

    def __init__(self, params: Iterable[Any], **defaults: Any) -> None:
        super().__init__(params, {"weight_decay": 0, "clip_gradient": None, **defaults})

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        raise NotImplementedError

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        super().load_state_dict(state_dict)
        # PyTorch has cast the float32 state of each float16 weight down.
        weights = [weight for group in self.param_groups for weight in group["params"]]
        for index, state in state_dict["state"].items():
            for key in ("master", *self.slots) if "master" in state else ():
                self.state[weights[index]][key] = state[key].to(weights[index].device, copy=True)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        with torch.enable_grad():
            loss = closure and closure()
        for group in self.param_groups:
            for weight in (x for x in group["params"] if x.requires_grad):
                self._step(weight, self.state[weight], group)
        return loss

    def _step(self, weight: Tensor, state: dict[str, Any], group: Group) -> None:
        if group.get("multi_precision") and weight.dtype == torch.float16 and "master" not in state:
            state["master"] = weight.float()
        master = state.get("master", weight)
        grad = torch.zeros_like(master) if weight.grad is None else weight.grad.to(master.dtype)
        state |= {key: torch.zeros_like(master) for key in self.slots if key not in state}
        state["step"] = (state.get("step") or group.get("num_update") or 0) + 1
        tensors = [master, *(state[key] for key in self.slots)]
        # With a sparse gradient, MXNet leaves alone the rows that the batch did not use.
        rows = grad.flatten(1).any(1) if group.get("lazy_update") else ...
        chosen = [tensor[rows] for tensor in tensors]
        settings = group | {"step": state["step"]}
        self.update(chosen[0], grad[rows] * group["rescale_grad"], chosen[1:], settings)
        for tensor, values in zip(tensors, chosen, strict=True) if rows is not ... else ():
            tensor[rows] = values
        if master is not weight:
            weight.copy_(master)


class SGD(MXNetOptimizer):
    """The momentum holds the learning rate, and the decay is not clipped."""

    slots = ("velocity",)

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        grad = clipped(grad, group["clip_gradient"]) + group["weight_decay"] * weight
        weight += state[0].mul_(group["momentum"]).sub_(grad, alpha=group["lr"])


class NAG(MXNetOptimizer):
    """Nesterov's momentum, which MXNet feeds with the decay of the new weight."""

    slots = ("velocity",)

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        lr, momentum, decay = group["lr"], group["momentum"], group["weight_decay"]
        grad = clipped(grad, group["clip_gradient"])
        velocity = state[0].mul_(momentum).sub_(grad, alpha=lr)
        weight.mul_(1 - (1 + momentum) * lr * decay).add_(momentum * velocity - lr * grad)
        velocity.sub_(weight, alpha=lr * decay)


def adam_direction(grad: Tensor, state: Sequence[Tensor], group: Group) -> Tensor:
    (mean, square), (beta1, beta2) = state, group["betas"]
    grad = clipped(grad, group["clip_gradient"])
    mean.lerp_(grad, 1 - beta1)
    square.lerp_(grad * grad, 1 - beta2)
    return mean / (square.sqrt() + group["eps"])


def corrected_rate(group: Group) -> float:
    (beta1, beta2), step = group["betas"], group["step"]
    return group["lr"] * math.sqrt(1 - beta2**step) / (1 - beta1**step)


class Adam(MXNetOptimizer):
    """Unlike PyTorch's, it adds `eps` before it corrects the bias."""

    slots = ("exp_avg", "exp_avg_sq")

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        direction = adam_direction(grad + group["weight_decay"] * weight, state, group)
        weight.sub_(direction, alpha=corrected_rate(group))


class AdamW(MXNetOptimizer):
    """Unlike PyTorch's, it adds `eps` before any correction of the bias, and corrects the decay."""

    slots = ("exp_avg", "exp_avg_sq")

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        direction = adam_direction(grad, state, group) + group["weight_decay"] * weight
        weight.sub_(
            direction, alpha=corrected_rate(group) if group["correct_bias"] else group["lr"]
        )


class RMSProp(MXNetOptimizer):
    """Unlike PyTorch's, it has `eps` under the root."""

    slots = ("square_avg",)

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        grad = clipped(grad + group["weight_decay"] * weight, group["clip_gradient"])
        square = state[0].lerp_(grad * grad, 1 - group["alpha"])
        weight -= group["lr"] * grad / (square + group["eps"]).sqrt()
        weight.copy_(clipped(weight, group["clip_weights"]))


class CenteredRMSProp(MXNetOptimizer):
    """Unlike PyTorch's, it has `eps` under the root, and the learning rate in its momentum."""

    slots = ("square_avg", "grad_avg", "velocity")

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        grad = clipped(grad + group["weight_decay"] * weight, group["clip_gradient"])
        square = state[0].lerp_(grad * grad, 1 - group["alpha"])
        mean = state[1].lerp_(grad, 1 - group["alpha"])
        spread = (square - mean * mean + group["eps"]).sqrt()
        weight += state[2].mul_(group["momentum"]).sub_(grad / spread, alpha=group["lr"])
        weight.copy_(clipped(weight, group["clip_weights"]))


class AdaGrad(MXNetOptimizer):
    """Unlike PyTorch's, it has `eps` under the root, and keeps the decay out of its sums."""

    slots = ("sum",)

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        grad = clipped(grad, group["clip_gradient"])
        direction = grad / (state[0].addcmul_(grad, grad) + group["eps"]).sqrt()
        weight -= group["lr"] * (direction + group["weight_decay"] * weight)


class AdaDelta(MXNetOptimizer):
    """Unlike PyTorch's, it keeps the decay out of its averages. MXNet's rate is always 1."""

    slots = ("square_avg", "acc_delta")

    def update(self, weight: Tensor, grad: Tensor, state: Sequence[Tensor], group: Group) -> None:
        grad, eps = clipped(grad, group["clip_gradient"]), group["eps"]
        square = state[0].lerp_(grad * grad, 1 - group["rho"])
        delta = (state[1] + eps).sqrt() / (square + eps).sqrt() * grad
        state[1].lerp_(delta * delta, 1 - group["rho"])
        weight -= group["lr"] * (delta + group["weight_decay"] * weight)
