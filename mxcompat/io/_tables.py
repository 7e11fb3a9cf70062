"""The iterators over tables of text. They stream, so a file may be larger than memory."""

from __future__ import annotations

import csv
import dataclasses
import functools
import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch

from .._array.ndarray import NDArray
from .._array.sparse.creation import csr_matrix
from .._core import lines
from .._core.context import Context
from .._core.dtypes import name_of
from .._core.errors import MXNetError
from .._ops.framework.params import Shape
from ._base import (
    BatchFuture,
    Batching,
    Delivery,
    MXDataIter,
    Parts,
    as_array,
    data_files,
    require_that,
)

#: A file, the number of a line in it, and its text.
Line = tuple[str, int, str]
#: A sample's number, its line of data, and its line in the file of labels if there is one.
Row = tuple[int, Line, Any]

_NO_FILE = "NULL"
#: Where a spreadsheet puts semicolons between values, this may be a whole number of thousands.
_POINT_OR_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?![\deE])")


def _rows(data: str, labels: str, read: Callable[[str], Iterator[Line]]) -> Iterator[Row]:
    """The lines of two tables, side by side. Either may be a folder, or names joined by ";"."""
    label_lines = itertools.repeat(()) if labels == _NO_FILE else read(labels)
    for number, line in enumerate(read(data)):
        if (label := next(label_lines, None)) is None:
            raise MXNetError(f"cannot load {labels}: it has {number} rows, and {data} has more")
        yield number, line, label


def _cell(text: str, dtype: np.dtype[Any]) -> Any:
    """One value of a CSV file. An integer type drops any fraction."""
    if dtype.kind == "f":
        return float(text)
    return int(text) if text.lstrip("+-").isdecimal() else int(float(text))


def _separator(line: str) -> str:
    """The comma, or a spreadsheet's tab or semicolon if that leaves no doubt about the numbers."""
    if "," in line:
        if re.search(r"\d[;\t]+[-+\d]", line):
            raise ValueError("it has both commas and another separator; use points for decimals")
        return ","
    if ";" in line and (found := _POINT_OR_THOUSANDS.search(line)):
        doubt = f"the point in {found[0]} may mark decimals or thousands"
        raise ValueError(f"between semicolons, {doubt}; separate the values by commas")
    return ";" if ";" in line else "\t"


def _csv_row(line: str, shape: Shape, dtype: np.dtype[Any]) -> np.ndarray:
    try:
        cells = next(csv.reader([line], delimiter=_separator(line)))
    except csv.Error as error:
        raise ValueError(error) from error
    # MXNet passes over empty cells, such as those that a spreadsheet leaves at the end.
    values = [_cell(cell.strip(), dtype) for cell in cells if cell.strip()]
    if len(values) != (count := math.prod(shape)):
        hint = "; empty cells are not values" if len(values) < len(cells) else ""
        raise ValueError(f"the shape {shape} needs {count} values, not {len(values)}{hint}")
    return np.array(values, dtype)


@dataclasses.dataclass(kw_only=True)
class _CSVFiles:
    data_csv: str
    data_shape: Shape
    label_csv: str = _NO_FILE
    label_shape: Shape = (1,)


class CSVIter(MXDataIter):
    """Batches of the rows of `data_csv`, each of `data_shape`. The labels are 0 without a file."""

    option_groups = _CSVFiles, Batching, Delivery

    def _open(self) -> str:
        dtype = self.options.dtype or torch.float32
        require_that(dtype is not torch.bfloat16, "CSVIter cannot read bfloat16")
        self._dtype = np.dtype(name_of(dtype))
        return self.options.data_csv

    def _samples(self, number: int) -> Iterator[Row]:
        return _rows(self.options.data_csv, self.options.label_csv, _table_lines)

    def _table(self, rows: Sequence[Line], shape: Shape) -> NDArray:
        try:
            texts = [text for *_, text in rows]
            values = np.loadtxt(texts, self._dtype, comments=None, delimiter=",", ndmin=2)
            values = values.reshape(len(rows), *shape)
        except (ValueError, OverflowError):
            # The slow way takes quotes and empty cells too, and finds the line that is at fault.
            parse = functools.partial(_csv_row, shape=shape, dtype=self._dtype)
            values = np.stack([lines.parse_line(*row, parse).reshape(shape) for row in rows])
        return as_array(values)

    def _start(self, samples: list[Row]) -> BatchFuture:
        ids, data, labels = zip(*samples, strict=True)
        options, zeros = self.options, np.zeros(len(ids), self._dtype)
        label = self._table(labels, options.label_shape) if labels[0] else as_array(zeros)
        return lambda: (self._table(data, options.data_shape), label, ids)


