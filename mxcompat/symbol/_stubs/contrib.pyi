# Generated from the operator registry by `make generate`.
from typing import Any

from ..symbol import Symbol

__all__ = ["AdaptiveAvgPooling2D", "BatchNormWithReLU", "BilinearResize2D", "CTCLoss", "DeformableConvolution", "DeformablePSROIPooling", "ModulatedDeformableConvolution", "MultiBoxDetection", "MultiBoxPrior", "MultiBoxTarget", "MultiProposal", "PSROIPooling", "Proposal", "ROIAlign", "RROIAlign", "SparseEmbedding", "SyncBatchNorm", "allclose", "arange_like", "bipartite_matching", "boolean_mask", "box_decode", "box_encode", "box_iou", "box_nms", "box_non_maximum_suppression", "calibrate_entropy", "count_sketch", "ctc_loss", "dequantize", "dgl_adjacency", "dgl_csr_neighbor_non_uniform_sample", "dgl_csr_neighbor_uniform_sample", "dgl_graph_compact", "dgl_subgraph", "div_sqrt_dim", "edge_id", "fft", "getnnz", "gradientmultiplier", "group_adagrad_update", "hawkesll", "ifft", "index_array", "index_copy", "interleaved_matmul_encdec_qk", "interleaved_matmul_encdec_valatt", "interleaved_matmul_selfatt_qk", "interleaved_matmul_selfatt_valatt", "quadratic", "quantize", "quantize_asym", "quantize_v2", "quantized_act", "quantized_batch_norm", "quantized_concat", "quantized_conv", "quantized_elemwise_add", "quantized_elemwise_mul", "quantized_embedding", "quantized_flatten", "quantized_fully_connected", "quantized_pooling", "quantized_rnn", "requantize", "round_ste", "sign_ste"]

