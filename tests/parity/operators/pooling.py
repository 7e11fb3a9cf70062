import numpy as np

from parity.cases import Case, uniform

KINDS = [
    {"pool_type": "max"},
    {"pool_type": "avg"},
    {"pool_type": "avg", "count_include_pad": False},
    {"pool_type": "sum"},
    {"pool_type": "lp", "p_value": 2},
]
FULL = {"pooling_convention": "full"}
WINDOWS = [
    ((1, 2, 5), {"kernel": (2,), "stride": (2,), **FULL}),
    ((1, 2, 3, 3), {"kernel": (2, 2)}),
    ((1, 1, 4, 5), {"kernel": (3, 3), "stride": (2, 2), "pad": (1, 1), **FULL}),
    ((1, 1, 3, 4), {"kernel": (3, 3), "stride": (2, 3), "pad": (2, 1)}),
    ((1, 1, 2, 3, 3), {"kernel": (3, 2, 2), "stride": (1, 2, 1), "pad": (1, 0, 0), **FULL}),
    ((1, 4, 2), {"kernel": (3,), "pad": (1,), "layout": "NWC"}),
    ((1, 3, 3, 2), {"kernel": (2, 2), "stride": (2, 1), "layout": "NHWC", **FULL}),
    ((1, 2, 2, 2, 2), {"kernel": (2, 1, 2), "layout": "NDHWC"}),
    ((2, 2, 2, 3), {"global_pool": True, "kernel": (7, 7), "pad": (1, 1)}),
]
PAST_THE_END = {"kernel": (2, 2), "stride": (2, 2), "pad": (1, 1), **FULL}
TIES = np.ones((1, 1, 3, 3), "float32")
IMAGE = uniform(1, 1, 4, 5)

CASES = [
    *(
        Case("Pooling", uniform(*shape), **window, **kind)
        for shape, window in WINDOWS
        for kind in KINDS
    ),
    *(
        Case("Pooling", uniform(1, 1, 3, 3), **PAST_THE_END, pool_type=kind)
        for kind in ("max", "avg", "sum")
    ),
    *(Case("Pooling", IMAGE, kernel=(2, 3), pool_type="lp", p_value=p) for p in (1, 3)),
    Case("Pooling", TIES, kernel=(2, 2)),
    Case("Pooling", TIES, global_pool=True),
    Case("Pooling", uniform(1, 2, 3), global_pool=True, pool_type="avg", layout="NWC"),
    Case("Pooling", uniform(1, 1, 2, 2, 2, dtype="float64"), global_pool=True),
    Case("Pooling", uniform(1, 1, 2, 2, 3, dtype="float16"), kernel=(2, 2, 2), **KINDS[1]).within(
        2e-3
    ),
    Case("Pooling", IMAGE, kernel=(5, 5)).raises(),
    Case("Pooling", IMAGE, kernel=(2,)).raises(),
    Case("Pooling", IMAGE).raises(),
    Case("Pooling", IMAGE, kernel=(2, 2), pool_type="lp").raises(),
    Case("Pooling", IMAGE, kernel=(2, 2), pooling_convention="same").raises(),
    Case("Pooling", IMAGE, kernel=(2, 2), layout="NCW").raises(),
    *(
        Case("Pooling_v1", uniform(1, 1, 4, 5, high=0.3), pool_type=kind, **window)
        for kind in ("max", "avg", "sum")
        for window in (WINDOWS[1][1], WINDOWS[2][1], WINDOWS[-1][1])
    ),
    Case("Pooling_v1", TIES, kernel=(2, 2)),
    Case("Pooling_v1", IMAGE, kernel=(5, 5)).raises(),
]
