"""The calls that MXNet refuses and mxcompat answers, as docs/compatibility.md describes."""

import re

#: A pattern for the program, and one for MXNet's error.
_ALLOWED = [
    # Other dtypes.
    (r"F\.(Crop|CTCLoss|LRN)\(", "data type"),
    ("", "only support (floating|integer)|does not support float16"),
    # Other numbers of axes.
    (r"F\.Deconvolution\(", "Dilate is not supported in 3d"),
    (r"F\.im2col\(", r"must be in range \["),
    # Negative axes.
    (r"F\.(cumsum|reverse|softmax)\(.*axis=[^a-z]*-", r"must be in range \["),
    # Slices that select nothing.
    (r"\[.*:.*\]|nd\.slice\(", r"input shapes: \[[\d,]*-1|Size\(\) \(0 vs|src_idx < dshape_len"),
    # Sparse arrays: results that must be dense, and a column times a CSR matrix of one row.
    (r"nd\.clip\(", "Operator not implemented: operator = clip"),
    (r"nd\.broadcast_mul\(", "_dst.shape_ == _src.shape_"),
    # Updates of row-sparse weights that lack some rows.
    ("get_updater", "only implemented for RowSparse weights with all rows"),
    # Settings that are left out, or that have no effect.
    (r"F\.moments\(", "Empty axes"),
    (r"F\.Pooling\(.*global_pool=True", "Unsupported layout"),
]


def is_allowed(program, error):
    return any(re.search(text, program) and re.search(cause, error) for text, cause in _ALLOWED)
