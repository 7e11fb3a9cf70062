"""Which precision each operator runs in. Scripts may edit the lists before `amp.init`."""

from . import symbol_bf16, symbol_fp16

__all__ = ["symbol_bf16", "symbol_fp16"]
