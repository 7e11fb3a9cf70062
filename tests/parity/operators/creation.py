import numpy as np

from parity.cases import Case, uniform

DTYPES = ("float32", "float16", "float64", "uint8", "int8", "int32", "int64")
TARGETS = (*DTYPES, "bool")

CASES = [
    *(Case(op, shape=(2, 1), dtype=dtype) for op in ("_zeros", "_ones") for dtype in TARGETS),
    *(Case("_full", shape=(2,), value=-2.7, dtype=dtype) for dtype in TARGETS),
    Case("_zeros", shape=(2, -3)).raises(),
    *(Case(op, uniform(2, 2)) for op in ("zeros_like", "ones_like", "shape_array", "size_array")),
    Case("ones_like", uniform(2, dtype="int8")),
    *(Case("_arange", start=1, stop=6, step=2, dtype=dtype) for dtype in DTYPES),
    Case("_arange", start=4),
    Case("_arange", start=1, stop=0, step=-0.3, repeat=2),
    Case("_arange", start=0, stop=0.9, step=0.1),
    Case("_arange", start=0.5, stop=6, step=1.5, dtype="int32"),
    Case("_arange", start=2**40, stop=2**40 + 3, dtype="int64"),
    Case("_arange", start=1, stop=3, infer_range=True),
    Case("_arange", start=0, stop=3, step=0).raises(),
    Case("_arange", start=3, stop=0).raises(),
    Case("_arange", start=3, repeat=0).raises(),
    Case("_linspace", start=-1, stop=2, num=4),
    Case("_linspace", start=2, stop=-1, num=4, endpoint=False),
    Case("_linspace", start=2, stop=5, num=1),
    Case("_linspace", start=-4, stop=5, num=5, dtype="int32"),
    Case("_linspace", start=0, stop=1, num=-1).raises(),
    Case("_linspace", start=0, stop=1, num=3, step=2).raises(),
    Case("_eye", N=3),
    *(Case("_eye", N=2, M=4, k=k, dtype="int32") for k in (-1, 1, 3, 5)),
    *(Case("Cast", [-1.7, 0, 0.5, 2.9, 300], dtype=dtype).no_grad() for dtype in TARGETS),
    *(Case("Cast", uniform(3), dtype=dtype) for dtype in ("float16", "float64")),
    Case("Cast", np.array([-1, 300], "int64"), dtype="uint8"),
    Case("Cast", np.array([True, False]), dtype="float32"),
    *(Case(op, uniform(2, 2)) for op in ("_copy", "BlockGrad", "make_loss")),
    Case("_identity_with_attr_like_rhs", uniform(3), uniform(3)),
    Case("amp_cast", uniform(3), dtype="float16"),
    Case("amp_cast", uniform(3, dtype="float64"), dtype="float16"),
    Case("amp_cast", uniform(3, high=9, dtype="int32"), dtype="float32"),
    *(
        Case(
            "amp_multicast",
            uniform(2, dtype="float16"),
            uniform(3, dtype=dtype),
            num_outputs=2,
            cast_narrow=narrow,
        )
        for dtype in ("float32", "float16", "float64")
        for narrow in (False, True)
    ),
]
