# Generated from the operator registry by `make generate`.
from typing import Any

from ..ndarray import NDArray

__all__ = ["Activation", "BatchNorm", "BatchNorm_v1", "BilinearSampler", "BlockGrad", "CTCLoss", "Cast", "Concat", "Convolution", "Convolution_v1", "Correlation", "Crop", "Custom", "Deconvolution", "Dropout", "ElementWiseSum", "Embedding", "Flatten", "FullyConnected", "GridGenerator", "GroupNorm", "IdentityAttachKLSparseReg", "InstanceNorm", "L2Normalization", "LRN", "LayerNorm", "LeakyReLU", "LinearRegressionOutput", "LogisticRegressionOutput", "MAERegressionOutput", "MakeLoss", "Pad", "Pooling", "Pooling_v1", "RNN", "ROIPooling", "Reshape", "SVMOutput", "SequenceLast", "SequenceMask", "SequenceReverse", "SliceChannel", "Softmax", "SoftmaxActivation", "SoftmaxOutput", "SpatialTransformer", "SwapAxis", "UpSampling", "WarpCTC", "abs", "adam_update", "add_n", "all_finite", "amp_cast", "amp_multicast", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctanh", "argmax", "argmax_channel", "argmin", "argsort", "batch_dot", "batch_take", "broadcast_add", "broadcast_axes", "broadcast_axis", "broadcast_div", "broadcast_equal", "broadcast_greater", "broadcast_greater_equal", "broadcast_hypot", "broadcast_lesser", "broadcast_lesser_equal", "broadcast_like", "broadcast_logical_and", "broadcast_logical_or", "broadcast_logical_xor", "broadcast_maximum", "broadcast_minimum", "broadcast_minus", "broadcast_mod", "broadcast_mul", "broadcast_not_equal", "broadcast_plus", "broadcast_power", "broadcast_sub", "broadcast_to", "cast", "cast_storage", "cbrt", "ceil", "choose_element_0index", "clip", "col2im", "concat", "cos", "cosh", "crop", "ctc_loss", "cumsum", "degrees", "depth_to_space", "diag", "dot", "elemwise_add", "elemwise_div", "elemwise_mul", "elemwise_sub", "erf", "erfinv", "exp", "expand_dims", "expm1", "fill_element_0index", "fix", "flatten", "flip", "floor", "ftml_update", "ftrl_update", "gamma", "gammaln", "gather_nd", "hard_sigmoid", "identity", "im2col", "khatri_rao", "lamb_update_phase1", "lamb_update_phase2", "linalg_det", "linalg_extractdiag", "linalg_extracttrian", "linalg_gelqf", "linalg_gemm", "linalg_gemm2", "linalg_inverse", "linalg_makediag", "linalg_maketrian", "linalg_potrf", "linalg_potri", "linalg_slogdet", "linalg_sumlogdiag", "linalg_syrk", "linalg_trmm", "linalg_trsm", "log", "log10", "log1p", "log2", "log_softmax", "logical_not", "make_loss", "max", "max_axis", "mean", "min", "min_axis", "moments", "mp_lamb_update_phase1", "mp_lamb_update_phase2", "mp_nag_mom_update", "mp_sgd_mom_update", "mp_sgd_update", "multi_all_finite", "multi_lars", "multi_mp_sgd_mom_update", "multi_mp_sgd_update", "multi_sgd_mom_update", "multi_sgd_update", "multi_sum_sq", "nag_mom_update", "nanprod", "nansum", "negative", "norm", "normal", "one_hot", "ones_like", "pad", "pick", "preloaded_multi_mp_sgd_mom_update", "preloaded_multi_mp_sgd_update", "preloaded_multi_sgd_mom_update", "preloaded_multi_sgd_update", "prod", "radians", "random_exponential", "random_gamma", "random_generalized_negative_binomial", "random_negative_binomial", "random_normal", "random_pdf_dirichlet", "random_pdf_exponential", "random_pdf_gamma", "random_pdf_generalized_negative_binomial", "random_pdf_negative_binomial", "random_pdf_normal", "random_pdf_poisson", "random_pdf_uniform", "random_poisson", "random_randint", "random_uniform", "ravel_multi_index", "rcbrt", "reciprocal", "relu", "repeat", "reset_arrays", "reshape", "reshape_like", "reverse", "rint", "rmsprop_update", "rmspropalex_update", "round", "rsqrt", "sample_exponential", "sample_gamma", "sample_generalized_negative_binomial", "sample_multinomial", "sample_negative_binomial", "sample_normal", "sample_poisson", "sample_uniform", "scatter_nd", "sgd_mom_update", "sgd_update", "shape_array", "shuffle", "sigmoid", "sign", "signsgd_update", "signum_update", "sin", "sinh", "size_array", "slice", "slice_axis", "slice_like", "smooth_l1", "softmax", "softmax_cross_entropy", "softmin", "softsign", "sort", "space_to_depth", "split", "sqrt", "square", "squeeze", "stack", "stop_gradient", "sum", "sum_axis", "swapaxes", "take", "tan", "tanh", "tile", "topk", "transpose", "trunc", "uniform", "unravel_index", "where", "zeros_like"]

def Activation(data: NDArray | None = ..., act_type: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The function `act_type` of each element. `softrelu` is `log(1 + exp(x))`."
def BatchNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., axis: Any = ..., cudnn_off: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`gamma * (data - mean) / sqrt(var + eps) + beta`, for each channel along `axis`."
def BatchNorm_v1(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The older `BatchNorm`, along axis 1. Its output `var` is the variance itself."
def BilinearSampler(data: NDArray | None = ..., grid: NDArray | None = ..., cudnn_off: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` at the grid's points, where -1 and 1 are the outermost pixels and beyond them is 0."
def BlockGrad(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A copy, through which no gradient flows."
def CTCLoss(data: NDArray | None = ..., label: NDArray | None = ..., data_lengths: NDArray | None = ..., label_lengths: NDArray | None = ..., use_data_lengths: Any = ..., use_label_lengths: Any = ..., blank_label: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Each sample's CTC loss, from raw scores of shape (time, batch, classes)."
def Cast(data: NDArray | None = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The same values with another dtype."
def Concat(*data: NDArray, num_args: Any = ..., dim: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Join arrays along the axis `dim`."
def Convolution(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., cudnn_tune: Any = ..., cudnn_off: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Slide `num_filter` kernels over `data`. The weight's axes follow `layout` too."
def Convolution_v1(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., cudnn_tune: Any = ..., cudnn_off: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The older name of `Convolution`."
def Correlation(data1: NDArray | None = ..., data2: NDArray | None = ..., kernel_size: Any = ..., max_displacement: Any = ..., stride1: Any = ..., stride2: Any = ..., pad_size: Any = ..., is_multiply: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Compare patches of `data1` with displaced patches of `data2`, as FlowNet does."
def Crop(*data: NDArray, num_args: Any = ..., offset: Any = ..., h_w: Any = ..., center_crop: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A window of the first input at `offset` or the centre, sized by the second input or `h_w`."
def Custom(*data: NDArray, op_type: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Run the operator that `mx.operator.register(op_type)` defined."
def Deconvolution(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., adj: Any = ..., target_shape: Any = ..., num_filter: Any = ..., num_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., cudnn_tune: Any = ..., cudnn_off: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The transpose of `Convolution`. `adj` lengthens the output at its far edges."
def Dropout(data: NDArray | None = ..., p: Any = ..., mode: Any = ..., axes: Any = ..., cudnn_off: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Zero each element with probability `p`, and divide the others by `1 - p`."
def ElementWiseSum(*data: NDArray, out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum of any number of arrays."
def Embedding(data: NDArray | None = ..., weight: NDArray | None = ..., input_dim: Any = ..., output_dim: Any = ..., dtype: Any = ..., sparse_grad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The rows of `weight` that `data` names. An index out of range takes the nearest row."
def Flatten(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Merge all axes but the first."
def FullyConnected(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., num_hidden: Any = ..., no_bias: Any = ..., flatten: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."
def GridGenerator(data: NDArray | None = ..., transform_type: Any = ..., target_shape: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A sampling grid, from 2x3 matrices (`affine`) or from a flow in pixels (`warp`)."
def GroupNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., num_groups: Any = ..., eps: Any = ..., output_mean_var: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Standardise each group of channels. `gamma` and `beta` hold one value for each group."
def IdentityAttachKLSparseReg(data: NDArray | None = ..., moving_avg: NDArray | None = ..., sparseness_target: Any = ..., penalty: Any = ..., momentum: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` itself. Backward adds a pull of each unit's mean towards `sparseness_target`."
def InstanceNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., eps: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Standardise each channel of each sample, then scale by `gamma` and shift by `beta`."
def L2Normalization(data: NDArray | None = ..., eps: Any = ..., mode: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data / sqrt(sum(data ** 2) + eps)`."
def LRN(data: NDArray | None = ..., alpha: Any = ..., beta: Any = ..., knorm: Any = ..., nsize: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data / (knorm + alpha * m) ** beta`, where m is the mean square of `nsize` near channels."
def LayerNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., axis: Any = ..., eps: Any = ..., output_mean_var: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Standardise along `axis`, then scale by `gamma` and shift by `beta` along it."
def LeakyReLU(data: NDArray | None = ..., gamma: NDArray | None = ..., act_type: Any = ..., slope: Any = ..., lower_bound: Any = ..., upper_bound: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Rectifiers that let something through below zero."
def LinearRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` itself, with the gradient of half the squared error."
def LogisticRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sigmoid of `data`, with the gradient of the binary cross-entropy."
def MAERegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` itself, with the gradient of the absolute error. An exact hit counts as too low."
def MakeLoss(data: NDArray | None = ..., grad_scale: Any = ..., valid_thresh: Any = ..., normalization: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` itself, taken as a loss: each element's gradient is `grad_scale`."
def Pad(data: NDArray | None = ..., mode: Any = ..., pad_width: Any = ..., constant_value: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Pad the spatial axes. `pad_width` holds the widths before and after each axis in turn."
def Pooling(data: NDArray | None = ..., kernel: Any = ..., pool_type: Any = ..., global_pool: Any = ..., cudnn_off: Any = ..., pooling_convention: Any = ..., stride: Any = ..., pad: Any = ..., p_value: Any = ..., count_include_pad: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Reduce each window, or each whole channel with `global_pool`. The stride defaults to 1."
def Pooling_v1(data: NDArray | None = ..., kernel: Any = ..., pool_type: Any = ..., global_pool: Any = ..., pooling_convention: Any = ..., stride: Any = ..., pad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The older `Pooling`, whose padding is zeros even for `max`."
def RNN(data: NDArray | None = ..., parameters: NDArray | None = ..., state: NDArray | None = ..., state_cell: NDArray | None = ..., sequence_length: NDArray | None = ..., state_size: Any = ..., num_layers: Any = ..., bidirectional: Any = ..., mode: Any = ..., p: Any = ..., state_outputs: Any = ..., projection_size: Any = ..., lstm_state_clip_min: Any = ..., lstm_state_clip_max: Any = ..., lstm_state_clip_nan: Any = ..., use_sequence_length: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Recurrent layers over `data` of shape (time, batch, features), with dropout between them."
def ROIPooling(data: NDArray | None = ..., rois: NDArray | None = ..., pooled_size: Any = ..., spatial_scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The maximum in each bin of each (image, left, top, right, bottom) region."
def Reshape(data: NDArray | None = ..., shape: Any = ..., reverse: Any = ..., target_shape: Any = ..., keep_highest: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The same elements in another shape."
def SVMOutput(data: NDArray | None = ..., label: NDArray | None = ..., margin: Any = ..., regularization_coefficient: Any = ..., use_linear: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` itself, with the gradient of a one-against-all hinge loss, squared unless linear."
def SequenceLast(data: NDArray | None = ..., sequence_length: NDArray | None = ..., use_sequence_length: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The last step of each sequence. Steps run along `axis`."
def SequenceMask(data: NDArray | None = ..., sequence_length: NDArray | None = ..., use_sequence_length: Any = ..., value: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Set the steps past each sequence's length to `value`. Steps run along `axis`."
def SequenceReverse(data: NDArray | None = ..., sequence_length: NDArray | None = ..., use_sequence_length: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Reverse each sequence, and leave the steps past its length in place."
def SliceChannel(data: NDArray | None = ..., num_outputs: Any = ..., axis: Any = ..., squeeze_axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Cut `axis` into equal pieces. `squeeze_axis` removes it from pieces of size 1."
def Softmax(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Any = ..., ignore_label: Any = ..., multi_output: Any = ..., use_ignore: Any = ..., preserve_shape: Any = ..., normalization: Any = ..., out_grad: Any = ..., smooth_alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Softmax, with the gradient of the cross-entropy against `label`."
def SoftmaxActivation(data: NDArray | None = ..., mode: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`softmax` along the last axis, or along axis 1 in mode `channel`."
SoftmaxOutput = Softmax
def SpatialTransformer(data: NDArray | None = ..., loc: NDArray | None = ..., target_shape: Any = ..., transform_type: Any = ..., sampler_type: Any = ..., cudnn_off: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`BilinearSampler` on the grid that `GridGenerator` makes from the matrices `loc`."
def SwapAxis(data: NDArray | None = ..., dim1: Any = ..., dim2: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Exchange two axes."
def UpSampling(*data: NDArray, scale: Any = ..., num_filter: Any = ..., sample_type: Any = ..., multi_input_mode: Any = ..., num_args: Any = ..., workspace: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Enlarge images by `scale`."
def WarpCTC(data: NDArray | None = ..., label: NDArray | None = ..., label_length: Any = ..., input_length: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Softmax of scores of shape (time * batch, classes), with the gradient of the CTC loss."
def abs(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The absolute value."
def adam_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., lr: Any = ..., beta1: Any = ..., beta2: Any = ..., epsilon: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Adam, with no bias correction of its own. The decay is added before clipping."
add_n = ElementWiseSum
def all_finite(data: NDArray | None = ..., init_output: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`multi_all_finite` for one array."
def amp_cast(data: NDArray | None = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Cast floats of 16 or 32 bits to `dtype`, and leave other arrays as they are."
def amp_multicast(*data: NDArray, num_outputs: Any = ..., cast_narrow: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Cast floats of 16 or 32 bits to the widest dtype among them, or to the narrowest."
def arccos(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse cosine, in radians."
def arccosh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse hyperbolic cosine."
def arcsin(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse sine, in radians."
def arcsinh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse hyperbolic sine."
def arctan(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse tangent, in radians."
def arctanh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse hyperbolic tangent."
def argmax(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The position of the first largest element, in the dtype of `data`."
def argmax_channel(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`argmax` along axis 1."
def argmin(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The position of the first smallest element, in the dtype of `data`."
def argsort(data: NDArray | None = ..., axis: Any = ..., is_ascend: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The positions from which `sort` takes its elements."
def batch_dot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., forward_stype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The product of each pair of matrices. As in MXNet, the result is always dense."
def batch_take(a: NDArray | None = ..., indices: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "One element from each row of `a`."
def broadcast_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum."
def broadcast_axes(data: NDArray | None = ..., axis: Any = ..., size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Stretch each of `axis` from 1 to the matching `size`."
broadcast_axis = broadcast_axes
def broadcast_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The quotient. Between integers it is truncated."
def broadcast_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where `lhs == rhs`, else 0."
def broadcast_greater(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where `lhs > rhs`, else 0."
def broadcast_greater_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where `lhs >= rhs`, else 0."
def broadcast_hypot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The square root of the sum of the squares."
def broadcast_lesser(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where `lhs < rhs`, else 0."
def broadcast_lesser_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where `lhs <= rhs`, else 0."
def broadcast_like(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_axes: Any = ..., rhs_axes: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Stretch `lhs` to the shape of `rhs`, or its `lhs_axes` to the sizes of `rhs_axes`."
def broadcast_logical_and(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where both are non-zero, else 0."
def broadcast_logical_or(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where either is non-zero, else 0."
def broadcast_logical_xor(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where exactly one is non-zero, else 0."
def broadcast_maximum(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The larger element. At a tie the whole gradient goes to `lhs`."
def broadcast_minimum(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The smaller element. At a tie the whole gradient goes to `lhs`."
def broadcast_minus(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The difference."
def broadcast_mod(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The remainder, with the sign of `rhs`; 0 where `rhs` is 0."
def broadcast_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The product."
def broadcast_not_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where `lhs != rhs`, else 0."
broadcast_plus = broadcast_add
def broadcast_power(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`lhs` to the power of `rhs`."
broadcast_sub = broadcast_minus
def broadcast_to(data: NDArray | None = ..., shape: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Stretch axes of size 1 to `shape`, in which 0 keeps a size."
cast = Cast
def cast_storage(data: NDArray | None = ..., stype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The same values with another storage type. Coming from dense, zeros are not stored."
def cbrt(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The cube root."
def ceil(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round up."
def choose_element_0index(data: NDArray | None = ..., index: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., mode: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "One element along `axis` for each position on the other axes."
def clip(data: NDArray | None = ..., a_min: Any = ..., a_max: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Limit the elements to a range. The gradient passes at its ends too."
def col2im(data: NDArray | None = ..., output_size: Any = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The transpose of `im2col`: each column is added back to the pixels that it came from."
concat = Concat
def cos(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The cosine of an angle in radians."
def cosh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The hyperbolic cosine."
def crop(data: NDArray | None = ..., begin: Any = ..., end: Any = ..., step: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Slice the leading axes as Python does. None leaves a bound open."
ctc_loss = CTCLoss
def cumsum(a: NDArray | None = ..., axis: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The running sum along `axis`, or in the flattened array."
def degrees(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Radians as degrees."
def depth_to_space(data: NDArray | None = ..., block_size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Spread channels over square blocks. The position in the block varies slowest."
def diag(data: NDArray | None = ..., k: Any = ..., axis1: Any = ..., axis2: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Diagonal `k` of two axes, as a new last axis; or the matrix with a vector as diagonal."
def dot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., forward_stype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Contract the last axis of `lhs` with the first of `rhs`; transposing takes the other end."
def elemwise_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum."
def elemwise_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The quotient. Between integers it is truncated."
def elemwise_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The product."
def elemwise_sub(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The difference."
def erf(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The error function."
def erfinv(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse of the error function."
def exp(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "e to the power of the element."
def expand_dims(data: NDArray | None = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Insert an axis of size 1."
def expm1(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "exp(x) - 1, accurate near zero."
def fill_element_0index(lhs: NDArray | None = ..., mhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The matrix `lhs`, with `mhs[i]` at column `rhs[i]` of each row `i`."
def fix(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round toward zero."
flatten = Flatten
def flip(data: NDArray | None = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Reverse the order of the elements along each of `axis`."
def floor(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round down."
def ftml_update(weight: NDArray | None = ..., grad: NDArray | None = ..., d: NDArray | None = ..., v: NDArray | None = ..., z: NDArray | None = ..., lr: Any = ..., beta1: Any = ..., beta2: Any = ..., epsilon: Any = ..., t: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_grad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Follow the Moving Leader, at step `t`."
def ftrl_update(weight: NDArray | None = ..., grad: NDArray | None = ..., z: NDArray | None = ..., n: NDArray | None = ..., lr: Any = ..., lamda1: Any = ..., beta: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "FTRL-Proximal. A weight is zero while its `z` is within `lamda1` of zero."
def gamma(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The gamma function."
def gammaln(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The logarithm of the absolute value of the gamma function."
def gather_nd(data: NDArray | None = ..., indices: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data[indices[0], indices[1], ...]`. Fractions go down, so -0.5 is the last position."
def hard_sigmoid(data: NDArray | None = ..., alpha: Any = ..., beta: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * x + beta`, limited to between 0 and 1."
def identity(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A copy."
def im2col(data: NDArray | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A column for each place that a convolution's kernel takes, holding what lies under it."
def khatri_rao(*data: NDArray, out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The Kronecker product of the matching columns of several matrices."
def lamb_update_phase1(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., beta1: Any = ..., beta2: Any = ..., epsilon: Any = ..., t: Any = ..., bias_correction: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Advance LAMB's averages, and give the step before it is scaled for the layer."
def lamb_update_phase2(weight: NDArray | None = ..., g: NDArray | None = ..., r1: NDArray | None = ..., r2: NDArray | None = ..., lr: Any = ..., lower_bound: Any = ..., upper_bound: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`weight -= lr * r1 / r2 * g`, where `r1` and `r2` are the norms of `weight` and `g`."
def linalg_det(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The determinant. A singular matrix gets no gradient."
def linalg_extractdiag(A: NDArray | None = ..., offset: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The diagonal that lies `offset` above the main one."
def linalg_extracttrian(A: NDArray | None = ..., offset: Any = ..., lower: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."
def linalg_gelqf(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."
def linalg_gemm(A: NDArray | None = ..., B: NDArray | None = ..., C: NDArray | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., alpha: Any = ..., beta: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."
def linalg_gemm2(A: NDArray | None = ..., B: NDArray | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., alpha: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * A @ B`, for matrices whose rows run along `axis`."
def linalg_inverse(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse of each matrix."
def linalg_makediag(A: NDArray | None = ..., offset: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Square matrices that hold the rows of `A` on the diagonal at `offset`."
def linalg_maketrian(A: NDArray | None = ..., offset: Any = ..., lower: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Unpack what `extracttrian` packs, with zeros elsewhere."
def linalg_potrf(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The Cholesky factor of a positive definite matrix."
def linalg_potri(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse of the matrix whose Cholesky factor is `A`."
def linalg_slogdet(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The sign of the determinant, and the logarithm of its absolute value."
def linalg_sumlogdiag(A: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum of the logarithms of each matrix's diagonal."
def linalg_syrk(A: NDArray | None = ..., transpose: Any = ..., alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."
def linalg_trmm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Any = ..., rightside: Any = ..., lower: Any = ..., alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."
def linalg_trsm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Any = ..., rightside: Any = ..., lower: Any = ..., alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`trmm` with the inverse of the triangle."
def log(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The natural logarithm."
def log10(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The logarithm to base 10."
def log1p(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "log(1 + x), accurate near zero."
def log2(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The logarithm to base 2."
def log_softmax(data: NDArray | None = ..., axis: Any = ..., temperature: Any = ..., dtype: Any = ..., use_length: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The logarithm of `softmax`, without its underflow."
def logical_not(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 where the element is 0, else 0."
def make_loss(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "A copy that acts as a loss: each element's gradient is 1."
def max(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The largest element over `axis`. Ties each get the whole gradient."
max_axis = max
def mean(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The mean over `axis`, or with `exclude` over the other axes."
def min(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The smallest element over `axis`. Ties each get the whole gradient."
min_axis = min
def moments(data: NDArray | None = ..., axes: Any = ..., keepdims: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The mean and the biased variance."
def mp_lamb_update_phase1(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., weight32: NDArray | None = ..., beta1: Any = ..., beta2: Any = ..., epsilon: Any = ..., t: Any = ..., bias_correction: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`lamb_update_phase1` in float32, from the master copy of the weight."
def mp_lamb_update_phase2(weight: NDArray | None = ..., g: NDArray | None = ..., r1: NDArray | None = ..., r2: NDArray | None = ..., weight32: NDArray | None = ..., lr: Any = ..., lower_bound: Any = ..., upper_bound: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`lamb_update_phase2` on a float32 master copy of the weight."
def mp_nag_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., weight32: NDArray | None = ..., lr: Any = ..., momentum: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`nag_mom_update` on a float32 master copy of the weight."
def mp_sgd_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., weight32: NDArray | None = ..., lr: Any = ..., momentum: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`sgd_mom_update` on a float32 master copy of the weight."
def mp_sgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., weight32: NDArray | None = ..., lr: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`sgd_update` on a float32 master copy of the weight."
def multi_all_finite(*data: NDArray, num_arrays: Any = ..., init_output: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 if no array holds an infinity or a NaN. Without `init_output`, a 0 in `out` is kept."
def multi_lars(lrs: NDArray | None = ..., weights_sum_sq: NDArray | None = ..., grads_sum_sq: NDArray | None = ..., wds: NDArray | None = ..., eta: Any = ..., eps: Any = ..., rescale_grad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Each layer's rate under LARS. It is left alone where the weight or gradient is zero."
def multi_mp_sgd_mom_update(*data: NDArray, lrs: Any = ..., wds: Any = ..., momentum: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`mp_sgd_mom_update` for several weights."
def multi_mp_sgd_update(*data: NDArray, lrs: Any = ..., wds: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`mp_sgd_update` for several weights."
def multi_sgd_mom_update(*data: NDArray, lrs: Any = ..., wds: Any = ..., momentum: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`sgd_mom_update` for several weights."
def multi_sgd_update(*data: NDArray, lrs: Any = ..., wds: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`sgd_update` for several weights."
def multi_sum_sq(*data: NDArray, num_arrays: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum of the squares of each array."
def nag_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Any = ..., momentum: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Nesterov's momentum: the weight moves on by what the next step's momentum will add."
def nanprod(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The product, with NaN taken as 1."
def nansum(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum, with NaN taken as 0."
def negative(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The negation."
def norm(data: NDArray | None = ..., ord: Any = ..., axis: Any = ..., out_dtype: Any = ..., keepdims: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The L1 or L2 norm of the elements along `axis`."
def normal(loc: Any = ..., scale: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Normal numbers with mean `loc` and standard deviation `scale`."
def one_hot(indices: NDArray | None = ..., depth: Any = ..., on_value: Any = ..., off_value: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A new last axis that holds `on_value` at each index. One out of range marks nothing."
def ones_like(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Ones with the shape and dtype of `data`."
pad = Pad
pick = choose_element_0index
def preloaded_multi_mp_sgd_mom_update(*data: NDArray, momentum: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`multi_mp_sgd_mom_update`, with the rates and decays in the last two arrays."
def preloaded_multi_mp_sgd_update(*data: NDArray, rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`multi_mp_sgd_update`, with the rates and decays in the last two arrays."
def preloaded_multi_sgd_mom_update(*data: NDArray, momentum: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`multi_sgd_mom_update`, with the rates and decays in the last two arrays."
def preloaded_multi_sgd_update(*data: NDArray, rescale_grad: Any = ..., clip_gradient: Any = ..., num_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`multi_sgd_update`, with the rates and decays in the last two arrays."
def prod(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The product over `axis`, or with `exclude` over the other axes."
def radians(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Degrees as radians."
def random_exponential(lam: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Exponential numbers with rate `lam`."
def random_gamma(alpha: Any = ..., beta: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Gamma numbers with shape parameter `alpha` and scale `beta`."
def random_generalized_negative_binomial(mu: Any = ..., alpha: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`."
def random_negative_binomial(k: Any = ..., p: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Counts of failures before the `k`th success, which has probability `p`."
random_normal = normal
def random_pdf_dirichlet(sample: NDArray | None = ..., alpha: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The Dirichlet density of each vector along the last axis."
def random_pdf_exponential(sample: NDArray | None = ..., lam: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The exponential density."
def random_pdf_gamma(sample: NDArray | None = ..., alpha: NDArray | None = ..., beta: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The gamma density. Here `beta` is a rate, although the samplers take it as a scale."
def random_pdf_generalized_negative_binomial(sample: NDArray | None = ..., mu: NDArray | None = ..., alpha: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The probability of each count, given the mean `mu` and the dispersion `alpha`."
def random_pdf_negative_binomial(sample: NDArray | None = ..., k: NDArray | None = ..., p: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The probability of each count under a negative binomial distribution."
def random_pdf_normal(sample: NDArray | None = ..., mu: NDArray | None = ..., sigma: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The normal density."
def random_pdf_poisson(sample: NDArray | None = ..., lam: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The probability of each count under a Poisson distribution."
def random_pdf_uniform(sample: NDArray | None = ..., low: NDArray | None = ..., high: NDArray | None = ..., is_log: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The uniform density. As in MXNet, samples are taken to lie between the bounds."
def random_poisson(lam: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Poisson counts with mean `lam`."
def random_randint(low: Any = ..., high: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Uniform integers in [low, high)."
def random_uniform(low: Any = ..., high: Any = ..., shape: Any = ..., ctx: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Uniform numbers in [low, high)."
def ravel_multi_index(data: NDArray | None = ..., shape: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The flat position, in an array of `shape`, of each column of coordinates."
def rcbrt(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "One divided by the cube root."
def reciprocal(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "One divided by the element."
def relu(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The element where it is positive, else 0."
def repeat(data: NDArray | None = ..., repeats: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Repeat each element along `axis`, or in the flattened array."
def reset_arrays(*data: NDArray, num_arrays: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Fill each array with zeros."
reshape = Reshape
def reshape_like(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_begin: Any = ..., lhs_end: Any = ..., rhs_begin: Any = ..., rhs_end: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Reshape a range of the axes of `lhs` to a range of those of `rhs`; by default, all."
reverse = flip
def rint(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round to the nearest integer; halves go down."
def rmsprop_update(weight: NDArray | None = ..., grad: NDArray | None = ..., n: NDArray | None = ..., lr: Any = ..., gamma1: Any = ..., epsilon: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., clip_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "RMSProp, with `epsilon` under the root."
def rmspropalex_update(weight: NDArray | None = ..., grad: NDArray | None = ..., n: NDArray | None = ..., g: NDArray | None = ..., delta: NDArray | None = ..., lr: Any = ..., gamma1: Any = ..., gamma2: Any = ..., epsilon: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., clip_weights: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Graves's RMSProp, which is centred and has momentum `gamma2`."
def round(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round to the nearest integer; halves go away from zero."
def rsqrt(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "One divided by the square root."
def sample_exponential(lam: NDArray | None = ..., shape: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Exponential numbers with rates `lam`."
def sample_gamma(alpha: NDArray | None = ..., beta: NDArray | None = ..., shape: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Gamma numbers with shape parameters `alpha` and scales `beta`."
def sample_generalized_negative_binomial(mu: NDArray | None = ..., alpha: NDArray | None = ..., shape: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Counts with means `mu` and variances `mu + alpha * mu ** 2`."
def sample_multinomial(data: NDArray | None = ..., shape: Any = ..., get_prob: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Categories drawn by the probabilities on the last axis, and optionally their logarithms."
def sample_negative_binomial(k: NDArray | None = ..., p: NDArray | None = ..., shape: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Counts of failures before the `k`th success, which has probability `p`."
def sample_normal(mu: NDArray | None = ..., sigma: NDArray | None = ..., shape: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Normal numbers with means `mu` and standard deviations `sigma`."
def sample_poisson(lam: NDArray | None = ..., shape: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Poisson counts with means `lam`."
def sample_uniform(low: NDArray | None = ..., high: NDArray | None = ..., shape: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Uniform numbers in [low, high)."
def scatter_nd(data: NDArray | None = ..., indices: NDArray | None = ..., shape: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Zeros of `shape`, with `data` where `gather_nd` would read it."
def sgd_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Any = ..., momentum: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`mom = momentum * mom - lr * (grad + wd * weight)`, and then `weight += mom`."
def sgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., lr: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`weight -= lr * (grad + wd * weight)`, with the gradient rescaled and then clipped."
def shape_array(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The shape of `data`, as a vector."
def shuffle(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` in a random order along its first axis."
def sigmoid(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 / (1 + exp(-x))."
def sign(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "-1, 0 or 1, by the sign."
def signsgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., lr: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Step by the gradient's sign. As in MXNet, that is taken before rescaling and clipping."
def signum_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Any = ..., momentum: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., wd_lh: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Step by the momentum's sign. `wd_lh` decays the weight directly, `wd` by its gradient."
def sin(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sine of an angle in radians."
def sinh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The hyperbolic sine."
def size_array(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The number of elements in `data`."
slice = crop
def slice_axis(data: NDArray | None = ..., axis: Any = ..., begin: Any = ..., end: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The part of `axis` from `begin` up to `end`."
def slice_like(data: NDArray | None = ..., shape_like: NDArray | None = ..., axes: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The leading part of `data` that has the sizes of `shape_like` along `axes`, or along all."
def smooth_l1(data: NDArray | None = ..., scalar: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`(scalar * x) ** 2 / 2` within `1 / scalar ** 2` of zero, and straight lines beyond."
def softmax(data: NDArray | None = ..., length: NDArray | None = ..., axis: Any = ..., temperature: Any = ..., dtype: Any = ..., use_length: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`exp(data / temperature)`, scaled to add up to 1 along `axis`."
def softmax_cross_entropy(data: NDArray | None = ..., label: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The cross-entropy of each row's softmax against its class, summed over the rows."
def softmin(data: NDArray | None = ..., axis: Any = ..., temperature: Any = ..., dtype: Any = ..., use_length: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`softmax` of `-data`."
def softsign(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "x / (1 + |x|)."
def sort(data: NDArray | None = ..., axis: Any = ..., is_ascend: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The elements in order along `axis`, or in the flattened array."
def space_to_depth(data: NDArray | None = ..., block_size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Gather square blocks into channels: the inverse of `depth_to_space`."
split = SliceChannel
def sqrt(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The square root."
def square(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The square."
def squeeze(data: NDArray | None = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Remove the given axes of size 1, or all of them."
def stack(*data: NDArray, axis: Any = ..., num_args: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Join arrays of one shape along a new axis."
stop_gradient = BlockGrad
def sum(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum over `axis`, or with `exclude` over the other axes."
sum_axis = sum
swapaxes = SwapAxis
def take(a: NDArray | None = ..., indices: NDArray | None = ..., axis: Any = ..., mode: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The slices of `a` at `indices` along `axis`. `mode` deals with those out of range."
def tan(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The tangent of an angle in radians."
def tanh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The hyperbolic tangent."
def tile(data: NDArray | None = ..., reps: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Repeat the whole array. `reps` is matched with the last axes."
def topk(data: NDArray | None = ..., axis: Any = ..., k: Any = ..., ret_typ: Any = ..., is_ascend: Any = ..., dtype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The `k` largest elements along `axis`, their positions, both, or a mask of them."
def transpose(data: NDArray | None = ..., axes: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Put the axes in the order `axes`, or reverse their order."
def trunc(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round toward zero."
uniform = random_uniform
def unravel_index(data: NDArray | None = ..., shape: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A column of coordinates for each flat position in an array of `shape`."
def where(condition: NDArray | None = ..., x: NDArray | None = ..., y: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`x` where `condition` is non-zero, else `y`. A vector chooses between whole rows."
def zeros_like(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Zeros with the shape and dtype of `data`."
