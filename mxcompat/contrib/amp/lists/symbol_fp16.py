"""With float16, an operator takes whatever arrives unless it needs more range or digits."""

from ._groups import conditions, names

FP16_FUNCS = names("low")
FP16_FP32_FUNCS = names("any")
FP32_FUNCS = names("float32", "loss")
WIDEST_TYPE_CASTS = names("widest")
CONDITIONAL_FP32_FUNCS = conditions()
LOSS_OUTPUT_FUNCTIONS = names("loss")