def _table_lines(name: str) -> Iterator[Line]:
    found = ((path, *line) for path in data_files(name) for line in lines.numbered_lines(path))
    # A spreadsheet's blank row still has its separators.
    return (line for line in found if line[2].strip(",;"))


def _libsvm_lines(name: str) -> Iterator[Line]:
    return (line for line in _table_lines(name) if not line[2].startswith("#"))


def _libsvm_row(line: str, width: int) -> tuple[float, list[tuple[int, float]]]:
    """A line's label, and its (column, value) pairs in the order of their columns."""
    label, *items = line.partition("#")[0].split()
    pairs = (item.partition(":") for item in items if not item.startswith("qid:"))
    entries = sorted((int(at), float(value) if colon else 1.0) for at, colon, value in pairs)
    for column, _ in entries[:1] + entries[-1:]:
        if not 0 <= column < width:
            raise ValueError(f"column {column} is outside the {width} columns, which count from 0")
    if len(dict(entries)) < len(entries):
        raise ValueError("a column is given twice")
    return float(label.partition(":")[0]), entries


@dataclasses.dataclass(kw_only=True)
class _LibSVMFiles:
    data_libsvm: str
    data_shape: Shape
    label_libsvm: str = _NO_FILE
    label_shape: Shape = (1,)


class LibSVMIter(MXDataIter):
    """Batches of csr data from lines of `label column:value ...`.

    With `label_libsvm`, the labels are the csr rows of that file.
    """

    option_groups = _LibSVMFiles, Parts, Batching, Delivery

    def _open(self) -> str:
        options = self.options
        for name in ("data_shape", "label_shape"):
            require_that(len(getattr(options, name)) == 1, f"{name} must have one axis")
        require_that(
            (options.label_shape == (1,)) == (options.label_libsvm == _NO_FILE),
            "label_libsvm and a label_shape other than (1,) must be given together",
        )
        self._part = self._own_rows() if options.num_parts > 1 else (0, None)
        return options.data_libsvm

    def _own_rows(self) -> tuple[int, int]:
        """The range of rows in this part. As in MXNet, the parts have equal numbers of bytes."""
        starts, total = [], 0
        for path in data_files(self.options.data_libsvm):
            for line in lines.all_lines(path):
                if line.strip()[:1] not in ("", "#"):
                    starts.append(max(total - 1, 0))
                total += len(line)
        share, part = -(-total // self.options.num_parts), self.options.part_index
        first, last = np.searchsorted(starts, [share * part, share * (part + 1)]).tolist()
        return first, last

    def _samples(self, number: int) -> Iterator[Row]:
        rows = _rows(self.options.data_libsvm, self.options.label_libsvm, _libsvm_lines)
        return ((i, *row[1:]) for i, row in enumerate(itertools.islice(rows, *self._part)))

    def _table(self, rows: Sequence[Line], shape: Shape) -> tuple[NDArray, NDArray]:
        """The csr matrix of some lines, and the labels at their heads."""
        parse, dtype = functools.partial(_libsvm_row, width=shape[0]), self.options.dtype
        labels, entries = zip(*(lines.parse_line(*row, parse) for row in rows), strict=True)
        flat = np.array([pair for row in entries for pair in row], "i8, f8")
        parts = flat["f1"], flat["f0"], np.cumsum([0, *map(len, entries)])
        matrix = csr_matrix(parts, (len(rows), *shape), Context("cpu"), dtype or torch.float32)
        return matrix, as_array(np.array(labels), dtype or torch.float32)

    def _start(self, samples: list[Row]) -> BatchFuture:
        ids, data, labels = zip(*samples, strict=True)
        matrix, label = self._table(data, self.options.data_shape)
        if labels[0]:
            label, _ = self._table(labels, self.options.label_shape)
        return lambda: (matrix, label, ids)
