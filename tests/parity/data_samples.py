"""Small data files, made in the working folder, for the scenarios and tests of data loading."""

import io
import random
import struct
from pathlib import Path

import mxnet as mx
import numpy as np
from PIL import Image


def seed(value=0):
    random.seed(value)
    np.random.seed(value)


def pixels(number, height=9, width=11, channels=3):
    noise = np.random.RandomState(number).randint(0, 40, (height, width, channels))
    slope = np.linspace(0, 1, height * width * channels).reshape(channels, width, height).T
    return (noise + 215 * slope).astype("uint8")


def encoded(number, *shape, kind="PNG", **options):
    stream = io.BytesIO()
    Image.fromarray(pixels(number, *shape).squeeze()).save(stream, kind, **options)
    return stream.getvalue()


def sideways_jpeg():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(0, 8, 16, kind="JPEG", exif=exif.tobytes())


def objects(number):
    """A detection label, with one value more in its header and in each object."""
    boxes = [[k, 0.11 + 0.13 * k, 0.07, 0.52 + 0.1 * k, 0.61 + 0.03 * number, 7] for k in range(3)]
    return [3, 6, 9, *np.ravel(boxes[: 1 + number % 3])]


def write_records(count=7, label=float, image=encoded):
    """a.rec and a.idx, and a.lst with the same images as files."""
    writer, rows = mx.recordio.MXIndexedRecordIO("a.idx", "a.rec", "w"), []
    for i in range(count):
        writer.write_idx(i, mx.recordio.pack((0, label(i), i, 0), image(i)))
        Path(f"{i}.png").write_bytes(image(i))
        rows.append("\t".join(map(str, [i, *np.ravel(label(i)), f"{i}.png\n"])))
    writer.close()
    Path("a.lst").write_text("".join(rows))


def write_mnist(count):
    images = np.random.RandomState(0).randint(0, 256, (count, 2, 3)).astype("uint8")
    Path("images").write_bytes(struct.pack(">4I", 0x803, *images.shape) + images.tobytes())
    labels = np.arange(count).astype("uint8").tobytes()
    Path("labels").write_bytes(struct.pack(">2I", 0x801, count) + labels)
