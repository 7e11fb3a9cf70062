"""What the iterators over files share: their options, their batches and their epochs."""

from __future__ import annotations

import collections
import dataclasses
import functools
import itertools
import os
import types
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
import torch

from .._array.base import wrap
from .._array.dialects import in_mode
from .._array.ndarray import NDArray
from .._core import dtypes as dtype_table
from .._core import files
from .._core.context import Context
from .._core.errors import MXNetError, MXValueError
from .._core.places import place_of
from .._ops.framework.params import UInt, ULong, dtypes, format_value
from .._ops.framework.registry import REQUIRED, Argument, Operator
from .io import DataBatch, DataDesc, _CurrentBatchIter

#: Gives a batch's data, its labels and the ids of its samples, waiting for them if need be.
BatchFuture = Callable[[], tuple[NDArray, NDArray, Iterable[int]]]

_DTYPES = dtypes("bfloat16 float16 float32 float64 int32 int64 int8 uint8")


@dataclasses.dataclass(kw_only=True)
class Batching:
    """With `round_batch`, the next epoch goes on after the samples that filled the last batch."""

    batch_size: UInt
    round_batch: bool = True


@dataclasses.dataclass(kw_only=True)
class Delivery:
    """How many batches are prepared ahead, the device that they are meant for, and their dtype."""

    prefetch_buffer: ULong = 4
    ctx: Literal["cpu", "gpu"] = "gpu"
    dtype: Annotated[torch.dtype, _DTYPES] | None = None


@dataclasses.dataclass(kw_only=True)
class Parts:
    """Which share of the data this iterator reads, where several workers divide it."""

    num_parts: int = 1
    part_index: int = 0


def require_that(condition: Any, complaint: str) -> None:
    """Raise unless a `condition` on the options holds."""
    if not condition:
        raise MXValueError(complaint)


def data_files(name: str) -> list[str]:
    """The files that an option names: one, those in a folder, or several joined by ";"."""
    found: list[str] = []
    for path in map(files.local_path, [name] if os.path.exists(name) else name.split(";")):
        if os.path.isdir(path):
            inside = (entry.path for entry in os.scandir(path) if entry.name[0] != ".")
            found += sorted(filter(os.path.isfile, inside))
        elif path:
            found.append(path)
    return found


def as_array(values: np.ndarray, dtype: torch.dtype | None = None, context: Any = "cpu") -> NDArray:
    """An array that takes over the memory of `values`, unless it must be converted."""
    place, tensor = place_of(Context(context)), torch.from_numpy(values)
    return wrap(place.adopt(tensor.to(dtype or tensor.dtype)), place)


