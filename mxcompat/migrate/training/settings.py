"""An optimizer's settings and saved state, from the caller and from a .states file."""

from __future__ import annotations

import contextlib
import dataclasses
import math
from collections.abc import Mapping

from ..._core import files
from ..._core.errors import MXNetError
from ...optimizer import pickling
from ..locating import locate_states

Value = float | bool | None

_COMMON: dict[str, Value] = {
    "learning_rate": 0.01,
    "wd": 0.0,
    "rescale_grad": None,
    "clip_gradient": None,
    "begin_num_update": 0,
    "multi_precision": False,
}
_ADAM: dict[str, Value] = {"learning_rate": 0.001, "beta1": 0.9, "beta2": 0.999}
#: The settings of each optimizer beyond the common ones, with MXNet's defaults. `adamw` is that of
#: MXNet 2.0, and `bertadam` that of GluonNLP.
_DEFAULTS: dict[str, dict[str, Value]] = {
    "sgd": {"momentum": 0.0, "lazy_update": True},
    "nag": {"momentum": 0.0},
    "adam": _ADAM | {"epsilon": 1e-8, "lazy_update": True},
    "adamw": _ADAM | {"epsilon": 1e-6, "correct_bias": True},
    "bertadam": _ADAM | {"epsilon": 1e-6},
    "rmsprop": {"learning_rate": 0.001, "gamma1": 0.9, "gamma2": 0.9, "epsilon": 1e-8}
    | {"centered": False, "clip_weights": None},
    "adagrad": {"eps": 1e-7},
    "adadelta": {"rho": 0.9, "epsilon": 1e-5},
}
#: The attributes that are not named as their settings are.
_ATTRIBUTES = {"learning_rate": "lr", "eps": "float_stable_eps", "begin_num_update": "num_update"}


@dataclasses.dataclass
class Settings:
    """How training went on in MXNet."""

    name: str
    values: dict[str, Value]
    #: The state of each parameter by its index or name; None if no file was given.
    states: Mapping[int | str, object] | None = None
    #: The attributes of the optimizer, if the file holds it, as a Trainer's does.
    saved: Mapping[str, object] = dataclasses.field(default_factory=dict)
    schedule: object = None

    def number(self, key: str) -> float:
        """A setting; 0 if it is None or not one of this optimizer's."""
        return self.values.get(key) or 0

    def table(self, attribute: str) -> Mapping[int | str, object]:
        """One of the saved optimizer's dicts, such as `lr_mult`."""
        found = self.saved.get(attribute)
        return found if isinstance(found, dict) else {}


def _checked(key: str, value: object) -> Value:
    if value is None or isinstance(value, bool):
        return value
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        number = math.nan
    if not 0 <= number < math.inf:
        raise MXNetError(f"the optimizer's {key} must be a number of 0 or more, not {value!r:.60}")
    return int(number) if key == "begin_num_update" else number


def _read_states(path: files.FileName) -> tuple[dict[int | str, object], object]:
    with contextlib.ExitStack() as cleanup, locate_states(path, cleanup).reading() as stream:
        loaded = pickling.loads(stream.read(), None, inert=True)
        paired = isinstance(loaded, tuple) and len(loaded) == 2
        states, optimizer = loaded if paired else (loaded, None)
        if not isinstance(states, dict):
            raise MXNetError(f"these are not optimizer states, but a {type(loaded).__name__}")
    return states, optimizer


def read_settings(
    name: str | None, given: Mapping[str, object], path: files.FileName | None
) -> Settings:
    """The settings of the optimizer `name`: those `given`, else the file's, else the defaults."""
    states, optimizer = (None, None) if path is None else _read_states(path)
    stored = None if optimizer is None else type(optimizer).__name__.lower()
    if (name := name.lower() if name else stored) is None:
        raise MXNetError("name the optimizer, as in --optimizer sgd:learning_rate=0.1,momentum=0.9")
    if name not in _DEFAULTS:
        raise MXNetError(f"the optimizer {name!r} is not one of {', '.join(_DEFAULTS)}")
    if stored in _DEFAULTS and stored != name and {stored, name} != {"adamw", "bertadam"}:
        raise MXNetError(f"{path} holds the state of {stored}, not of {name}")
    values, saved = _COMMON | _DEFAULTS[name], getattr(optimizer, "__dict__", {})
    if stray := given.keys() - values.keys():
        raise MXNetError(f"{name} has no setting {min(stray)!r}; it takes {', '.join(values)}")
    if stored == "bertadam" and name == "adamw":
        values["correct_bias"] = False
    for key in values:
        found = given.get(key, saved.get(_ATTRIBUTES.get(key, key), values[key]))
        values[key] = _checked(key, found)
    schedule = None if "learning_rate" in given else saved.get("lr_scheduler")
    return Settings(name, values, states, saved, schedule)
