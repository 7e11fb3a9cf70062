"""`ImageDetIter`: batches of images with the objects in them."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from .._core.errors import MXNetError, explain
from .._core.files import FileName
from .._ops.image.opencv import opencv
from ..io._lists import split_objects
from ..ndarray import NDArray
from ._augmenters import channel_values
from ._box_augmenters import CreateDetAugmenter
from ._iterator import ImageIter


class ImageDetIter(ImageIter):
    """`ImageIter` for detection. Without `aug_list`, further keywords go to `CreateDetAugmenter`.

    A stored label is: the length of its header, the length of an object, the rest of the header,
    and the objects. A batch has the objects as rows, and then rows of -1 up to `label_shape`.
    """

    _NO_LABEL = -1

    def __init__(
        self,
        batch_size: int,
        data_shape: Sequence[int],
        path_imgrec: FileName | None = None,
        path_imglist: FileName | None = None,
        path_root: FileName | None = None,
        path_imgidx: FileName | None = None,
        shuffle: bool = False,
        part_index: int = 0,
        num_parts: int = 1,
        aug_list: list[Any] | None = None,
        imglist: list[Any] | None = None,
        data_name: str = "data",
        label_name: str = "label",
        last_batch_handle: str = "pad",
        **kwargs: Any,
    ) -> None:
        paths = path_imgrec, path_imglist, path_root, path_imgidx
        steps = CreateDetAugmenter(data_shape, **kwargs) if aug_list is None else aug_list
        order, names = (shuffle, part_index, num_parts), (data_name, label_name)
        super().__init__(
            batch_size,
            data_shape,
            1,
            *paths,
            *order,
            steps,
            imglist,
            *names,
            "float32",
            last_batch_handle,
        )
        self.label_shape = self._estimate_label_shape()
        self.provide_label = [(label_name, (batch_size, *self.label_shape))]

    def _estimate_label_shape(self) -> tuple[int, ...]:
        self.reset()
        shapes = {self._parse_label(label).shape for label, _ in iter(self.next_sample, None)}
        self.reset()
        if len(widths := {width for _, width in shapes}) != 1:
            raise MXNetError(f"expected objects of one length, and found {sorted(widths)}")
        return max(shapes)

    def _parse_label(self, label: Any) -> np.ndarray:
        """The objects in a stored label, without those whose box is empty."""
        try:
            _, objects = split_objects(label.asnumpy() if isinstance(label, NDArray) else label)
            if not len(objects):
                raise MXNetError("its label has no object with an area")
        except MXNetError as error:
            raise explain(error, f"cannot load {self._last_read}") from error
        return objects

    def _check_valid_label(self, label: np.ndarray) -> None:
        if label.ndim != 2 or label.shape[1] < 5:
            raise RuntimeError(f"objects must be rows of 5 or more values, not {label.shape}")
        if not ((label[:, 0] >= 0) & (label[:, 3] > label[:, 1])).any():
            raise RuntimeError("no object is left")

    def _augment_or_skip(self, label: Any, image: NDArray) -> tuple[NDArray, Any] | None:
        try:
            self.check_valid_image([image])
            image, objects = self.augmentation_transform(image, self._parse_label(label))
            self._check_valid_label(objects)
        except RuntimeError as error:
            # An operator's failure is a fault in the pipeline, and would skip every image.
            if isinstance(error, MXNetError):
                raise
            logging.debug("skipping %s: %s", self._last_read, error)
            return None
        rows = np.full(self.provide_label[0][1][1:], self._NO_LABEL, np.float32)
        rows[: len(objects)] = objects
        return image, rows

    def augmentation_transform(self, data: NDArray, label: np.ndarray) -> Any:  # type: ignore[override]
        """The image and its objects after all the augmenters."""
        for step in self.auglist:
            data, label = step(data, label)
        return data, label

    def check_label_shape(self, label_shape: Sequence[int]) -> None:
        """Raise unless `label_shape` has room for the objects of every image."""
        rows, width = self.label_shape
        if len(label_shape) != 2 or label_shape[0] < rows or label_shape[1] != width:
            raise ValueError(f"label_shape must be ({rows} or more, {width}), not {label_shape}")

    def reshape(
        self, data_shape: Sequence[int] | None = None, label_shape: Sequence[int] | None = None
    ) -> None:
        """Change the shape of an image or of a label. The augmenters stay as they are."""
        if data_shape is not None:
            self.check_data_shape(data_shape)
            self.data_shape = data_shape
        if label_shape is not None:
            self.check_label_shape(label_shape)
            self.label_shape = tuple(label_shape)
        self.provide_data = [(self.provide_data[0][0], (self.batch_size, *self.data_shape))]
        self.provide_label = [(self.provide_label[0][0], (self.batch_size, *self.label_shape))]

    def sync_label_shape(self, it: ImageDetIter, verbose: bool = False) -> ImageDetIter:
        """Give this iterator and `it` the larger of their label shapes, and return `it`."""
        if it.label_shape[1] != self.label_shape[1]:
            raise ValueError(f"the objects differ: {self.label_shape} and {it.label_shape}")
        shape = max(self.label_shape, it.label_shape)
        if verbose and self.label_shape != it.label_shape:
            logging.info("label_shape is now %s for both iterators", shape)
        for iterator in (self, it):
            iterator.reshape(label_shape=shape)
        return it

    def draw_next(
        self,
        color: Sequence[int] | None = None,
        thickness: int = 2,
        mean: Any = None,
        std: Any = None,
        clip: bool = True,
        waitKey: int | None = None,
        window_name: str = "draw_next",
        id2labels: Mapping[int, str] | None = None,
    ) -> Iterator[np.ndarray]:
        """Each remaining augmented image as BGR pixels, with its boxes in the RGB `color`.

        `mean` and `std` undo the normalization. With `waitKey`, each is also shown in a window.
        """
        mean, std = channel_values("mean", mean), channel_values("std", std)
        for label, encoded in iter(self.next_sample, None):
            if not (sample := self._augment_or_skip(label, self.imdecode(encoded))):
                continue
            values = sample[0].asnumpy() * (1 if std is None else std) + (
                0 if mean is None else mean
            )
            canvas = (values.clip(0, 255) if clip else values)[..., ::-1].astype(np.uint8, "C")
            for row in sample[1][sample[1][:, 1] >= 0]:
                ink = tuple(color[::-1]) if color else (np.random.rand(3) * 255).tolist()
                _draw_box(canvas, row[1:5], ink, thickness, (id2labels or {}).get(int(row[0])))
            if waitKey is not None:
                opencv().imshow(window_name, canvas)
                opencv().waitKey(waitKey)
            yield canvas


def _draw_box(canvas: np.ndarray, box: np.ndarray, ink: Any, thickness: int, name: Any) -> None:
    cv2 = opencv()
    left, top, right, bottom = (box * (canvas.shape[1::-1] * 2)).astype(int).tolist()
    cv2.rectangle(canvas, (left, top), (right, bottom), ink, thickness)
    if name is not None:
        font = cv2.FONT_HERSHEY_SIMPLEX, 0.5
        (_, tall), _ = cv2.getTextSize(name, *font, 2)
        cv2.putText(canvas, name, (left + 5, top + tall + 5), *font, (255, 255, 255), 2)
