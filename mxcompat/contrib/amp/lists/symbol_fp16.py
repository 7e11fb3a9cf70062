"""With float16, an operator takes whatever arrives unless it needs more range or digits."""

from ._groups import COMBINING, LOSSES, all_but, conditions, spellings

FP16_FUNCS = spellings("FullyConnected Convolution Deconvolution RNN")
FP32_FUNCS = spellings(f"""
    exp expm1 log log1p log2 log10 gamma gammaln erfinv sinh cosh tan arcsin arccos arctanh
    square reciprocal rsqrt rcbrt _rdiv_scalar _power _power_scalar _rpower_scalar broadcast_power
    _hypot _hypot_scalar broadcast_hypot
    sum nansum prod nanprod mean moments norm _square_sum topk argsort khatri_rao _linalg_*
    softmax softmin log_softmax SoftmaxActivation L2Normalization LRN
    LayerNorm GroupNorm InstanceNorm _contrib_SyncBatchNorm
    {LOSSES} SVMOutput MakeLoss make_loss CTCLoss smooth_l1 softmax_cross_entropy
    IdentityAttachKLSparseReg Custom Convolution_v1
    _contrib_MultiBox* _contrib_Deformable* _contrib_fft _contrib_count_sketch _contrib_hawkesll
""")
WIDEST_TYPE_CASTS = spellings(f"{COMBINING} broadcast_mul Concat _contrib_interleaved_matmul_*")
CONDITIONAL_FP32_FUNCS = conditions()
LOSS_OUTPUT_FUNCTIONS = spellings(LOSSES)
FP16_FP32_FUNCS = all_but(
    FP16_FUNCS, FP32_FUNCS, WIDEST_TYPE_CASTS, [name for name, _, _ in CONDITIONAL_FP32_FUNCS]
)
