import numpy as np

from parity.cases import Case, uniform

WIDE, CUBE = uniform(2, 3), uniform(2, 3, 2)
POSITIVE, SKEWED = [[4, 1], [1, 3]], [[2, 1], [0.5, -3]]

CASES = [
    Case("_np_dot", WIDE, uniform(3)),
    Case("_np_dot", WIDE, CUBE),
    Case("_np_dot", uniform(), WIDE),
    Case("_npi_matmul", uniform(2, 1, 1, 3), CUBE).no_grad(),
    Case("_npi_matmul", WIDE, CUBE),
    Case("_npi_matmul", uniform(3), uniform(3)),
    Case("_npi_tensordot", WIDE, CUBE, a_axes_summed=(1, 0), b_axes_summed=(1, -1)),
    Case("_npi_tensordot_int_axes", WIDE, CUBE, axes=2),
    Case("_npi_einsum", CUBE, WIDE, subscripts="...ij,ji->..."),
    Case("_npi_einsum", WIDE, uniform(3, 1), subscripts="kj, ja"),
    Case("_npi_polyval", uniform(3), WIDE),
    Case("_npi_cholesky", POSITIVE),
    Case("_npi_svd", WIDE),
    Case("_npi_eig", SKEWED).no_grad().reads_values(),
    Case("_npi_eigvals", SKEWED).no_grad().reads_values(),
    Case("_npi_eigh", SKEWED, UPLO="U").no_grad(),
    Case("_npi_eigh", SKEWED).no_grad(),
    Case("_npi_eigvalsh", np.array([[2, 9], [1, 3]], "int64")),
    Case("_npi_solve", SKEWED, WIDE),
    Case("_npi_tensorinv", [SKEWED], ind=2),
    Case("_npi_tensorsolve", [SKEWED], uniform(2), a_axes=(0, 1)),
    Case("_npi_pinv", CUBE, [0.01, 0.99]).no_grad(),
    Case("_npi_pinv_scalar_rcond", WIDE).no_grad(),
    Case("_npi_norm", CUBE, flag=-2),
    Case("_npi_norm", CUBE, ord=3, axis=(1,), keepdims=True),
    Case("_npi_norm", CUBE, axis=(0, 2), flag=1),
    Case("_npi_norm", WIDE, axis=(0, 1), flag=2),
    Case("_npi_norm", WIDE, ord=2, axis=(0, 1), flag=0).no_grad(),
    Case("_np_dot", WIDE, WIDE).raises(),
    Case("_npi_matmul", uniform(), WIDE).raises(),
    Case("_npi_einsum", WIDE, subscripts="ijk").raises(),
    Case("_npi_cholesky", SKEWED).raises(),
    Case("_npi_eigvals", [[0, 1], [-1, 0]]).raises(),
]
