"""One run of the user's module, in which each layer gets its weights just before it is called."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence

import torch
from torch import Tensor, nn

from ..codegen.attributes import join_path
from ..verification import difference
from .donors import TOLERANCE, Donor, cell_keys, is_convolution, kind_of, rows_of


class Mismatch(Exception):
    """The module parts from the checkpoint. The message names the layer."""


def _sizes(tensor: Tensor) -> list[int]:
    """The sizes that matter: a pointwise convolution has the weight of a linear layer."""
    return [size for size in tensor.shape if size != 1]


def _per_channel(vector: Tensor, like: Tensor) -> Tensor:
    return vector.reshape(-1, *[1] * (like.ndim - 2))


class Trial:
    """Where several donors fit, the nth such choice takes the one that `choices` has at n."""

    def __init__(self, module: nn.Module, donors: Sequence[Donor], choices: Sequence[int]) -> None:
        self._module, self._donors, self._choices = module, donors, choices
        #: For each choice so far, the donor that was taken and how many there were.
        self.made: list[tuple[int, int]] = []
        #: MXNet's name for each key that has been filled; None if MXNet has no such array.
        self.mapping: dict[str, str | None] = {}
        #: The `eps` that a layer needs, by its path; and what the user should know.
        self.eps: dict[str, float] = {}
        self.notes: list[str] = []
        self._used: list[Donor] = []
        self._filled: set[nn.Module] = set()
        self._unchecked: dict[nn.Module, Donor] = {}
        #: The biases that the module has no place for, with the path of the layer that lacks each.
        self._dropped: dict[Donor, str] = {}

    def run(self, call: Callable[[nn.Module], list[Tensor]]) -> list[Tensor]:
        """The module's outputs."""
        hooks = []
        for path, layer in self._module.named_modules():
            before, after = (functools.partial(x, path) for x in (self._before, self._after))
            hooks.append(layer.register_forward_pre_hook(before, with_kwargs=True))
            hooks.append(layer.register_forward_hook(after))
        try:
            return call(self._module)
        finally:
            for hook in hooks:
                hook.remove()

    @property
    def context(self) -> str:
        """How far the two sides agreed, for a message."""
        waiting = [x for x in self._donors if x.calls and x not in self._used]
        parts = [f"the last layer that matched is {x.label!r}" for x in self._used[-1:]]
        parts += [f"the checkpoint goes on with {x.label!r}" for x in waiting[:1]]
        parts += [f"{path!r} lacks the bias of {x.label!r}" for x, path in self._dropped.items()]
        return "".join(f"; {part}" for part in parts)

    def _choose(self, path: str, fitting: Sequence[Donor], fault: str) -> Donor:
        """One of `fitting`. A donor serves twice only if no other fits, as a shared one may."""
        candidates = [donor for donor in fitting if donor not in self._used] or fitting
        if not candidates:
            raise Mismatch(f"the first layer that differs is {path!r}: {fault}{self.context}")
        index = 0
        if len(candidates) > 1:
            index = self._choices[len(self.made)] if len(self.made) < len(self._choices) else 0
            self.made.append((index, len(candidates)))
        self._used.append(candidates[index])
        return candidates[index]

    def _fill(
        self, path: str, layer: nn.Module, key: str, values: Tensor, name: str | None
    ) -> None:
        target = getattr(layer, key)
        target.data.copy_(values.reshape(target.shape))
        self.mapping[join_path(path, key)] = name

    def _before(
        self, path: str, layer: nn.Module, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> None:
        if layer in self._filled:
            return
        self._filled.add(layer)
        kind, data = kind_of(layer), next(iter([*args, *kwargs.values()]), None)
        has_weights = kind == "batch norm" or getattr(layer, "weight", None) is not None
        if kind == "cell":
            self._fill_cells(path, layer)
        elif isinstance(layer, nn.MultiheadAttention) and layer.in_proj_weight is not None:
            self._fill_attention(path, layer)
        elif kind is not None and has_weights and isinstance(data, Tensor):
            self._fill_layer(path, layer, kind, data)
        else:
            self._fill_loose(path, layer)

    def _after(self, path: str, layer: nn.Module, _: object, output: Tensor) -> None:
        """Rows alone do not show a convolution's stride or padding, so its output is compared."""
        if (donor := self._unchecked.pop(layer, None)) is None:
            return
        if donor in self._dropped:
            output = output + _per_channel(donor.tensors["bias"], output)
        if all(difference(output, y.to(output.dtype))[1] > TOLERANCE for _, y in donor.calls):
            raise Mismatch(
                f"the first layer that differs is {path!r}: it is {layer}, and has the input of "
                f"{donor.label!r}, but not the output of that {donor.layer}"
            )

    def _of_shape(self, kind: str, role: str, like: Tensor) -> list[Donor]:
        donors = (x for x in self._donors if x.kind == kind and role in x.tensors)
        return [donor for donor in donors if _sizes(donor.tensors[role]) == _sizes(like)]

    def _dropped_before(self, donor: Donor) -> Donor | None:
        """The layer without its bias whose output is the input of this BatchNorm, if any."""
        before = (x for x in self._dropped if x.calls[0][1] is donor.calls[0][0])
        return next(before, None) if donor.kind == "batch norm" else None

    def _fill_layer(self, path: str, layer: nn.Module, kind: str, data: Tensor) -> None:
        role, rows = "running_mean" if kind == "batch norm" else "weight", rows_of(layer, data)
        shaped = self._of_shape(kind, role, like := getattr(layer, role))

        def reads_alike(donor: Donor) -> bool:
            before = self._dropped_before(donor)
            fits = before is not None and len(before.tensors["bias"]) == rows.shape[1]
            return donor.has_read(rows + before.tensors["bias"] if before and fits else rows)

        fitting = [x for x in shaped if x not in self._used and reads_alike(x)]
        fitting = fitting or [x for x in shaped if x in self._used and reads_alike(x)]
        if not fitting and isinstance(layer, nn.Linear) and not len(like) % 3:
            thirds = self._of_shape(kind, role, like[: len(like) // 3])
            if len(thirds := [x for x in thirds if x.has_read(rows)]) >= 3:
                return self._fill_projections(path, layer, "", thirds)
        if not shaped and self._of_shape("array", "array", like):
            return self._fill_loose(path, layer)
        fault = f"the checkpoint has no such layer with a {role} of shape {tuple(like.shape)}"
        donor = self._choose(
            path, fitting, "its input is not the checkpoint's" if shaped else fault
        )
        tensors = self._adjusted(path, layer, donor)
        for key in ("weight", "bias", "running_mean", "running_var"):
            if (target := getattr(layer, key, None)) is not None:
                values = tensors.get(key, torch.zeros_like(target))
                self._fill(path, layer, key, values, donor.names.get(key))
            elif key == "bias" and key in tensors and tensors[key].any():
                self._dropped[donor] = path
        if is_convolution(layer) and donor.layer is not None and is_convolution(donor.layer):
            self._unchecked[layer] = donor
        return None

    def _adjusted(self, path: str, layer: nn.Module, donor: Donor) -> dict[str, Tensor]:
        """The donor's tensors, making up for a missing bias and for another `eps`."""
        tensors = dict(donor.tensors)
        if (before := self._dropped_before(donor)) is not None:
            tensors["running_mean"] = tensors["running_mean"] - before.tensors["bias"]
            del self._dropped[before]
        ours, theirs = getattr(layer, "eps", None), getattr(donor.layer, "eps", None)
        if ours is not None and theirs is not None and ours != theirs:
            if donor.kind == "batch norm":
                # Unlike a new `eps`, this lasts in the module's state_dict.
                tensors["running_var"] = tensors["running_var"] + (theirs - ours)
                self.notes.append(
                    f"running_var makes up for a BatchNorm eps of {ours:g} where MXNet had "
                    f"{theirs:g}; use MXNet's if you train on"
                )
            else:
                self.eps[path] = theirs
                self.notes.append(
                    f"the eps of {type(layer).__name__} is changed from {ours:g} to MXNet's "
                    f"{theirs:g}; change it in your code too, as a state_dict does not hold it"
                )
                vars(layer)["eps"] = theirs
        return tensors

    def _fill_cells(self, path: str, layer: nn.Module) -> None:
        for keys in cell_keys(layer):
            fitting = [
                donor
                for donor in self._of_shape("cell", "weight_ih", getattr(layer, keys["weight_ih"]))
                if donor.tensors["weight_hh"].shape == getattr(layer, keys["weight_hh"]).shape
            ]
            donor = self._choose(path, fitting, "the checkpoint has no recurrent cell of its sizes")
            for role, key in keys.items():
                values = donor.tensors.get(role, torch.zeros_like(getattr(layer, key)))
                self._fill(path, layer, key, values, donor.names.get(role))

    def _fill_projections(
        self, path: str, layer: nn.Module, prefix: str, fitting: Sequence[Donor], count: int = 3
    ) -> None:
        """Fill a weight and a bias that hold `count` linear layers, as attention's may."""
        fault = "the checkpoint has no projections of its sizes"
        donors = [self._choose(path, fitting, fault) for _ in range(count)]
        for role in ("weight", "bias"):
            if getattr(layer, prefix + role) is not None:
                parts = [x.tensors.get(role, torch.zeros(len(x.tensors["weight"]))) for x in donors]
                names = ", ".join(x.names[role] for x in donors if role in x.names)
                self._fill(path, layer, prefix + role, torch.cat(parts), names or None)

    def _fill_attention(self, path: str, layer: nn.MultiheadAttention) -> None:
        """It never calls its layers, so they are matched by their shapes and their order."""

        def following(like: Tensor, count: int) -> list[Donor]:
            return [x for x in self._of_shape("linear", "weight", like) if x not in self._used][
                :count
            ]

        whole, output = following(layer.in_proj_weight, 1), layer.out_proj
        fitting = whole or following(output.weight, 3)
        self._fill_projections(path, layer, "in_proj_", fitting, 1 if whole else 3)
        self._fill_projections(
            join_path(path, "out_proj"), output, "", following(output.weight, 1), 1
        )

    def _fill_loose(self, path: str, layer: nn.Module) -> None:
        """Parameters that a module uses by itself are matched by their shapes."""
        lists = (nn.ParameterList, nn.ParameterDict)
        owners = [(name, x) for name, x in layer.named_children() if isinstance(x, lists)]
        for name, owner in [("", layer), *owners]:
            for key, parameter in owner.named_parameters(recurse=False):
                fault = f"the checkpoint has no loose array of shape {tuple(parameter.shape)}"
                fitting = self._of_shape("array", "array", parameter)
                donor = self._choose(join_path(path, name, key), fitting, fault)
                values, stored = donor.tensors["array"], donor.names["array"]
                self._fill(join_path(path, name), owner, key, values, stored)
