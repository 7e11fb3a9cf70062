"""Rows that are kept, or parsed all at once, are those that reading each line gives."""

import os
import random

import mxnet as mx
import numpy as np
import pytest

from mxcompat._core import fast_paths
from mxcompat.io import _parsed_rows, _tables


def libsvm_line(draw, width):
    columns = sorted(draw.sample(range(width), draw.randint(0, width)))
    number = draw.choice(["{:.3f}", "{:.2e}", "{:.0f}"]).format
    pairs = (f"{column}:{number(draw.gauss(0, 9))}" for column in columns)
    return draw.choice([" ", "\t", "  "]).join([number(draw.gauss(0, 2)), *pairs])


def write(draw, kind, path, rows, width):
    if kind == "csv":
        np.savetxt(
            path, [[draw.random() for _ in range(width)] for _ in range(rows)], delimiter=","
        )
    else:
        path.write_text("".join(libsvm_line(draw, width) + "\n" for _ in range(rows)))
    os.utime(path, (0, 0))  # A file that has only just been written is not trusted to stay.


def epochs(seed, kind, folder):
    """What five epochs give, of which some are cut short and some follow a change of the file."""
    draw, seen = random.Random(seed), []
    rows, width, labelled = draw.randint(3, 12), draw.choice([1, 2, 5]), draw.random() < 0.5
    options = {"batch_size": draw.randint(1, 3), "round_batch": draw.random() < 0.5}
    for name, size in (("data", width), ("label", 2))[: 1 + labelled]:
        write(draw, kind, folder / name, rows, size)
        options |= {f"{name}_{kind}": folder / name, f"{name}_shape": (size,)}
    batches = (mx.io.CSVIter if kind == "csv" else mx.io.LibSVMIter)(**options)
    for _ in range(5):
        for _, batch in zip(range(draw.choice([1, 99, 99])), batches, strict=False):
            arrays = [x.asnumpy().tolist() for x in (*batch.data, *batch.label)]
            seen.append((arrays, batch.pad, batch.index.tolist()))
            batch.data[0] *= 2
        if draw.random() < 0.3:
            write(draw, kind, folder / "new", rows, width)
            (folder / "new").replace(folder / "data")
        batches.reset()
    return seen


@pytest.mark.parametrize("kind", ["csv", "libsvm"])
@pytest.mark.parametrize("most_bytes", [2**28, 3000])
def test_later_epochs_are_as_if_read_again(kind, most_bytes, tmp_path, monkeypatch):
    monkeypatch.setattr(_parsed_rows, "_MOST_BYTES", most_bytes)
    before = fast_paths.PARSED_ROWS.hits
    for seed in range(25):
        with fast_paths.disabled():
            wanted = epochs(seed, kind, tmp_path)
        assert epochs(seed, kind, tmp_path) == wanted
    assert fast_paths.PARSED_ROWS.hits > before


def test_plain_libsvm_lines_parse_as_single_ones():
    draw = random.Random(0)
    for _ in range(100):
        texts = [libsvm_line(draw, 6) for _ in range(draw.randint(1, 4))]
        for text, row in zip(texts, _tables._plain_libsvm_rows(texts, 6), strict=True):
            for got, wanted in zip(row, _tables._libsvm_row(text, 6), strict=True):
                np.testing.assert_array_equal(got, wanted, strict=True)


@pytest.mark.parametrize("line", ["1 2:1 1:1", "1 1:1 1:2", "1 6:1", "1:2 1:1", "1 qid:3", "1 2"])
def test_other_libsvm_lines_are_left_to_the_slow_way(line):
    with pytest.raises(ValueError):
        _tables._plain_libsvm_rows(["0 1:1", line], 6)


def test_a_file_that_is_rewritten_at_once_is_read_again(tmp_path):
    (path := tmp_path / "data").write_text("0\n")
    batches = mx.io.CSVIter(data_csv=path, data_shape=(1,), batch_size=1)
    for number in range(1, 9):
        path.write_text(f"{number}\n")
        batches.reset()
        assert [batch.data[0].asscalar() for batch in batches] == [number]
