# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from typing import Any, Literal
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, Numbers, ShapeLike
from mxcompat._core.context import Context

__all__ = ["AdaptiveAvgPooling2D", "BatchNormWithReLU", "BilinearResize2D", "CTCLoss", "DeformableConvolution", "DeformablePSROIPooling", "ModulatedDeformableConvolution", "MultiBoxDetection", "MultiBoxPrior", "MultiBoxTarget", "MultiProposal", "PSROIPooling", "Proposal", "ROIAlign", "RROIAlign", "SparseEmbedding", "SyncBatchNorm", "allclose", "arange_like", "bipartite_matching", "boolean_mask", "box_decode", "box_encode", "box_iou", "box_nms", "box_non_maximum_suppression", "calibrate_entropy", "count_sketch", "ctc_loss", "dequantize", "dgl_adjacency", "dgl_csr_neighbor_non_uniform_sample", "dgl_csr_neighbor_uniform_sample", "dgl_graph_compact", "dgl_subgraph", "div_sqrt_dim", "edge_id", "fft", "getnnz", "gradientmultiplier", "group_adagrad_update", "hawkesll", "ifft", "index_array", "index_copy", "interleaved_matmul_encdec_qk", "interleaved_matmul_encdec_valatt", "interleaved_matmul_selfatt_qk", "interleaved_matmul_selfatt_valatt", "quadratic", "quantize", "quantize_asym", "quantize_v2", "quantized_act", "quantized_batch_norm", "quantized_concat", "quantized_conv", "quantized_elemwise_add", "quantized_elemwise_mul", "quantized_embedding", "quantized_flatten", "quantized_fully_connected", "quantized_pooling", "quantized_rnn", "requantize", "round_ste", "sign_ste"]

