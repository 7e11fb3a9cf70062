import numpy as np

from parity.cases import Case, uniform

DATA = uniform(2, 3, 2)
ROW = uniform(1, 3, 1)
IMAGE = uniform(1, 1, 2, 3)
WHOLE = uniform(2, 3, high=99, dtype="int32")
CODES = (3, 4), (-1,), (0, -1), (-2, 1), (-3, 0), (0, -3), (-4, 1, -1, -2), (2, -4, -1, 3, 0)

RESHAPING = [
    *(Case("Reshape", DATA, shape=shape) for shape in CODES),
    Case("Reshape", DATA, shape=(-1, 0), reverse=True),
    Case("Reshape", DATA, shape=(-4, 2, -1, -3), reverse=False),
    Case("Reshape", DATA, target_shape=(0, 4)),
    Case("Reshape", DATA, target_shape=(9, 0), keep_highest=True),
    *(Case("Reshape", DATA, shape=x).raises() for x in ((5, 3), (-1, -1), (0, 0, 0, 0), (-1, 5))),
    *(Case("Flatten", x) for x in (DATA, uniform(3), WHOLE)),
    *(Case("expand_dims", DATA, axis=axis) for axis in (0, 3, -1, -4)),
    Case("expand_dims", DATA, axis=4).raises(),
    *(Case("squeeze", ROW, axis=axis) for axis in (None, 0, (-1, 0))),
    Case("squeeze", uniform(1, 1)),
    Case("squeeze", ROW, axis=1).raises(),
    Case("reshape_like", DATA, uniform(4, 3, dtype="int32")),
    Case("reshape_like", DATA, uniform(1, 6), lhs_begin=0, lhs_end=-1, rhs_begin=-1),
    Case("reshape_like", DATA, uniform(2, 3, 1), lhs_begin=1, rhs_end=2),
    Case("reshape_like", DATA, uniform(5)).raises(),
    Case("reshape_like", DATA, uniform(12), lhs_end=4).raises(),
]

REARRANGING = [
    *(Case("transpose", DATA, axes=axes) for axes in ((), (1, 2, 0), (0, 1, 2))),
    Case("transpose", WHOLE),
    *(Case("transpose", DATA, axes=axes).raises() for axes in ((1, 0), (0, 1, 3))),
    *(Case("SwapAxis", DATA, dim1=a, dim2=b) for a, b in ((0, 1), (-1, 1), (2, 2))),
    Case("SwapAxis", DATA, dim1=3).raises(),
    *(Case("reverse", DATA, axis=axis) for axis in (1, (0, 2))),
    Case("depth_to_space", uniform(1, 8, 1, 2), block_size=2),
    Case("depth_to_space", uniform(1, 6, 1, 2), block_size=2).raises(),
    Case("space_to_depth", uniform(1, 2, 2, 4), block_size=2),
    Case("space_to_depth", IMAGE, block_size=2).raises(),
    *(Case("diag", x, k=k) for x in (uniform(2), uniform(3, 4)) for k in (0, 2, -1)),
    Case("diag", DATA, k=1, axis1=-1, axis2=1),
    Case("diag", DATA, axis1=1, axis2=1).raises(),
]

EXPANDING = [
    *(Case("broadcast_to", ROW, shape=shape) for shape in ((2, 3, 2), (0, 0, 2))),
    *(Case("broadcast_to", ROW, shape=shape).raises() for shape in ((2, 2, 2), (2, 1, 3, 1))),
    Case("broadcast_axis", ROW, axis=(2, 0), size=(2, 1)),
    Case("broadcast_axis", ROW, axis=0, size=2),
    Case("broadcast_axis", ROW, axis=1, size=6).raises(),
    Case("broadcast_axis", ROW, axis=(0, 2), size=2).raises(),
    Case("broadcast_like", ROW, DATA),
    Case("broadcast_like", ROW, uniform(2, 3), lhs_axes=(-1,), rhs_axes=(0,)),
    Case("broadcast_like", ROW, uniform(3, 2)).raises(),
    *(Case("tile", uniform(2, 2), reps=reps) for reps in (2, (2, 1), (2, 1, 2), ())),
    Case("tile", WHOLE, reps=(1, 2)),
    *(Case("tile", WHOLE, reps=reps).raises() for reps in ((1, 0), (2, -3))),
    *(Case("repeat", uniform(2, 3), repeats=2, axis=axis) for axis in (None, 0, -1)),
    Case("repeat", WHOLE, repeats=2, axis=2).raises(),
    Case("repeat", WHOLE, repeats=-1).raises(),
    *(
        Case("Pad", data, mode=mode, pad_width=(0, 0, 0, 0, *widths), constant_value=1.5)
        for mode in ("constant", "edge", "reflect")
        for data, widths in ((IMAGE, (1, 0, 2, 1)), (uniform(1, 1, 2, 2, 2), (0, 1, 1, 0, 0, 1)))
    ),
    Case("Pad", uniform(1, 1, 2, 2, dtype="float16"), mode="edge", pad_width=(0,) * 7 + (1,)),
    Case("Pad", IMAGE, mode="reflect", pad_width=(0, 0, 0, 0, 2, 0, 0, 0)).raises(),
    Case("Pad", IMAGE, mode="constant", pad_width=(0, 0, 1, 0, 0, 0, 0, 0)).raises(),
    Case("Pad", DATA, mode="constant", pad_width=(0, 0, 0, 0, 1, 1)).raises(),
]

