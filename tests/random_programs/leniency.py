"""The calls that MXNet refuses and mxcompat answers, as docs/compatibility.md describes."""

import re

#: A pattern for the program, and one for MXNet's error.
_ALLOWED = [
    # Other dtypes.
    (r"F\.(Crop|CTCLoss|im2col|softmax)\(", "data type|only support (floating|integer)"),
    # Other numbers of axes.
    (r"F\.im2col\(", r"must be in range \["),
    # Negative axes.
    (r"F\.(cumsum|reverse|softmax)\(.*axis=[^a-z]*-", r"must be in range \["),
    # Sparse arrays: results that must be dense, and slices that start past the end.
    (r"nd\.clip\(", "Operator not implemented: operator = clip"),
    (r"'csr'\)\[\d+:\]", "inferring shapes failed"),
    # Updates of row-sparse weights that lack some rows.
    ("get_updater", "only implemented for RowSparse weights with all rows"),
    # Settings that are left out, or that have no effect.
    (r"F\.moments\(", "Empty axes"),
    (r"F\.Pooling\(.*global_pool=True", "Unsupported layout"),
]


def is_allowed(program, error):
    return any(re.search(text, program) and re.search(cause, error) for text, cause in _ALLOWED)
