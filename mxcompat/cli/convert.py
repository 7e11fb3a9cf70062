"""`mxcompat convert` and `mxcompat weights`."""

from __future__ import annotations

import argparse
import re
import sys
from typing import Any

from .._core.errors import MXNetError


def _input(text: str) -> tuple[str, tuple[int, ...], str | None]:
    match = re.fullmatch(r"(?s)(.*):\(?(\d+(?:\s*[,x]\s*\d+)*),?\)?(?::([a-z]\w+))?", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form data:1,3,224,224")
    return match[1], tuple(map(int, re.split("[,x]", match[2]))), match[3]


def _optimizer(text: str) -> tuple[str, dict[str, float | bool | None]]:
    name, _, rest = text.partition(":")
    words: dict[str, bool | None] = {"true": True, "false": False, "none": None}
    settings: dict[str, float | bool | None] = {}
    for item in filter(None, map(str.strip, rest.split(","))):
        key, _, value = (part.strip() for part in item.partition("="))
        try:
            settings[key] = words[value.lower()] if value.lower() in words else float(value)
        except ValueError:
            raise argparse.ArgumentTypeError(f"{item!r} is not of the form momentum=0.9") from None
    return name.strip(), settings


def register(add: Any) -> None:
    """Declare the commands."""
    example = "resnet-symbol.json resnet-0000.params --input data:1,3,224,224 -o resnet"
    command = add("convert", "turn a checkpoint into stand-alone PyTorch", example, _convert)
    command.add_argument(
        "sources", nargs="+", metavar="SOURCE", help="two files, a folder, a prefix or an archive"
    )
    command.add_argument("--epoch", type=int, help="which .params file of a prefix or folder")
    command.add_argument(
        "--input",
        type=_input,
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME:SHAPE[:DTYPE]",
        help="an argument of forward, in order, with a shape to check it at",
    )
    command.add_argument(
        "--output", action="append", metavar="NAME", help="return this layer's output instead"
    )
    command.add_argument(
        "--blocks", action="store_true", help="write repeated structure once, as classes and loops"
    )
    command.add_argument(
        "--optimizer",
        type=_optimizer,
        default=(None, None),
        metavar="NAME:KEY=VALUE,...",
        help="write training.py too, with this optimizer of MXNet's",
    )
    command.add_argument("--states", metavar="FILE", help="the optimizer's saved state")
    command.add_argument("--onnx", action="store_true", help="write model.onnx too, and check it")
    command.add_argument("-o", dest="folder", required=True, metavar="DIR", help="where to write")
    command.add_argument("--force", action="store_true", help="write into a folder that has files")

    summary = "turn a .params file into a state_dict or safetensors, or back"
    command = add("weights", summary, "net.params -o net.safetensors", _weights)
    command.add_argument("source", metavar="FILE")
    command.add_argument(
        "-o",
        dest="target",
        required=True,
        metavar="FILE",
        help="a .pt, .safetensors or .params file",
    )
    command.add_argument("--like", metavar="FILE", help="a .params file whose names to restore")
    command.add_argument("--force", action="store_true", help="replace the file if it exists")


def _convert(arguments: argparse.Namespace) -> int:
    from ..migrate import convert

    shapes = {name: shape for name, shape, _ in arguments.input}
    if len(shapes) < len(arguments.input):
        raise MXNetError("--input names one input twice")
    result = convert(
        *arguments.sources,
        folder=arguments.folder,
        inputs=shapes,
        dtypes={name: dtype for name, _, dtype in arguments.input if dtype},
        outputs=arguments.output,
        epoch=arguments.epoch,
        force=arguments.force,
        blocks=arguments.blocks,
        onnx=arguments.onnx,
        optimizer=arguments.optimizer[0],
        optimizer_params=arguments.optimizer[1],
        states=arguments.states,
    )
    print(f"Wrote {', '.join(result.files[:-1])} and {result.files[-1]} to {result.folder}")
    checks = [check for check in (result.check, result.onnx_check) if check is not None]
    for check in checks:
        if check.passed:
            print(check.summary)
        else:
            print(f"mxcompat: error: {check.summary}", file=sys.stderr)
    return int(not all(check.passed for check in checks))


def _weights(arguments: argparse.Namespace) -> int:
    from ..migrate import convert_weights

    names = convert_weights(
        arguments.source, arguments.target, like=arguments.like, force=arguments.force
    )
    print(f"Wrote {len(names)} arrays to {arguments.target}")
    return 0
