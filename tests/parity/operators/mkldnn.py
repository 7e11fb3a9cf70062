"""Float operators that MXNet has only with MKL-DNN, which takes four axes and float32."""

from parity.operators.normalization import batch_norm

WITH_RELU = [
    batch_norm((2, 5, 2, 2), "_contrib_BatchNormWithReLU"),
    batch_norm((1, 8, 3, 1), "_contrib_BatchNormWithReLU", fix_gamma=True, eps=0.1, momentum=0.5),
]

CASES = [*(case.no_grad() for case in WITH_RELU), *(case.training() for case in WITH_RELU)]
