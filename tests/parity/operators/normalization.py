import numpy as np

from parity.cases import Case, uniform

SYNC = "_contrib_SyncBatchNorm"


def batch_norm(shape, op="BatchNorm", dtype="float32", channels=None, **params):
    count = channels or shape[params.get("axis", 1)]
    wide = "float64" if dtype == "float64" else "float32"
    vector, positive = uniform(count, dtype=wide), uniform(count, low=0.5, high=2, dtype=wide)
    gamma = np.ones(count, wide) if params.setdefault("fix_gamma", False) else vector
    return Case(op, uniform(*shape, dtype=dtype), gamma, vector, vector, positive, **params)


def scaled(op, shape, count, dtype="float32", **params):
    vector = uniform(count, dtype=dtype)
    return Case(op, uniform(*shape, dtype=dtype), vector, vector, **params)


BATCH_NORMS = [
    batch_norm((3, 2)),
    batch_norm((1, 2)),
    batch_norm((2, 3, 2, 1), fix_gamma=True),
    batch_norm((2, 3, 2), momentum=0.5, eps=0.1, dtype="float64"),
    batch_norm((2, 2, 3), axis=-1),
    batch_norm((3, 4), axis=0),
    batch_norm((2, 2, 1, 2, 1), use_global_stats=True),
    batch_norm((2, 3, 2), dtype="float16").within(1e-2),
    batch_norm((2, 3, 2, 1), SYNC, key="a"),
    batch_norm((4, 2), SYNC, key="b", fix_gamma=True, use_global_stats=True),
]

CASES = [
    *BATCH_NORMS[:-2],
    *(case.no_grad() for case in BATCH_NORMS[-2:]),
    *(case.training() for case in BATCH_NORMS),
    batch_norm((2, 3, 2), output_mean_var=True),
    batch_norm((2, 3, 2), output_mean_var=True).training(),
    batch_norm((2, 3), channels=3, axis=2).raises(),
    scaled("LayerNorm", (2, 3), 3),
    scaled("LayerNorm", (2, 3, 2), 3, axis=1, eps=0.1, output_mean_var=True),
    scaled("LayerNorm", (4,), 4, "float64", axis=0),
    scaled("LayerNorm", (2, 4), 4, "float16").within(2e-2),
    scaled("LayerNorm", (2, 3), 2).raises(),
    scaled("InstanceNorm", (2, 3, 4), 3).training(),
    scaled("InstanceNorm", (1, 2, 2, 2), 2, eps=0.5).training(),
    scaled("InstanceNorm", (1, 2, 1, 1), 2).no_grad(),
    scaled("InstanceNorm", (2, 3), 3).raises(),
    scaled("GroupNorm", (2, 4, 2), 2, num_groups=2, output_mean_var=True),
    scaled("GroupNorm", (1, 3, 2, 2), 1, "float64", eps=0.1),
    scaled("GroupNorm", (2, 3, 2), 2, num_groups=2).raises(),
    *(
        Case("L2Normalization", uniform(2, 3, 2, 1), mode=mode, eps=0.1)
        for mode in ("instance", "channel", "spatial")
    ),
    Case("L2Normalization", uniform(3), eps=0.5),
    Case("L2Normalization", uniform(2, 3, dtype="float16")).within(1e-2),
    Case("L2Normalization", uniform(2, 3), mode="spatial").raises(),
    Case("LRN", uniform(1, 4, 2, 1, high=50), nsize=3),
    Case("LRN", uniform(1, 6, 1, 2), nsize=5, alpha=2, beta=0.5, knorm=1),
    Case("LRN", uniform(1, 4, 2, 1), nsize=2).raises(),
]
