"""How blocks, and the parameters and symbols made inside them, get their names."""

from __future__ import annotations

from typing import Any, ClassVar

from typing_extensions import Self

from ..._core.scopes import Current
from ...name import NameManager, Prefix
from ..parameter import ParameterDict


class _BlockScope:
    """What `Block.name_scope()` gives. A block whose prefix is "" leaves the outer one in force."""

    _current: ClassVar[Current[_BlockScope | None]] = Current(lambda: None)

    def __init__(self, block: Any) -> None:
        self._block = block
        self._names = NameManager()

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        self._block, self._names = attributes["_block"], attributes.get("_names") or NameManager()
        self._names._counter.update(attributes.get("_counter", {}))  # As MXNet pickled it.

    @staticmethod
    def create(
        prefix: str | None, params: ParameterDict | None, hint: str
    ) -> tuple[str, ParameterDict]:
        """The full prefix and the parameter dictionary of a new block."""
        scope = _BlockScope._current.value
        if prefix is None:
            names = NameManager._current.value if scope is None else scope._names
            prefix = names.get(None, hint) + "_"
        if params is not None:
            own = ParameterDict(params.prefix, params)
        elif scope is None:
            own = ParameterDict(prefix)
        else:
            outer = scope._block.params
            own = ParameterDict(outer.prefix + prefix, outer._shared)
        return (prefix if scope is None else scope._block.prefix + prefix), own

    def __enter__(self) -> Self:
        if not self._block._empty_prefix:
            self._current.enter(self)
            NameManager._current.enter(Prefix(self._block.prefix))
        return self

    def __exit__(self, *exception: object) -> None:
        if not self._block._empty_prefix:
            NameManager._current.leave()
            self._current.leave()