JOINING = [
    Case("Concat", DATA, uniform(2, 1, 2)),
    Case("Concat", DATA, DATA, uniform(2, 3, 1), dim=-1),
    Case("Concat", WHOLE, dim=0),
    Case("Concat", DATA, ROW).raises(),
    Case("Concat", WHOLE, uniform(2, 3)).raises(),
    Case("_rnn_param_concat", uniform(2), uniform(3), dim=0),
    *(Case("stack", uniform(2, 3), uniform(2, 3), axis=axis) for axis in (0, 1, -1)),
    Case("stack", DATA, ROW).raises(),
    Case("SliceChannel", uniform(2, 4), num_outputs=2),
    Case("SliceChannel", DATA, num_outputs=2, axis=-1, squeeze_axis=True),
    Case("SliceChannel", WHOLE, num_outputs=1, axis=0),
    Case("SliceChannel", DATA, num_outputs=2).raises(),
    Case("SliceChannel", uniform(2, 4), num_outputs=2, squeeze_axis=True).raises(),
    Case("_split_v2", uniform(2), indices=(), sections=1, axis=0),
    Case("_split_v2", uniform(2, 5), indices=(0, 1, 3)),
    Case("_split_v2", uniform(5), indices=(), sections=3, axis=0),
    Case("_split_v2", DATA, indices=(), sections=2, axis=-1, squeeze_axis=True),
    Case("_split_v2", DATA, indices=(0, 2, 1)).raises(),
]

BOUNDS = [
    {"begin": (1,), "end": (2,)},
    {"begin": (None, -2), "end": (9, None)},
    {"begin": (None, None), "end": (None, None), "step": (-1, 2)},
    {"begin": (0, 9), "end": (2, 0), "step": (None, -2)},
    {"begin": (-9, 2), "end": (-1, -9), "step": (1, -1)},
]
PARTS = (1, 4), (3, 2), (3, 2), (2, 2), (2, 3)
GRID = uniform(3, 4)

SLICING = [
    *(Case("slice", GRID, **bounds) for bounds in BOUNDS),
    *(Case("_slice_assign_scalar", GRID, scalar=7, **bounds).no_grad() for bounds in BOUNDS),
    *(
        Case("_slice_assign", GRID, uniform(*part), **bounds).no_grad()
        for part, bounds in zip(PARTS, BOUNDS, strict=True)
    ),
    Case("slice", GRID, begin=(), end=(), step=None),
    Case("slice", np.array([[True, False]]), begin=(0, 1), end=(1, 2)),
    Case("slice", GRID, begin=(0, 0), end=(1,)).raises(),
    Case("slice", GRID, begin=(0,), end=(1,), step=(0,)).raises(),
    Case("_slice_assign", GRID, uniform(2, 4), begin=(0,), end=(1,)).raises(),
    *(Case("slice_axis", GRID, axis=-1, begin=a, end=b) for a, b in ((1, 3), (-3, None), (0, -1))),
    *(Case("slice_axis", GRID, axis=0, begin=a, end=b).raises() for a, b in ((0, 4), (2, 2))),
    *(Case("slice_like", GRID, uniform(2, 3), axes=axes) for axes in ((), 0, (-1,))),
    Case("slice_like", DATA, uniform(1, 2), axes=(1,)),
    Case("slice_like", GRID, uniform(4, 4)).raises(),
]

CASES = [*RESHAPING, *REARRANGING, *EXPANDING, *JOINING, *SLICING]
