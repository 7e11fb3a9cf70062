"""RecordIO, and the iterators over files."""

from pathlib import Path

import mxnet as mx
import numpy as np

from parity import data_samples as samples
from parity.recordings import refusal, within

MAGIC = bytes.fromhex("0a23d7ce")


def _epochs(iterator, look, count=3):
    seen = [str(iterator.provide_data), str(iterator.provide_label), iterator.batch_size]
    for _ in range(count):
        seen.append([look(batch) for batch in iterator])
        iterator.reset()
    return seen


def _whole(batch):
    return [batch.data[0].copy(), batch.label[0].copy(), batch.pad, batch.index]


def _labels(batch):
    return batch.label[0].asnumpy().tolist()


def _images(kind="ImageRecordIter", **options):
    usual = {"data_shape": (3, 4, 5), "batch_size": 1, "preprocess_threads": 1, "verbose": False}
    return getattr(mx.io, kind)(path_imgrec="a.rec", **{**usual, **options})


def _first(kind="ImageRecordIter", **options):
    iterator = _images(kind, **options)
    batch = iterator.next()
    return [batch.data[0].asnumpy(), batch.label[0].asnumpy(), str(batch.data[0].context)]


def record_bytes():
    records = [b"", b"abcde", MAGIC, b"x" + MAGIC, b"abcd" + MAGIC * 2 + b"ef"]
    records += [mx.recordio.pack((0, label, 5, 6), b"z") for label in (2.5, [1, 2])]
    writer = mx.recordio.MXIndexedRecordIO("a.idx", "a.rec", "w", key_type=str)
    for number, record in enumerate(records):
        writer.write_idx(f"k{number}", record)
    writer.close()
    reader = mx.recordio.MXIndexedRecordIO("a.idx", "a.rec", "r", key_type=str)
    again = [reader.read_idx(key) for key in reader.keys[1:]]
    unpacked = [mx.recordio.unpack(record) for record in again[-2:]]
    return [Path("a.rec").read_bytes().hex(), Path("a.idx").read_text(), again, unpacked]


def csv_batches():
    Path("x.csv").write_text("".join(f"{i}.5,,0,-{i}e1, 3\n" for i in range(5)))
    Path("y.csv").write_text("".join(f"{i},{2**24 + 1}\n" for i in range(5)))
    x = {"data_csv": "x.csv", "data_shape": (2, 2), "batch_size": 3}
    y = {"data_csv": "y.csv", "data_shape": "(2,)", "batch_size": "4", "data_name": "x"}
    choices = x, {**x, "round_batch": False, "label_csv": "y.csv", "label_shape": (2,)}
    return [_epochs(mx.io.CSVIter(**c), _whole) for c in (*choices, {**y, "dtype": "int32"})]


def libsvm_batches():
    Path("x").write_text("1 0:0.5 2:1.25\n-2\n3:2 qid:4 1:2e1 # note\n4 2:-1\n5 0:1\n")
    Path("y").write_text("0 1:1\n0 0:2\n0\n0 0:3 1:4\n0 1:5\n")
    usual = {"data_libsvm": "x", "data_shape": (3,), "batch_size": 2}
    choices = {}, {"label_libsvm": "y", "label_shape": (2,)}
    return [_epochs(mx.io.LibSVMIter(**usual, **c), _whole, 2) for c in choices]


def libsvm_parts():
    Path("x").write_text("".join(f"{i} {i}:{10 ** (i % 3)}\n" for i in range(9)))
    usual = {"data_libsvm": "x", "data_shape": (9,), "batch_size": 1}
    return [
        [_labels(batch) for batch in mx.io.LibSVMIter(**usual, num_parts=count, part_index=part)]
        for count in (2, 3, 4)
        for part in range(count)
    ]


def mnist_batches():
    samples.write_mnist(11)
    usual = {"image": "images", "label": "labels", "batch_size": 4, "silent": True}
    choices = {"shuffle": False}, {"flat": True, "seed": 3}, {"num_parts": 2, "part_index": 1}
    return [_epochs(mx.io.MNISTIter(**usual, **c), lambda b: _whole(b)[:3], 2) for c in choices]


def mnist_order_of_many():
    seen = []
    for count in (60000, 70000):
        samples.write_mnist(count)
        iterator = mx.io.MNISTIter(image="images", label="labels", batch_size=9, silent=True)
        seen.append(_labels(iterator.next()))
    return seen


def record_order():
    samples.write_records()
    kinds = "ImageRecordIter", "ImageRecordIter_v1"
    seen = [_epochs(_images(kind, batch_size=3), _labels, 4) for kind in kinds]
    seen += [[batch.pad for batch in _images(kind, batch_size=3)] for kind in kinds]
    for index in ({}, {"path_imgidx": "a.idx"}):
        parts = (_images(num_parts=3, part_index=part, **index) for part in range(3))
        seen += [[_labels(batch) for batch in part] for part in parts]
    return seen


def record_labels():
    samples.write_records(label=lambda i: [i, -i])
    Path("b.lst").write_text("".join(f"{i}\t{i + 5}\t1\t2\tx.png\n" for i in range(7)))
    choices = {"label_width": 2}, {"path_imglist": "b.lst", "label_width": 3}
    return [_first(batch_size=2, **choice)[1] for choice in choices]


