"""Block: a node in a tree of layers."""

from __future__ import annotations

import re
import warnings
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypedDict

from typing_extensions import Self

from ... import ndarray
from ..._array.dialects import resumed
from ..._core.annotations import DTypeLike
from ..._core.files import FileName, transaction_if_ours
from ..._core.public_paths import public_in
from ..._core.state import state
from ...initializer import InitializerLike
from .._parameters.collection import ParameterDict, assign, read_named
from .._parameters.single import Contexts, Parameter
from .._support import UsageError, describe_tree
from . import outlines
from .hooks import HookHandle, Hooks
from .naming import _BlockScope
from .nesting import leaves
from .summary import summarize

_CONTAINERS = (list, tuple, dict)


def _blocks_in(value: Any) -> Iterator[Block]:
    if isinstance(value, Block):
        yield value
    elif isinstance(value, _CONTAINERS):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _blocks_in(item)


class BlockOptions(TypedDict, total=False):
    """The keywords that every layer passes on to `Block`."""

    prefix: str | None
    params: ParameterDict | None


@public_in("mxcompat.gluon.block")
class Block:
    """A layer or a network: subclass it and write `forward`, which may be any Python on arrays.

    Blocks and parameters that you assign to attributes are registered, so that `initialize`,
    `collect_params` and `save_parameters` reach them. Those in a plain list or dict are not.

    Args:
        prefix: What the names of its parameters, and of blocks made in its `name_scope()`, begin
            with.
        params: The parameters of another block, to share them.

    Example:
        >>> class Residual(mx.gluon.Block):
        ...     def __init__(self, units, **kwargs):
        ...         super().__init__(**kwargs)
        ...         with self.name_scope():
        ...             self.dense = mx.gluon.nn.Dense(units)
        ...
        ...     def forward(self, x):
        ...         return x + self.dense(x)
        >>> list(Residual(4, prefix="res_").collect_params())
        ['res_dense0_weight', 'res_dense0_bias']
    """

    #: Whether `summary` gives this block a row.
    _in_summary = True

    def __init__(self, prefix: str | None = None, params: ParameterDict | None = None) -> None:
        self._empty_prefix = prefix == ""
        self._prefix, self._params = _BlockScope.create(prefix, params, self._alias())
        self._name = self._prefix.removesuffix("_")
        self._scope = _BlockScope(self)
        self._children: OrderedDict[str, Any] = OrderedDict()
        self._reg_params: dict[str, Parameter] = {}
        self._forward_hooks: Hooks = OrderedDict()
        self._forward_pre_hooks: Hooks = OrderedDict()

    def __repr__(self) -> str:
        return describe_tree(self, ((k, v) for k, v in vars(self).items() if isinstance(v, Block)))

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        if isinstance(attributes.get("_children"), list):
            raise UsageError(
                f"this {type(self).__name__} was pickled by an MXNet older than 1.2, whose blocks "
                "were built differently. Load it there, and save its weights with save_params"
            )
        # The hooks came with MXNet 1.3.
        vars(self).update(_forward_hooks=OrderedDict(), _forward_pre_hooks=OrderedDict())
        vars(self).update(attributes)

    def __setattr__(self, name: str, value: Any) -> None:
        held = getattr(self, name, None)
        if isinstance(held, (Block, Parameter)) and not isinstance(value, type(held)):
            kinds = f"a {type(held).__name__}, and cannot become a {type(value).__name__}"
            raise TypeError(f"the attribute {name} is {kinds}")
        if isinstance(value, Block):
            self.register_child(value, name)
        elif isinstance(value, Parameter):
            if name in self._reg_params:
                raise UsageError(
                    f"the Parameter in attribute {name} cannot be replaced; "
                    "to share one, pass params= when the block is made"
                )
            self._reg_params[name] = value
        super().__setattr__(name, value)

    # Names

    def _alias(self) -> str:
        """The stem of automatic names."""
        return type(self).__name__.lower()

    @property
    def prefix(self) -> str:
        """What the names of its parameters and children begin with."""
        return self._prefix

    @property
    def name(self) -> str:
        """The prefix without its last underscore."""
        return self._name

    def name_scope(self) -> _BlockScope:
        """A `with` scope in which new blocks and symbols take this block's prefix."""
        return self._scope

    # The tree

    def register_child(self, block: Block, name: str | None = None) -> None:
        """Add a child, by default under the next number."""
        self._children[str(len(self._children)) if name is None else name] = block

    def apply(self, fn: Callable[[Any], Any]) -> Self:
        """Call `fn` on every block of the tree, children first."""
        for child in self._children.values():
            child.apply(fn)
        fn(self)
        return self

    def _check_container_with_block(self) -> None:
        registered = set(self._children.values())
        for key, value in vars(self).items():
            visible = isinstance(value, _CONTAINERS) and not key.startswith("__")
            if visible and not registered.issuperset(_blocks_in(value)):
                warnings.warn(
                    f"{type(self).__name__}.{key} is an unregistered container of Blocks, whose "
                    "parameters will be overlooked. Use register_child() or a Sequential",
                    stacklevel=3,
                )

    def hybridize(self, active: bool = True, **kwargs: Any) -> None:
        """Call `hybridize` on every child."""
        for child in self._children.values():
            child.hybridize(active, **kwargs)

    # Parameters

    @property
    def params(self) -> ParameterDict:
        """Its own parameters, without those of its children."""
        return self._params

    def collect_params(self, select: str | None = None) -> ParameterDict:
        """The parameters of the whole tree whose names match the regular expression `select`."""
        self._check_container_with_block()
        found = ParameterDict(self._params.prefix)
        found.update({k: v for k, v in self.params.items() if not select or re.match(select, k)})
        for child in self._children.values():
            found.update(child.collect_params(select=select))
        return found

    def _collect_params_with_prefix(self, prefix: str = "") -> dict[str, Parameter]:
        """The parameters of the whole tree by their path of attributes, such as `body.0.weight`."""
        path = prefix and prefix + "."
        found = {path + key: param for key, param in self._reg_params.items()}
        for key, child in self._children.items():
            found |= child._collect_params_with_prefix(path + key)
        return found

    def _declare(
        self, name: str, shape: Sequence[int], init: InitializerLike, **options: Any
    ) -> Parameter:
        """A parameter of this block, whose unknown sizes wait for the first input."""
        return self.params.get(name, shape=shape, init=init, allow_deferred_init=True, **options)

    def initialize(
        self,
        init: InitializerLike = None,
        ctx: Contexts = None,
        verbose: bool = False,
        force_reinit: bool = False,
    ) -> None:
        """Initialize every parameter: with its own initializer, else `init`, else Uniform()."""
        self.collect_params().initialize(init, ctx, verbose, force_reinit)

    def cast(self, dtype: DTypeLike) -> None:
        """Convert the parameters of the whole tree to `dtype`."""
        for part in (*self._children.values(), *self.params.values()):
            part.cast(dtype)

    # Files

    def save_parameters(self, filename: FileName, deduplicate: bool = False) -> None:
        """Save the parameters by attribute path; with `deduplicate`, shared ones only once."""
        params = self._collect_params_with_prefix()
        if deduplicate:
            last_paths = {param: path for path, param in params.items()}
            params = {path: param for param, path in last_paths.items()}
        ndarray.save(filename, {path: param._reduce() for path, param in params.items()})

    def load_parameters(
        self,
        filename: FileName,
        ctx: Contexts = None,
        allow_missing: bool = False,
        ignore_extra: bool = False,
        cast_dtype: bool = False,
        dtype_source: str = "current",
    ) -> None:
        """Load a file from `save_parameters`, or one that has full names less this prefix.

        With `cast_dtype`, `dtype_source` says whose dtype prevails: "current" or "saved".
        """
        arrays, params = read_named(filename), self._collect_params_with_prefix()
        rules, casting = (allow_missing, ignore_extra), (cast_dtype, dtype_source)
        if any("." in name for name in arrays) or arrays.keys() == params.keys():
            assign(params, arrays, f"file '{filename}'", *rules, ctx, *casting)
        else:
            self.collect_params().load_dict(arrays, ctx, *rules, self.prefix, filename, *casting)

    def save_params(self, filename: FileName) -> None:
        """Deprecated: save the parameters under their full names less this prefix."""
        warnings.warn("save_params is deprecated: use save_parameters or export", stacklevel=2)
        self.collect_params().save(filename, strip_prefix=self.prefix)

    def load_params(
        self,
        filename: FileName,
        ctx: Contexts = None,
        allow_missing: bool = False,
        ignore_extra: bool = False,
    ) -> None:
        """Deprecated: the old name of `load_parameters`."""
        warnings.warn("load_params is deprecated: use load_parameters", stacklevel=2)
        self.load_parameters(filename, ctx, allow_missing, ignore_extra)

    def save(self, prefix: FileName) -> None:
        """Write `prefix-model.params`, and names and traced graphs to `prefix-model.json`."""
        with transaction_if_ours(self.save_parameters):
            self.save_parameters(f"{prefix}-model.params")
            outlines.write(self, f"{prefix}-model.json")

    def load(self, prefix: FileName) -> None:
        """Read what `save` wrote into a network that was built in the same way."""
        outlines.restore(self, f"{prefix}-model.json")
        self.load_parameters(f"{prefix}-model.params")

    # Running

    def register_forward_pre_hook(self, hook: Callable[..., Any]) -> HookHandle:
        """Have `hook(block, inputs)` called before each `forward`."""
        return HookHandle().attach(self._forward_pre_hooks, hook)

    def register_forward_hook(self, hook: Callable[..., Any]) -> HookHandle:
        """Have `hook(block, inputs, output)` called after each `forward`."""
        return HookHandle().attach(self._forward_hooks, hook)

    def register_op_hook(self, callback: Callable[..., Any], monitor_all: bool = False) -> None:
        """Have `callback(name, operator, handle)` see each output inside hybridized blocks.

        With `monitor_all` it sees each input too.
        """
        for child in self._children.values():
            child.register_op_hook(callback, monitor_all)

    def __call__(self, *args: Any) -> Any:
        if state.np_suspended:
            return resumed(Block.__call__, self, *args)
        if self._forward_pre_hooks:
            for hook in list(self._forward_pre_hooks.values()):
                hook(self, args)
        output = self.forward(*args)
        if self._forward_hooks:
            for hook in list(self._forward_hooks.values()):
                hook(self, args, output)
        if state.np_array and not all(getattr(x, "_numpy", True) for x in leaves(output)):
            raise TypeError(
                f"in NumPy array mode, {self.name!r} must return mx.np arrays or symbols; "
                "convert classic ones with as_np_ndarray()"
            )
        return output

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """The computation. Subclasses provide it."""
        raise NotImplementedError(f"{type(self).__name__} defines no forward")

    def summary(self, *inputs: Any) -> None:
        """Run on `inputs`, and print each layer's output shape and number of parameters."""
        print(summarize(self, inputs))
