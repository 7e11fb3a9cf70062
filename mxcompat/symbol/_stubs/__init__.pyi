# Generated from the operator registry by `make generate`.
from typing import TypedDict

class NodeAttributes(TypedDict, total=False):
    ctx_group: str | float
    lr_mult: str | float
    wd_mult: str | float
    force_mirroring: str | float
    mirror_stage: str | float
    __ctx_group__: str | float
    __lr_mult__: str | float
    __wd_mult__: str | float
    __force_mirroring__: str | float
    __mirror_stage__: str | float
    __layout__: str | float
