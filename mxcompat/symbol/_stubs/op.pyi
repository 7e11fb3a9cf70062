# Generated from the operator registry by `make generate`.
from typing import Any, Literal
from typing_extensions import Unpack
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, Numbers, ShapeLike, SliceBounds
from mxcompat._core.context import Context
from mxcompat.symbol._stubs import NodeAttributes
from mxcompat.symbol.core import Symbol

__all__ = ["Activation", "BatchNorm", "BatchNorm_v1", "BilinearSampler", "BlockGrad", "CTCLoss", "Cast", "Concat", "Convolution", "Convolution_v1", "Correlation", "Crop", "Custom", "Deconvolution", "Dropout", "ElementWiseSum", "Embedding", "Flatten", "FullyConnected", "GridGenerator", "GroupNorm", "IdentityAttachKLSparseReg", "InstanceNorm", "L2Normalization", "LRN", "LayerNorm", "LeakyReLU", "LinearRegressionOutput", "LogisticRegressionOutput", "MAERegressionOutput", "MakeLoss", "Pad", "Pooling", "Pooling_v1", "RNN", "ROIPooling", "Reshape", "SVMOutput", "SequenceLast", "SequenceMask", "SequenceReverse", "SliceChannel", "Softmax", "SoftmaxActivation", "SoftmaxOutput", "SpatialTransformer", "SwapAxis", "UpSampling", "WarpCTC", "abs", "adam_update", "add_n", "all_finite", "amp_cast", "amp_multicast", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctanh", "argmax", "argmax_channel", "argmin", "argsort", "batch_dot", "batch_take", "broadcast_add", "broadcast_axes", "broadcast_axis", "broadcast_div", "broadcast_equal", "broadcast_greater", "broadcast_greater_equal", "broadcast_hypot", "broadcast_lesser", "broadcast_lesser_equal", "broadcast_like", "broadcast_logical_and", "broadcast_logical_or", "broadcast_logical_xor", "broadcast_maximum", "broadcast_minimum", "broadcast_minus", "broadcast_mod", "broadcast_mul", "broadcast_not_equal", "broadcast_plus", "broadcast_power", "broadcast_sub", "broadcast_to", "cast", "cast_storage", "cbrt", "ceil", "choose_element_0index", "clip", "col2im", "concat", "cos", "cosh", "crop", "ctc_loss", "cumsum", "degrees", "depth_to_space", "diag", "dot", "elemwise_add", "elemwise_div", "elemwise_mul", "elemwise_sub", "erf", "erfinv", "exp", "expand_dims", "expm1", "fill_element_0index", "fix", "flatten", "flip", "floor", "ftml_update", "ftrl_update", "gamma", "gammaln", "gather_nd", "hard_sigmoid", "identity", "im2col", "khatri_rao", "lamb_update_phase1", "lamb_update_phase2", "linalg_det", "linalg_extractdiag", "linalg_extracttrian", "linalg_gelqf", "linalg_gemm", "linalg_gemm2", "linalg_inverse", "linalg_makediag", "linalg_maketrian", "linalg_potrf", "linalg_potri", "linalg_slogdet", "linalg_sumlogdiag", "linalg_syrk", "linalg_trmm", "linalg_trsm", "log", "log10", "log1p", "log2", "log_softmax", "logical_not", "make_loss", "max", "max_axis", "mean", "min", "min_axis", "moments", "mp_lamb_update_phase1", "mp_lamb_update_phase2", "mp_nag_mom_update", "mp_sgd_mom_update", "mp_sgd_update", "multi_all_finite", "multi_lars", "multi_mp_sgd_mom_update", "multi_mp_sgd_update", "multi_sgd_mom_update", "multi_sgd_update", "multi_sum_sq", "nag_mom_update", "nanprod", "nansum", "negative", "norm", "normal", "one_hot", "ones_like", "pad", "pick", "preloaded_multi_mp_sgd_mom_update", "preloaded_multi_mp_sgd_update", "preloaded_multi_sgd_mom_update", "preloaded_multi_sgd_update", "prod", "radians", "random_exponential", "random_gamma", "random_generalized_negative_binomial", "random_negative_binomial", "random_normal", "random_pdf_dirichlet", "random_pdf_exponential", "random_pdf_gamma", "random_pdf_generalized_negative_binomial", "random_pdf_negative_binomial", "random_pdf_normal", "random_pdf_poisson", "random_pdf_uniform", "random_poisson", "random_randint", "random_uniform", "ravel_multi_index", "rcbrt", "reciprocal", "relu", "repeat", "reset_arrays", "reshape", "reshape_like", "reverse", "rint", "rmsprop_update", "rmspropalex_update", "round", "rsqrt", "sample_exponential", "sample_gamma", "sample_generalized_negative_binomial", "sample_multinomial", "sample_negative_binomial", "sample_normal", "sample_poisson", "sample_uniform", "scatter_nd", "sgd_mom_update", "sgd_update", "shape_array", "shuffle", "sigmoid", "sign", "signsgd_update", "signum_update", "sin", "sinh", "size_array", "slice", "slice_axis", "slice_like", "smooth_l1", "softmax", "softmax_cross_entropy", "softmin", "softsign", "sort", "space_to_depth", "split", "sqrt", "square", "squeeze", "stack", "stop_gradient", "sum", "sum_axis", "swapaxes", "take", "tan", "tanh", "tile", "topk", "transpose", "trunc", "uniform", "unravel_index", "where", "zeros_like"]

def Activation(data: Symbol | None = ..., act_type: Literal["relu", "sigmoid", "softrelu", "softsign", "tanh"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The function `act_type` of each element. `softrelu` is `log(1 + exp(x))`."
def BatchNorm(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., moving_mean: Symbol | None = ..., moving_var: Symbol | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., axis: Integer = ..., cudnn_off: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`gamma * (data - mean) / sqrt(var + eps) + beta`, for each channel along `axis`."
def BatchNorm_v1(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., moving_mean: Symbol | None = ..., moving_var: Symbol | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The older `BatchNorm`, along axis 1. Its output `var` is the variance itself."
def BilinearSampler(data: Symbol | None = ..., grid: Symbol | None = ..., cudnn_off: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` at the grid's points, where -1 and 1 are the outermost pixels and beyond them is 0."
def BlockGrad(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A copy, through which no gradient flows."
def CTCLoss(data: Symbol | None = ..., label: Symbol | None = ..., data_lengths: Symbol | None = ..., label_lengths: Symbol | None = ..., use_data_lengths: Flag = ..., use_label_lengths: Flag = ..., blank_label: Literal["first", "last"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Each sample's CTC loss, from raw scores of shape (time, batch, classes)."
def Cast(data: Symbol | None = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The same values with another dtype."
def Concat(*data: Symbol, num_args: Integer = ..., dim: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "Join arrays along the axis `dim`."
def Convolution(data: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Slide `num_filter` kernels over `data`. The weight's axes follow `layout` too."
def Convolution_v1(data: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NDHWC", "NHWC"] | str | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The older name of `Convolution`."
def Correlation(data1: Symbol | None = ..., data2: Symbol | None = ..., kernel_size: Integer = ..., max_displacement: Integer = ..., stride1: Integer = ..., stride2: Integer = ..., pad_size: Integer = ..., is_multiply: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Compare patches of `data1` with displaced patches of `data2`, as FlowNet does."
def Crop(*data: Symbol, num_args: Integer = ..., offset: ShapeLike | None = ..., h_w: ShapeLike | None = ..., center_crop: Flag = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "A window of the first input at `offset` or the centre, sized by the second input or `h_w`."
def Custom(*data: Symbol, op_type: str = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "Run the operator that `mx.operator.register(op_type)` defined."
def Deconvolution(data: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., adj: ShapeLike | None = ..., target_shape: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The transpose of `Convolution`. `adj` lengthens the output at its far edges."
def Dropout(data: Symbol | None = ..., p: Number = ..., mode: Literal["always", "training"] | str = ..., axes: ShapeLike | None = ..., cudnn_off: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Zero each element with probability `p`, and divide the others by `1 - p`."
def ElementWiseSum(*data: Symbol, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "The sum of any number of arrays."
def Embedding(data: Symbol | None = ..., weight: Symbol | None = ..., input_dim: Integer = ..., output_dim: Integer = ..., dtype: DTypeLike = ..., sparse_grad: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The rows of `weight` that `data` names. An index out of range takes the nearest row."
def Flatten(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Merge all axes but the first."
def FullyConnected(data: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., num_hidden: Integer = ..., no_bias: Flag = ..., flatten: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."
def GridGenerator(data: Symbol | None = ..., transform_type: Literal["affine", "warp"] | str = ..., target_shape: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A sampling grid, from 2x3 matrices (`affine`) or from a flow in pixels (`warp`)."
def GroupNorm(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., num_groups: Integer = ..., eps: Number = ..., output_mean_var: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Standardise each group of channels. `gamma` and `beta` hold one value for each group."
def IdentityAttachKLSparseReg(data: Symbol | None = ..., moving_avg: Symbol | None = ..., sparseness_target: Number = ..., penalty: Number = ..., momentum: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` itself. Backward adds a pull of each unit's mean towards `sparseness_target`."
def InstanceNorm(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., eps: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Standardise each channel of each sample, then scale by `gamma` and shift by `beta`."
def L2Normalization(data: Symbol | None = ..., eps: Number = ..., mode: Literal["channel", "instance", "spatial"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data / sqrt(sum(data ** 2) + eps)`."
def LRN(data: Symbol | None = ..., alpha: Number = ..., beta: Number = ..., knorm: Number = ..., nsize: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data / (knorm + alpha * m) ** beta`, where m is the mean square of `nsize` near channels."
def LayerNorm(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., axis: Integer = ..., eps: Number = ..., output_mean_var: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Standardise along `axis`, then scale by `gamma` and shift by `beta` along it."
def LeakyReLU(data: Symbol | None = ..., gamma: Symbol | None = ..., act_type: Literal["elu", "gelu", "leaky", "prelu", "rrelu", "selu"] | str = ..., slope: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Rectifiers that let something through below zero."
def LinearRegressionOutput(data: Symbol | None = ..., label: Symbol | None = ..., grad_scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` itself, with the gradient of half the squared error."
def LogisticRegressionOutput(data: Symbol | None = ..., label: Symbol | None = ..., grad_scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sigmoid of `data`, with the gradient of the binary cross-entropy."
def MAERegressionOutput(data: Symbol | None = ..., label: Symbol | None = ..., grad_scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` itself, with the gradient of the absolute error. An exact hit counts as too low."
def MakeLoss(data: Symbol | None = ..., grad_scale: Number = ..., valid_thresh: Number = ..., normalization: Literal["batch", "null", "valid"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` itself, taken as a loss: each element's gradient is `grad_scale`."
def Pad(data: Symbol | None = ..., mode: Literal["constant", "edge", "reflect"] | str = ..., pad_width: ShapeLike | None = ..., constant_value: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Pad the spatial axes. `pad_width` holds the widths before and after each axis in turn."
def Pooling(data: Symbol | None = ..., kernel: ShapeLike | None = ..., pool_type: Literal["avg", "lp", "max", "sum"] | str = ..., global_pool: Flag = ..., cudnn_off: Flag = ..., pooling_convention: Literal["full", "same", "valid"] | str = ..., stride: ShapeLike | None = ..., pad: ShapeLike | None = ..., p_value: Integer | None = ..., count_include_pad: Flag | None = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC", "NWC"] | str | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Reduce each window, or each whole channel with `global_pool`. The stride defaults to 1."
def Pooling_v1(data: Symbol | None = ..., kernel: ShapeLike | None = ..., pool_type: Literal["avg", "max", "sum"] | str = ..., global_pool: Flag = ..., pooling_convention: Literal["full", "valid"] | str = ..., stride: ShapeLike | None = ..., pad: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The older `Pooling`, whose padding is zeros even for `max`."
def RNN(data: Symbol | None = ..., parameters: Symbol | None = ..., state: Symbol | None = ..., state_cell: Symbol | None = ..., sequence_length: Symbol | None = ..., state_size: Integer = ..., num_layers: Integer = ..., bidirectional: Flag = ..., mode: Literal["gru", "lstm", "rnn_relu", "rnn_tanh"] | str = ..., p: Number = ..., state_outputs: Flag = ..., projection_size: Integer | None = ..., lstm_state_clip_min: Number | None = ..., lstm_state_clip_max: Number | None = ..., lstm_state_clip_nan: Flag = ..., use_sequence_length: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Recurrent layers over `data` of shape (time, batch, features), with dropout between them."
def ROIPooling(data: Symbol | None = ..., rois: Symbol | None = ..., pooled_size: ShapeLike | None = ..., spatial_scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The maximum in each bin of each (image, left, top, right, bottom) region."
def Reshape(data: Symbol | None = ..., shape: ShapeLike | None = ..., reverse: Flag = ..., target_shape: ShapeLike | None = ..., keep_highest: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The same elements in another shape."
def SVMOutput(data: Symbol | None = ..., label: Symbol | None = ..., margin: Number = ..., regularization_coefficient: Number = ..., use_linear: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` itself, with the gradient of a one-against-all hinge loss, squared unless linear."
def SequenceLast(data: Symbol | None = ..., sequence_length: Symbol | None = ..., use_sequence_length: Flag = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The last step of each sequence. Steps run along `axis`."
def SequenceMask(data: Symbol | None = ..., sequence_length: Symbol | None = ..., use_sequence_length: Flag = ..., value: Number = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Set the steps past each sequence's length to `value`. Steps run along `axis`."
def SequenceReverse(data: Symbol | None = ..., sequence_length: Symbol | None = ..., use_sequence_length: Flag = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Reverse each sequence, and leave the steps past its length in place."
def SliceChannel(data: Symbol | None = ..., num_outputs: Integer = ..., axis: Integer = ..., squeeze_axis: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Cut `axis` into equal pieces. `squeeze_axis` removes it from pieces of size 1."
def Softmax(data: Symbol | None = ..., label: Symbol | None = ..., grad_scale: Number = ..., ignore_label: Number = ..., multi_output: Flag = ..., use_ignore: Flag = ..., preserve_shape: Flag = ..., normalization: Literal["batch", "null", "valid"] | str = ..., out_grad: Flag = ..., smooth_alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Softmax, with the gradient of the cross-entropy against `label`."
def SoftmaxActivation(data: Symbol | None = ..., mode: Literal["channel", "instance"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`softmax` along the last axis, or along axis 1 in mode `channel`."
SoftmaxOutput = Softmax
def SpatialTransformer(data: Symbol | None = ..., loc: Symbol | None = ..., target_shape: ShapeLike | None = ..., transform_type: Literal["affine"] | str = ..., sampler_type: Literal["bilinear"] | str = ..., cudnn_off: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`BilinearSampler` on the grid that `GridGenerator` makes from the matrices `loc`."
def SwapAxis(data: Symbol | None = ..., dim1: Integer = ..., dim2: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Exchange two axes."
def UpSampling(*data: Symbol, scale: Integer = ..., num_filter: Integer = ..., sample_type: Literal["bilinear", "nearest"] | str = ..., multi_input_mode: Literal["concat", "sum"] | str = ..., num_args: Integer = ..., workspace: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "Enlarge images by `scale`."
def WarpCTC(data: Symbol | None = ..., label: Symbol | None = ..., label_length: Integer = ..., input_length: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Softmax of scores of shape (time * batch, classes), with the gradient of the CTC loss."
def abs(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The absolute value."
def adam_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mean: Symbol | None = ..., var: Symbol | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Adam, with no bias correction of its own. The decay is added before clipping."
add_n = ElementWiseSum
def all_finite(data: Symbol | None = ..., init_output: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`multi_all_finite` for one array."
def amp_cast(data: Symbol | None = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Cast floats of 16 or 32 bits to `dtype`, and leave other arrays as they are."
def amp_multicast(*data: Symbol, num_outputs: Integer = ..., cast_narrow: Flag = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "Cast floats of 16 or 32 bits to the widest dtype among them, or to the narrowest."
def arccos(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse cosine, in radians."
def arccosh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse hyperbolic cosine."
def arcsin(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse sine, in radians."
def arcsinh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse hyperbolic sine."
def arctan(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse tangent, in radians."
def arctanh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse hyperbolic tangent."
def argmax(data: Symbol | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The position of the first largest element, in the dtype of `data`."
def argmax_channel(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`argmax` along axis 1."
def argmin(data: Symbol | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The position of the first smallest element, in the dtype of `data`."
def argsort(data: Symbol | None = ..., axis: Integer | None = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The positions from which `sort` takes its elements."
def batch_dot(lhs: Symbol | None = ..., rhs: Symbol | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., forward_stype: Literal["csr", "default", "row_sparse"] | str | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The product of each pair of matrices. As in MXNet, the result is always dense."
def batch_take(a: Symbol | None = ..., indices: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "One element from each row of `a`."
def broadcast_add(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum."
def broadcast_axes(data: Symbol | None = ..., axis: ShapeLike | None = ..., size: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Stretch each of `axis` from 1 to the matching `size`."
broadcast_axis = broadcast_axes
def broadcast_div(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The quotient. Between integers it is truncated."
def broadcast_equal(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where `lhs == rhs`, else 0."
def broadcast_greater(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where `lhs > rhs`, else 0."
def broadcast_greater_equal(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where `lhs >= rhs`, else 0."
def broadcast_hypot(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The square root of the sum of the squares."
def broadcast_lesser(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where `lhs < rhs`, else 0."
def broadcast_lesser_equal(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where `lhs <= rhs`, else 0."
def broadcast_like(lhs: Symbol | None = ..., rhs: Symbol | None = ..., lhs_axes: ShapeLike | None = ..., rhs_axes: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Stretch `lhs` to the shape of `rhs`, or its `lhs_axes` to the sizes of `rhs_axes`."
def broadcast_logical_and(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where both are non-zero, else 0."
def broadcast_logical_or(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where either is non-zero, else 0."
def broadcast_logical_xor(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where exactly one is non-zero, else 0."
def broadcast_maximum(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The larger element. At a tie the whole gradient goes to `lhs`."
def broadcast_minimum(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The smaller element. At a tie the whole gradient goes to `lhs`."
def broadcast_minus(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The difference."
def broadcast_mod(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The remainder, with the sign of `rhs`; 0 where `rhs` is 0."
def broadcast_mul(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The product."
def broadcast_not_equal(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where `lhs != rhs`, else 0."
broadcast_plus = broadcast_add
def broadcast_power(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`lhs` to the power of `rhs`."
broadcast_sub = broadcast_minus
def broadcast_to(data: Symbol | None = ..., shape: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Stretch axes of size 1 to `shape`, in which 0 keeps a size."
cast = Cast
def cast_storage(data: Symbol | None = ..., stype: Literal["csr", "default", "row_sparse"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The same values with another storage type. Coming from dense, zeros are not stored."
def cbrt(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The cube root."
def ceil(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round up."
def choose_element_0index(data: Symbol | None = ..., index: Symbol | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., mode: Literal["clip", "wrap"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "One element along `axis` for each position on the other axes."
def clip(data: Symbol | None = ..., a_min: Number = ..., a_max: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Limit the elements to a range. The gradient passes at its ends too."
def col2im(data: Symbol | None = ..., output_size: ShapeLike | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The transpose of `im2col`: each column is added back to the pixels that it came from."
concat = Concat
def cos(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The cosine of an angle in radians."
def cosh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The hyperbolic cosine."
def crop(data: Symbol | None = ..., begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Slice the leading axes as Python does. None leaves a bound open."
ctc_loss = CTCLoss
def cumsum(a: Symbol | None = ..., axis: Integer | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The running sum along `axis`, or in the flattened array."
def degrees(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Radians as degrees."
def depth_to_space(data: Symbol | None = ..., block_size: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Spread channels over square blocks. The position in the block varies slowest."
def diag(data: Symbol | None = ..., k: Integer = ..., axis1: Integer = ..., axis2: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Diagonal `k` of two axes, as a new last axis; or the matrix with a vector as diagonal."
def dot(lhs: Symbol | None = ..., rhs: Symbol | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., forward_stype: Literal["csr", "default", "row_sparse"] | str | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Contract the last axis of `lhs` with the first of `rhs`; transposing takes the other end."
def elemwise_add(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum."
def elemwise_div(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The quotient. Between integers it is truncated."
def elemwise_mul(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The product."
def elemwise_sub(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The difference."
def erf(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The error function."
def erfinv(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse of the error function."
def exp(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "e to the power of the element."
def expand_dims(data: Symbol | None = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Insert an axis of size 1."
def expm1(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "exp(x) - 1, accurate near zero."
def fill_element_0index(lhs: Symbol | None = ..., mhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The matrix `lhs`, with `mhs[i]` at column `rhs[i]` of each row `i`."
def fix(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round toward zero."
flatten = Flatten
def flip(data: Symbol | None = ..., axis: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Reverse the order of the elements along each of `axis`."
def floor(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round down."
def ftml_update(weight: Symbol | None = ..., grad: Symbol | None = ..., d: Symbol | None = ..., v: Symbol | None = ..., z: Symbol | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., t: Integer = ..., wd: Number = ..., rescale_grad: Number = ..., clip_grad: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Follow the Moving Leader, at step `t`."
def ftrl_update(weight: Symbol | None = ..., grad: Symbol | None = ..., z: Symbol | None = ..., n: Symbol | None = ..., lr: Number = ..., lamda1: Number = ..., beta: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "FTRL-Proximal. A weight is zero while its `z` is within `lamda1` of zero."
def gamma(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The gamma function."
def gammaln(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The logarithm of the absolute value of the gamma function."
def gather_nd(data: Symbol | None = ..., indices: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data[indices[0], indices[1], ...]`. Fractions go down, so -0.5 is the last position."
def hard_sigmoid(data: Symbol | None = ..., alpha: Number = ..., beta: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * x + beta`, limited to between 0 and 1."
def identity(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A copy."
def im2col(data: Symbol | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A column for each place that a convolution's kernel takes, holding what lies under it."
def khatri_rao(*data: Symbol, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "The Kronecker product of the matching columns of several matrices."
def lamb_update_phase1(weight: Symbol | None = ..., grad: Symbol | None = ..., mean: Symbol | None = ..., var: Symbol | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., t: Integer = ..., bias_correction: Flag = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Advance LAMB's averages, and give the step before it is scaled for the layer."
def lamb_update_phase2(weight: Symbol | None = ..., g: Symbol | None = ..., r1: Symbol | None = ..., r2: Symbol | None = ..., lr: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`weight -= lr * r1 / r2 * g`, where `r1` and `r2` are the norms of `weight` and `g`."
def linalg_det(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The determinant. A singular matrix gets no gradient."
def linalg_extractdiag(A: Symbol | None = ..., offset: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The diagonal that lies `offset` above the main one."
def linalg_extracttrian(A: Symbol | None = ..., offset: Integer = ..., lower: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."
def linalg_gelqf(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`Q` with orthonormal rows and the lower triangle `L`, such that `A = L @ Q`."
def linalg_gemm(A: Symbol | None = ..., B: Symbol | None = ..., C: Symbol | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., beta: Number = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."
def linalg_gemm2(A: Symbol | None = ..., B: Symbol | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., alpha: Number = ..., axis: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * A @ B`, for matrices whose rows run along `axis`."
def linalg_inverse(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse of each matrix."
def linalg_makediag(A: Symbol | None = ..., offset: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Square matrices that hold the rows of `A` on the diagonal at `offset`."
def linalg_maketrian(A: Symbol | None = ..., offset: Integer = ..., lower: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Unpack what `extracttrian` packs, with zeros elsewhere."
def linalg_potrf(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., lower: Flag = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The Cholesky factor of a positive definite matrix."
def linalg_potri(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., lower: Flag = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse of the matrix whose Cholesky factor is `A`."
def linalg_slogdet(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sign of the determinant, and the logarithm of its absolute value."
def linalg_sumlogdiag(A: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum of the logarithms of each matrix's diagonal."
def linalg_syrk(A: Symbol | None = ..., transpose: Flag = ..., alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."
def linalg_trmm(A: Symbol | None = ..., B: Symbol | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."
def linalg_trsm(A: Symbol | None = ..., B: Symbol | None = ..., transpose: Flag = ..., rightside: Flag = ..., lower: Flag = ..., alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`trmm` with the inverse of the triangle."
def log(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The natural logarithm."
def log10(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The logarithm to base 10."
def log1p(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "log(1 + x), accurate near zero."
def log2(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The logarithm to base 2."
def log_softmax(data: Symbol | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The logarithm of `softmax`, without its underflow."
def logical_not(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 where the element is 0, else 0."
def make_loss(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A copy that acts as a loss: each element's gradient is 1."
def max(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The largest element over `axis`. Ties each get the whole gradient."
max_axis = max
def mean(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The mean over `axis`, or with `exclude` over the other axes."
def min(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The smallest element over `axis`. Ties each get the whole gradient."
min_axis = min
def moments(data: Symbol | None = ..., axes: ShapeLike | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The mean and the biased variance."
def mp_lamb_update_phase1(weight: Symbol | None = ..., grad: Symbol | None = ..., mean: Symbol | None = ..., var: Symbol | None = ..., weight32: Symbol | None = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., t: Integer = ..., bias_correction: Flag = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`lamb_update_phase1` in float32, from the master copy of the weight."
def mp_lamb_update_phase2(weight: Symbol | None = ..., g: Symbol | None = ..., r1: Symbol | None = ..., r2: Symbol | None = ..., weight32: Symbol | None = ..., lr: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`lamb_update_phase2` on a float32 master copy of the weight."
def mp_nag_mom_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mom: Symbol | None = ..., weight32: Symbol | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`nag_mom_update` on a float32 master copy of the weight."
def mp_sgd_mom_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mom: Symbol | None = ..., weight32: Symbol | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`sgd_mom_update` on a float32 master copy of the weight."
def mp_sgd_update(weight: Symbol | None = ..., grad: Symbol | None = ..., weight32: Symbol | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`sgd_update` on a float32 master copy of the weight."
def multi_all_finite(*data: Symbol, num_arrays: Integer = ..., init_output: Flag = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "1 if no array holds an infinity or a NaN. Without `init_output`, a 0 in `out` is kept."
def multi_lars(lrs: Symbol | None = ..., weights_sum_sq: Symbol | None = ..., grads_sum_sq: Symbol | None = ..., wds: Symbol | None = ..., eta: Number = ..., eps: Number = ..., rescale_grad: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Each layer's rate under LARS. It is left alone where the weight or gradient is zero."
def multi_mp_sgd_mom_update(*data: Symbol, lrs: Numbers | None = ..., wds: Numbers | None = ..., momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`mp_sgd_mom_update` for several weights."
def multi_mp_sgd_update(*data: Symbol, lrs: Numbers | None = ..., wds: Numbers | None = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`mp_sgd_update` for several weights."
def multi_sgd_mom_update(*data: Symbol, lrs: Numbers | None = ..., wds: Numbers | None = ..., momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`sgd_mom_update` for several weights."
def multi_sgd_update(*data: Symbol, lrs: Numbers | None = ..., wds: Numbers | None = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`sgd_update` for several weights."
def multi_sum_sq(*data: Symbol, num_arrays: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "The sum of the squares of each array."
def nag_mom_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mom: Symbol | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Nesterov's momentum: the weight moves on by what the next step's momentum will add."
def nanprod(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The product, with NaN taken as 1."
def nansum(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum, with NaN taken as 0."
def negative(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The negation."
def norm(data: Symbol | None = ..., ord: Integer = ..., axis: ShapeLike | None = ..., out_dtype: DTypeLike | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The L1 or L2 norm of the elements along `axis`."
def normal(loc: Number = ..., scale: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Normal numbers with mean `loc` and standard deviation `scale`."
def one_hot(indices: Symbol | None = ..., depth: Integer = ..., on_value: Number = ..., off_value: Number = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A new last axis that holds `on_value` at each index. One out of range marks nothing."
def ones_like(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Ones with the shape and dtype of `data`."
pad = Pad
pick = choose_element_0index
def preloaded_multi_mp_sgd_mom_update(*data: Symbol, momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`multi_mp_sgd_mom_update`, with the rates and decays in the last two arrays."
def preloaded_multi_mp_sgd_update(*data: Symbol, rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`multi_mp_sgd_update`, with the rates and decays in the last two arrays."
def preloaded_multi_sgd_mom_update(*data: Symbol, momentum: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`multi_sgd_mom_update`, with the rates and decays in the last two arrays."
def preloaded_multi_sgd_update(*data: Symbol, rescale_grad: Number = ..., clip_gradient: Number = ..., num_weights: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "`multi_sgd_update`, with the rates and decays in the last two arrays."
def prod(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The product over `axis`, or with `exclude` over the other axes."
def radians(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Degrees as radians."
def random_exponential(lam: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Exponential numbers with rate `lam`."
def random_gamma(alpha: Number = ..., beta: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Gamma numbers with shape parameter `alpha` and scale `beta`."
def random_generalized_negative_binomial(mu: Number = ..., alpha: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`."
def random_negative_binomial(k: Integer = ..., p: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Counts of failures before the `k`th success, which has probability `p`."
random_normal = normal
def random_pdf_dirichlet(sample: Symbol | None = ..., alpha: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The Dirichlet density of each vector along the last axis."
def random_pdf_exponential(sample: Symbol | None = ..., lam: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The exponential density."
def random_pdf_gamma(sample: Symbol | None = ..., alpha: Symbol | None = ..., beta: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The gamma density. Here `beta` is a rate, although the samplers take it as a scale."
def random_pdf_generalized_negative_binomial(sample: Symbol | None = ..., mu: Symbol | None = ..., alpha: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The probability of each count, given the mean `mu` and the dispersion `alpha`."
def random_pdf_negative_binomial(sample: Symbol | None = ..., k: Symbol | None = ..., p: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The probability of each count under a negative binomial distribution."
def random_pdf_normal(sample: Symbol | None = ..., mu: Symbol | None = ..., sigma: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The normal density."
def random_pdf_poisson(sample: Symbol | None = ..., lam: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The probability of each count under a Poisson distribution."
def random_pdf_uniform(sample: Symbol | None = ..., low: Symbol | None = ..., high: Symbol | None = ..., is_log: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The uniform density. As in MXNet, samples are taken to lie between the bounds."
def random_poisson(lam: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Poisson counts with mean `lam`."
def random_randint(low: Integer = ..., high: Integer = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Uniform integers in [low, high)."
def random_uniform(low: Number = ..., high: Number = ..., shape: ShapeLike | None = ..., ctx: Context | str | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Uniform numbers in [low, high)."
def ravel_multi_index(data: Symbol | None = ..., shape: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The flat position, in an array of `shape`, of each column of coordinates."
def rcbrt(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "One divided by the cube root."
def reciprocal(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "One divided by the element."
def relu(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The element where it is positive, else 0."
def repeat(data: Symbol | None = ..., repeats: Integer = ..., axis: Integer | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Repeat each element along `axis`, or in the flattened array."
def reset_arrays(*data: Symbol, num_arrays: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "Fill each array with zeros."
reshape = Reshape
def reshape_like(lhs: Symbol | None = ..., rhs: Symbol | None = ..., lhs_begin: Integer | None = ..., lhs_end: Integer | None = ..., rhs_begin: Integer | None = ..., rhs_end: Integer | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Reshape a range of the axes of `lhs` to a range of those of `rhs`; by default, all."
reverse = flip
def rint(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round to the nearest integer; halves go down."
def rmsprop_update(weight: Symbol | None = ..., grad: Symbol | None = ..., n: Symbol | None = ..., lr: Number = ..., gamma1: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., clip_weights: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "RMSProp, with `epsilon` under the root."
def rmspropalex_update(weight: Symbol | None = ..., grad: Symbol | None = ..., n: Symbol | None = ..., g: Symbol | None = ..., delta: Symbol | None = ..., lr: Number = ..., gamma1: Number = ..., gamma2: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., clip_weights: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Graves's RMSProp, which is centred and has momentum `gamma2`."
def round(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round to the nearest integer; halves go away from zero."
def rsqrt(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "One divided by the square root."
def sample_exponential(lam: Symbol | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Exponential numbers with rates `lam`."
def sample_gamma(alpha: Symbol | None = ..., beta: Symbol | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Gamma numbers with shape parameters `alpha` and scales `beta`."
def sample_generalized_negative_binomial(mu: Symbol | None = ..., alpha: Symbol | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Counts with means `mu` and variances `mu + alpha * mu ** 2`."
def sample_multinomial(data: Symbol | None = ..., shape: ShapeLike | None = ..., get_prob: Flag = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Categories drawn by the probabilities on the last axis, and optionally their logarithms."
def sample_negative_binomial(k: Symbol | None = ..., p: Symbol | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Counts of failures before the `k`th success, which has probability `p`."
def sample_normal(mu: Symbol | None = ..., sigma: Symbol | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Normal numbers with means `mu` and standard deviations `sigma`."
def sample_poisson(lam: Symbol | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Poisson counts with means `lam`."
def sample_uniform(low: Symbol | None = ..., high: Symbol | None = ..., shape: ShapeLike | None = ..., dtype: DTypeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Uniform numbers in [low, high)."
def scatter_nd(data: Symbol | None = ..., indices: Symbol | None = ..., shape: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Zeros of `shape`, with `data` where `gather_nd` would read it."
def sgd_mom_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mom: Symbol | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`mom = momentum * mom - lr * (grad + wd * weight)`, and then `weight += mom`."
def sgd_update(weight: Symbol | None = ..., grad: Symbol | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`weight -= lr * (grad + wd * weight)`, with the gradient rescaled and then clipped."
def shape_array(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The shape of `data`, as a vector."
def shuffle(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` in a random order along its first axis."
def sigmoid(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 / (1 + exp(-x))."
def sign(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "-1, 0 or 1, by the sign."
def signsgd_update(weight: Symbol | None = ..., grad: Symbol | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Step by the gradient's sign. As in MXNet, that is taken before rescaling and clipping."
def signum_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mom: Symbol | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., wd_lh: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Step by the momentum's sign. `wd_lh` decays the weight directly, `wd` by its gradient."
def sin(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sine of an angle in radians."
def sinh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The hyperbolic sine."
def size_array(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The number of elements in `data`."
slice = crop
def slice_axis(data: Symbol | None = ..., axis: Integer = ..., begin: Integer = ..., end: Integer | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The part of `axis` from `begin` up to `end`."
def slice_like(data: Symbol | None = ..., shape_like: Symbol | None = ..., axes: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The leading part of `data` that has the sizes of `shape_like` along `axes`, or along all."
def smooth_l1(data: Symbol | None = ..., scalar: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`(scalar * x) ** 2 / 2` within `1 / scalar ** 2` of zero, and straight lines beyond."
def softmax(data: Symbol | None = ..., length: Symbol | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`exp(data / temperature)`, scaled to add up to 1 along `axis`."
def softmax_cross_entropy(data: Symbol | None = ..., label: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The cross-entropy of each row's softmax against its class, summed over the rows."
def softmin(data: Symbol | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`softmax` of `-data`."
def softsign(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "x / (1 + |x|)."
def sort(data: Symbol | None = ..., axis: Integer | None = ..., is_ascend: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The elements in order along `axis`, or in the flattened array."
def space_to_depth(data: Symbol | None = ..., block_size: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Gather square blocks into channels: the inverse of `depth_to_space`."
split = SliceChannel
def sqrt(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The square root."
def square(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The square."
def squeeze(data: Symbol | None = ..., axis: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Remove the given axes of size 1, or all of them."
def stack(*data: Symbol, axis: Integer = ..., num_args: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "Join arrays of one shape along a new axis."
stop_gradient = BlockGrad
def sum(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum over `axis`, or with `exclude` over the other axes."
sum_axis = sum
swapaxes = SwapAxis
def take(a: Symbol | None = ..., indices: Symbol | None = ..., axis: Integer = ..., mode: Literal["clip", "raise", "wrap"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The slices of `a` at `indices` along `axis`. `mode` deals with those out of range."
def tan(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The tangent of an angle in radians."
def tanh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The hyperbolic tangent."
def tile(data: Symbol | None = ..., reps: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Repeat the whole array. `reps` is matched with the last axes."
def topk(data: Symbol | None = ..., axis: Integer | None = ..., k: Integer = ..., ret_typ: Literal["both", "indices", "mask", "value"] | str = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The `k` largest elements along `axis`, their positions, both, or a mask of them."
def transpose(data: Symbol | None = ..., axes: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Put the axes in the order `axes`, or reverse their order."
def trunc(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round toward zero."
uniform = random_uniform
def unravel_index(data: Symbol | None = ..., shape: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A column of coordinates for each flat position in an array of `shape`."
def where(condition: Symbol | None = ..., x: Symbol | None = ..., y: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`x` where `condition` is non-zero, else `y`. A vector chooses between whole rows."
def zeros_like(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Zeros with the shape and dtype of `data`."
