# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from typing import Any, Literal
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, Numbers, ShapeLike, SliceBounds
from mxcompat._core.context import Context

__all__ = ["_CachedOp", "_CrossDeviceCopy", "_Div", "_DivScalar", "_Equal", "_EqualScalar", "_Greater", "_GreaterEqualScalar", "_GreaterScalar", "_Greater_Equal", "_Hypot", "_HypotScalar", "_Lesser", "_LesserEqualScalar", "_LesserScalar", "_Lesser_Equal", "_LogicalAndScalar", "_LogicalOrScalar", "_LogicalXorScalar", "_Logical_And", "_Logical_Or", "_Logical_Xor", "_Maximum", "_MaximumScalar", "_Minimum", "_MinimumScalar", "_Minus", "_MinusScalar", "_Mod", "_ModScalar", "_Mul", "_MulScalar", "_NotEqualScalar", "_Not_Equal", "_Plus", "_PlusScalar", "_Power", "_PowerScalar", "_RDivScalar", "_RMinusScalar", "_RModScalar", "_RPowerScalar", "_adamw_update", "_add", "_arange", "_cond", "_copy", "_copyto", "_crop_assign", "_crop_assign_scalar", "_cvcopyMakeBorder", "_cvimdecode", "_cvimread", "_cvimresize", "_div", "_div_scalar", "_equal", "_equal_scalar", "_eye", "_foreach", "_full", "_grad_add", "_greater", "_greater_equal", "_greater_equal_scalar", "_greater_scalar", "_histogram", "_hypot", "_hypot_scalar", "_identity_with_attr_like_rhs", "_lesser", "_lesser_equal", "_lesser_equal_scalar", "_lesser_scalar", "_linspace", "_logical_and", "_logical_and_scalar", "_logical_or", "_logical_or_scalar", "_logical_xor", "_logical_xor_scalar", "_maximum", "_maximum_scalar", "_minimum", "_minimum_scalar", "_minus", "_minus_scalar", "_mod", "_mod_scalar", "_mp_adamw_update", "_mul", "_mul_scalar", "_multi_adamw_update", "_multi_lamb_update", "_multi_mp_adamw_update", "_multi_mp_lamb_update", "_not_equal", "_not_equal_scalar", "_onehot_encode", "_ones", "_plus", "_plus_scalar", "_power", "_power_scalar", "_random_exponential", "_random_gamma", "_random_generalized_negative_binomial", "_random_negative_binomial", "_random_normal", "_random_pdf_dirichlet", "_random_pdf_exponential", "_random_pdf_gamma", "_random_pdf_generalized_negative_binomial", "_random_pdf_negative_binomial", "_random_pdf_normal", "_random_pdf_poisson", "_random_pdf_uniform", "_random_poisson", "_random_randint", "_random_uniform", "_ravel_multi_index", "_rdiv_scalar", "_rminus_scalar", "_rmod_scalar", "_rnn_param_concat", "_rpower_scalar", "_sample_exponential", "_sample_gamma", "_sample_generalized_negative_binomial", "_sample_multinomial", "_sample_negative_binomial", "_sample_normal", "_sample_poisson", "_sample_uniform", "_sample_unique_zipfian", "_scatter_elemwise_div", "_scatter_minus_scalar", "_scatter_plus_scalar", "_scatter_set_nd", "_set_value", "_sg_mkldnn_conv", "_sg_mkldnn_fully_connected", "_sg_mkldnn_selfatt_qk", "_sg_mkldnn_selfatt_valatt", "_shuffle", "_slice_assign", "_slice_assign_scalar", "_split_v2", "_square_sum", "_sub", "_unravel_index", "_while_loop", "_zeros", "_zeros_without_dtype"]

