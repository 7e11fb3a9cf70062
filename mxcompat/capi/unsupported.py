"""The functions that always fail. They are declared so that the programs that name them build."""

from .table import refuse

_LAUNCH = ", ".join(["uint32_t"] * 6)
_PUSH = "void*, EngineFuncParamDeleter, ContextHandle, {0}, int, {0}, int, {1}"
_HINTS = "EngineFnPropertyHandle DEFAULT(0), int DEFAULT(0), const char* DEFAULT(0)"
_NAMES = "uint32_t, const char**"

refuse(
    "CUDA source cannot be compiled at run time",
    MXRtcCreate="""char*, uint32_t, uint32_t, char**, char**, NDArrayHandle*, NDArrayHandle*,
        char*, RtcHandle*""",
    MXRtcPush=f"RtcHandle, uint32_t, uint32_t, NDArrayHandle*, NDArrayHandle*, {_LAUNCH}",
    MXRtcFree="RtcHandle",
    MXRtcCudaModuleCreate="const char*, int, const char**, int, const char**, CudaModuleHandle*",
    MXRtcCudaModuleFree="CudaModuleHandle",
    MXRtcCudaKernelCreate="CudaModuleHandle, const char*, int, int*, int*, int*, CudaKernelHandle*",
    MXRtcCudaKernelFree="CudaKernelHandle",
    MXRtcCudaKernelCall=f"CudaKernelHandle, int, void**, {_LAUNCH}, uint32_t",
)
# Only MXNet's own Python package calls these, and it needs no header.
refuse(
    "there is no TVM, nor its packed functions",
    MXLoadTVMOp=None,
    MXLoadTVMConfig=None,
    MXTVMBridge=None,
    MXNetFuncFree=None,
    MXNetFuncCall=None,
    MXNetFuncGetGlobal=None,
    MXNetObjectFree=None,
)
refuse(
    "graphs cannot be partitioned by the names of their operators",
    MXBuildSubgraphByOpNames=f"SymbolHandle, const char*, {_NAMES}, SymbolHandle*",
    MXSetSubgraphPropertyOpNames=f"const char*, {_NAMES}",
    MXSetSubgraphPropertyOpNamesV2=f"const char*, {_NAMES}",
    MXRemoveSubgraphPropertyOpNames="const char*",
    MXRemoveSubgraphPropertyOpNamesV2="const char*",
)
refuse(
    "extension libraries are built against MXNet's own internals", MXLoadLib="const char*, unsigned"
)
refuse(
    "there is no dependency engine; operators run as they are called",
    **{
        f"MXEnginePush{mode}{suffix}": f"Engine{mode}Func, {_PUSH.format(variables, hints)}"
        for mode, hints in (("Async", f"{_HINTS}, bool DEFAULT(0)"), ("Sync", _HINTS))
        for suffix, variables in (("", "EngineVarHandle"), ("ND", "NDArrayHandle*"))
    },
)
refuse(
    "C programs cannot rewrite graphs for int8 or for mixed precision",
    MXQuantizeSymbol=f"""SymbolHandle, SymbolHandle*, const int*, {_NAMES}, {_NAMES}, {_NAMES},
        const char*, bool, const char*, const char*, uint32_t*, const char***""",
    MXSetCalibTableToQuantizedSymbol=f"""SymbolHandle, {_NAMES}, const float*, const float*,
        SymbolHandle*""",
    MXReducePrecisionSymbol="""SymbolHandle, SymbolHandle*, uint32_t, const int*, uint32_t,
        const int*, const int*, int"""
    + ", uint32_t" * 6
    + ", const char**" * 9,
)
refuse(
    "as in MXNet, there are no symbolic gradients; bind the symbol instead",
    MXSymbolGrad=f"SymbolHandle, {_NAMES}, SymbolHandle*",
)
