"""Context: the name of a device. `places` maps it to memory."""

from __future__ import annotations

import re
from typing import ClassVar

import torch
from typing_extensions import Self

from .errors import MXValueError
from .public_paths import public_in
from .scopes import Current, current_property


class _ContextType(type):
    default_ctx = current_property("_default_ctx")


@public_in("mxcompat.context")
class Context(metaclass=_ContextType):
    """A device, by its type and number. Inside `with context:`, new arrays are made there.

    Args:
        device_type: "cpu", "gpu", "cpu_pinned" or "cpu_shared", or another Context to copy.
        device_id: The number of the device.

    Example:
        >>> with mx.Context("cpu", 2):
        ...     mx.nd.zeros(3).context
        cpu(2)
    """

    devtype2str: ClassVar[dict[int, str]] = {1: "cpu", 2: "gpu", 3: "cpu_pinned", 5: "cpu_shared"}
    devstr2type: ClassVar[dict[str, int]] = {name: code for code, name in devtype2str.items()}
    _default_ctx: ClassVar[Current[Context]]

    def __init__(self, device_type: str | Context, device_id: int = 0) -> None:
        if isinstance(device_type, Context):
            device_id, device_type = device_type.device_id, device_type.device_type
        if device_type not in self.devstr2type:
            raise KeyError(f"device type {device_type!r} is not one of {list(self.devstr2type)}")
        self.device_typeid: int = self.devstr2type[device_type]
        self.device_id: int = device_id

    @property
    def device_type(self) -> str:
        """One of cpu, gpu, cpu_pinned and cpu_shared."""
        return self.devtype2str[self.device_typeid]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return False
        return self.device_typeid == other.device_typeid and self.device_id == other.device_id

    def __hash__(self) -> int:
        return hash((self.device_typeid, self.device_id))

    def __repr__(self) -> str:
        return f"{self.device_type}({self.device_id})"

    def __enter__(self) -> Self:
        Context._default_ctx.enter(self)
        return self

    def __exit__(self, *exception: object) -> None:
        Context._default_ctx.leave()

    def empty_cache(self) -> None:
        """Hand unused GPU memory back to the driver. CPU memory is not cached."""
        if self.device_type == "gpu":
            torch.cuda.empty_cache()


Context._default_ctx = Current(lambda: Context("cpu"))


def current_context() -> Context:
    """The context of the innermost `with` scope on this thread; cpu(0) outside any."""
    return Context._default_ctx.value


def parse_context(text: str) -> Context:
    """The context that prints as `text`, such as `gpu(1)`."""
    match = re.fullmatch(r"(cpu|gpu|cpu_pinned|cpu_shared)\(\s*([-+]?\d+)[^)]*\)", text)
    if not match or not -1 <= int(match[2]) < 2**31:
        raise MXValueError(f"Invalid context string {text}")
    return Context(match[1], max(int(match[2]), 0))
