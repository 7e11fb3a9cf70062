import numpy as np

from parity.cases import Case, uniform

ONE, ROW, GRID, CUBE = uniform(), uniform(3), uniform(2, 3), uniform(2, 1, 3)
PLACES = np.array([2, 0], "int64")
MODES = "edge maximum minimum reflect symmetric"

CREATING = [
    Case("_npi_zeros", shape=(2, 0)),
    Case("_npi_ones", shape=(), dtype="bool"),
    Case("_npi_full_like", GRID, fill_value=2.5, dtype="int32").no_grad(),
    Case("_npi_arange", start=1, stop=2, step=0.3),
    Case("_npi_arange", start=3, stop=1, dtype="int32"),
    Case("_npi_logspace", start=0, stop=2, num=3, endpoint=False, base=2),
    Case("_npi_eye", N=2, M=3, k=1),
    Case("_npi_identity", shape=(2, 2)),
    Case("_npi_indices", dimensions=(2, 3)),
    Case("_npi_diag_indices_from", uniform(2, 2, 2)).no_grad(),
    *(Case(f"_npi_{name}", M=5) for name in ("hanning", "hamming", "blackman")),
    Case("_npi_eye", N=-1).raises(),
]
REARRANGING = [
    Case("_np_reshape", GRID, newshape=(3, -1)),
    Case("_np_reshape", uniform(1), newshape=()),
    Case("_npx_reshape", CUBE, newshape=(-2, -5)),
    Case("_np_transpose", CUBE),
    Case("_np_transpose", CUBE, axes=(-1, 0, 1)),
    Case("_np_moveaxis", CUBE, source=(0, 1), destination=(-1, 0)),
    Case("_np_squeeze", uniform(1, 1)),
    Case("_np_squeeze", CUBE, axis=1),
    Case("_npi_broadcast_to", uniform(2, 1), shape=(2, -2, 2)),
    *(Case(f"_np_atleast_{n}d", ONE, ROW, GRID).no_grad() for n in (1, 2, 3)),
    Case("_npi_flip", GRID, axis=None),
    Case("_npi_flip", GRID, axis=(1,)),
    Case("_np_roll", GRID, shift=(2,)),
    Case("_np_roll", GRID, shift=(1, -4), axis=(0, 1)),
    Case("_npi_rot90", CUBE, k=3, axes=(2, 0)).no_grad(),
    Case("_np_diag", ROW, k=-1),
    Case("_np_diag", GRID, k=1),
    Case("_np_diagflat", uniform(2, 1), k=1),
    Case("_np_diagonal", CUBE, offset=1, axis1=0, axis2=2),
    Case("_np_trace", GRID, offset=1),
    Case("_npi_tril", GRID, k=1),
    Case("_npi_tril", ROW),
    Case("_np_reshape", GRID, newshape=(4, -1)).raises(),
    Case("_np_transpose", GRID, axes=(0, 0)).raises(),
    Case("_npi_broadcast_to", GRID, shape=(3, 3)).raises(),
]
JOINING = [
    Case("_npi_concatenate", GRID, uniform(1, 3)),
    Case("_npi_concatenate", GRID, ROW, axis=None).no_shapes(),
    Case("_npi_stack", ONE, ONE),
    Case("_npi_vstack", ROW, GRID),
    Case("_npi_hstack", ROW, ONE).no_shapes(),
    Case("_npi_dstack", ROW, ROW).no_shapes(),
    Case("_npi_column_stack", uniform(2), GRID).no_shapes(),
    Case("_npi_hsplit", GRID, indices=(0, 1)),
    Case("_npi_dsplit", CUBE, indices=(), axis=2, sections=3),
    Case("_npi_concatenate", GRID, uniform(1, 2)).raises(),
]
EDITING = [
    Case("_npi_delete", GRID, int_ind=-1, axis=1).no_shapes().reads_values(),
    Case("_npi_delete", GRID, start=4, step=-2).no_shapes().reads_values(),
    Case("_npi_delete", GRID, PLACES, axis=1).reads_values().no_shapes(),
    Case("_npi_insert_scalar", GRID, [5, 6], int_ind=1, axis=1).no_shapes().reads_values(),
    Case("_npi_insert_slice", GRID, [7, 8], start=1, step=3).no_shapes().reads_values(),
    Case("_npi_insert_tensor", GRID, [[5], [6]], PLACES, axis=1).reads_values(),
    *(Case("_npi_pad", GRID, pad_width=((1, 0), (4, 2)), mode=mode) for mode in MODES.split()),
    Case("_npi_share_memory", ROW, ROW),
]

CASES = [
    *CREATING,
    *REARRANGING,
    *JOINING,
    *(case.no_grad() for case in EDITING),
    Case("_npi_pad", GRID, pad_width=((1, 0), (0, 2)), constant_value=3),
    Case("_npi_diff", GRID, n=2),
    Case("_npi_ediff1d", GRID, ROW, to_end_arr_given=True, to_begin_scalar=2),
]
