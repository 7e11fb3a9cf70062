"""What comes before and after a network: tables, images, and the selection of boxes."""

from .draw import FLAG, call


def table(r):
    """Several epochs over a file, and then over another of the same name."""
    rows, width, batch = r.randint(4, 12), r.size(), r.randint(1, 4)
    cell, joint, iterator, option = r.pick(
        ("f'{x:.4f}'", ",", "CSVIter", "data_csv"),
        ("f'{i}:{x:.4f}'", " ", "LibSVMIter", "data_libsvm"),
    )
    label = "1 " if iterator == "LibSVMIter" else ""
    options = {option: "table", "data_shape": (width,), "batch_size": batch}
    return f"""import os
def write(seed):
    with open('table', 'w') as file:
        for row in values(seed, ({rows}, {width})):
            print({label!r} + {joint!r}.join({cell} for i, x in enumerate(row)), file=file)
    os.utime('table', (seed, seed))  # Only the rows of an old file are kept.
for seed in (1, 2):
    write(seed)
    batches = {call(f"mx.io.{iterator}", **options)}
    for epoch in range(3):
        see(f'file {{seed}}, epoch {{epoch}}', [x.data[0].asnumpy() for x in batches])
        batches.reset()
"""


def resize(r):
    image = r.array((r.randint(1, 20), r.randint(1, 20), r.pick(1, 3)), range(256), "uint8")
    size = r.randint(1, 30), r.randint(1, 30)
    return f"see('image', {call('nd.image.resize', image, size=size, interp=r.pick(0, 1, 1))})"


def normalize(r):
    channels = r.pick(1, 3)
    mean, std = (r.several(r.pick(1, channels), 0.25, 0.5, 2) for _ in "ms")
    shape = *r.pick((), (2,)), channels, r.randint(1, 9), r.randint(1, 9)
    return f"see('image', {call('nd.image.normalize', r.array(shape), mean=mean, std=std)})"


def clipping(r):
    data = r.array((r.pick(1, 2), 64, r.randint(32, 40)), r.pick("normal", "ties"))
    body = call("F.clip", r.pick("a", "a.transpose()"), r.pick(0, -0.5), r.pick(0.5, 1))
    way = r.pick("imperative", "hybridized", "executor")
    return call("check_operator", f"lambda F, a: {body}", f"[{data}]", way=way)


def suppression(r):
    """The longer lists are only partly sorted, and take several passes."""
    shape = r.pick(1, 2), r.pick(1, 7, 300, 3000)
    columns = ((1, range(3)), (1, "unit"), (2, "unit"), (2, "unit"))
    kind, score, corner, size = (r.array((*shape, count), style) for count, style in columns)
    options = r.some(overlap_thresh=(0.2, 0.7), valid_thresh=[0.3], force_suppress=FLAG)
    options |= r.some(id_index=[0]) | {"topk": r.pick(5, 50, 200 if shape[1] > 300 else -1)}
    return f"""corner = {corner}
boxes = nd.concat({kind}, {score}, corner, corner + {size} / 2, dim=2)
see('kept', {call("nd.contrib.box_nms", "boxes", **options)})
"""


def calibration(r):
    bins, levels = 2 * r.randint(20, 150) + 1, r.pick(3, 7, 15)
    counts = r.array((bins,), range(1, r.pick(4, 1000)))
    return f"""edges = nd.arange({bins + 1}) - {bins / 2}
counts = nd.ceil({counts} * 50 / (1 + edges[1:] ** 2))
see('bound', nd.contrib.calibrate_entropy(counts, edges, num_quantized_bins={levels})[0])
"""


def program(r):
    return r.pick(table, resize, normalize, clipping, suppression, suppression, calibration)(r)