class MXDataIter(_CurrentBatchIter):
    """The base of the iterators over files. Their options are keywords: values, or their text.

    A subclass lists its `option_groups`, and defines `_open`, `_samples` and `_start`.
    """

    option_groups: ClassVar[tuple[type, ...]] = ()
    #: How many batches are started before they are asked for.
    _ahead = 0

    @classmethod
    @functools.cache
    def arguments(cls) -> dict[str, Argument]:
        """The options by name, with MXNet's description of their types."""
        groups = (Operator(cls.__name__, group).signature.params for group in cls.option_groups)
        return {name: argument for group in groups for name, argument in group.items()}

    def __init__(
        self,
        handle: None = None,
        data_name: str = "data",
        label_name: str = "softmax_label",
        **kwargs: Any,
    ) -> None:
        if handle is not None:
            raise TypeError(f"{type(self).__name__} takes keyword options, and no C handle")
        options = self.options = self._parse(kwargs)
        super().__init__(options.batch_size)
        require_that(self.batch_size > 0, "batch_size must be at least 1")
        if "num_parts" in self.arguments():
            part, count = options.part_index, options.num_parts
            require_that(0 <= part < count, f"there is no part {part} among {count}")
        source = self._open()
        self._debug_skip_load = False
        self._pass = self._resume = 0
        self._begin(0)
        if not self._advance():
            raise MXNetError(f"cannot load {source}: it has too few samples for a batch")
        self.first_batch: DataBatch | None = self.current_batch
        data, label = self.getdata(), self.getlabel()
        self.provide_data = [DataDesc(data_name, data.shape, data.dtype)]
        self.provide_label = [DataDesc(label_name, label.shape, label.dtype)]

    @classmethod
    def _parse(cls, given: Mapping[str, Any]) -> Any:
        known, values = cls.arguments(), {}
        if unknown := sorted(given.keys() - known.keys()):
            # MXNet passes over these, so scripts are full of them.
            warnings.warn(f"{cls.__name__} has no option {', '.join(unknown)}", stacklevel=3)
        for name, argument in known.items():
            if name not in given:
                require_that(argument.default is not REQUIRED, f"{cls.__name__} needs {name}")
                values[name] = argument.default
                continue
            value = given[name]
            try:
                if name == "dtype" and value not in (None, "None"):
                    value = dtype_table.name_of(value)
                text = os.fsdecode(value) if isinstance(value, os.PathLike) else format_value(value)
                values[name] = argument.kind.parse(text)  # type: ignore[union-attr]
            except (ValueError, LookupError, TypeError) as error:
                problem = f"{name} is {value!r}, and must be {argument.type_info}"
                raise MXValueError(f"{cls.__name__}: {problem}") from error
        return types.SimpleNamespace(**values)

    def _open(self) -> str:
        """Check the options, prepare to read, and return the name of the data's file."""
        raise NotImplementedError

    def _samples(self, number: int) -> Iterator[Any]:
        """The samples of the pass `number` over the data: the same ones each time it is called."""
        raise NotImplementedError

    def _start(self, samples: list[Any]) -> BatchFuture:
        """Begin to make a batch."""
        raise NotImplementedError

    def _plan(self, number: int, skip: int) -> Iterator[tuple[list[Any], int, int]]:
        """Each batch's samples, how many are filler, and where the next pass resumes after it."""
        size, samples = self.batch_size, itertools.islice(self._samples(number), skip, None)
        previous: list[Any] = []
        while len(batch := list(itertools.islice(samples, size))) == size:
            yield (previous := batch), 0, 0
        if not batch:
            return
        pad, rounding = size - len(batch), self.options.round_batch
        if previous and not rounding:
            yield batch + previous[-pad:], pad, 0
        else:
            head = list(itertools.islice(self._samples(number + 1), pad + 1))
            resume = pad if rounding and len(head) > pad else 0
            yield [*batch, *itertools.islice(itertools.cycle(head), pad)], pad, resume

    def _begin(self, skip: int) -> None:
        self._position, self._process = skip, os.getpid()
        self._planned = self._plan(self._pass, skip)
        self._started: collections.deque[tuple[BatchFuture, int, int]] = collections.deque()

    def _advance(self) -> bool:
        if self._process != os.getpid():
            self._begin(self._position)  # Threads and file positions do not survive a fork.
        wanted = self._ahead + 1 - len(self._started)
        for samples, pad, resume in itertools.islice(self._planned, wanted):
            self._started.append((self._start(samples), pad, resume))
        if not self._started:
            return False
        finish, pad, self._resume = self._started.popleft()
        self._position += self.batch_size
        data, label, ids = finish()
        if label.shape[1:] == (1,):
            label = label.reshape(self.batch_size)
        data, label = (in_mode(x) if x.stype == "default" else x for x in (data, label))
        self.current_batch = DataBatch([data], [label], pad, np.fromiter(ids, np.uint64))
        return True

    def reset(self) -> None:
        """Start an epoch."""
        # The first batch was read for its shape alone, unless it has been taken.
        skip = 0 if self.first_batch else self._resume
        self._pass, self._resume, self.first_batch = self._pass + 1, 0, None
        self._begin(skip)

    def iter_next(self) -> bool:
        if self.first_batch is not None:
            self.first_batch = None
            return True
        return self._debug_skip_load or self._advance()

    def getdata(self) -> NDArray:
        """The data of the current batch: one array, not a list."""
        return self.current_batch.data[0]

    def getlabel(self) -> NDArray:
        """The labels of the current batch: one array, not a list."""
        return self.current_batch.label[0]

    def debug_skip_load(self) -> None:
        """Give the current batch for ever, so that training can be timed without loading."""
        self._debug_skip_load = True
