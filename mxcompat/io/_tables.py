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
from ._parsed_rows import Line, ParsedRows, Row

#: A sparse row's label, its columns and its values.
SparseRow = tuple[float, np.ndarray, np.ndarray]

_NO_FILE = "NULL"
_PLAIN_LIBSVM = re.compile(r"[^\s:#]+(?:\s+[0-9]{1,15}:[^\s:#]+)*")
#: Where a spreadsheet puts semicolons between values, this may be a whole number of thousands.
_POINT_OR_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?![\deE])")


def _rows(data: str, labels: str, read: Callable[[str], Iterator[Line]]) -> Iterator[Row]:
    """The lines of two tables, side by side. Either may be a folder, or names joined by ";"."""
    label_lines = None if labels == _NO_FILE else read(labels)
    for number, line in enumerate(read(data)):
        label = None if label_lines is None else next(label_lines, None)
        if label is None and label_lines is not None:
            raise MXNetError(f"cannot load {labels}: it has {number} rows, and {data} has more")
        yield number, line, label


def _paths(data: str, labels: str) -> list[str]:
    return data_files(data) + ([] if labels == _NO_FILE else data_files(labels))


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
        self._parsed = ParsedRows(self._parse_rows)
        return self.options.data_csv

    def _samples(self, number: int) -> Iterator[tuple[int, tuple[np.ndarray, np.ndarray]]]:
        names = self.options.data_csv, self.options.label_csv
        return self._parsed.samples(_paths(*names), _rows(*names, _table_lines), self.batch_size)

    def _table(self, rows: Sequence[Line], shape: Shape) -> np.ndarray:
        try:
            texts = [text for *_, text in rows]
            values = np.loadtxt(texts, self._dtype, comments=None, delimiter=",", ndmin=2)
            values = values.reshape(len(rows), *shape)
        except (ValueError, OverflowError):
            # The slow way takes quotes and empty cells too, and finds the line that is at fault.
            parse = functools.partial(_csv_row, shape=shape, dtype=self._dtype)
            values = np.stack([lines.parse_line(*row, parse).reshape(shape) for row in rows])
        return values

    def _parse_rows(self, rows: Sequence[Row]) -> tuple[list[tuple[np.ndarray, np.ndarray]], int]:
        options, given = self.options, [label for *_, label in rows if label]
        zeros = np.zeros((len(rows), 1), self._dtype)
        labels = self._table(given, options.label_shape) if given else zeros
        data = self._table([line for _, line, _ in rows], options.data_shape)
        return list(zip(data, labels, strict=True)), data.nbytes + labels.nbytes

    def _start(self, samples: list[tuple[int, tuple[np.ndarray, np.ndarray]]]) -> BatchFuture:
        ids, pairs = zip(*samples, strict=True)
        data, labels = (as_array(np.array(part)) for part in zip(*pairs, strict=True))
        return lambda: (data, labels, ids)


def _table_lines(name: str) -> Iterator[Line]:
    found = ((path, *line) for path in data_files(name) for line in lines.numbered_lines(path))
    # A spreadsheet's blank row still has its separators.
    return (line for line in found if line[2].strip(",;"))


def _libsvm_lines(name: str) -> Iterator[Line]:
    return (line for line in _table_lines(name) if not line[2].startswith("#"))


def _libsvm_row(line: str, width: int) -> SparseRow:
    """One line, with its values in the order of their columns."""
    label, *items = line.partition("#")[0].split()
    pairs = (item.partition(":") for item in items if not item.startswith("qid:"))
    entries = sorted((int(at), float(value) if colon else 1.0) for at, colon, value in pairs)
    for column, _ in entries[:1] + entries[-1:]:
        if not 0 <= column < width:
            raise ValueError(f"column {column} is outside the {width} columns, which count from 0")
    if len(dict(entries)) < len(entries):
        raise ValueError("a column is given twice")
    table = np.array(entries, "i8, f8")
    return float(label.partition(":")[0]), table["f0"], table["f1"]


def _plain_libsvm_rows(texts: Sequence[str], width: int) -> list[SparseRow]:
    """Lines of the usual form, parsed all at once. Any other form raises ValueError."""
    if not all(map(_PLAIN_LIBSVM.fullmatch, texts)):
        raise ValueError
    labels, rests = zip(*((*text.split(None, 1), "")[:2] for text in texts), strict=True)
    numbers = np.array(" ".join(rests).replace(":", " ").split(), np.float64)
    columns, values = numbers[::2].astype(np.int64), numbers[1::2].copy()
    counts = [rest.count(":") for rest in rests]
    rows = np.repeat(np.arange(len(texts)), counts)
    if (columns >= width).any() or ((np.diff(columns) <= 0) & (np.diff(rows) == 0)).any():
        raise ValueError
    spans = itertools.pairwise([0, *itertools.accumulate(counts)])
    return [(float(x), columns[a:b], values[a:b]) for x, (a, b) in zip(labels, spans, strict=True)]


def _libsvm_rows(rows: Sequence[Line], width: int) -> list[SparseRow]:
    try:
        return _plain_libsvm_rows([text for *_, text in rows], width)
    except ValueError:
        # The slow way takes comments, weights and any order too, and finds the line at fault.
        parse = functools.partial(_libsvm_row, width=width)
        return [lines.parse_line(*row, parse) for row in rows]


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
        self._parsed = ParsedRows(self._parse_rows)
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

    def _samples(self, number: int) -> Iterator[tuple[int, Sequence[SparseRow]]]:
        names = self.options.data_libsvm, self.options.label_libsvm
        own = itertools.islice(_rows(*names, _libsvm_lines), *self._part)
        rows = ((i, *row[1:]) for i, row in enumerate(own))
        return self._parsed.samples(_paths(*names), rows, self.batch_size)

    def _parse_rows(self, rows: Sequence[Row]) -> tuple[list[Sequence[SparseRow]], int]:
        """Each sample is its row of data, and then any row from the file of labels."""
        tables = [_libsvm_rows([line for _, line, _ in rows], self.options.data_shape[0])]
        if labels := [label for *_, label in rows if label]:
            tables.append(_libsvm_rows(labels, self.options.label_shape[0]))
        size = sum(x.nbytes + y.nbytes for table in tables for _, x, y in table)
        return list(zip(*tables, strict=True)), size

    def _matrix(self, rows: Sequence[SparseRow], shape: Shape) -> NDArray:
        _, columns, values = zip(*rows, strict=True)
        parts = np.concatenate(values), np.concatenate(columns), np.cumsum([0, *map(len, values)])
        dtype = self.options.dtype or torch.float32
        return csr_matrix(parts, (len(rows), *shape), Context("cpu"), dtype)

    def _start(self, samples: list[tuple[int, Sequence[SparseRow]]]) -> BatchFuture:
        ids, rows = zip(*samples, strict=True)
        (data, *labels), options = zip(*rows, strict=True), self.options
        if labels:
            label = self._matrix(labels[0], options.label_shape)
        else:
            label = as_array(np.array([row[0] for row in data]), options.dtype or torch.float32)
        return lambda: (self._matrix(data, options.data_shape), label, ids)
