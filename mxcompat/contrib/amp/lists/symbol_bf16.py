"""With bfloat16, which has few digits, most operators run in float32."""

from ._groups import conditions, names

BF16_FUNCS = names("low", bfloat16=True)
BF16_FP32_FUNCS = names("any", bfloat16=True)
#: The inputs, by position, that stay in float32 when the operator is run in bfloat16.
BF16_USE_FP32_PARAMS = {
    name: ["", "gamma", "beta", "moving_mean", "moving_var"]
    for name in ("BatchNorm", "BatchNormWithReLU")
}
FP32_FUNCS = names("float32", "loss", bfloat16=True)
WIDEST_TYPE_CASTS = names("widest", bfloat16=True)
CONDITIONAL_FP32_FUNCS = conditions()
LOSS_OUTPUT_FUNCTIONS = names("loss", bfloat16=True)
