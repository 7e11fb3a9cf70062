"""Storage operators on dense arrays. Sparse arrays are in `scenarios/sparse_*.py`."""

from parity.cases import Case, uniform

CASES = [
    Case("cast_storage", uniform(2, 3), stype="default"),
    Case("cast_storage", uniform(2, 3), stype="coo").raises(),
    Case("cast_storage", uniform(2, 3, 2), stype="csr").raises(),
    Case("_scatter_plus_scalar", uniform(2, 3), scalar=2),
    Case("_scatter_minus_scalar", uniform(2, 3), scalar=2),
    Case("_scatter_elemwise_div", uniform(2, 3), uniform(2, 3, low=1, high=2)),
    Case("_scatter_elemwise_div", uniform(2, 3), uniform(3, 2)).raises(),
    Case("_contrib_getnnz", uniform(2, 3), axis=2).raises(),
]
