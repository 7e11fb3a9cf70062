"""`mx.image`, and `gluon.data`. The same seeds must give the same augmentations."""

import os
import shutil

import mxnet as mx
import numpy as np
from mxnet import image
from mxnet.gluon import data
from mxnet.gluon.data.vision import transforms

from parity import data_samples as samples
from parity.recordings import refusal, within


def _picture(dtype="uint8", *shape):
    return mx.nd.array(samples.pixels(1, *shape), dtype=dtype)


def decoding():
    files = [samples.encoded(0, 3, 4, channels) for channels in (1, 3, 4)]
    files += [samples.encoded(0, 5, 6, kind=kind) for kind in ("JPEG", "BMP")]
    seen = [image.imdecode(file, flag) for file in files for flag in (0, 1)]
    samples.write_records(1, image=lambda i: files[1])
    seen += [image.imread("0.png", to_rgb=False), image.imdecode(samples.sideways_jpeg()).shape]
    return [
        *seen,
        refusal(image.imread, "absent"),
        *(refusal(image.imdecode, x) for x in (b"", "x")),
    ]


def _resized(dtype, methods):
    sizes = (4, 3), (13, 2)
    return [image.imresize(_picture(dtype), *size, k) for k in methods for size in sizes]


def resizing():
    return [_resized("uint8", (0, 1, 3)), image.resize_short(_picture(), 4, 9)]


def resizing_with_wide_filters():
    return [x.astype("float32") for x in _resized("uint8", (2, 4))]


@within(1e-4, 1e-3)
def resizing_floats():
    return _resized("float32", range(5))


def borders():
    choices = {}, {"value": 5}, {"values": (1, 2, 3)}, {"type": 1}, {"type": 4}
    return [image.copyMakeBorder(_picture("uint8", 2, 2), 1, 0, 0, 1, **c) for c in choices]


def crops():
    samples.seed()
    source, seen = _picture(), [image.scale_down((9, 7), size) for size in ((20, 9), (5, 30))]
    for size in (4, 3), (14, 2):
        seen += [image.center_crop(source, size, 1), image.random_crop(source, size, 1)]
        seen += [image.random_size_crop(source, size, 0.3, (0.5, 2), 1)]
    return [*seen, image.fixed_crop(source, 1, 2, 3, 2)]


@within(1e-4, 1e-2)
def rotation():
    samples.seed()
    x = _picture("float32", 4, 6, 1).transpose((2, 0, 1))
    seen = [image.imrotate(x, 30, *zoom) for zoom in ((), (True,), (False, True))]
    return [*seen, image.random_rotate(mx.nd.stack(x, x), (-170, 170), zoom_in=True)]


COLOURS = {"brightness": 0.3, "contrast": 0.3, "saturation": 0.3, "hue": 0.2, "pca_noise": 0.1}
COLOURS.update(rand_gray=0.3, rand_mirror=True, mean=np.array([1.0, 2, 3]), std=np.array([50.0]))


def _epochs(iterator, count=1, look=lambda x: x[:, :, 0, :2]):
    seen = [iterator.provide_data, iterator.provide_label]
    for _ in range(count):
        seen.append([[look(batch.data[0]), batch.label[0], batch.pad] for batch in iterator])
        iterator.reset()
    return seen


def augmented_batches():
    samples.write_records()
    samples.seed()
    crop = {"resize": 7, "rand_crop": True, "rand_resize": True, "inter_method": 1}
    source = {"path_imgrec": "a.rec", "path_imgidx": "a.idx", "shuffle": True}
    iterator = image.ImageIter(3, (3, 4, 5), **source, **crop, **COLOURS)
    return [[step.dumps() for step in iterator.auglist], _epochs(iterator, 2)]


def image_iterator_sources_and_endings():
    samples.write_records(5)
    listed = [[[i, 2], f"{i}.png"] for i in range(5)]
    sources = [
        {"path_imgrec": "a.rec"},
        {"path_imglist": "a.lst", "path_root": ".", "dtype": "float64"},
        {"imglist": listed, "path_root": "", "label_width": 2},
    ]
    return [
        _epochs(image.ImageIter(3, (3, 2, 2), last_batch_handle=ending, **source), 3, mx.nd.sum)
        for source in sources
        for ending in ("pad", "discard", "roll_over")
    ]


def detection_batches():
    samples.write_records(label=samples.objects, image=lambda i: samples.encoded(i, 23, 31))
    samples.seed()
    moves = {"rand_crop": 0.8, "rand_pad": 0.6, "min_object_covered": [0.1, 0.6], "inter_method": 1}
    iterator = image.ImageDetIter(3, (3, 4, 5), "a.rec", **moves, **COLOURS)
    seen = [[step.dumps() for step in iterator.auglist], _epochs(iterator, 3)]
    other = image.ImageDetIter(2, (3, 4, 5), path_imglist="a.lst", path_root=".", inter_method=0)
    other.reshape(label_shape=(4, 6))
    return [*seen, iterator.sync_label_shape(other).label_shape, iterator.provide_label]


def datasets_and_samplers():
    samples.seed()
    numbers = data.SimpleDataset(list(range(10)))
    views = numbers.shard(3, 1), numbers.take(3), numbers.filter(lambda x: x % 4 == 0)
    seen = [list(view) for view in (*views, numbers.transform_first(str, lazy=False))]
    for ending in ("keep", "discard", "rollover"):
        batches = data.BatchSampler(data.RandomSampler(5), 3, ending)
        seen += [[len(batches), [np.array(x) for x in batches]] for _ in range(3)]
    return [*seen, list(mx.gluon.contrib.data.IntervalSampler(7, 3))]


def loaders():
    samples.write_records(3, image=lambda i: samples.encoded(i, 2, 2))
    for folder, name in ("b", "0.png"), ("a", "1.png"), ("a", "a.lst"):
        os.makedirs(f"root/{folder}", exist_ok=True)
        shutil.copy(name, f"root/{folder}")
    seen = []
    for dataset in (
        data.vision.ImageRecordDataset("a.rec"),
        data.vision.ImageFolderDataset("root", 0),
    ):
        for options in {}, {"num_workers": 2}, {"num_workers": 1, "thread_pool": True}:
            samples.seed()
            loader = data.DataLoader(dataset, 2, shuffle=True, **options)
            seen.append([[x, y, str(x.context)] for x, y in loader])
    return seen


def loader_as_iterator():
    from mxnet.contrib.io import DataLoaderIter

    loader = data.DataLoader(data.ArrayDataset(np.eye(3), np.arange(3)), 2)
    return [[b.data[0][: 2 - b.pad], b.label[0].shape, b.pad] for b in DataLoaderIter(loader)]


def composed_transforms():
    samples.seed()
    steps = [
        transforms.Resize(8, keep_ratio=True),
        transforms.CropResize(1, 0, 7, 8, (8, 7), 1),
        transforms.RandomResizedCrop(6),
        transforms.CenterCrop((4, 3)),
        transforms.RandomApply(transforms.Cast("float32")),
        transforms.ToTensor(),
        transforms.Normalize((0.1, 0.2, 0.3), 0.5),
        transforms.RandomRotation((-20, 20)),
    ]
    pipeline = transforms.Compose(steps)
    return [len(pipeline), *(pipeline(_picture()) for _ in range(3))]