def _CachedOp(*data: NDArray, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Run the graph whose JSON is the attribute `subgraph`, with an input for each variable."
def _CrossDeviceCopy(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A copy, at the border between two groups of a graph's nodes."
def _Div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The quotient. Between integers it is truncated."
def _DivScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data / scalar`."
def _Equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs == rhs`, else 0."
def _EqualScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `data == scalar`, else 0."
def _Greater(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs > rhs`, else 0."
def _GreaterEqualScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `data >= scalar`, else 0."
def _GreaterScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `data > scalar`, else 0."
def _Greater_Equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs >= rhs`, else 0."
def _Hypot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The square root of the sum of the squares."
def _HypotScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The square root of `data ** 2 + scalar ** 2`."
def _Lesser(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs < rhs`, else 0."
def _LesserEqualScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `data <= scalar`, else 0."
def _LesserScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `data < scalar`, else 0."
def _Lesser_Equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs <= rhs`, else 0."
def _LogicalAndScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where, of `data` and `scalar`, both are non-zero, else 0."
def _LogicalOrScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where, of `data` and `scalar`, either is non-zero, else 0."
def _LogicalXorScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where, of `data` and `scalar`, exactly one is non-zero, else 0."
def _Logical_And(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where both are non-zero, else 0."
def _Logical_Or(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where either is non-zero, else 0."
def _Logical_Xor(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where exactly one is non-zero, else 0."
def _Maximum(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The larger element. At a tie the whole gradient goes to `lhs`."
def _MaximumScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The larger of `data` and `scalar`."
def _Minimum(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The smaller element. At a tie the whole gradient goes to `lhs`."
def _MinimumScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The smaller of `data` and `scalar`."
def _Minus(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The difference."
def _MinusScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data - scalar`."
def _Mod(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The remainder, with the sign of `rhs`; 0 where `rhs` is 0."
def _ModScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data % scalar`."
def _Mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The product."
def _MulScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data * scalar`."
def _NotEqualScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `data != scalar`, else 0."
def _Not_Equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs != rhs`, else 0."
def _Plus(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum."
def _PlusScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data + scalar`."
def _Power(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`lhs` to the power of `rhs`."
def _PowerScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data ** scalar`."
def _RDivScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`scalar / data`."
def _RMinusScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`scalar - data`."
def _RModScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`scalar % data`."
def _RPowerScalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`scalar ** data`."
def _adamw_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., rescale_grad: NDArray | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wd: Number = ..., eta: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "AdamW, at `eta` times the rate. Nothing changes if `rescale_grad` is 0 or not finite."
_add = _Plus
def _arange(start: Number = ..., stop: Number | None = ..., step: Number = ..., repeat: Integer = ..., infer_range: Flag = ..., ctx: Context | str | None = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Values from `start` up to `stop`, each `repeat` times."
def _cond(*data: NDArray, num_args: Integer = ..., num_outputs: Integer = ..., cond_input_locs: ShapeLike | None = ..., then_input_locs: ShapeLike | None = ..., else_input_locs: ShapeLike | None = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "The outputs of `then_branch` if `cond` gives a value other than 0, else of `else_branch`."
def _copy(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A copy."
def _copyto(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A copy, usually into `out`."
def _crop_assign(lhs: NDArray | None = ..., rhs: NDArray | None = ..., begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`lhs`, with `rhs` in the place of a slice."
def _crop_assign_scalar(data: NDArray | None = ..., scalar: Number = ..., begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data`, with every element of a slice set to `scalar`."
def _cvcopyMakeBorder(src: NDArray | None = ..., top: Integer = ..., bot: Integer = ..., left: Integer = ..., right: Integer = ..., type: Integer = ..., value: Number = ..., values: Numbers | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An image inside a border of an OpenCV `type`. A constant one has `values`, or `value`."
def _cvimdecode(buf: NDArray | None = ..., flag: Integer = ..., to_rgb: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The (height, width, channels) image in a file's bytes: grey for `flag` 0, colour for 1."
def _cvimread(filename: str = ..., flag: Integer = ..., to_rgb: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The (height, width, channels) image in a file: grey for `flag` 0, colour for 1."
def _cvimresize(src: NDArray | None = ..., w: Integer = ..., h: Integer = ..., interp: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An image at a new size. `interp` is 0 for nearest, 1 linear, 2 cubic, 3 area, 4 Lanczos."
_div = _Div
_div_scalar = _DivScalar
_equal = _Equal
_equal_scalar = _EqualScalar
def _eye(N: Integer = ..., M: Integer = ..., k: Integer = ..., ctx: Context | str | None = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An N by M matrix (square if M is 0) with ones on diagonal `k`."
def _foreach(*data: NDArray, num_args: Integer = ..., num_outputs: Integer = ..., num_out_data: Integer = ..., in_state_locs: ShapeLike | None = ..., in_data_locs: ShapeLike | None = ..., remain_locs: ShapeLike | None = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Run `fn` on each slice along axis 0. The inputs are sequences, states, then constants."
def _full(shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike = ..., value: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An array in which every element is `value`."
def _grad_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum."
_greater = _Greater
_greater_equal = _Greater_Equal
_greater_equal_scalar = _GreaterEqualScalar
_greater_scalar = _GreaterScalar
def _histogram(data: NDArray | None = ..., bins: NDArray | None = ..., bin_cnt: Integer | None = ..., range: Numbers | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The number of elements in each bin, and the bins' edges. The last bin holds its upper edge."
_hypot = _Hypot
_hypot_scalar = _HypotScalar
def _identity_with_attr_like_rhs(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A copy of `lhs`, whose shape and dtype are tied to those of `rhs`."
_lesser = _Lesser
_lesser_equal = _Lesser_Equal
_lesser_equal_scalar = _LesserEqualScalar
_lesser_scalar = _LesserScalar
def _linspace(start: Number = ..., stop: Number | None = ..., step: Number = ..., repeat: Integer = ..., infer_range: Flag = ..., ctx: Context | str | None = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., num: Integer = ..., endpoint: Flag = ...) -> NDArray:
    "`num` evenly spaced values from `start` to `stop`, which `endpoint` includes."
_logical_and = _Logical_And
_logical_and_scalar = _LogicalAndScalar
_logical_or = _Logical_Or
_logical_or_scalar = _LogicalOrScalar
_logical_xor = _Logical_Xor
_logical_xor_scalar = _LogicalXorScalar
_maximum = _Maximum
_maximum_scalar = _MaximumScalar
_minimum = _Minimum
_minimum_scalar = _MinimumScalar
_minus = _Minus
_minus_scalar = _MinusScalar
_mod = _Mod
_mod_scalar = _ModScalar
def _mp_adamw_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., weight32: NDArray | None = ..., rescale_grad: NDArray | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wd: Number = ..., eta: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`_adamw_update` on a float32 master copy of the weight."
_mul = _Mul
_mul_scalar = _MulScalar
def _multi_adamw_update(*data: NDArray, lrs: Numbers | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wds: Numbers | None = ..., etas: Numbers | None = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`_adamw_update` for several weights. The last array is `rescale_grad`."
def _multi_lamb_update(*data: NDArray, learning_rates: Numbers | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wds: Numbers | None = ..., rescale_grad: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., clip_gradient: Number = ..., bias_correction: Flag = ..., step_count: ShapeLike | None = ..., num_tensors: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Both phases of LAMB, for several weights."
def _multi_mp_adamw_update(*data: NDArray, lrs: Numbers | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wds: Numbers | None = ..., etas: Numbers | None = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`_mp_adamw_update` for several weights. The last array is `rescale_grad`."
def _multi_mp_lamb_update(*data: NDArray, learning_rates: Numbers | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wds: Numbers | None = ..., rescale_grad: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., clip_gradient: Number = ..., bias_correction: Flag = ..., step_count: ShapeLike | None = ..., num_tensors: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`_multi_lamb_update` on float32 master copies of the weights."
_not_equal = _Not_Equal
_not_equal_scalar = _NotEqualScalar
def _onehot_encode(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`one_hot` of the indices `lhs`, with the shape of the matrix `rhs`."
def _ones(shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An array of ones."
_plus = _Plus
_plus_scalar = _PlusScalar
_power = _Power
_power_scalar = _PowerScalar
def _random_exponential(lam: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Exponential numbers with rate `lam`."
def _random_gamma(alpha: Number = ..., beta: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Gamma numbers with shape parameter `alpha` and scale `beta`."
def _random_generalized_negative_binomial(mu: Number = ..., alpha: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`."
def _random_negative_binomial(k: Integer = ..., p: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts of failures before the `k`th success, which has probability `p`."
def _random_normal(loc: Number = ..., scale: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Normal numbers with mean `loc` and standard deviation `scale`."
def _random_pdf_dirichlet(sample: NDArray | None = ..., alpha: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The Dirichlet density of each vector along the last axis."
def _random_pdf_exponential(sample: NDArray | None = ..., lam: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The exponential density."
def _random_pdf_gamma(sample: NDArray | None = ..., alpha: NDArray | None = ..., beta: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The gamma density. Here `beta` is a rate, although the samplers take it as a scale."
def _random_pdf_generalized_negative_binomial(sample: NDArray | None = ..., mu: NDArray | None = ..., alpha: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The probability of each count, given the mean `mu` and the dispersion `alpha`."
def _random_pdf_negative_binomial(sample: NDArray | None = ..., k: NDArray | None = ..., p: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The probability of each count under a negative binomial distribution."
def _random_pdf_normal(sample: NDArray | None = ..., mu: NDArray | None = ..., sigma: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The normal density."
def _random_pdf_poisson(sample: NDArray | None = ..., lam: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The probability of each count under a Poisson distribution."
def _random_pdf_uniform(sample: NDArray | None = ..., low: NDArray | None = ..., high: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The uniform density. As in MXNet, samples are taken to lie between the bounds."
def _random_poisson(lam: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Poisson counts with mean `lam`."
def _random_randint(low: Integer = ..., high: Integer = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Uniform integers in [low, high)."
def _random_uniform(low: Number = ..., high: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Uniform numbers in [low, high)."
def _ravel_multi_index(data: NDArray | None = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The flat position, in an array of `shape`, of each column of coordinates."
_rdiv_scalar = _RDivScalar
_rminus_scalar = _RMinusScalar
_rmod_scalar = _RModScalar
def _rnn_param_concat(*data: NDArray, num_args: Integer = ..., dim: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Join the parameters of a recurrent layer, whose sizes may be inferred from the total."
_rpower_scalar = _RPowerScalar
def _sample_exponential(lam: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Exponential numbers with rates `lam`."
def _sample_gamma(alpha: NDArray | None = ..., beta: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Gamma numbers with shape parameters `alpha` and scales `beta`."
def _sample_generalized_negative_binomial(mu: NDArray | None = ..., alpha: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts with means `mu` and variances `mu + alpha * mu ** 2`."
def _sample_multinomial(data: NDArray | None = ..., shape: ShapeLike | None = ..., get_prob: Flag = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "Categories drawn by the probabilities on the last axis, and optionally their logarithms."
def _sample_negative_binomial(k: NDArray | None = ..., p: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts of failures before the `k`th success, which has probability `p`."
def _sample_normal(mu: NDArray | None = ..., sigma: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Normal numbers with means `mu` and standard deviations `sigma`."
def _sample_poisson(lam: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Poisson counts with means `lam`."
def _sample_uniform(low: NDArray | None = ..., high: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Uniform numbers in [low, high)."
def _sample_unique_zipfian(range_max: Integer = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., ctx: Context | str | None = ...) -> list[NDArray]:
    "Rows of distinct log-uniform integers below `range_max`, and the draws that each took."
def _scatter_elemwise_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`lhs / rhs`, for the stored rows alone if `lhs` is row-sparse."
def _scatter_minus_scalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data - scalar`, for the stored values alone."
def _scatter_plus_scalar(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data + scalar`, for the stored values alone."
def _scatter_set_nd(lhs: NDArray | None = ..., rhs: NDArray | None = ..., indices: NDArray | None = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`lhs`, with `rhs` where `gather_nd` would read it."
def _set_value(src: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ...) -> NDArray:
    "Set every element of `out` to `src`."
def _sg_mkldnn_conv(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., addend: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., min_addend: NDArray | None = ..., max_addend: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., no_bias: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., with_bn: Flag = ..., eps: Number = ..., fix_gamma: Flag = ..., with_sum: Flag = ..., activation: Literal["abs", "clip", "elu", "gelu", "leaky", "relu", "sigmoid", "softrelu", "tanh"] | str | None = ..., alpha: Number = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Convolution` of 8-bit integers, then `BatchNorm`, a sum and an activation, where given."
def _sg_mkldnn_fully_connected(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., min_weight: NDArray | None = ..., max_weight: NDArray | None = ..., min_bias: NDArray | None = ..., max_bias: NDArray | None = ..., num_hidden: Integer = ..., no_bias: Flag = ..., flatten: Flag = ..., activation: Literal["abs", "clip", "elu", "gelu", "leaky", "relu", "sigmoid", "softrelu", "tanh"] | str | None = ..., alpha: Number = ..., channel_wise_quantize: Flag | None = ..., enable_float_output: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`FullyConnected` of 8-bit integers, then an activation, if given."
def _sg_mkldnn_selfatt_qk(*data: NDArray, heads: Integer = ..., quantized: Flag = ..., enable_float_output: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`interleaved_matmul_selfatt_qk`, of int8 projections and their range if `quantized`."
def _sg_mkldnn_selfatt_valatt(*data: NDArray, heads: Integer = ..., quantized: Flag = ..., enable_float_output: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`interleaved_matmul_selfatt_valatt`, of 8-bit arrays and their ranges if `quantized`."
def _shuffle(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` in a random order along its first axis."
_slice_assign = _crop_assign
_slice_assign_scalar = _crop_assign_scalar
def _split_v2(data: NDArray | None = ..., indices: ShapeLike | None = ..., axis: Integer = ..., squeeze_axis: Flag = ..., sections: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Cut `axis` into `sections` pieces, or into pieces that start at `indices`."
def _square_sum(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum of the squares."
_sub = _Minus
def _unravel_index(data: NDArray | None = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A column of coordinates for each flat position in an array of `shape`."
def _while_loop(*data: NDArray, num_args: Integer = ..., num_outputs: Integer = ..., num_out_data: Integer = ..., max_iterations: Integer = ..., cond_input_locs: ShapeLike | None = ..., func_input_locs: ShapeLike | None = ..., func_var_locs: ShapeLike | None = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Run `func` while `cond` holds, and give its stacked outputs and the last loop variables."
def _zeros(shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An array of zeros."
def _zeros_without_dtype(shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An array of zeros, whose dtype a graph may infer."
