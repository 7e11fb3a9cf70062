import numpy as np

from parity.cases import Case, uniform

GRID = uniform(3, 4)
DATA = uniform(2, 3, 2)
WHOLE = uniform(3, 4, high=99, dtype="int64")
STRAY = [[-1, 1.9], [5, 1]]
PAIRS = [[0, 2, 1], [3, 0, 0]]


def ints(values):
    return np.array(values, "int32")


SELECTING = [
    *(Case("take", GRID, STRAY, axis=axis, mode="clip") for axis in (0, -1)),
    *(Case("take", GRID, STRAY, axis=axis, mode="wrap") for axis in (0, -1)),
    Case("take", DATA, ints([2, 2, 0]), axis=1),
    Case("take", WHOLE, [1]).no_grad(),
    Case("take", GRID, [2, 0], mode="raise").reads_values(),
    Case("take", GRID, [3], mode="raise").raises(),
    Case("take", GRID, [0], axis=2).raises(),
    Case("batch_take", GRID, ints([3, -1, 9])).no_grad(),
    Case("batch_take", GRID, [0, 1, 2]).raises(),
    *(Case("pick", GRID, [-1, 1.9, 5], mode=mode) for mode in ("clip", "wrap")),
    Case("pick", DATA, ints([[0, 2], [1, 1]]), axis=1, keepdims=True),
    Case("pick", GRID, [[0, 1, 2, 0]], axis=0),
    Case("pick", [4, 5, 6], [2], axis=0),
    Case("pick", GRID, [0, 1]).raises(),
    Case("pick", GRID, [0], axis=None).raises(),
    Case("one_hot", STRAY, depth=3),
    Case("one_hot", ints([2, 0]), depth=3, on_value=8.5, off_value=-1.5, dtype="int8"),
    Case("one_hot", [1], depth=2, on_value=0.9, off_value=0.1, dtype="float16"),
    Case("one_hot", [1], depth=-1).raises(),
    Case("gather_nd", GRID, [[0, 2, 0], [3, 0, 3]]),
    Case("gather_nd", DATA, ints([[[1], [0]]])),
    Case("gather_nd", GRID, [[-1], [-4]]).no_grad(),
    Case("gather_nd", GRID, [[3], [0]]).raises(),
    Case("gather_nd", GRID, [0, 1]).raises(),
    Case("scatter_nd", uniform(3), PAIRS, shape=(3, 4)),
    Case("scatter_nd", uniform(2, 2), ints([[2, 0]]), shape=(3, 2)),
    Case("scatter_nd", uniform(2), PAIRS, shape=(3, 4)).raises(),
    Case("where", [[0, 2], [-0.5, np.nan]], uniform(2, 2), uniform(2, 2)),
    Case("where", ints([1, 0]), uniform(2, 2), uniform(2, 2)),
    Case("where", [1, 0, 1], WHOLE, WHOLE).no_grad(),
    Case("where", [1, 0, 1, 0], GRID, GRID).raises(),
    Case("_ravel_multi_index", PAIRS, shape=(3, 4)),
    Case("_ravel_multi_index", ints(PAIRS), shape=(-1, 4)),
    Case("_ravel_multi_index", PAIRS, shape=(3,)).raises(),
    Case("_unravel_index", [0, 7, 23], shape=(2, 3, 4)),
    Case("_unravel_index", ints([5, 41]), shape=(-1, 4)),
]

TIES = [[2, 1, 2, 1], [0, 3, 3, 0]]
LONG_TIES = uniform(2, 40, low=0, high=3, dtype="int32").draw(0).astype("float32")

ORDERING = [
    *(
        Case(op, data, axis=axis, is_ascend=ascend)
        for op in ("sort", "argsort")
        for data, axis in ((TIES, -1), (DATA, 1), (GRID, None))
        for ascend in (True, False)
    ),
    Case("sort", WHOLE),
    Case("argsort", WHOLE, dtype="int32"),
    *(
        Case("topk", DATA, k=2, axis=axis, ret_typ=kind)
        for kind in ("value", "indices", "mask", "both")
        for axis in (1, None)
    ),
    Case("topk", TIES, k=0, is_ascend=True, ret_typ="both", dtype="int64").no_grad(),
    Case("topk", WHOLE, axis=0, ret_typ="both"),
    *(Case("topk", LONG_TIES, k=k, is_ascend=up).no_grad() for k in (1, 4) for up in (False, True)),
    Case("topk", GRID, k=5).raises(),
    Case("_histogram", [0, 0.1, 0.3, 0.5, 0.7, 1, 1.1, -1], bin_cnt=10, range=(0, 1)).no_grad(),
    Case("_histogram", [[2, 2], [1, 2.4]], bin_cnt=2, range=(2, 2)).no_grad(),
    Case("_histogram", ints([0, 1, 2, 3, 4, 5]), bin_cnt=3, range=(0, 6)),
    Case("_histogram", [0, 1, 1.5, 3, 3.5, 5], [1, 3, 4]).no_grad(),
    Case("_histogram", [0, 1], bin_cnt=2).raises(),
]

STEPS = uniform(3, 2, 2)
RAGGED = {"use_sequence_length": True}

SEQUENCES = [
    *(
        case
        for op in ("SequenceMask", "SequenceLast", "SequenceReverse")
        for case in (
            Case(op, STEPS).no_grad(),
            Case(op, STEPS, ints([2, 3]), **RAGGED),
            Case(op, uniform(3, 2, 1, dtype="float16"), ints([1, 2]), **RAGGED),
            Case(op, STEPS, [1, 2, 3], **RAGGED).raises(),
            Case(op, STEPS, axis=2).raises(),
        )
    ),
    Case("SequenceMask", STEPS, [0, 1.5, 2], value=-1e9, axis=1, **RAGGED).no_grad(),
    Case("SequenceMask", WHOLE, [0, 1, 2, 3], value=-1, **RAGGED).no_grad(),
    Case("SequenceLast", STEPS, [2, 1, 2], axis=1, **RAGGED).no_grad(),
    Case("SequenceLast", GRID, axis=1).no_grad(),
    Case("SequenceLast", STEPS, ints([2, 1, 2]), axis=1, **RAGGED),
    Case("SequenceReverse", STEPS),
]

CASES = [*SELECTING, *ORDERING, *SEQUENCES]
