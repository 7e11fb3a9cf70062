# Generated from the operator registry by `make generate`.
from typing import Any

from ..ndarray import NDArray

__all__ = ["AdaptiveAvgPooling2D", "BatchNormWithReLU", "BilinearResize2D", "CTCLoss", "DeformableConvolution", "DeformablePSROIPooling", "ModulatedDeformableConvolution", "MultiBoxDetection", "MultiBoxPrior", "MultiBoxTarget", "MultiProposal", "PSROIPooling", "Proposal", "ROIAlign", "RROIAlign", "SparseEmbedding", "SyncBatchNorm", "allclose", "arange_like", "bipartite_matching", "boolean_mask", "box_decode", "box_encode", "box_iou", "box_nms", "box_non_maximum_suppression", "calibrate_entropy", "count_sketch", "ctc_loss", "dequantize", "dgl_adjacency", "dgl_csr_neighbor_non_uniform_sample", "dgl_csr_neighbor_uniform_sample", "dgl_graph_compact", "dgl_subgraph", "div_sqrt_dim", "edge_id", "fft", "getnnz", "gradientmultiplier", "group_adagrad_update", "hawkesll", "ifft", "index_array", "index_copy", "interleaved_matmul_encdec_qk", "interleaved_matmul_encdec_valatt", "interleaved_matmul_selfatt_qk", "interleaved_matmul_selfatt_valatt", "quadratic", "quantize", "quantize_asym", "quantize_v2", "quantized_act", "quantized_batch_norm", "quantized_concat", "quantized_conv", "quantized_elemwise_add", "quantized_elemwise_mul", "quantized_embedding", "quantized_flatten", "quantized_fully_connected", "quantized_pooling", "quantized_rnn", "requantize", "round_ste", "sign_ste"]

