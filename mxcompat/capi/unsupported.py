"""The functions that always fail, each with its reason."""

from .table import refuse

refuse(
    "CUDA source cannot be compiled at run time",
    """MXRtcCreate MXRtcPush MXRtcFree MXRtcCudaModuleCreate MXRtcCudaModuleFree
    MXRtcCudaKernelCreate MXRtcCudaKernelFree MXRtcCudaKernelCall""",
)
refuse(
    "there is no TVM, nor its packed functions",
    """MXLoadTVMOp MXLoadTVMConfig MXTVMBridge MXNetFuncFree MXNetFuncCall MXNetFuncGetGlobal
    MXNetObjectFree""",
)
refuse(
    "there are no subgraph back ends",
    """MXGenBackendSubgraph MXOptimizeForBackend MXBuildSubgraphByOpNames
    MXSetSubgraphPropertyOpNames MXSetSubgraphPropertyOpNamesV2 MXRemoveSubgraphPropertyOpNames
    MXRemoveSubgraphPropertyOpNamesV2""",
)
refuse("extension libraries are built against MXNet's own internals", "MXLoadLib")
refuse(
    "there is no dependency engine; operators run as they are called",
    "MXEnginePushAsync MXEnginePushSync MXEnginePushAsyncND MXEnginePushSyncND",
)
refuse(
    "graphs cannot be rewritten for int8 or for mixed precision",
    "MXQuantizeSymbol MXSetCalibTableToQuantizedSymbol MXReducePrecisionSymbol",
)
refuse(
    "use the operator of the same name, through NNGetOpHandle and MXImperativeInvoke",
    "MXGetFunction MXFuncGetInfo MXFuncDescribe MXFuncInvoke MXFuncInvokeEx",
)
refuse("as in MXNet, there are no symbolic gradients; bind the symbol instead", "MXSymbolGrad")
