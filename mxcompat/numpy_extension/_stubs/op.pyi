# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from typing import Any, Literal
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, Numbers, ShapeLike, SliceBounds
from mxcompat._core.context import Context
from mxcompat._array.numpy.array import ndarray

__all__ = ["activation", "arange_like", "batch_dot", "batch_flatten", "batch_norm", "cast", "convolution", "deconvolution", "dropout", "embedding", "erf", "erfinv", "fully_connected", "gamma", "gammaln", "gather_nd", "layer_norm", "leaky_relu", "log_softmax", "multibox_detection", "multibox_prior", "multibox_target", "one_hot", "pick", "pooling", "relu", "reshape", "reshape_like", "rnn", "roi_pooling", "sequence_mask", "shape_array", "sigmoid", "slice", "smooth_l1", "softmax", "topk"]

def activation(data: ndarray | None = ..., act_type: Literal["relu", "sigmoid", "softrelu", "softsign", "tanh"] | str = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The function `act_type` of each element. `softrelu` is `log(1 + exp(x))`."
def arange_like(data: ndarray | None = ..., start: Number = ..., step: Number = ..., repeat: Integer = ..., ctx: Context | str | None = ..., axis: Integer | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Evenly spaced values, each `repeat` times, in the shape of `data` or of one of its axes."
def batch_dot(lhs: ndarray | None = ..., rhs: ndarray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., forward_stype: Literal["csr", "default", "row_sparse"] | str | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The product of each pair of matrices. As in MXNet, the result is always dense."
def batch_flatten(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Merge all axes but the first."
def batch_norm(data: ndarray | None = ..., gamma: ndarray | None = ..., beta: ndarray | None = ..., moving_mean: ndarray | None = ..., moving_var: ndarray | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., axis: Integer = ..., cudnn_off: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray | Any:
    "`gamma * (data - mean) / sqrt(var + eps) + beta`, for each channel along `axis`."
def cast(data: ndarray | None = ..., dtype: DTypeLike = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The same values with another dtype."
def convolution(data: ndarray | None = ..., weight: ndarray | None = ..., bias: ndarray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Slide `num_filter` kernels over `data`. The weight's axes follow `layout` too."
def deconvolution(data: ndarray | None = ..., weight: ndarray | None = ..., bias: ndarray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., adj: ShapeLike | None = ..., target_shape: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The transpose of `Convolution`. `adj` lengthens the output at its far edges."
def dropout(data: ndarray | None = ..., p: Number = ..., mode: Literal["always", "training"] | str = ..., axes: ShapeLike | None = ..., cudnn_off: Flag | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Zero each element with probability `p`, and divide the others by `1 - p`."
def embedding(data: ndarray | None = ..., weight: ndarray | None = ..., input_dim: Integer = ..., output_dim: Integer = ..., dtype: DTypeLike = ..., sparse_grad: Flag = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The rows of `weight` that `data` names. An index out of range takes the nearest row."
def erf(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The error function."
def erfinv(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The inverse of the error function."
def fully_connected(data: ndarray | None = ..., weight: ndarray | None = ..., bias: ndarray | None = ..., num_hidden: Integer = ..., no_bias: Flag = ..., flatten: Flag = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."
def gamma(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The gamma function."
def gammaln(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The logarithm of the absolute value of the gamma function."
def gather_nd(data: ndarray | None = ..., indices: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "`data[indices[0], indices[1], ...]`. Fractions go down, so -0.5 is the last position."
def layer_norm(data: ndarray | None = ..., gamma: ndarray | None = ..., beta: ndarray | None = ..., axis: Integer = ..., eps: Number = ..., output_mean_var: Flag = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray | Any:
    "Standardise along `axis`, then scale by `gamma` and shift by `beta` along it."
def leaky_relu(data: ndarray | None = ..., gamma: ndarray | None = ..., act_type: Literal["elu", "gelu", "leaky", "prelu", "rrelu", "selu"] | str = ..., slope: Number = ..., lower_bound: Number = ..., upper_bound: Number = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray | Any:
    "Rectifiers that let something through below zero."
def log_softmax(data: ndarray | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The logarithm of `softmax`, without its underflow."
def multibox_detection(cls_prob: ndarray | None = ..., loc_pred: ndarray | None = ..., anchor: ndarray | None = ..., clip: Flag = ..., threshold: Number = ..., background_id: Integer = ..., nms_threshold: Number = ..., force_suppress: Flag = ..., variances: Numbers | None = ..., nms_topk: Integer = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Rows of (class, score, left, top, right, bottom). A suppressed row's class is -1."
def multibox_prior(data: ndarray | None = ..., sizes: Numbers | None = ..., ratios: Numbers | None = ..., clip: Flag = ..., steps: Numbers | None = ..., offsets: Numbers | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Anchors for each pixel: every size at the first ratio, then the first size at the others."
def multibox_target(anchor: ndarray | None = ..., label: ndarray | None = ..., cls_pred: ndarray | None = ..., overlap_threshold: Number = ..., ignore_label: Number = ..., negative_mining_ratio: Number = ..., negative_mining_thresh: Number = ..., minimum_negative_samples: Integer = ..., variances: Numbers | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> list[ndarray]:
    "The offsets, their mask and the class (0 is background) that each anchor should predict."
def one_hot(indices: ndarray | None = ..., depth: Integer = ..., on_value: Number = ..., off_value: Number = ..., dtype: DTypeLike = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "A new last axis that holds `on_value` at each index. One out of range marks nothing."
def pick(data: ndarray | None = ..., index: ndarray | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., mode: Literal["clip", "wrap"] | str = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "One element along `axis` for each position on the other axes."
def pooling(data: ndarray | None = ..., kernel: ShapeLike | None = ..., pool_type: Literal["avg", "lp", "max", "sum"] | str = ..., global_pool: Flag = ..., cudnn_off: Flag = ..., pooling_convention: Literal["full", "same", "valid"] | str = ..., stride: ShapeLike | None = ..., pad: ShapeLike | None = ..., p_value: Integer | None = ..., count_include_pad: Flag | None = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC", "NWC"] | str | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Reduce each window, or each whole channel with `global_pool`. The stride defaults to 1."
def relu(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "`max(data, 0)`."
def reshape(a: ndarray | None = ..., newshape: ShapeLike | None = ..., reverse: Flag = ..., order: str = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Reshape by codes, which with `reverse` apply from the last axis."
def reshape_like(lhs: ndarray | None = ..., rhs: ndarray | None = ..., lhs_begin: Integer | None = ..., lhs_end: Integer | None = ..., rhs_begin: Integer | None = ..., rhs_end: Integer | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Reshape a range of the axes of `lhs` to a range of those of `rhs`; by default, all."
def rnn(data: ndarray | None = ..., parameters: ndarray | None = ..., state: ndarray | None = ..., state_cell: ndarray | None = ..., sequence_length: ndarray | None = ..., state_size: Integer = ..., num_layers: Integer = ..., bidirectional: Flag = ..., mode: Literal["gru", "lstm", "rnn_relu", "rnn_tanh"] | str = ..., p: Number = ..., state_outputs: Flag = ..., projection_size: Integer | None = ..., lstm_state_clip_min: Number | None = ..., lstm_state_clip_max: Number | None = ..., lstm_state_clip_nan: Flag = ..., use_sequence_length: Flag = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray | Any:
    "Recurrent layers over `data` of shape (time, batch, features), with dropout between them."
def roi_pooling(data: ndarray | None = ..., rois: ndarray | None = ..., pooled_size: ShapeLike | None = ..., spatial_scale: Number = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The maximum in each bin of each (image, left, top, right, bottom) region."
def sequence_mask(data: ndarray | None = ..., sequence_length: ndarray | None = ..., use_sequence_length: Flag = ..., value: Number = ..., axis: Integer = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Set the steps past each sequence's length to `value`. Steps run along `axis`."
def shape_array(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "The shape of `data`, as a vector."
def sigmoid(data: ndarray | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "`1 / (1 + exp(-data))`."
def slice(data: ndarray | None = ..., begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "Slice the leading axes as Python does. None leaves a bound open."
def smooth_l1(data: ndarray | None = ..., scalar: Number = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "`(scalar * x) ** 2 / 2` within `1 / scalar ** 2` of zero, and straight lines beyond."
def softmax(data: ndarray | None = ..., length: ndarray | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray:
    "`exp(data / temperature)`, scaled to add up to 1 along `axis`."
def topk(data: ndarray | None = ..., axis: Integer | None = ..., k: Integer = ..., ret_typ: Literal["both", "indices", "mask", "value"] | str = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, out: ndarray | Sequence[ndarray] | None = ..., name: str | None = ...) -> ndarray | Any:
    "The `k` largest elements along `axis`, their positions, both, or a mask of them."