def AdaptiveAvgPooling2D(data: NDArray | None = ..., output_size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Average pooling to `output_size`: (height, width), one number for both, or 1 by default."
def BatchNormWithReLU(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., axis: Any = ..., cudnn_off: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`BatchNorm`, then `relu`."
def BilinearResize2D(data: NDArray | None = ..., like: NDArray | None = ..., height: Any = ..., width: Any = ..., scale_height: Any = ..., scale_width: Any = ..., mode: Any = ..., align_corners: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Bilinear interpolation to a given size, by a scale, to a parity, or to the size of `like`."
def CTCLoss(data: NDArray | None = ..., label: NDArray | None = ..., data_lengths: NDArray | None = ..., label_lengths: NDArray | None = ..., use_data_lengths: Any = ..., use_label_lengths: Any = ..., blank_label: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Each sample's CTC loss, from raw scores of shape (time, batch, classes)."
def DeformableConvolution(data: NDArray | None = ..., offset: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., num_deformable_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A 2-d convolution with a (y, x) offset for each tap. Taps outside the data read zero."
def DeformablePSROIPooling(data: NDArray | None = ..., rois: NDArray | None = ..., trans: NDArray | None = ..., spatial_scale: Any = ..., output_dim: Any = ..., group_size: Any = ..., pooled_size: Any = ..., part_size: Any = ..., sample_per_part: Any = ..., trans_std: Any = ..., no_trans: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`PSROIPooling` by bilinear samples, with each part of a region moved by `trans`."
def ModulatedDeformableConvolution(data: NDArray | None = ..., offset: NDArray | None = ..., mask: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., num_deformable_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., im2col_step: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A deformable convolution with each tap scaled by `mask`. The data fades to zero outside."
def MultiBoxDetection(cls_prob: NDArray | None = ..., loc_pred: NDArray | None = ..., anchor: NDArray | None = ..., clip: Any = ..., threshold: Any = ..., background_id: Any = ..., nms_threshold: Any = ..., force_suppress: Any = ..., variances: Any = ..., nms_topk: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Rows of (class, score, left, top, right, bottom). A suppressed row's class is -1."
def MultiBoxPrior(data: NDArray | None = ..., sizes: Any = ..., ratios: Any = ..., clip: Any = ..., steps: Any = ..., offsets: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Anchors for each pixel: every size at the first ratio, then the first size at the others."
def MultiBoxTarget(anchor: NDArray | None = ..., label: NDArray | None = ..., cls_pred: NDArray | None = ..., overlap_threshold: Any = ..., ignore_label: Any = ..., negative_mining_ratio: Any = ..., negative_mining_thresh: Any = ..., minimum_negative_samples: Any = ..., variances: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The offsets, their mask and the class (0 is background) that each anchor should predict."
def MultiProposal(cls_prob: NDArray | None = ..., bbox_pred: NDArray | None = ..., im_info: NDArray | None = ..., rpn_pre_nms_top_n: Any = ..., rpn_post_nms_top_n: Any = ..., threshold: Any = ..., rpn_min_size: Any = ..., scales: Any = ..., ratios: Any = ..., feature_stride: Any = ..., output_score: Any = ..., iou_loss: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The best regions of each image, as (image, left, top, right, bottom). Too few are repeated."
def PSROIPooling(data: NDArray | None = ..., rois: NDArray | None = ..., spatial_scale: Any = ..., output_dim: Any = ..., pooled_size: Any = ..., group_size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The mean in each bin of each region, each bin from its own channels, as in R-FCN."
def Proposal(cls_prob: NDArray | None = ..., bbox_pred: NDArray | None = ..., im_info: NDArray | None = ..., rpn_pre_nms_top_n: Any = ..., rpn_post_nms_top_n: Any = ..., threshold: Any = ..., rpn_min_size: Any = ..., scales: Any = ..., ratios: Any = ..., feature_stride: Any = ..., output_score: Any = ..., iou_loss: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The best regions of each image, as (image, left, top, right, bottom). Too few are repeated."
def ROIAlign(data: NDArray | None = ..., rois: NDArray | None = ..., pooled_size: Any = ..., spatial_scale: Any = ..., sample_ratio: Any = ..., position_sensitive: Any = ..., aligned: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The mean of bilinear samples in each bin of each (image, left, top, right, bottom) region."
def RROIAlign(data: NDArray | None = ..., rois: NDArray | None = ..., pooled_size: Any = ..., spatial_scale: Any = ..., sampling_ratio: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`ROIAlign` for (image, centre x, centre y, width, height, degrees) regions."
def SparseEmbedding(data: NDArray | None = ..., weight: NDArray | None = ..., input_dim: Any = ..., output_dim: Any = ..., dtype: Any = ..., sparse_grad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`Embedding`, but its gradient is always row-sparse and it refuses indices out of range."
def SyncBatchNorm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., ndev: Any = ..., key: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`BatchNorm_v1` for a batch that is spread over `ndev` devices, of which training allows one."
def allclose(a: NDArray | None = ..., b: NDArray | None = ..., rtol: Any = ..., atol: Any = ..., equal_nan: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 if `|a - b| <= atol + rtol * |b|` everywhere, else 0. The result has no axes."
def arange_like(data: NDArray | None = ..., start: Any = ..., step: Any = ..., repeat: Any = ..., ctx: Any = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Evenly spaced values, each `repeat` times, in the shape of `data` or of one of its axes."
def bipartite_matching(data: NDArray | None = ..., is_ascend: Any = ..., threshold: Any = ..., topk: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Pair rows with columns, best score first. Gives each row's and column's partner, or -1."
def boolean_mask(data: NDArray | None = ..., index: NDArray | None = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The slices of `data` at which `index` is not zero."
def box_decode(data: NDArray | None = ..., anchors: NDArray | None = ..., std0: Any = ..., std1: Any = ..., std2: Any = ..., std3: Any = ..., clip: Any = ..., format: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Boxes from normalised offsets and anchors. A positive `clip` caps the stretch."
def box_encode(samples: NDArray | None = ..., matches: NDArray | None = ..., anchors: NDArray | None = ..., refs: NDArray | None = ..., means: NDArray | None = ..., stds: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The normalised offsets from each positive anchor to its match in `refs`, and their mask."
def box_iou(lhs: NDArray | None = ..., rhs: NDArray | None = ..., format: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The intersection over union of every box in `lhs` with every box in `rhs`. No gradient."
def box_nms(data: NDArray | None = ..., overlap_thresh: Any = ..., valid_thresh: Any = ..., topk: Any = ..., coord_start: Any = ..., score_index: Any = ..., id_index: Any = ..., background_id: Any = ..., force_suppress: Any = ..., in_format: Any = ..., out_format: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The rows that survive non-maximum suppression, best first, and then rows of -1."
box_non_maximum_suppression = box_nms
def calibrate_entropy(hist: NDArray | None = ..., hist_edges: NDArray | None = ..., num_quantized_bins: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The bound with the least Kullback-Leibler divergence, for a histogram centred on zero."
def count_sketch(data: NDArray | None = ..., h: NDArray | None = ..., s: NDArray | None = ..., out_dim: Any = ..., processing_batch_size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Add each feature, times its sign in `s`, into the bucket that `h` names."
ctc_loss = CTCLoss
def dequantize(data: NDArray | None = ..., min_range: NDArray | None = ..., max_range: NDArray | None = ..., out_type: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The numbers that quantized `data` stands for."
def dgl_adjacency(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The CSR matrix with a float32 1 for each edge of a graph."
def dgl_csr_neighbor_non_uniform_sample(*data: NDArray, num_args: Any = ..., num_hops: Any = ..., num_neighbor: Any = ..., max_num_vertices: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The uniform sampler, with a weight for each vertex. Those sampled come before the layers."
def dgl_csr_neighbor_uniform_sample(*data: NDArray, num_args: Any = ..., num_hops: Any = ..., num_neighbor: Any = ..., max_num_vertices: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Random neighbourhoods of each vector of seeds: their vertices, their edges, their layers."
def dgl_graph_compact(*data: NDArray, num_args: Any = ..., return_mapping: Any = ..., graph_sizes: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "Sampled graphs without their unused rows and columns, and with their edges renumbered."
def dgl_subgraph(*data: NDArray, num_args: Any = ..., return_mapping: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The graph among each sorted vector of vertices, with its vertices and edges renumbered."
def div_sqrt_dim(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` over the square root of its last size."
def edge_id(data: NDArray | None = ..., u: NDArray | None = ..., v: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "What a CSR matrix stores in each row `u` at column `v`, or -1 where it stores nothing."
def fft(data: NDArray | None = ..., compute_size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The Fourier transform of real data, with real and imaginary parts in turn."
def getnnz(data: NDArray | None = ..., axis: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "How many values a CSR matrix stores: in all, in each column (axis 0) or in each row."
def gradientmultiplier(data: NDArray | None = ..., scalar: Any = ..., is_int: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` as it is, with its gradient multiplied by `scalar`."
def group_adagrad_update(weight: NDArray | None = ..., grad: NDArray | None = ..., history: NDArray | None = ..., lr: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., epsilon: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "AdaGrad with one history for each row, which sums the row's mean squared gradient."
def hawkesll(lda: NDArray | None = ..., alpha: NDArray | None = ..., beta: NDArray | None = ..., state: NDArray | None = ..., lags: NDArray | None = ..., marks: NDArray | None = ..., valid_length: NDArray | None = ..., max_time: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The log-likelihood of each sequence of events, and its state at `max_time`."
def ifft(data: NDArray | None = ..., compute_size: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The real part of the inverse of `fft`, not divided by the length."
def index_array(data: NDArray | None = ..., axes: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The index of each element of `data` along `axes`, or along all, on a new last axis."
def index_copy(old_tensor: NDArray | None = ..., index_vector: NDArray | None = ..., new_tensor: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`old_tensor` with the rows at `index_vector` replaced by those of `new_tensor`."
def interleaved_matmul_encdec_qk(queries: NDArray | None = ..., keys_values: NDArray | None = ..., heads: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The scaled products of a decoder's queries and an encoder's keys."
def interleaved_matmul_encdec_valatt(keys_values: NDArray | None = ..., attention: NDArray | None = ..., heads: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "An encoder's values weighted by `attention`."
def interleaved_matmul_selfatt_qk(queries_keys_values: NDArray | None = ..., heads: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The scaled products of queries and keys, for self-attention."
def interleaved_matmul_selfatt_valatt(queries_keys_values: NDArray | None = ..., attention: NDArray | None = ..., heads: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The values weighted by `attention`, for self-attention."
def quadratic(data: NDArray | None = ..., a: Any = ..., b: Any = ..., c: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`a * data ** 2 + b * data + c`."
def quantize(data: NDArray | None = ..., min_range: NDArray | None = ..., max_range: NDArray | None = ..., out_type: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`data` as integers, saturating outside the range, with the range that they stand for."
def quantize_asym(data: NDArray | None = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`data * scale + shift` as uint8, which the calibrated range or that of the data fills."
def quantize_v2(data: NDArray | None = ..., out_type: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`quantize` over the calibrated range, or else that of the data. Integers pass through."
def quantized_act(data: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., act_type: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`relu` of 8-bit integers, which keep their range."
def quantized_batch_norm(data: NDArray | None = ..., gamma: NDArray | None = ..., beta: NDArray | None = ..., moving_mean: NDArray | None = ..., moving_var: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., axis: Any = ..., cudnn_off: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`BatchNorm` of 8-bit integers by the moving statistics, as int8 over the calibrated range."
def quantized_concat(*data: NDArray, num_args: Any = ..., dim: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`Concat` of 8-bit arrays, which come before their ranges, over a range that covers all."
def quantized_conv(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., min_weight: NDArray | None = ..., max_weight: NDArray | None = ..., min_bias: NDArray | None = ..., max_bias: NDArray | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., cudnn_tune: Any = ..., cudnn_off: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`Convolution` of 8-bit integers with an int8 weight and bias, as int32."
def quantized_elemwise_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_min: NDArray | None = ..., lhs_max: NDArray | None = ..., rhs_min: NDArray | None = ..., rhs_max: NDArray | None = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The sum of two 8-bit arrays: in 8 bits over the calibrated range, or else as int32."
def quantized_elemwise_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., lhs_min: NDArray | None = ..., lhs_max: NDArray | None = ..., rhs_min: NDArray | None = ..., rhs_max: NDArray | None = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., enable_float_output: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "The product of two 8-bit arrays: as floats, as int8 over the calibrated range, or int32."
def quantized_embedding(data: NDArray | None = ..., weight: NDArray | None = ..., min_weight: NDArray | None = ..., max_weight: NDArray | None = ..., input_dim: Any = ..., output_dim: Any = ..., dtype: Any = ..., sparse_grad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`Embedding` with an int8 weight, whose range the rows keep."
def quantized_flatten(data: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`Flatten` of 8-bit integers, which keep their range."
def quantized_fully_connected(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., min_weight: NDArray | None = ..., max_weight: NDArray | None = ..., min_bias: NDArray | None = ..., max_bias: NDArray | None = ..., num_hidden: Any = ..., no_bias: Any = ..., flatten: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`FullyConnected` of 8-bit integers with an int8 weight and bias, as int32."
def quantized_pooling(data: NDArray | None = ..., min_data: NDArray | None = ..., max_data: NDArray | None = ..., kernel: Any = ..., pool_type: Any = ..., global_pool: Any = ..., cudnn_off: Any = ..., pooling_convention: Any = ..., stride: Any = ..., pad: Any = ..., p_value: Any = ..., count_include_pad: Any = ..., layout: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "`Pooling` of 8-bit integers, which keep their range."
def quantized_rnn(data: NDArray | None = ..., parameters: NDArray | None = ..., state: NDArray | None = ..., state_cell: NDArray | None = ..., data_scale: NDArray | None = ..., data_shift: NDArray | None = ..., state_size: Any = ..., num_layers: Any = ..., bidirectional: Any = ..., mode: Any = ..., p: Any = ..., state_outputs: Any = ..., projection_size: Any = ..., lstm_state_clip_min: Any = ..., lstm_state_clip_max: Any = ..., lstm_state_clip_nan: Any = ..., use_sequence_length: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "An LSTM over what `quantize_asym` gave. Its weights and states stay in float32."
def requantize(data: NDArray | None = ..., min_range: NDArray | None = ..., max_range: NDArray | None = ..., out_type: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "int32 `data` as 8-bit integers, over the calibrated range or else that of the data."
def round_ste(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`round`, with the gradient passed straight through."
def sign_ste(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`sign`, with the gradient passed straight through."
