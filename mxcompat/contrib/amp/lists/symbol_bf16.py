"""With bfloat16, which has few digits, an operator runs in float32 unless it is named here."""

from ._groups import COMBINING, LOSSES, all_but, conditions, spellings

BF16_FUNCS = spellings("FullyConnected Convolution")
BF16_FP32_FUNCS = spellings("""
    relu tanh abs sqrt square clip Pooling LRN BatchNorm *BatchNormWithReLU Concat _shuffle amp_*
""")
#: The inputs, by position, that stay in float32 when the operator is run in bfloat16.
BF16_USE_FP32_PARAMS = {
    name: ["", "gamma", "beta", "moving_mean", "moving_var"]
    for name in ("BatchNorm", "BatchNormWithReLU")
}
WIDEST_TYPE_CASTS = spellings(f"{COMBINING} _contrib_MultiBox*")
CONDITIONAL_FP32_FUNCS = conditions()
LOSS_OUTPUT_FUNCTIONS = spellings(LOSSES)
FP32_FUNCS = all_but(
    BF16_FUNCS, BF16_FP32_FUNCS, WIDEST_TYPE_CASTS, [name for name, _, _ in CONDITIONAL_FP32_FUNCS]
)
