"""`mx.contrib.io`: a Gluon DataLoader as an iterator for Module."""

from __future__ import annotations

from typing import Any

from .. import ndarray as nd
from ..io import DataDesc, DataIter
from ..ndarray import NDArray


class DataLoaderIter(DataIter):
    """The (data, label) batches of `loader` as `dtype`. A short one is filled with zeros."""

    def __init__(
        self,
        loader: Any,
        data_name: str = "data",
        label_name: str = "softmax_label",
        dtype: Any = "float32",
    ) -> None:
        data, label = next(iter(loader))
        super().__init__(len(data))
        self._loader, self.dtype = loader, dtype
        self.provide_data = [DataDesc(data_name, data.shape, dtype)]
        self.provide_label = [DataDesc(label_name, label.shape, dtype)]
        self._current_batch: Any = None
        self.reset()

    def reset(self) -> None:
        self._iter = iter(self._loader)

    def iter_next(self) -> bool:
        self._current_batch = next(self._iter, None)
        return self._current_batch is not None

    def _filled(self, part: NDArray) -> list[NDArray]:
        whole = nd.zeros((self.batch_size, *part.shape[1:]), part.context, self.dtype)
        whole[: len(part)] = part
        return [whole]

    def getdata(self) -> list[NDArray]:
        return self._filled(self._current_batch[0])

    def getlabel(self) -> list[NDArray]:
        return self._filled(self._current_batch[1])

    def getpad(self) -> int:
        return self.batch_size - len(self._current_batch[0])
