"""The interface of key-value stores, which libraries implement for their own transports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias, TypeVar

from .. import registry
from .._array.invoke import run
from .._array.ndarray import NDArray
from .._core.arguments import one_or_many
from .._core.files import FileName
from ..optimizer import Optimizer

_Class = TypeVar("_Class", bound=type)


def total(arrays: Sequence[NDArray]) -> NDArray:
    """The sum of `arrays` on the context of the first, which is returned as it is if alone."""
    first, *others = arrays
    if not others:
        return first
    return run("add_n", *(x.as_in_context(first.context) for x in arrays), num_args=len(arrays))


def known_capability(capability: str) -> bool:
    """True, or a ValueError if no store could have `capability`."""
    if capability.lower() != KVStoreBase.OPTIMIZER:
        raise ValueError(f"the only capability is {KVStoreBase.OPTIMIZER!r}, not {capability!r}")
    return True


Key: TypeAlias = int | str
Keys: TypeAlias = Key | Sequence[Key]
#: For one key, an array or one for each context. For several keys, a list of those.
Values: TypeAlias = NDArray | Sequence[NDArray | Sequence[NDArray]]


class KVStoreBase:
    """What Trainer needs of a store. `priority` is a scheduling hint throughout."""

    OPTIMIZER = "optimizer"
    kv_registry: ClassVar[dict[str, Any]] = {}

    @staticmethod
    def register(klass: _Class) -> _Class:
        """A class decorator that makes a store known to `create`."""
        return registry._enter(KVStoreBase.kv_registry, "kvstore", klass)

    def _not_implemented(self, what: str) -> NotImplementedError:
        return NotImplementedError(f"{self.__class__.__name__} does not implement {what}")

    def broadcast(self, key: Keys, value: Values, out: Values, priority: int = 0) -> None:
        """Give `out`, on every worker, the first worker's `value`."""
        raise self._not_implemented("broadcast")

    def pushpull(
        self, key: Keys, value: Values, out: Values | None = None, priority: int = 0
    ) -> None:
        """Sum `value` over devices and workers, into `out` or else in place."""
        raise self._not_implemented("pushpull")

    def is_capable(self, capability: str) -> bool:
        """Whether the store has a capability, such as OPTIMIZER."""
        raise self._not_implemented("is_capable")

    def set_optimizer(self, optimizer: Optimizer) -> None:
        """Treat what is pushed from now on as gradients, and update the stored values."""
        raise self._not_implemented("set_optimizer")

    def save_optimizer_states(self, fname: FileName, dump_optimizer: bool = False) -> None:
        """Write the optimizer's states to a file, with the optimizer itself if asked."""
        raise self._not_implemented("save_optimizer_states")

    def load_optimizer_states(self, fname: FileName) -> None:
        """Read what `save_optimizer_states` wrote."""
        raise self._not_implemented("load_optimizer_states")

    @property
    def type(self) -> str:
        """The name that the store was created with."""
        raise self._not_implemented("type")

    @property
    def rank(self) -> int:
        """This worker's number, from 0."""
        raise self._not_implemented("rank")

    @property
    def num_workers(self) -> int:
        """How many workers share the store."""
        raise self._not_implemented("num_workers")


@KVStoreBase.register
class TestStore(KVStoreBase):
    """The least that a custom store must do. It keeps nothing, and has one worker."""

    __test__ = False  # Keeps pytest from collecting it.

    @property
    def rank(self) -> int:
        return 0

    @property
    def num_workers(self) -> int:
        return 1

    def broadcast(self, key: Keys, value: Any, out: Values, priority: int = 0) -> None:
        for target in one_or_many(out):
            if target is not value:
                value.copyto(target)

    def pushpull(
        self, key: Keys, value: Values, out: Values | None = None, priority: int = 0
    ) -> None:
        self.broadcast(key, total(one_or_many(value)), value if out is None else out)

    @staticmethod
    def is_capable(capability: str) -> bool:
        return not known_capability(capability)

    @property
    def type(self) -> str:
        return "teststore"