def record_geometry():
    samples.write_records()
    choices = [
        {},
        {"data_shape": (1, 4, 5), "device_id": -1},
        {"data_shape": (1, 13, 3)},
        {"data_shape": (1, 2, 17)},
        {"resize": 5, "mirror": True},
        {"resize": 5, "inter_method": 9},
        {"resize": 3, "pad": 2, "fill_value": 7},
        {"min_crop_size": 6, "max_crop_size": 6, "inter_method": 0},
        {"rotate": 90},
        {"rotate_list": "180,180"},
        {"random_resized_crop": True, "min_random_area": 0.99, "max_random_area": 9e3},
    ]
    return [_first(**choice) for choice in choices]


@within(0, 255 / 64)
def record_warps():
    """The OpenCV in MXNet rounds positions to 1/32 of a pixel, and newer ones do not."""
    samples.write_records()
    choices = [
        {"rotate": 30, "data_shape": (3, 9, 3)},
        {"min_random_scale": 0.7, "max_random_scale": 0.7},
        {"min_aspect_ratio": 1.3, "max_aspect_ratio": 1.3, "max_img_size": 8},
    ]
    return [_first(**choice) for choice in choices]


@within(1e-4)
def record_normalization():
    samples.write_records()
    levels = {"mean_r": 100.5, "mean_g": 3, "mean_b": 250, "std_g": 2, "scale": 0.5}
    kinds = "Iter", "UInt8Iter", "Int8Iter", "Iter_v1", "UInt8Iter_v1"
    seen = [_first(f"ImageRecord{kind}", **levels) for kind in kinds]
    seen += [_first(dtype="uint8"), _first(mean_img="mean"), mx.nd.load("mean")]
    return [*seen, _first(mean_img="mean", mirror=True, **levels)]


def record_formats():
    samples.write_records(1, float, lambda i: samples.encoded(i, 5, 6, 4))
    seen = [_first(data_shape=(4, 2, 3))]
    samples.write_records(1, float, lambda i: samples.sideways_jpeg())
    seen += [_first(kind) for kind in ("ImageRecordIter", "ImageRecordIter_v1")]
    samples.write_records(1, samples.objects, lambda i: samples.sideways_jpeg())
    return [*seen, _first("ImageDetRecordIter")]


def detection_records():
    samples.write_records(label=samples.objects)
    choices = [
        {"batch_size": 3},
        {"rand_mirror_prob": 1, "label_pad_width": 23, "label_pad_value": -3},
        {"path_imglist": "a.lst", "mean_r": 9, "std_g": 2, "scale": 0.5, "resize": 6},
    ]
    seen = [_first("ImageDetRecordIter", **choice) for choice in choices]
    for mode, shape in ("fit", (3, 20, 20)), ("shrink", (3, 20, 20)), ("shrink", (3, 5, 5)):
        seen.append(_first("ImageDetRecordIter", resize_mode=mode, data_shape=shape)[1])
    return [*seen, refusal(_first, "ImageDetRecordIter", label_pad_width=10)]


def _spread_of(iterator, measure):
    values = np.concatenate([measure(b.data[0].asnumpy(), b.label[0].asnumpy()) for b in iterator])
    return np.array([values.mean(axis=0), values.std(axis=0)])


@within(0.1, 1.5)
def random_augmentations_in_distribution():
    image = samples.encoded(0, 16, 20)
    samples.write_records(1000, image=lambda i: image)
    choices = [
        {"rand_crop": True, "rand_mirror": True},
        {"random_resized_crop": True, "min_random_area": 0.2, "max_aspect_ratio": 0.3},
        {"max_rotate_angle": 40, "max_shear_ratio": 0.3, "min_random_scale": 0.6},
        {"min_crop_size": 5, "max_crop_size": 15, "rand_crop": True},
        {"brightness": 0.3},
        {"contrast": 0.5, "saturation": 0.5},
        {"random_h": 20, "random_l": 30, "random_s": 40},
        {"pca_noise": 0.4},
        {"max_random_contrast": 0.2, "max_random_illumination": 20},
    ]
    iterators = (_images(batch_size=250, **choice) for choice in choices)
    return [_spread_of(iterator, lambda x, y: x[:, :, 0, 0]) for iterator in iterators]


@within(0.1, 2)
def random_detection_augmentations_in_distribution():
    image = samples.encoded(0, 32, 40)
    samples.write_records(1000, lambda i: samples.objects(2), lambda i: image)
    crops = {"rand_crop_prob": 0.9, "min_crop_scales": 0.3, "max_crop_aspect_ratios": 2}
    choices = [
        {"rand_pad_prob": 0.7, "max_pad_scale": 3, "rand_mirror_prob": 0.3},
        {**crops, "num_crop_sampler": 2, "min_crop_overlaps": (0.1, 0.5)},
        {**crops, "crop_emit_mode": "overlap", "min_crop_object_coverages": 0.6},
        {"random_contrast_prob": 0.5, "max_random_contrast": 0.5},
        {"random_illumination_prob": 0.8, "max_random_illumination": 40},
    ]
    return [
        _spread_of(
            _images("ImageDetRecordIter", batch_size=250, **choice),
            lambda x, y: np.hstack([x[:, :, 2, 2], y[:, 3:4], 100 * y[:, 8:12]]),
        )
        for choice in choices
    ]