def AdaptiveAvgPooling2D(data: Symbol | None = ..., output_size: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Average pooling to `output_size`: (height, width), one number for both, or 1 by default."
def BatchNormWithReLU(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., moving_mean: Symbol | None = ..., moving_var: Symbol | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., axis: Any = ..., cudnn_off: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`BatchNorm`, then `relu`."
def BilinearResize2D(data: Symbol | None = ..., like: Symbol | None = ..., height: Any = ..., width: Any = ..., scale_height: Any = ..., scale_width: Any = ..., mode: Any = ..., align_corners: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Bilinear interpolation to a given size, by a scale, to a parity, or to the size of `like`."
def CTCLoss(data: Symbol | None = ..., label: Symbol | None = ..., data_lengths: Symbol | None = ..., label_lengths: Symbol | None = ..., use_data_lengths: Any = ..., use_label_lengths: Any = ..., blank_label: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Each sample's CTC loss, from raw scores of shape (time, batch, classes)."
def DeformableConvolution(data: Symbol | None = ..., offset: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., num_deformable_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., layout: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "A 2-d convolution with a (y, x) offset for each tap. Taps outside the data read zero."
def DeformablePSROIPooling(data: Symbol | None = ..., rois: Symbol | None = ..., trans: Symbol | None = ..., spatial_scale: Any = ..., output_dim: Any = ..., group_size: Any = ..., pooled_size: Any = ..., part_size: Any = ..., sample_per_part: Any = ..., trans_std: Any = ..., no_trans: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`PSROIPooling` by bilinear samples, with each part of a region moved by `trans`."
def ModulatedDeformableConvolution(data: Symbol | None = ..., offset: Symbol | None = ..., mask: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., num_deformable_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., im2col_step: Any = ..., layout: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "A deformable convolution with each tap scaled by `mask`. The data fades to zero outside."
def MultiBoxDetection(cls_prob: Symbol | None = ..., loc_pred: Symbol | None = ..., anchor: Symbol | None = ..., clip: Any = ..., threshold: Any = ..., background_id: Any = ..., nms_threshold: Any = ..., force_suppress: Any = ..., variances: Any = ..., nms_topk: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Rows of (class, score, left, top, right, bottom). A suppressed row's class is -1."
def MultiBoxPrior(data: Symbol | None = ..., sizes: Any = ..., ratios: Any = ..., clip: Any = ..., steps: Any = ..., offsets: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Anchors for each pixel: every size at the first ratio, then the first size at the others."
def MultiBoxTarget(anchor: Symbol | None = ..., label: Symbol | None = ..., cls_pred: Symbol | None = ..., overlap_threshold: Any = ..., ignore_label: Any = ..., negative_mining_ratio: Any = ..., negative_mining_thresh: Any = ..., minimum_negative_samples: Any = ..., variances: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The offsets, their mask and the class (0 is background) that each anchor should predict."
def MultiProposal(cls_prob: Symbol | None = ..., bbox_pred: Symbol | None = ..., im_info: Symbol | None = ..., rpn_pre_nms_top_n: Any = ..., rpn_post_nms_top_n: Any = ..., threshold: Any = ..., rpn_min_size: Any = ..., scales: Any = ..., ratios: Any = ..., feature_stride: Any = ..., output_score: Any = ..., iou_loss: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The best regions of each image, as (image, left, top, right, bottom). Too few are repeated."
def PSROIPooling(data: Symbol | None = ..., rois: Symbol | None = ..., spatial_scale: Any = ..., output_dim: Any = ..., pooled_size: Any = ..., group_size: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The mean in each bin of each region, each bin from its own channels, as in R-FCN."
def Proposal(cls_prob: Symbol | None = ..., bbox_pred: Symbol | None = ..., im_info: Symbol | None = ..., rpn_pre_nms_top_n: Any = ..., rpn_post_nms_top_n: Any = ..., threshold: Any = ..., rpn_min_size: Any = ..., scales: Any = ..., ratios: Any = ..., feature_stride: Any = ..., output_score: Any = ..., iou_loss: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The best regions of each image, as (image, left, top, right, bottom). Too few are repeated."
def ROIAlign(data: Symbol | None = ..., rois: Symbol | None = ..., pooled_size: Any = ..., spatial_scale: Any = ..., sample_ratio: Any = ..., position_sensitive: Any = ..., aligned: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The mean of bilinear samples in each bin of each (image, left, top, right, bottom) region."
def RROIAlign(data: Symbol | None = ..., rois: Symbol | None = ..., pooled_size: Any = ..., spatial_scale: Any = ..., sampling_ratio: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`ROIAlign` for (image, centre x, centre y, width, height, degrees) regions."
def SparseEmbedding(data: Symbol | None = ..., weight: Symbol | None = ..., input_dim: Any = ..., output_dim: Any = ..., dtype: Any = ..., sparse_grad: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`Embedding`, but its gradient is always row-sparse and it refuses indices out of range."
def SyncBatchNorm(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., moving_mean: Symbol | None = ..., moving_var: Symbol | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., ndev: Any = ..., key: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`BatchNorm_v1` for a batch that is spread over `ndev` devices, of which training allows one."
def allclose(a: Symbol | None = ..., b: Symbol | None = ..., rtol: Any = ..., atol: Any = ..., equal_nan: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "1 if `|a - b| <= atol + rtol * |b|` everywhere, else 0. The result has no axes."
def arange_like(data: Symbol | None = ..., start: Any = ..., step: Any = ..., repeat: Any = ..., ctx: Any = ..., axis: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Evenly spaced values, each `repeat` times, in the shape of `data` or of one of its axes."
def bipartite_matching(data: Symbol | None = ..., is_ascend: Any = ..., threshold: Any = ..., topk: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Pair rows with columns, best score first. Gives each row's and column's partner, or -1."
def boolean_mask(data: Symbol | None = ..., index: Symbol | None = ..., axis: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The slices of `data` at which `index` is not zero."
def box_decode(data: Symbol | None = ..., anchors: Symbol | None = ..., std0: Any = ..., std1: Any = ..., std2: Any = ..., std3: Any = ..., clip: Any = ..., format: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Boxes from normalised offsets and anchors. A positive `clip` caps the stretch."
def box_encode(samples: Symbol | None = ..., matches: Symbol | None = ..., anchors: Symbol | None = ..., refs: Symbol | None = ..., means: Symbol | None = ..., stds: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The normalised offsets from each positive anchor to its match in `refs`, and their mask."
def box_iou(lhs: Symbol | None = ..., rhs: Symbol | None = ..., format: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The intersection over union of every box in `lhs` with every box in `rhs`. No gradient."
def box_nms(data: Symbol | None = ..., overlap_thresh: Any = ..., valid_thresh: Any = ..., topk: Any = ..., coord_start: Any = ..., score_index: Any = ..., id_index: Any = ..., background_id: Any = ..., force_suppress: Any = ..., in_format: Any = ..., out_format: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The rows that survive non-maximum suppression, best first, and then rows of -1."
box_non_maximum_suppression = box_nms
def calibrate_entropy(hist: Symbol | None = ..., hist_edges: Symbol | None = ..., num_quantized_bins: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The bound with the least Kullback-Leibler divergence, for a histogram centred on zero."
def count_sketch(data: Symbol | None = ..., h: Symbol | None = ..., s: Symbol | None = ..., out_dim: Any = ..., processing_batch_size: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Add each feature, times its sign in `s`, into the bucket that `h` names."
ctc_loss = CTCLoss
def dequantize(data: Symbol | None = ..., min_range: Symbol | None = ..., max_range: Symbol | None = ..., out_type: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The numbers that quantized `data` stands for."
def dgl_adjacency(data: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The CSR matrix with a float32 1 for each edge of a graph."
def dgl_csr_neighbor_non_uniform_sample(*data: Symbol, num_args: Any = ..., num_hops: Any = ..., num_neighbor: Any = ..., max_num_vertices: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The uniform sampler, with a weight for each vertex. Those sampled come before the layers."
def dgl_csr_neighbor_uniform_sample(*data: Symbol, num_args: Any = ..., num_hops: Any = ..., num_neighbor: Any = ..., max_num_vertices: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Random neighbourhoods of each vector of seeds: their vertices, their edges, their layers."
def dgl_graph_compact(*data: Symbol, num_args: Any = ..., return_mapping: Any = ..., graph_sizes: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Sampled graphs without their unused rows and columns, and with their edges renumbered."
def dgl_subgraph(*data: Symbol, num_args: Any = ..., return_mapping: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The graph among each sorted vector of vertices, with its vertices and edges renumbered."
def div_sqrt_dim(data: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`data` over the square root of its last size."
def edge_id(data: Symbol | None = ..., u: Symbol | None = ..., v: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "What a CSR matrix stores in each row `u` at column `v`, or -1 where it stores nothing."
def fft(data: Symbol | None = ..., compute_size: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The Fourier transform of real data, with real and imaginary parts in turn."
def getnnz(data: Symbol | None = ..., axis: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "How many values a CSR matrix stores: in all, in each column (axis 0) or in each row."
def gradientmultiplier(data: Symbol | None = ..., scalar: Any = ..., is_int: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`data` as it is, with its gradient multiplied by `scalar`."
def group_adagrad_update(weight: Symbol | None = ..., grad: Symbol | None = ..., history: Symbol | None = ..., lr: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., epsilon: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "AdaGrad with one history for each row, which sums the row's mean squared gradient."
def hawkesll(lda: Symbol | None = ..., alpha: Symbol | None = ..., beta: Symbol | None = ..., state: Symbol | None = ..., lags: Symbol | None = ..., marks: Symbol | None = ..., valid_length: Symbol | None = ..., max_time: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The log-likelihood of each sequence of events, and its state at `max_time`."
def ifft(data: Symbol | None = ..., compute_size: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The real part of the inverse of `fft`, not divided by the length."
def index_array(data: Symbol | None = ..., axes: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The index of each element of `data` along `axes`, or along all, on a new last axis."
def index_copy(old_tensor: Symbol | None = ..., index_vector: Symbol | None = ..., new_tensor: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`old_tensor` with the rows at `index_vector` replaced by those of `new_tensor`."
def interleaved_matmul_encdec_qk(queries: Symbol | None = ..., keys_values: Symbol | None = ..., heads: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The scaled products of a decoder's queries and an encoder's keys."
def interleaved_matmul_encdec_valatt(keys_values: Symbol | None = ..., attention: Symbol | None = ..., heads: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "An encoder's values weighted by `attention`."
def interleaved_matmul_selfatt_qk(queries_keys_values: Symbol | None = ..., heads: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The scaled products of queries and keys, for self-attention."
def interleaved_matmul_selfatt_valatt(queries_keys_values: Symbol | None = ..., attention: Symbol | None = ..., heads: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The values weighted by `attention`, for self-attention."
def quadratic(data: Symbol | None = ..., a: Any = ..., b: Any = ..., c: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`a * data ** 2 + b * data + c`."
def quantize(data: Symbol | None = ..., min_range: Symbol | None = ..., max_range: Symbol | None = ..., out_type: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`data` as integers, saturating outside the range, with the range that they stand for."
def quantize_asym(data: Symbol | None = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`data * scale + shift` as uint8, which the calibrated range or that of the data fills."
def quantize_v2(data: Symbol | None = ..., out_type: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`quantize` over the calibrated range, or else that of the data. Integers pass through."
def quantized_act(data: Symbol | None = ..., min_data: Symbol | None = ..., max_data: Symbol | None = ..., act_type: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`relu` of 8-bit integers, which keep their range."
def quantized_batch_norm(data: Symbol | None = ..., gamma: Symbol | None = ..., beta: Symbol | None = ..., moving_mean: Symbol | None = ..., moving_var: Symbol | None = ..., min_data: Symbol | None = ..., max_data: Symbol | None = ..., eps: Any = ..., momentum: Any = ..., fix_gamma: Any = ..., use_global_stats: Any = ..., output_mean_var: Any = ..., axis: Any = ..., cudnn_off: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`BatchNorm` of 8-bit integers by the moving statistics, as int8 over the calibrated range."
def quantized_concat(*data: Symbol, num_args: Any = ..., dim: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`Concat` of 8-bit arrays, which come before their ranges, over a range that covers all."
def quantized_conv(data: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., min_data: Symbol | None = ..., max_data: Symbol | None = ..., min_weight: Symbol | None = ..., max_weight: Symbol | None = ..., min_bias: Symbol | None = ..., max_bias: Symbol | None = ..., kernel: Any = ..., stride: Any = ..., dilate: Any = ..., pad: Any = ..., num_filter: Any = ..., num_group: Any = ..., workspace: Any = ..., no_bias: Any = ..., cudnn_tune: Any = ..., cudnn_off: Any = ..., layout: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`Convolution` of 8-bit integers with an int8 weight and bias, as int32."
def quantized_elemwise_add(lhs: Symbol | None = ..., rhs: Symbol | None = ..., lhs_min: Symbol | None = ..., lhs_max: Symbol | None = ..., rhs_min: Symbol | None = ..., rhs_max: Symbol | None = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The sum of two 8-bit arrays: in 8 bits over the calibrated range, or else as int32."
def quantized_elemwise_mul(lhs: Symbol | None = ..., rhs: Symbol | None = ..., lhs_min: Symbol | None = ..., lhs_max: Symbol | None = ..., rhs_min: Symbol | None = ..., rhs_max: Symbol | None = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., enable_float_output: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "The product of two 8-bit arrays: as floats, as int8 over the calibrated range, or int32."
def quantized_embedding(data: Symbol | None = ..., weight: Symbol | None = ..., min_weight: Symbol | None = ..., max_weight: Symbol | None = ..., input_dim: Any = ..., output_dim: Any = ..., dtype: Any = ..., sparse_grad: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`Embedding` with an int8 weight, whose range the rows keep."
def quantized_flatten(data: Symbol | None = ..., min_data: Symbol | None = ..., max_data: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`Flatten` of 8-bit integers, which keep their range."
def quantized_fully_connected(data: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., min_data: Symbol | None = ..., max_data: Symbol | None = ..., min_weight: Symbol | None = ..., max_weight: Symbol | None = ..., min_bias: Symbol | None = ..., max_bias: Symbol | None = ..., num_hidden: Any = ..., no_bias: Any = ..., flatten: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`FullyConnected` of 8-bit integers with an int8 weight and bias, as int32."
def quantized_pooling(data: Symbol | None = ..., min_data: Symbol | None = ..., max_data: Symbol | None = ..., kernel: Any = ..., pool_type: Any = ..., global_pool: Any = ..., cudnn_off: Any = ..., pooling_convention: Any = ..., stride: Any = ..., pad: Any = ..., p_value: Any = ..., count_include_pad: Any = ..., layout: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`Pooling` of 8-bit integers, which keep their range."
def quantized_rnn(data: Symbol | None = ..., parameters: Symbol | None = ..., state: Symbol | None = ..., state_cell: Symbol | None = ..., data_scale: Symbol | None = ..., data_shift: Symbol | None = ..., state_size: Any = ..., num_layers: Any = ..., bidirectional: Any = ..., mode: Any = ..., p: Any = ..., state_outputs: Any = ..., projection_size: Any = ..., lstm_state_clip_min: Any = ..., lstm_state_clip_max: Any = ..., lstm_state_clip_nan: Any = ..., use_sequence_length: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "An LSTM over what `quantize_asym` gave. Its weights and states stay in float32."
def requantize(data: Symbol | None = ..., min_range: Symbol | None = ..., max_range: Symbol | None = ..., out_type: Any = ..., min_calib_range: Any = ..., max_calib_range: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "int32 `data` as 8-bit integers, over the calibrated range or else that of the data."
def round_ste(data: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`round`, with the gradient passed straight through."
def sign_ste(data: Symbol | None = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "`sign`, with the gradient passed straight through."
