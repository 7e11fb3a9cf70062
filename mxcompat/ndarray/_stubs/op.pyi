# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from typing import Any, Literal
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, Numbers, ShapeLike, SliceBounds
from mxcompat._core.context import Context

__all__ = ["Activation", "BatchNorm", "BatchNorm_v1", "BilinearSampler", "BlockGrad", "CTCLoss", "Cast", "Concat", "Convolution", "Convolution_v1", "Correlation", "Crop", "Custom", "Deconvolution", "Dropout", "ElementWiseSum", "Embedding", "Flatten", "FullyConnected", "GridGenerator", "GroupNorm", "IdentityAttachKLSparseReg", "InstanceNorm", "L2Normalization", "LRN", "LayerNorm", "LeakyReLU", "LinearRegressionOutput", "LogisticRegressionOutput", "MAERegressionOutput", "MakeLoss", "Pad", "Pooling", "Pooling_v1", "RNN", "ROIPooling", "Reshape", "SVMOutput", "SequenceLast", "SequenceMask", "SequenceReverse", "SliceChannel", "Softmax", "SoftmaxActivation", "SoftmaxOutput", "SpatialTransformer", "SwapAxis", "UpSampling", "WarpCTC", "abs", "adam_update", "add_n", "all_finite", "amp_cast", "amp_multicast", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctanh", "argmax", "argmax_channel", "argmin", "argsort", "batch_dot", "batch_take", "broadcast_add", "broadcast_axes", "broadcast_axis", "broadcast_div", "broadcast_equal", "broadcast_greater", "broadcast_greater_equal", "broadcast_hypot", "broadcast_lesser", "broadcast_lesser_equal", "broadcast_like", "broadcast_logical_and", "broadcast_logical_or", "broadcast_logical_xor", "broadcast_maximum", "broadcast_minimum", "broadcast_minus", "broadcast_mod", "broadcast_mul", "broadcast_not_equal", "broadcast_plus", "broadcast_power", "broadcast_sub", "broadcast_to", "cast", "cast_storage", "cbrt", "ceil", "choose_element_0index", "clip", "col2im", "concat", "cos", "cosh", "crop", "ctc_loss", "cumsum", "degrees", "depth_to_space", "diag", "dot", "elemwise_add", "elemwise_div", "elemwise_mul", "elemwise_sub", "erf", "erfinv", "exp", "expand_dims", "expm1", "fill_element_0index", "fix", "flatten", "flip", "floor", "ftml_update", "ftrl_update", "gamma", "gammaln", "gather_nd", "hard_sigmoid", "identity", "im2col", "khatri_rao", "lamb_update_phase1", "lamb_update_phase2", "linalg_det", "linalg_extractdiag", "linalg_extracttrian", "linalg_gelqf", "linalg_gemm", "linalg_gemm2", "linalg_inverse", "linalg_makediag", "linalg_maketrian", "linalg_potrf", "linalg_potri", "linalg_slogdet", "linalg_sumlogdiag", "linalg_syrk", "linalg_trmm", "linalg_trsm", "log", "log10", "log1p", "log2", "log_softmax", "logical_not", "make_loss", "max", "max_axis", "mean", "min", "min_axis", "moments", "mp_lamb_update_phase1", "mp_lamb_update_phase2", "mp_nag_mom_update", "mp_sgd_mom_update", "mp_sgd_update", "multi_all_finite", "multi_lars", "multi_mp_sgd_mom_update", "multi_mp_sgd_update", "multi_sgd_mom_update", "multi_sgd_update", "multi_sum_sq", "nag_mom_update", "nanprod", "nansum", "negative", "norm", "normal", "one_hot", "ones_like", "pad", "pick", "preloaded_multi_mp_sgd_mom_update", "preloaded_multi_mp_sgd_update", "preloaded_multi_sgd_mom_update", "preloaded_multi_sgd_update", "prod", "radians", "random_exponential", "random_gamma", "random_generalized_negative_binomial", "random_negative_binomial", "random_normal", "random_pdf_dirichlet", "random_pdf_exponential", "random_pdf_gamma", "random_pdf_generalized_negative_binomial", "random_pdf_negative_binomial", "random_pdf_normal", "random_pdf_poisson", "random_pdf_uniform", "random_poisson", "random_randint", "random_uniform", "ravel_multi_index", "rcbrt", "reciprocal", "relu", "repeat", "reset_arrays", "reshape", "reshape_like", "reverse", "rint", "rmsprop_update", "rmspropalex_update", "round", "rsqrt", "sample_exponential", "sample_gamma", "sample_generalized_negative_binomial", "sample_multinomial", "sample_negative_binomial", "sample_normal", "sample_poisson", "sample_uniform", "scatter_nd", "sgd_mom_update", "sgd_update", "shape_array", "shuffle", "sigmoid", "sign", "signsgd_update", "signum_update", "sin", "sinh", "size_array", "slice", "slice_axis", "slice_like", "smooth_l1", "softmax", "softmax_cross_entropy", "softmin", "softsign", "sort", "space_to_depth", "split", "sqrt", "square", "squeeze", "stack", "stop_gradient", "sum", "sum_axis", "swapaxes", "take", "tan", "tanh", "tile", "topk", "transpose", "trunc", "uniform", "unravel_index", "where", "zeros_like"]

def Activation(data: NDArray | None = ..., act_type: Literal["relu", "sigmoid", "softrelu", "softsign", "tanh"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The function `act_type` of each element. `softrelu` is `log(1 + exp(x))`."
def BatchNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., axis: Integer = ..., cudnn_off: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`gamma * (data - mean) / sqrt(var + eps) + beta`, for each channel along `axis`."
def BatchNorm_v1(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "The older `BatchNorm`, along axis 1. Its output `var` is the variance itself."
def BilinearSampler(data: NDArray | None = ..., grid: NDArray | None = ..., cudnn_off: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` at the grid's points, where -1 and 1 are the outermost pixels and beyond them is 0."
def BlockGrad(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A copy, through which no gradient flows."
def CTCLoss(data: NDArray | None = ..., label: NDArray | None = ..., data_lengths: NDArray | None = ..., label_lengths: NDArray | None = ..., use_data_lengths: Flag = ..., use_label_lengths: Flag = ..., blank_label: Literal["first", "last"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Each sample's CTC loss, from raw scores of shape (time, batch, classes)."
def Cast(data: NDArray | None = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The same values with another dtype."
def Concat(*data: NDArray, num_args: Integer = ..., dim: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Join arrays along the axis `dim`."
def Convolution(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Slide `num_filter` kernels over `data`. The weight's axes follow `layout` too."
def Convolution_v1(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NDHWC", "NHWC"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The older name of `Convolution`."
def Correlation(data1: NDArray | None = ..., data2: NDArray | None = ..., kernel_size: Integer = ..., max_displacement: Integer = ..., stride1: Integer = ..., stride2: Integer = ..., pad_size: Integer = ..., is_multiply: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Compare patches of `data1` with displaced patches of `data2`, as FlowNet does."
def Crop(*data: NDArray, num_args: Integer = ..., offset: ShapeLike | None = ..., h_w: ShapeLike | None = ..., center_crop: Flag = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A window of the first input at `offset` or the centre, sized by the second input or `h_w`."
def Custom(*data: NDArray, op_type: str = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Run the operator that `mx.operator.register(op_type)` defined."
def Deconvolution(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., adj: ShapeLike | None = ..., target_shape: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The transpose of `Convolution`. `adj` lengthens the output at its far edges."
def Dropout(data: NDArray | None = ..., p: Number = ..., mode: Literal["always", "training"] | str = ..., axes: ShapeLike | None = ..., cudnn_off: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Zero each element with probability `p`, and divide the others by `1 - p`."
def ElementWiseSum(*data: NDArray, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum of any number of arrays."
def Embedding(data: NDArray | None = ..., weight: NDArray | None = ..., input_dim: Integer = ..., output_dim: Integer = ..., dtype: DTypeLike = ..., sparse_grad: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The rows of `weight` that `data` names. An index out of range takes the nearest row."
def Flatten(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Merge all axes but the first."
def FullyConnected(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., num_hidden: Integer = ..., no_bias: Flag = ..., flatten: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."
def GridGenerator(data: NDArray | None = ..., transform_type: Literal["affine", "warp"] | str = ..., target_shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A sampling grid, from 2x3 matrices (`affine`) or from a flow in pixels (`warp`)."
def GroupNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., num_groups: Integer = ..., eps: Number = ..., output_mean_var: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "Standardise each group of channels. `gamma` and `beta` hold one value for each group."
def IdentityAttachKLSparseReg(data: NDArray | None = ..., moving_avg: NDArray | None = ..., sparseness_target: Number = ..., penalty: Number = ..., momentum: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` itself. Backward adds a pull of each unit's mean towards `sparseness_target`."
def InstanceNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., eps: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Standardise each channel of each sample, then scale by `gamma` and shift by `beta`."
def L2Normalization(data: NDArray | None = ..., eps: Number = ..., mode: Literal["channel", "instance", "spatial"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data / sqrt(sum(data ** 2) + eps)`."
def LRN(data: NDArray | None = ..., alpha: Number = ..., beta: Number = ..., knorm: Number = ..., nsize: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data / (knorm + alpha * m) ** beta`, where m is the mean square of `nsize` near channels."
def LayerNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., axis: Integer = ..., eps: Number = ..., output_mean_var: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "Standardise along `axis`, then scale by `gamma` and shift by `beta` along it."
def LeakyReLU(data: NDArray | None = ..., gamma: NDArray | None = ..., act_type: Literal["elu", "gelu", "leaky", "prelu", "rrelu", "selu"] | str = ..., slope: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "Rectifiers that let something through below zero."
def LinearRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` itself, with the gradient of half the squared error."
def LogisticRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sigmoid of `data`, with the gradient of the binary cross-entropy."
def MAERegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` itself, with the gradient of the absolute error. An exact hit counts as too low."
def MakeLoss(data: NDArray | None = ..., grad_scale: Number = ..., valid_thresh: Number = ..., normalization: Literal["batch", "null", "valid"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` itself, taken as a loss: each element's gradient is `grad_scale`."
def Pad(data: NDArray | None = ..., mode: Literal["constant", "edge", "reflect"] | str = ..., pad_width: ShapeLike | None = ..., constant_value: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Pad the spatial axes. `pad_width` holds the widths before and after each axis in turn."
def Pooling(data: NDArray | None = ..., kernel: ShapeLike | None = ..., pool_type: Literal["avg", "lp", "max", "sum"] | str = ..., global_pool: Flag = ..., cudnn_off: Flag = ..., pooling_convention: Literal["full", "same", "valid"] | str = ..., stride: ShapeLike | None = ..., pad: ShapeLike | None = ..., p_value: Integer | None = ..., count_include_pad: Flag | None = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC", "NWC"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Reduce each window, or each whole channel with `global_pool`. The stride defaults to 1."
def Pooling_v1(data: NDArray | None = ..., kernel: ShapeLike | None = ..., pool_type: Literal["avg", "max", "sum"] | str = ..., global_pool: Flag = ..., pooling_convention: Literal["full", "valid"] | str = ..., stride: ShapeLike | None = ..., pad: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The older `Pooling`, whose padding is zeros even for `max`."
def RNN(data: NDArray | None = ..., parameters: NDArray | None = ..., state: NDArray | None = ..., state_cell: NDArray | None = ..., sequence_length: NDArray | None = ..., state_size: Integer = ..., num_layers: Integer = ..., bidirectional: Flag = ..., mode: Literal["gru", "lstm", "rnn_relu", "rnn_tanh"] | str = ..., p: Number = ..., state_outputs: Flag = ..., projection_size: Integer | None = ..., lstm_state_clip_min: Number | None = ..., lstm_state_clip_max: Number | None = ..., lstm_state_clip_nan: Flag = ..., use_sequence_length: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "Recurrent layers over `data` of shape (time, batch, features), with dropout between them."
def ROIPooling(data: NDArray | None = ..., rois: NDArray | None = ..., pooled_size: ShapeLike | None = ..., spatial_scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The maximum in each bin of each (image, left, top, right, bottom) region."
def Reshape(data: NDArray | None = ..., shape: ShapeLike | None = ..., reverse: Flag = ..., target_shape: ShapeLike | None = ..., keep_highest: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The same elements in another shape."
def SVMOutput(data: NDArray | None = ..., label: NDArray | None = ..., margin: Number = ..., regularization_coefficient: Number = ..., use_linear: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` itself, with the gradient of a one-against-all hinge loss, squared unless linear."
def SequenceLast(data: NDArray | None = ..., sequence_length: NDArray | None = ..., use_sequence_length: Flag = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The last step of each sequence. Steps run along `axis`."
def SequenceMask(data: NDArray | None = ..., sequence_length: NDArray | None = ..., use_sequence_length: Flag = ..., value: Number = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Set the steps past each sequence's length to `value`. Steps run along `axis`."
def SequenceReverse(data: NDArray | None = ..., sequence_length: NDArray | None = ..., use_sequence_length: Flag = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Reverse each sequence, and leave the steps past its length in place."
def SliceChannel(data: NDArray | None = ..., num_outputs: Integer = ..., axis: Integer = ..., squeeze_axis: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Cut `axis` into equal pieces. `squeeze_axis` removes it from pieces of size 1."
def Softmax(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Number = ..., ignore_label: Number = ..., multi_output: Flag = ..., use_ignore: Flag = ..., preserve_shape: Flag = ..., normalization: Literal["batch", "null", "valid"] | str = ..., out_grad: Flag = ..., smooth_alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Softmax, with the gradient of the cross-entropy against `label`."
def SoftmaxActivation(data: NDArray | None = ..., mode: Literal["channel", "instance"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`softmax` along the last axis, or along axis 1 in mode `channel`."
SoftmaxOutput = Softmax
def SpatialTransformer(data: NDArray | None = ..., loc: NDArray | None = ..., target_shape: ShapeLike | None = ..., transform_type: Literal["affine"] | str = ..., sampler_type: Literal["bilinear"] | str = ..., cudnn_off: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`BilinearSampler` on the grid that `GridGenerator` makes from the matrices `loc`."
def SwapAxis(data: NDArray | None = ..., dim1: Integer = ..., dim2: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Exchange two axes."
def UpSampling(*data: NDArray, scale: Integer = ..., num_filter: Integer = ..., sample_type: Literal["bilinear", "nearest"] | str = ..., multi_input_mode: Literal["concat", "sum"] | str = ..., num_args: Integer = ..., workspace: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Enlarge images by `scale`."
def WarpCTC(data: NDArray | None = ..., label: NDArray | None = ..., label_length: Integer = ..., input_length: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Softmax of scores of shape (time * batch, classes), with the gradient of the CTC loss."
def abs(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The absolute value."
def adam_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Adam, with no bias correction of its own. The decay is added before clipping."
add_n = ElementWiseSum
def all_finite(data: NDArray | None = ..., init_output: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`multi_all_finite` for one array."
def amp_cast(data: NDArray | None = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Cast floats of 16 or 32 bits to `dtype`, and leave other arrays as they are."
def amp_multicast(*data: NDArray, num_outputs: Integer = ..., cast_narrow: Flag = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Cast floats of 16 or 32 bits to the widest dtype among them, or to the narrowest."
def arccos(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse cosine, in radians."
def arccosh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse hyperbolic cosine."
def arcsin(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse sine, in radians."
def arcsinh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse hyperbolic sine."
def arctan(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse tangent, in radians."
def arctanh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse hyperbolic tangent."
def argmax(data: NDArray | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The position of the first largest element, in the dtype of `data`."
def argmax_channel(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`argmax` along axis 1."
def argmin(data: NDArray | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The position of the first smallest element, in the dtype of `data`."
def argsort(data: NDArray | None = ..., axis: Integer | None = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The positions from which `sort` takes its elements."
def batch_dot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., forward_stype: Literal["csr", "default", "row_sparse"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The product of each pair of matrices. As in MXNet, the result is always dense."
def batch_take(a: NDArray | None = ..., indices: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "One element from each row of `a`."
def broadcast_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum."
def broadcast_axes(data: NDArray | None = ..., axis: ShapeLike | None = ..., size: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Stretch each of `axis` from 1 to the matching `size`."
broadcast_axis = broadcast_axes
def broadcast_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The quotient. Between integers it is truncated."
def broadcast_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs == rhs`, else 0."
def broadcast_greater(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs > rhs`, else 0."
def broadcast_greater_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs >= rhs`, else 0."
def broadcast_hypot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The square root of the sum of the squares."
def broadcast_lesser(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs < rhs`, else 0."
def broadcast_lesser_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs <= rhs`, else 0."
def broadcast_like(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_axes: ShapeLike | None = ..., rhs_axes: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Stretch `lhs` to the shape of `rhs`, or its `lhs_axes` to the sizes of `rhs_axes`."
def broadcast_logical_and(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where both are non-zero, else 0."
def broadcast_logical_or(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where either is non-zero, else 0."
def broadcast_logical_xor(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where exactly one is non-zero, else 0."
def broadcast_maximum(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The larger element. At a tie the whole gradient goes to `lhs`."
def broadcast_minimum(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The smaller element. At a tie the whole gradient goes to `lhs`."
def broadcast_minus(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The difference."
def broadcast_mod(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The remainder, with the sign of `rhs`; 0 where `rhs` is 0."
def broadcast_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The product."
def broadcast_not_equal(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where `lhs != rhs`, else 0."
broadcast_plus = broadcast_add
def broadcast_power(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`lhs` to the power of `rhs`."
broadcast_sub = broadcast_minus
def broadcast_to(data: NDArray | None = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Stretch axes of size 1 to `shape`, in which 0 keeps a size."
cast = Cast
def cast_storage(data: NDArray | None = ..., stype: Literal["csr", "default", "row_sparse"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The same values with another storage type. Coming from dense, zeros are not stored."
def cbrt(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The cube root."
def ceil(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Round up."
def choose_element_0index(data: NDArray | None = ..., index: NDArray | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., mode: Literal["clip", "wrap"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "One element along `axis` for each position on the other axes."
def clip(data: NDArray | None = ..., a_min: Number = ..., a_max: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Limit the elements to a range. The gradient passes at its ends too."
def col2im(data: NDArray | None = ..., output_size: ShapeLike | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The transpose of `im2col`: each column is added back to the pixels that it came from."
concat = Concat
def cos(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The cosine of an angle in radians."
def cosh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The hyperbolic cosine."
def crop(data: NDArray | None = ..., begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Slice the leading axes as Python does. None leaves a bound open."
ctc_loss = CTCLoss
def cumsum(a: NDArray | None = ..., axis: Integer | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The running sum along `axis`, or in the flattened array."
def degrees(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Radians as degrees."
def depth_to_space(data: NDArray | None = ..., block_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Spread channels over square blocks. The position in the block varies slowest."
def diag(data: NDArray | None = ..., k: Integer = ..., axis1: Integer = ..., axis2: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Diagonal `k` of two axes, as a new last axis; or the matrix with a vector as diagonal."
def dot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., forward_stype: Literal["csr", "default", "row_sparse"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Contract the last axis of `lhs` with the first of `rhs`; transposing takes the other end."
def elemwise_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum."
def elemwise_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The quotient. Between integers it is truncated."
def elemwise_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The product."
def elemwise_sub(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The difference."
def erf(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The error function."
def erfinv(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse of the error function."
def exp(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "e to the power of the element."
def expand_dims(data: NDArray | None = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Insert an axis of size 1."
def expm1(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "exp(x) - 1, accurate near zero."
def fill_element_0index(lhs: NDArray | None = ..., mhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The matrix `lhs`, with `mhs[i]` at column `rhs[i]` of each row `i`."
def fix(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Round toward zero."
flatten = Flatten
def flip(data: NDArray | None = ..., axis: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Reverse the order of the elements along each of `axis`."
def floor(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Round down."
def ftml_update(weight: NDArray | None = ..., grad: NDArray | None = ..., d: NDArray | None = ..., v: NDArray | None = ..., z: NDArray | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., t: Integer = ..., wd: Number = ..., rescale_grad: Number = ..., clip_grad: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Follow the Moving Leader, at step `t`."
def ftrl_update(weight: NDArray | None = ..., grad: NDArray | None = ..., z: NDArray | None = ..., n: NDArray | None = ..., lr: Number = ..., lamda1: Number = ..., beta: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "FTRL-Proximal. A weight is zero while its `z` is within `lamda1` of zero."
def gamma(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The gamma function."
def gammaln(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The logarithm of the absolute value of the gamma function."
def gather_nd(data: NDArray | None = ..., indices: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data[indices[0], indices[1], ...]`. Fractions go down, so -0.5 is the last position."
def hard_sigmoid(data: NDArray | None = ..., alpha: Number = ..., beta: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * x + beta`, limited to between 0 and 1."
def identity(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A copy."
def im2col(data: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A column for each place that a convolution's kernel takes, holding what lies under it."
def khatri_rao(*data: NDArray, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The Kronecker product of the matching columns of several matrices."
def lamb_update_phase1(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., t: Integer = ..., bias_correction: Flag = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Advance LAMB's averages, and give the step before it is scaled for the layer."
def lamb_update_phase2(weight: NDArray | None = ..., g: NDArray | None = ..., r1: NDArray | None = ..., r2: NDArray | None = ..., lr: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`weight -= lr * r1 / r2 * g`, where `r1` and `r2` are the norms of `weight` and `g`."
def linalg_det(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The determinant. A singular matrix gets no gradient."
def linalg_extractdiag(A: NDArray | None = ..., offset: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The diagonal that lies `offset` above the main one."
def linalg_extracttrian(A: NDArray | None = ..., offset: Integer = ..., lower: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."
def linalg_gelqf(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."
def linalg_gemm(A: NDArray | None = ..., B: NDArray | None = ..., C: NDArray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., beta: Number = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."
def linalg_gemm2(A: NDArray | None = ..., B: NDArray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * A @ B`, for matrices whose rows run along `axis`."
def linalg_inverse(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The inverse of each matrix."
def linalg_makediag(A: NDArray | None = ..., offset: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Square matrices that hold the rows of `A` on the diagonal at `offset`."
def linalg_maketrian(A: NDArray | None = ..., offset: Integer = ..., lower: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Unpack what `extracttrian` packs, with zeros elsewhere."
def linalg_potrf(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., lower: Flag = ...) -> NDArray:
    "The Cholesky factor of a positive definite matrix."
def linalg_potri(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., lower: Flag = ...) -> NDArray:
    "The inverse of the matrix whose Cholesky factor is `A`."
def linalg_slogdet(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The sign of the determinant, and the logarithm of its absolute value."
def linalg_sumlogdiag(A: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum of the logarithms of each matrix's diagonal."
def linalg_syrk(A: NDArray | None = ..., transpose: Flag = ..., alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."
def linalg_trmm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."
def linalg_trsm(A: NDArray | None = ..., B: NDArray | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`trmm` with the inverse of the triangle."
def log(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The natural logarithm."
def log10(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The logarithm to base 10."
def log1p(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "log(1 + x), accurate near zero."
def log2(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The logarithm to base 2."
def log_softmax(data: NDArray | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The logarithm of `softmax`, without its underflow."
def logical_not(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 where the element is 0, else 0."
def make_loss(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A copy that acts as a loss: each element's gradient is 1."
def max(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The largest element over `axis`. Ties each get the whole gradient."
max_axis = max
def mean(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The mean over `axis`, or with `exclude` over the other axes."
def min(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The smallest element over `axis`. Ties each get the whole gradient."
min_axis = min
def moments(data: NDArray | None = ..., axes: ShapeLike | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The mean and the biased variance."
def mp_lamb_update_phase1(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., weight32: NDArray | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., t: Integer = ..., bias_correction: Flag = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`lamb_update_phase1` in float32, from the master copy of the weight."
def mp_lamb_update_phase2(weight: NDArray | None = ..., g: NDArray | None = ..., r1: NDArray | None = ..., r2: NDArray | None = ..., weight32: NDArray | None = ..., lr: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`lamb_update_phase2` on a float32 master copy of the weight."
def mp_nag_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., weight32: NDArray | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`nag_mom_update` on a float32 master copy of the weight."
def mp_sgd_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., weight32: NDArray | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`sgd_mom_update` on a float32 master copy of the weight."
def mp_sgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., weight32: NDArray | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`sgd_update` on a float32 master copy of the weight."
def multi_all_finite(*data: NDArray, num_arrays: Integer = ..., init_output: Flag = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 if no array holds an infinity or a NaN. Without `init_output`, a 0 in `out` is kept."
def multi_lars(lrs: NDArray | None = ..., weights_sum_sq: NDArray | None = ..., grads_sum_sq: NDArray | None = ..., wds: NDArray | None = ..., eta: Number = ..., eps: Number = ..., rescale_grad: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Each layer's rate under LARS. It is left alone where the weight or gradient is zero."
def multi_mp_sgd_mom_update(*data: NDArray, lrs: Numbers | None = ..., wds: Numbers | None = ..., momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`mp_sgd_mom_update` for several weights."
def multi_mp_sgd_update(*data: NDArray, lrs: Numbers | None = ..., wds: Numbers | None = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`mp_sgd_update` for several weights."
def multi_sgd_mom_update(*data: NDArray, lrs: Numbers | None = ..., wds: Numbers | None = ..., momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`sgd_mom_update` for several weights."
def multi_sgd_update(*data: NDArray, lrs: Numbers | None = ..., wds: Numbers | None = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "`sgd_update` for several weights."
def multi_sum_sq(*data: NDArray, num_arrays: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum of the squares of each array."
def nag_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Nesterov's momentum: the weight moves on by what the next step's momentum will add."
def nanprod(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The product, with NaN taken as 1."
def nansum(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum, with NaN taken as 0."
def negative(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The negation."
def norm(data: NDArray | None = ..., ord: Integer = ..., axis: ShapeLike | None = ..., out_dtype: DTypeLike | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The L1 or L2 norm of the elements along `axis`."
def normal(loc: Number = ..., scale: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Normal numbers with mean `loc` and standard deviation `scale`."
def one_hot(indices: NDArray | None = ..., depth: Integer = ..., on_value: Number = ..., off_value: Number = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A new last axis that holds `on_value` at each index. One out of range marks nothing."
def ones_like(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Ones with the shape and dtype of `data`."
pad = Pad
pick = choose_element_0index
def preloaded_multi_mp_sgd_mom_update(*data: NDArray, momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`multi_mp_sgd_mom_update`, with the rates and decays in the last two arrays."
def preloaded_multi_mp_sgd_update(*data: NDArray, rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`multi_mp_sgd_update`, with the rates and decays in the last two arrays."
def preloaded_multi_sgd_mom_update(*data: NDArray, momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`multi_sgd_mom_update`, with the rates and decays in the last two arrays."
def preloaded_multi_sgd_update(*data: NDArray, rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`multi_sgd_update`, with the rates and decays in the last two arrays."
def prod(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The product over `axis`, or with `exclude` over the other axes."
def radians(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Degrees as radians."
def random_exponential(lam: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Exponential numbers with rate `lam`."
def random_gamma(alpha: Number = ..., beta: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Gamma numbers with shape parameter `alpha` and scale `beta`."
def random_generalized_negative_binomial(mu: Number = ..., alpha: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`."
def random_negative_binomial(k: Integer = ..., p: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts of failures before the `k`th success, which has probability `p`."
random_normal = normal
def random_pdf_dirichlet(sample: NDArray | None = ..., alpha: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The Dirichlet density of each vector along the last axis."
def random_pdf_exponential(sample: NDArray | None = ..., lam: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The exponential density."
def random_pdf_gamma(sample: NDArray | None = ..., alpha: NDArray | None = ..., beta: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The gamma density. Here `beta` is a rate, although the samplers take it as a scale."
def random_pdf_generalized_negative_binomial(sample: NDArray | None = ..., mu: NDArray | None = ..., alpha: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The probability of each count, given the mean `mu` and the dispersion `alpha`."
def random_pdf_negative_binomial(sample: NDArray | None = ..., k: NDArray | None = ..., p: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The probability of each count under a negative binomial distribution."
def random_pdf_normal(sample: NDArray | None = ..., mu: NDArray | None = ..., sigma: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The normal density."
def random_pdf_poisson(sample: NDArray | None = ..., lam: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The probability of each count under a Poisson distribution."
def random_pdf_uniform(sample: NDArray | None = ..., low: NDArray | None = ..., high: NDArray | None = ..., is_log: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The uniform density. As in MXNet, samples are taken to lie between the bounds."
def random_poisson(lam: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Poisson counts with mean `lam`."
def random_randint(low: Integer = ..., high: Integer = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Uniform integers in [low, high)."
def random_uniform(low: Number = ..., high: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Uniform numbers in [low, high)."
def ravel_multi_index(data: NDArray | None = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The flat position, in an array of `shape`, of each column of coordinates."
def rcbrt(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "One divided by the cube root."
def reciprocal(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "One divided by the element."
def relu(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The element where it is positive, else 0."
def repeat(data: NDArray | None = ..., repeats: Integer = ..., axis: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Repeat each element along `axis`, or in the flattened array."
def reset_arrays(*data: NDArray, num_arrays: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "Fill each array with zeros."
reshape = Reshape
def reshape_like(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_begin: Integer | None = ..., lhs_end: Integer | None = ..., rhs_begin: Integer | None = ..., rhs_end: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Reshape a range of the axes of `lhs` to a range of those of `rhs`; by default, all."
reverse = flip
def rint(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Round to the nearest integer; halves go down."
def rmsprop_update(weight: NDArray | None = ..., grad: NDArray | None = ..., n: NDArray | None = ..., lr: Number = ..., gamma1: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., clip_weights: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "RMSProp, with `epsilon` under the root."
def rmspropalex_update(weight: NDArray | None = ..., grad: NDArray | None = ..., n: NDArray | None = ..., g: NDArray | None = ..., delta: NDArray | None = ..., lr: Number = ..., gamma1: Number = ..., gamma2: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., clip_weights: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Graves's RMSProp, which is centred and has momentum `gamma2`."
def round(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Round to the nearest integer; halves go away from zero."
def rsqrt(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "One divided by the square root."
def sample_exponential(lam: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Exponential numbers with rates `lam`."
def sample_gamma(alpha: NDArray | None = ..., beta: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Gamma numbers with shape parameters `alpha` and scales `beta`."
def sample_generalized_negative_binomial(mu: NDArray | None = ..., alpha: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts with means `mu` and variances `mu + alpha * mu ** 2`."
def sample_multinomial(data: NDArray | None = ..., shape: ShapeLike | None = ..., get_prob: Flag = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "Categories drawn by the probabilities on the last axis, and optionally their logarithms."
def sample_negative_binomial(k: NDArray | None = ..., p: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts of failures before the `k`th success, which has probability `p`."
def sample_normal(mu: NDArray | None = ..., sigma: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Normal numbers with means `mu` and standard deviations `sigma`."
def sample_poisson(lam: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Poisson counts with means `lam`."
def sample_uniform(low: NDArray | None = ..., high: NDArray | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Uniform numbers in [low, high)."
def scatter_nd(data: NDArray | None = ..., indices: NDArray | None = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Zeros of `shape`, with `data` where `gather_nd` would read it."
def sgd_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`mom = momentum * mom - lr * (grad + wd * weight)`, and then `weight += mom`."
def sgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`weight -= lr * (grad + wd * weight)`, with the gradient rescaled and then clipped."
def shape_array(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The shape of `data`, as a vector."
def shuffle(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` in a random order along its first axis."
def sigmoid(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 / (1 + exp(-x))."
def sign(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "-1, 0 or 1, by the sign."
def signsgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Step by the gradient's sign. As in MXNet, that is taken before rescaling and clipping."
def signum_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., wd_lh: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Step by the momentum's sign. `wd_lh` decays the weight directly, `wd` by its gradient."
def sin(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sine of an angle in radians."
def sinh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The hyperbolic sine."
def size_array(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The number of elements in `data`."
slice = crop
def slice_axis(data: NDArray | None = ..., axis: Integer = ..., begin: Integer = ..., end: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The part of `axis` from `begin` up to `end`."
def slice_like(data: NDArray | None = ..., shape_like: NDArray | None = ..., axes: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The leading part of `data` that has the sizes of `shape_like` along `axes`, or along all."
def smooth_l1(data: NDArray | None = ..., scalar: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`(scalar * x) ** 2 / 2` within `1 / scalar ** 2` of zero, and straight lines beyond."
def softmax(data: NDArray | None = ..., length: NDArray | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`exp(data / temperature)`, scaled to add up to 1 along `axis`."
def softmax_cross_entropy(data: NDArray | None = ..., label: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The cross-entropy of each row's softmax against its class, summed over the rows."
def softmin(data: NDArray | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`softmax` of `-data`."
def softsign(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "x / (1 + |x|)."
def sort(data: NDArray | None = ..., axis: Integer | None = ..., is_ascend: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The elements in order along `axis`, or in the flattened array."
def space_to_depth(data: NDArray | None = ..., block_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Gather square blocks into channels: the inverse of `depth_to_space`."
split = SliceChannel
def sqrt(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The square root."
def square(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The square."
def squeeze(data: NDArray | None = ..., axis: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Remove the given axes of size 1, or all of them."
def stack(*data: NDArray, axis: Integer = ..., num_args: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Join arrays of one shape along a new axis."
stop_gradient = BlockGrad
def sum(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The sum over `axis`, or with `exclude` over the other axes."
sum_axis = sum
swapaxes = SwapAxis
def take(a: NDArray | None = ..., indices: NDArray | None = ..., axis: Integer = ..., mode: Literal["clip", "raise", "wrap"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The slices of `a` at `indices` along `axis`. `mode` deals with those out of range."
def tan(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The tangent of an angle in radians."
def tanh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The hyperbolic tangent."
def tile(data: NDArray | None = ..., reps: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Repeat the whole array. `reps` is matched with the last axes."
def topk(data: NDArray | None = ..., axis: Integer | None = ..., k: Integer = ..., ret_typ: Literal["both", "indices", "mask", "value"] | str = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "The `k` largest elements along `axis`, their positions, both, or a mask of them."
def transpose(data: NDArray | None = ..., axes: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Put the axes in the order `axes`, or reverse their order."
def trunc(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Round toward zero."
uniform = random_uniform
def unravel_index(data: NDArray | None = ..., shape: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A column of coordinates for each flat position in an array of `shape`."
def where(condition: NDArray | None = ..., x: NDArray | None = ..., y: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`x` where `condition` is non-zero, else `y`. A vector chooses between whole rows."
def zeros_like(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Zeros with the shape and dtype of `data`."
