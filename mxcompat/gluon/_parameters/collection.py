"""Parameters by name, and loading many of them at once."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from typing import Any

import numpy as np

from ... import initializer, ndarray
from ..._core import dtypes
from ..._core.errors import MXValueError
from ..._core.files import FileName
from ..._core.public_paths import public_in
from ...context import Context
from ...initializer import InitializerLike
from ...ndarray import NDArray
from .._support import UsageError, brief_list, indent
from .single import Constant, Contexts, Parameter


def read_named(filename: FileName) -> dict[str, NDArray]:
    """The arrays in a parameter file, by name."""
    arrays = ndarray.load(filename)
    if arrays and not isinstance(arrays, dict):
        raise MXValueError(f"cannot load {filename}: its arrays were saved without names")
    return arrays or {}


def assign(
    params: Mapping[str, Parameter],
    arrays: Mapping[str, NDArray],
    source: str,
    allow_missing: bool,
    ignore_extra: bool,
    *options: Any,
) -> None:
    """Load each array into the parameter of its name. If one does not suit, none is loaded.

    A parameter with several names needs only one of them. `options` are those of `_load_init`.
    """
    pairs = [(params[name], array) for name, array in arrays.items() if name in params]
    found = {param for param, _ in pairs}
    missing = [name for name, param in params.items() if param not in found]
    if missing and not allow_missing:
        raise UsageError(
            f"Parameter {brief_list(missing)} is missing in {source}, which has "
            f"{brief_list(arrays) or 'none'}. Check the network's structure and prefix, "
            "or pass allow_missing=True"
        )
    extra = [name for name in arrays if name not in params]
    if extra and not ignore_extra:
        raise UsageError(
            f"Parameter {brief_list(extra)} of {source} is not present in the network, which has "
            f"{brief_list(params) or 'none'}. Pass ignore_extra=True to skip it"
        )
    try:
        for param, array in pairs:
            param._check_load(array, *options)
    except UsageError as error:
        raise UsageError(f"cannot load {source}: {error}") from None
    for param, array in pairs:
        param._load_init(array, *options)


def _reconcile(param: Parameter, key: str, wanted: Any) -> None:
    """Add what a second user of a shared parameter knows, unless that contradicts the first."""
    held = getattr(param, key, None)
    if held is None:
        setattr(param, key, wanted)
        return
    if wanted is None:
        return
    if key == "shape":
        wanted = (wanted,) if isinstance(wanted, int) else wanted
        sizes = list(zip(wanted, held, strict=False))
        agree = len(wanted) == len(held) and all(a == b or min(a, b) <= 0 for a, b in sizes)
        if agree:
            param._shape = tuple(a if a > 0 else b for a, b in sizes)
    else:
        agree = dtypes.name_of(wanted) == dtypes.name_of(held) if key == "dtype" else wanted == held
    if not agree:
        raise UsageError(f"Parameter {param.name!r} exists with {key}={held}, not {key}={wanted}")


@public_in("mxcompat.gluon.parameter")
class ParameterDict:
    """Parameters by their full names, as in `Block.params` and from `Block.collect_params`.

    `get` makes a parameter or finds it. `initialize`, `zero_grad`, `setattr`, `save` and `load` act
    on all of them.

    Args:
        prefix: What `get` puts before each name.
        shared: Another dictionary, in which `get` looks before it makes a parameter.

    Example:
        >>> params = mx.gluon.ParameterDict("fc_")
        >>> weight = params.get("weight", shape=(2, 3))
        >>> params.setattr("grad_req", "null")
        >>> list(params), weight.grad_req
        (['fc_weight'], 'null')
    """

    def __init__(self, prefix: str = "", shared: ParameterDict | None = None) -> None:
        self._prefix, self._shared = prefix, shared
        self._params: OrderedDict[str, Parameter] = OrderedDict()

    def __repr__(self) -> str:
        lines = "\n".join(indent(f"  {param}", 2) for param in self.values())
        return f"{self._prefix and self._prefix + ' '}(\n{lines}\n)"

    def __getitem__(self, key: str) -> Parameter:
        return self._params[key]

    def __contains__(self, key: object) -> bool:
        return key in self._params

    def __iter__(self) -> Iterator[str]:
        return iter(self._params)

    def items(self) -> ItemsView[str, Parameter]:
        """Each full name with its parameter."""
        return self._params.items()

    def keys(self) -> KeysView[str]:
        """The full names."""
        return self._params.keys()

    def values(self) -> ValuesView[Parameter]:
        """The parameters."""
        return self._params.values()

    @property
    def prefix(self) -> str:
        """What `get` puts before each name."""
        return self._prefix

    def _get_impl(self, name: str) -> Parameter | None:
        if name not in self._params and self._shared is not None and name in self._shared:
            self._params[name] = self._shared[name]
        return self._params.get(name)

    def get(self, name: str, **kwargs: Any) -> Parameter:
        """The parameter `prefix + name`, made from `kwargs` or else checked against them."""
        name = self.prefix + name
        param = self._get_impl(name)
        if param is None:
            return self._params.setdefault(name, Parameter(name, **kwargs))
        for key, wanted in kwargs.items():
            _reconcile(param, key, wanted)
        return param

    def get_constant(self, name: str, value: Any = None) -> Parameter:
        """The constant `prefix + name`, made from `value` or else checked against it."""
        name = self.prefix + name
        param = self._get_impl(name)
        if param is None:
            if value is None:
                raise KeyError(f"there is no constant {name!r} yet; give a value to make it")
            return self._params.setdefault(name, Constant(name, value))
        if value is not None:
            held = param.value.asnumpy() if isinstance(param, Constant) else None
            if held is None or not np.array_equal(held, np.asarray(value, held.dtype)):
                raise UsageError(f"{name!r} exists, and is not a constant with that value")
        return param

    def update(self, other: ParameterDict | Mapping[str, Parameter]) -> None:
        """Add the parameters of another dictionary."""
        for name, param in other.items():
            if self._params.get(name, param) is not param:
                raise UsageError(f"two different Parameters have the same name {name!r}")
        self._params.update(other.items())

    def initialize(
        self,
        init: InitializerLike = None,
        ctx: Contexts = None,
        verbose: bool = False,
        force_reinit: bool = False,
    ) -> None:
        """Initialize each parameter: with its own initializer, else `init`, else Uniform()."""
        init = initializer.Uniform() if init is None else init
        if verbose and isinstance(init, initializer.Load):
            init.verbose = True
        elif verbose and isinstance(init, initializer.Mixed):
            for _, each in init.map:
                each.set_verbosity(verbose=verbose)
        elif verbose:
            init = initializer.create(init)
            init.set_verbosity(verbose=verbose)
        for param in self.values():
            param.initialize(None, ctx, init, force_reinit=force_reinit)

    def zero_grad(self) -> None:
        """Clear every gradient."""
        for param in self.values():
            param.zero_grad()

    def reset_ctx(self, ctx: Contexts) -> None:
        """Move every parameter to other contexts."""
        for param in self.values():
            param.reset_ctx(ctx)

    def list_ctx(self) -> list[Context]:
        """Every context that has one of the parameters."""
        return list(dict.fromkeys(ctx for param in self.values() for ctx in param.list_ctx()))

    def setattr(self, name: str, value: Any) -> None:
        """Set an attribute, such as grad_req or lr_mult, on every parameter."""
        for param in self.values():
            setattr(param, name, value)

    def _check_prefix(self, argument: str, prefix: str) -> None:
        if strays := [name for name in self if not name.startswith(prefix)]:
            raise UsageError(
                f"{argument} is {prefix!r}, but {brief_list(strays)} does not begin with it: "
                "it is shared with another block, or was made outside name_scope()"
            )

    def save(self, filename: FileName, strip_prefix: str = "") -> None:
        """Write the parameters to a file, under their names less `strip_prefix`."""
        self._check_prefix("strip_prefix", strip_prefix)
        arrays = {p.name.removeprefix(strip_prefix): p._reduce() for p in self.values()}
        ndarray.save(filename, arrays)

    def load(
        self,
        filename: FileName,
        ctx: Contexts = None,
        allow_missing: bool = False,
        ignore_extra: bool = False,
        restore_prefix: str = "",
        cast_dtype: bool = False,
        dtype_source: str = "current",
    ) -> None:
        """`load_dict` on the arrays in a file."""
        rules = allow_missing, ignore_extra, restore_prefix
        self.load_dict(read_named(filename), ctx, *rules, filename, cast_dtype, dtype_source)

    def load_dict(
        self,
        param_dict: Any,
        ctx: Contexts = None,
        allow_missing: bool = False,
        ignore_extra: bool = False,
        restore_prefix: str = "",
        filename: FileName | None = None,
        cast_dtype: bool = False,
        dtype_source: str = "current",
    ) -> None:
        """Load arrays by name, with `restore_prefix` in place of any `arg:` or `aux:`.

        With `cast_dtype`, `dtype_source` says whose dtype prevails: "current" or "saved".
        """
        self._check_prefix("restore_prefix", restore_prefix)
        arrays = {
            restore_prefix + (name[4:] if name.startswith(("arg:", "aux:")) else name): array
            for name, array in dict(param_dict).items()
        }
        source = f"file '{filename}'" if filename else "param_dict"
        options = ctx, cast_dtype, dtype_source
        assign(self._params, arrays, source, allow_missing, ignore_extra, *options)