def AdaptiveAvgPooling2D(data: NDArray | None = ..., output_size: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Average pooling to `output_size`: (height, width), one number for both, or 1 by default."
def BatchNormWithReLU(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., axis: Integer = ..., cudnn_off: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`BatchNorm`, then `relu`."
def BilinearResize2D(data: NDArray | None = ..., like: NDArray | None = ..., height: Integer = ..., width: Integer = ..., scale_height: Number | None = ..., scale_width: Number | None = ..., mode: Literal["like", "odd_scale", "size", "to_even_down", "to_even_up", "to_odd_down", "to_odd_up"] | str = ..., align_corners: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Bilinear interpolation to a given size, by a scale, to a parity, or to the size of `like`."
def CTCLoss(data: NDArray | None = ..., label: NDArray | None = ..., data_lengths: NDArray | None = ..., label_lengths: NDArray | None = ..., use_data_lengths: Flag = ..., use_label_lengths: Flag = ..., blank_label: Literal["first", "last"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Each sample's CTC loss, from raw scores of shape (time, batch, classes)."
def DeformableConvolution(data: NDArray | None = ..., offset: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., num_deformable_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A 2-d convolution with a (y, x) offset for each tap. Taps outside the data read zero."
def DeformablePSROIPooling(data: NDArray | None = ..., rois: NDArray | None = ..., trans: NDArray | None = ..., spatial_scale: Number = ..., output_dim: Integer = ..., group_size: Integer = ..., pooled_size: Integer = ..., part_size: Integer = ..., sample_per_part: Integer = ..., trans_std: Number = ..., no_trans: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`PSROIPooling` by bilinear samples, with each part of a region moved by `trans`."
def ModulatedDeformableConvolution(data: NDArray | None = ..., offset: NDArray | None = ..., mask: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., num_deformable_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., im2col_step: Integer = ..., layout: Literal["NCDHW", "NCHW", "NCW"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "A deformable convolution with each tap scaled by `mask`. The data fades to zero outside."
def MultiBoxDetection(cls_prob: NDArray | None = ..., loc_pred: NDArray | None = ..., anchor: NDArray | None = ..., clip: Flag = ..., threshold: Number = ..., background_id: Integer = ..., nms_threshold: Number = ..., force_suppress: Flag = ..., variances: Numbers | None = ..., nms_topk: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Rows of (class, score, left, top, right, bottom). A suppressed row's class is -1."
def MultiBoxPrior(data: NDArray | None = ..., sizes: Numbers | None = ..., ratios: Numbers | None = ..., clip: Flag = ..., steps: Numbers | None = ..., offsets: Numbers | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Anchors for each pixel: every size at the first ratio, then the first size at the others."
def MultiBoxTarget(anchor: NDArray | None = ..., label: NDArray | None = ..., cls_pred: NDArray | None = ..., overlap_threshold: Number = ..., ignore_label: Number = ..., negative_mining_ratio: Number = ..., negative_mining_thresh: Number = ..., minimum_negative_samples: Integer = ..., variances: Numbers | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The offsets, their mask and the class (0 is background) that each anchor should predict."
def MultiProposal(cls_prob: NDArray | None = ..., bbox_pred: NDArray | None = ..., im_info: NDArray | None = ..., rpn_pre_nms_top_n: Integer = ..., rpn_post_nms_top_n: Integer = ..., threshold: Number = ..., rpn_min_size: Integer = ..., scales: Numbers | None = ..., ratios: Numbers | None = ..., feature_stride: Integer = ..., output_score: Flag = ..., iou_loss: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "The best regions of each image, as (image, left, top, right, bottom). Too few are repeated."
def PSROIPooling(data: NDArray | None = ..., rois: NDArray | None = ..., spatial_scale: Number = ..., output_dim: Integer = ..., pooled_size: Integer = ..., group_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The mean in each bin of each region, each bin from its own channels, as in R-FCN."
def Proposal(cls_prob: NDArray | None = ..., bbox_pred: NDArray | None = ..., im_info: NDArray | None = ..., rpn_pre_nms_top_n: Integer = ..., rpn_post_nms_top_n: Integer = ..., threshold: Number = ..., rpn_min_size: Integer = ..., scales: Numbers | None = ..., ratios: Numbers | None = ..., feature_stride: Integer = ..., output_score: Flag = ..., iou_loss: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "The best regions of each image, as (image, left, top, right, bottom). Too few are repeated."
def ROIAlign(data: NDArray | None = ..., rois: NDArray | None = ..., pooled_size: ShapeLike | None = ..., spatial_scale: Number = ..., sample_ratio: Integer = ..., position_sensitive: Flag = ..., aligned: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The mean of bilinear samples in each bin of each (image, left, top, right, bottom) region."
def RROIAlign(data: NDArray | None = ..., rois: NDArray | None = ..., pooled_size: ShapeLike | None = ..., spatial_scale: Number = ..., sampling_ratio: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`ROIAlign` for (image, centre x, centre y, width, height, degrees) regions."
def SparseEmbedding(data: NDArray | None = ..., weight: NDArray | None = ..., input_dim: Integer = ..., output_dim: Integer = ..., dtype: DTypeLike = ..., sparse_grad: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., deterministic: Flag = ...) -> NDArray:
    "`Embedding`, but its gradient is always row-sparse and it refuses indices out of range."
def SyncBatchNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., ndev: Integer = ..., key: str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
    "`BatchNorm_v1` for a batch that is spread over `ndev` devices, of which training allows one."
def allclose(a: NDArray | None = ..., b: NDArray | None = ..., rtol: Number = ..., atol: Number = ..., equal_nan: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "1 if `|a - b| <= atol + rtol * |b|` everywhere, else 0. The result has no axes."
def arange_like(data: NDArray | None = ..., start: Number = ..., step: Number = ..., repeat: Integer = ..., ctx: Context | str | None = ..., axis: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Evenly spaced values, each `repeat` times, in the shape of `data` or of one of its axes."
def bipartite_matching(data: NDArray | None = ..., is_ascend: Flag = ..., threshold: Number = ..., topk: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "Pair rows with columns, best score first. Gives each row's and column's partner, or -1."
def boolean_mask(data: NDArray | None = ..., index: NDArray | None = ..., axis: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The slices of `data` at which `index` is not zero."
def box_decode(data: NDArray | None = ..., anchors: NDArray | None = ..., std0: Number = ..., std1: Number = ..., std2: Number = ..., std3: Number = ..., clip: Number = ..., format: Literal["center", "corner"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Boxes from normalised offsets and anchors. A positive `clip` caps the stretch."
def box_encode(samples: NDArray | None = ..., matches: NDArray | None = ..., anchors: NDArray | None = ..., refs: NDArray | None = ..., means: NDArray | None = ..., stds: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The normalised offsets from each positive anchor to its match in `refs`, and their mask."
def box_iou(lhs: NDArray | None = ..., rhs: NDArray | None = ..., format: Literal["center", "corner"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The intersection over union of every box in `lhs` with every box in `rhs`. No gradient."
def box_nms(data: NDArray | None = ..., overlap_thresh: Number = ..., valid_thresh: Number = ..., topk: Integer = ..., coord_start: Integer = ..., score_index: Integer = ..., id_index: Integer = ..., background_id: Integer = ..., force_suppress: Flag = ..., in_format: Literal["center", "corner"] | str = ..., out_format: Literal["center", "corner"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The rows that survive non-maximum suppression, best first, and then rows of -1."
box_non_maximum_suppression = box_nms
def calibrate_entropy(hist: NDArray | None = ..., hist_edges: NDArray | None = ..., num_quantized_bins: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The bound with the least Kullback-Leibler divergence, for a histogram centred on zero."
def count_sketch(data: NDArray | None = ..., h: NDArray | None = ..., s: NDArray | None = ..., out_dim: Integer = ..., processing_batch_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Add each feature, times its sign in `s`, into the bucket that `h` names."
ctc_loss = CTCLoss
def dequantize(data: NDArray | None = ..., min_range: NDArray | None = ..., max_range: NDArray | None = ..., out_type: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The numbers that quantized `data` stands for."
def dgl_adjacency(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The CSR matrix with a float32 1 for each edge of a graph."
def dgl_csr_neighbor_non_uniform_sample(*data: NDArray, num_args: Integer = ..., num_hops: Integer = ..., num_neighbor: Integer = ..., max_num_vertices: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "The uniform sampler, with a weight for each vertex. Those sampled come before the layers."
def dgl_csr_neighbor_uniform_sample(*data: NDArray, num_args: Integer = ..., num_hops: Integer = ..., num_neighbor: Integer = ..., max_num_vertices: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Random neighbourhoods of each vector of seeds: their vertices, their edges, their layers."
def dgl_graph_compact(*data: NDArray, num_args: Integer = ..., return_mapping: Flag = ..., graph_sizes: ShapeLike | None = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "Sampled graphs without their unused rows and columns, and with their edges renumbered."
def dgl_subgraph(*data: NDArray, num_args: Integer = ..., return_mapping: Flag = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "The graph among each sorted vector of vertices, with its vertices and edges renumbered."
def div_sqrt_dim(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` over the square root of its last size."
def edge_id(data: NDArray | None = ..., u: NDArray | None = ..., v: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "What a CSR matrix stores in each row `u` at column `v`, or -1 where it stores nothing."
def fft(data: NDArray | None = ..., compute_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The Fourier transform of real data, with real and imaginary parts in turn."
def getnnz(data: NDArray | None = ..., axis: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "How many values a CSR matrix stores: in all, in each column (axis 0) or in each row."
def gradientmultiplier(data: NDArray | None = ..., scalar: Number = ..., is_int: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`data` as it is, with its gradient multiplied by `scalar`."
def group_adagrad_update(weight: NDArray | None = ..., grad: NDArray | None = ..., history: NDArray | None = ..., lr: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., epsilon: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "AdaGrad with one history for each row, which sums the row's mean squared gradient."
def hawkesll(lda: NDArray | None = ..., alpha: NDArray | None = ..., beta: NDArray | None = ..., state: NDArray | None = ..., lags: NDArray | None = ..., marks: NDArray | None = ..., valid_length: NDArray | None = ..., max_time: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The log-likelihood of each sequence of events, and its state at `max_time`."
def ifft(data: NDArray | None = ..., compute_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The real part of the inverse of `fft`, not divided by the length."
def index_array(data: NDArray | None = ..., axes: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The index of each element of `data` along `axes`, or along all, on a new last axis."
def index_copy(old_tensor: NDArray | None = ..., index_vector: NDArray | None = ..., new_tensor: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`old_tensor` with the rows at `index_vector` replaced by those of `new_tensor`."
def interleaved_matmul_encdec_qk(queries: NDArray | None = ..., keys_values: NDArray | None = ..., heads: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The scaled products of a decoder's queries and an encoder's keys."
def interleaved_matmul_encdec_valatt(keys_values: NDArray | None = ..., attention: NDArray | None = ..., heads: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "An encoder's values weighted by `attention`."
def interleaved_matmul_selfatt_qk(queries_keys_values: NDArray | None = ..., heads: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The scaled products of queries and keys, for self-attention."
def interleaved_matmul_selfatt_valatt(queries_keys_values: NDArray | None = ..., attention: NDArray | None = ..., heads: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The values weighted by `attention`, for self-attention."
def quadratic(data: NDArray | None = ..., a: Number = ..., b: Number = ..., c: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`a * data ** 2 + b * data + c`."
def quantize(data: NDArray | None = ..., min_range: NDArray | None = ..., max_range: NDArray | None = ..., out_type: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`data` as integers, saturating outside the range, with the range that they stand for."
def quantize_asym(data: NDArray | None = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`data * scale + shift` as uint8, which the calibrated range or that of the data fills."
def quantize_v2(data: NDArray | None = ..., out_type: Literal["auto", "int8", "uint8"] | str = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`quantize` over the calibrated range, or else that of the data. Integers pass through."
def quantized_act(data: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., act_type: Literal["relu", "sigmoid", "softrelu", "softsign", "tanh"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`relu` of 8-bit integers, which keep their range."
def quantized_batch_norm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., eps: Number = ..., momentum: Number = ..., fix_gamma: Flag = ..., use_global_stats: Flag = ..., output_mean_var: Flag = ..., axis: Integer = ..., cudnn_off: Flag = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`BatchNorm` of 8-bit integers by the moving statistics, as int8 over the calibrated range."
def quantized_concat(*data: NDArray, num_args: Integer = ..., dim: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Concat` of 8-bit arrays, which come before their ranges, over a range that covers all."
def quantized_conv(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., min_weight: NDArray | None = ..., max_weight: NDArray | None = ..., min_bias: NDArray | None = ..., max_bias: NDArray | None = ..., kernel: ShapeLike | None = ..., stride: ShapeLike | None = ..., dilate: ShapeLike | None = ..., pad: ShapeLike | None = ..., num_filter: Integer = ..., num_group: Integer = ..., workspace: Integer = ..., no_bias: Flag = ..., cudnn_tune: Literal["fastest", "limited_workspace", "off"] | str | None = ..., cudnn_off: Flag = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Convolution` of 8-bit integers with an int8 weight and bias, as int32."
def quantized_elemwise_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_min: NDArray | None = ..., lhs_max: NDArray | None = ..., rhs_min: NDArray | None = ..., rhs_max: NDArray | None = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "The sum of two 8-bit arrays: in 8 bits over the calibrated range, or else as int32."
def quantized_elemwise_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_min: NDArray | None = ..., lhs_max: NDArray | None = ..., rhs_min: NDArray | None = ..., rhs_max: NDArray | None = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., enable_float_output: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
    "The product of two 8-bit arrays: as floats, as int8 over the calibrated range, or int32."
def quantized_embedding(data: NDArray | None = ..., weight: NDArray | None = ..., min_weight: NDArray | None = ..., max_weight: NDArray | None = ..., input_dim: Integer = ..., output_dim: Integer = ..., dtype: DTypeLike = ..., sparse_grad: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Embedding` with an int8 weight, whose range the rows keep."
def quantized_flatten(data: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Flatten` of 8-bit integers, which keep their range."
def quantized_fully_connected(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., min_weight: NDArray | None = ..., max_weight: NDArray | None = ..., min_bias: NDArray | None = ..., max_bias: NDArray | None = ..., num_hidden: Integer = ..., no_bias: Flag = ..., flatten: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`FullyConnected` of 8-bit integers with an int8 weight and bias, as int32."
def quantized_pooling(data: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., kernel: ShapeLike | None = ..., pool_type: Literal["avg", "lp", "max", "sum"] | str = ..., global_pool: Flag = ..., cudnn_off: Flag = ..., pooling_convention: Literal["full", "same", "valid"] | str = ..., stride: ShapeLike | None = ..., pad: ShapeLike | None = ..., p_value: Integer | None = ..., count_include_pad: Flag | None = ..., layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC", "NWC"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "`Pooling` of 8-bit integers, which keep their range."
def quantized_rnn(data: NDArray | None = ..., parameters: NDArray | None = ..., state: NDArray | None = ..., state_cell: NDArray | None = ..., data_scale: NDArray | None = ..., data_shift: NDArray | None = ..., state_size: Integer = ..., num_layers: Integer = ..., bidirectional: Flag = ..., mode: Literal["gru", "lstm", "rnn_relu", "rnn_tanh"] | str = ..., p: Number = ..., state_outputs: Flag = ..., projection_size: Integer | None = ..., lstm_state_clip_min: Number | None = ..., lstm_state_clip_max: Number | None = ..., lstm_state_clip_nan: Flag = ..., use_sequence_length: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ..., quantized: Flag = ...) -> NDArray | Any:
    "An LSTM over what `quantize_asym` gave. Its weights and states stay in float32."
def requantize(data: NDArray | None = ..., min_range: NDArray | None = ..., max_range: NDArray | None = ..., out_type: Literal["auto", "int8", "uint8"] | str = ..., min_calib_range: Number | None = ..., max_calib_range: Number | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray]:
    "int32 `data` as 8-bit integers, over the calibrated range or else that of the data."
def round_ste(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`round`, with the gradient passed straight through."
def sign_ste(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`sign`, with the gradient passed straight through."
