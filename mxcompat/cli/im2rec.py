"""`mxcompat im2rec`: list a folder of images, and pack a list into a .rec file."""

from __future__ import annotations

import argparse
import contextlib
import functools
import itertools
import os
import random
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .._core import files
from .._core.errors import MXNetError

#: The seed of MXNet's tool, so that a folder is split as it was there.
_SEED = 100


def register(add: Any) -> None:
    """Declare the command. It takes the arguments of MXNet's tools/im2rec.py."""
    summary = "list the images in a folder, or pack the listed images into .rec files"
    command = add("im2rec", summary, "--list --recursive pets photos/", _handle)
    command.add_argument("prefix", metavar="PREFIX", help="how the names of the .lst files begin")
    command.add_argument("root", metavar="FOLDER", help="the folder of the images")

    option = command.add_argument_group("listing").add_argument
    option("--list", action="store_true", help="write PREFIX.lst instead of packing")
    option("--exts", nargs="+", default=[".jpeg", ".jpg", ".png"], help="the endings of images")
    option("--recursive", action="store_true", help="make each subfolder a class")
    option("--chunks", type=int, default=1, help="divide the list into this many")
    option("--train-ratio", type=float, default=1.0, help="the share for PREFIX_train.lst")
    option("--test-ratio", type=float, default=0.0, help="the share for PREFIX_test.lst")
    option("--no-shuffle", dest="shuffle", action="store_false", help="keep the order of names")

    option = command.add_argument_group("packing").add_argument
    option("--pass-through", action="store_true", help="store each file as it is")
    option("--resize", type=int, default=0, help="scale the shorter side to this")
    option("--center-crop", action="store_true", help="keep the middle square")
    option("--quality", type=int, default=95, help="1 to 100 for JPEG, 1 to 9 for PNG")
    option("--num-thread", type=int, default=1, help="how many images to encode at once")
    option("--color", type=int, default=1, choices=[-1, 0, 1], help="1 colour, 0 grey, -1 as is")
    option("--encoding", default=".jpg", choices=[".jpg", ".png"], help="the format to store")
    option("--pack-label", action="store_true", help="store all of a line's labels, not the first")


def _images(arguments: argparse.Namespace) -> Iterator[tuple[int, str]]:
    """The class number and the relative path of each image."""
    labels = itertools.count()
    for folder, subfolders, names in os.walk(arguments.root, followlinks=True):
        subfolders[:] = sorted(subfolders) if arguments.recursive else []
        if found := [x for x in sorted(names) if os.path.splitext(x)[1].lower() in arguments.exts]:
            label = next(labels)
            if arguments.recursive:
                print(os.path.relpath(folder, arguments.root), label)
            for name in found:
                yield label, os.path.relpath(os.path.join(folder, name), arguments.root)


def _splits(rows: list[str], train: float, test: float) -> dict[str, list[str]]:
    if train == 1:
        return {"": rows}
    tests = int(len(rows) * test)
    used = tests + int(len(rows) * train)
    splits = {"_train": rows[tests:used]}
    if test:
        splits["_test"] = rows[:tests]
    if train + test < 1:
        splits["_val"] = rows[used:]
    return splits


@files.transaction()
def _write_lists(arguments: argparse.Namespace) -> int:
    train, test, chunks = arguments.train_ratio, arguments.test_ratio, arguments.chunks
    if min(train, test) < 0 or train + test > 1 or chunks < 1:
        raise MXNetError("the ratios must add up to at most 1, and --chunks must be at least 1")
    rows = [f"{i}\t{label:f}\t{name}\n" for i, (label, name) in enumerate(_images(arguments))]
    if not rows:
        hint = "" if arguments.recursive else "; --recursive looks in its subfolders"
        raise MXNetError(f"{arguments.root} holds no {', '.join(arguments.exts)} files{hint}")
    if arguments.shuffle:
        random.Random(_SEED).shuffle(rows)
    size = -(-len(rows) // chunks)
    for chunk in range(chunks):
        stem = f"{arguments.prefix}_{chunk}" if chunks > 1 else arguments.prefix
        for ending, part in _splits(rows[chunk * size :][:size], train, test).items():
            with files.replacing(f"{stem}{ending}.lst") as stream:
                stream.write("".join(part).encode("utf-8", "surrogateescape"))
            print(f"Wrote {stem}{ending}.lst: {len(part)} images")
    return 0


def _record(arguments: argparse.Namespace, entry: tuple[int, list[float], str]) -> bytes | None:
    """The record for a line of a list, or None if its image cannot be read."""
    from .. import recordio
    from .._ops.image.opencv import decode_pixels, opencv, short_side_extent

    key, labels, name = entry
    header = 0, labels if arguments.pack_label and len(labels) > 1 else labels[0], key, 0
    try:
        with files.reading(os.path.join(arguments.root, name)) as stream:
            if arguments.pass_through:
                return recordio.pack(header, stream.read())
            pixels = decode_pixels(stream.read(), arguments.color, upright=True)
    except MXNetError as error:
        warnings.warn(f"left out: {error}", stacklevel=1)
        return None
    if arguments.center_crop:
        side = min(pixels.shape[:2])
        top, left = ((extent - side) // 2 for extent in pixels.shape[:2])
        pixels = pixels[top : top + side, left : left + side]
    if arguments.resize > 0:
        pixels = opencv().resize(pixels, short_side_extent(pixels.shape, arguments.resize))
    return recordio.pack_img(header, pixels, arguments.quality, arguments.encoding)


def _pack(arguments: argparse.Namespace, path: str) -> bool:
    """Write the .rec and the .idx of a list, and say whether they have all of its images."""
    from ..io._lists import read_image_list
    from ..recordio import MXIndexedRecordIO

    entries, stem = list(read_image_list(path)), path.removesuffix(".lst")
    if strays := [key for key, _, _ in entries if not 0 <= key < 2**64]:
        raise MXNetError(f"cannot pack {path}: the id {strays[0]} is negative or too large")
    threads = max(arguments.num_thread, 1)
    with (
        files.transaction(),
        files.replacing_path(f"{stem}.idx") as index,
        files.replacing_path(f"{stem}.rec") as records,
        contextlib.closing(MXIndexedRecordIO(index, records, "w")) as writer,
        ThreadPoolExecutor(threads) as pool,
    ):
        # A few at a time, so that memory holds just those.
        for start in range(0, len(entries), 16 * threads):
            some = entries[start : start + 16 * threads]
            packed = pool.map(functools.partial(_record, arguments), some)
            for (key, _, _), record in zip(some, packed, strict=True):
                if record is not None:
                    writer.write_idx(key, record)
        if not writer.keys:
            raise MXNetError(f"none of the images in {path} can be read from {arguments.root}")
    print(f"Wrote {stem}.rec and {stem}.idx: {len(writer.keys)} of {len(entries)} images")
    return len(writer.keys) == len(entries)


def _handle(arguments: argparse.Namespace) -> int:
    if not os.path.isdir(arguments.root):
        raise MXNetError(f"{arguments.root} is not a folder")
    if arguments.list:
        return _write_lists(arguments)
    prefix = arguments.prefix
    folder, start = (prefix, "") if os.path.isdir(prefix) else os.path.split(prefix)
    names = [x for x in os.listdir(folder or ".") if x.startswith(start) and x.endswith(".lst")]
    if not names:
        raise MXNetError(f"there is no {prefix}*.lst; make one with --list")
    complete = [_pack(arguments, os.path.join(folder, name)) for name in sorted(names)]
    return int(not all(complete))
