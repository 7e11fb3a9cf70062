"""The table that `Block.summary` prints."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import Any

from ...ndarray import NDArray
from .._support import UsageError

_WIDTH = 80


def _shapes(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_shapes(item) for item in value]
    return value.shape if isinstance(value, NDArray) else value


def _row(layer: str, shapes: Any, count: Any) -> str:
    text = str(shapes)[1:-1] if isinstance(shapes, list) else str(shapes)
    return f"{layer:>20}  {text:>42} {count:>15}"


def summarize(net: Any, inputs: Sequence[Any]) -> str:
    """Run `net`, and list each block that ran with its output shapes and its parameter count."""
    rows = [_row("Input", _shapes(inputs), 0)]
    uses: list[tuple[Any, int]] = []

    def note(block: Any, _: Any, outputs: Any) -> None:
        sizes = [(param, param.data().size) for param in block.params.values()]
        layer = f"{type(block).__name__}-{len(rows)}"
        rows.append(_row(layer, _shapes(outputs), sum(size for _, size in sizes)))
        uses.extend(sizes)

    with contextlib.ExitStack() as hooks:

        def watch(block: Any) -> None:
            if getattr(block, "_active", False):
                raise UsageError(f"{block.name!r} is hybridized, which hides its layers' outputs")
            if block._in_summary:
                hooks.enter_context(block.register_forward_hook(note))

        net.apply(watch)(*inputs)

    total, unique = sum(size for _, size in uses), sum(dict(uses).values())
    trainable = sum(size for param, size in uses if param.grad_req != "null")
    lines = [
        "-" * _WIDTH,
        _row("Layer (type)", "Output Shape", "Param #"),
        "=" * _WIDTH,
        *rows,
        "=" * _WIDTH,
        "Parameters in forward computation graph, duplicate included",
        f"   Total params: {total}",
        f"   Trainable params: {trainable}",
        f"   Non-trainable params: {total - trainable}",
        f"Shared params in forward computation graph: {total - unique}",
        f"Unique parameters in model: {unique}",
        "-" * _WIDTH,
    ]
    return "\n".join(lines)
