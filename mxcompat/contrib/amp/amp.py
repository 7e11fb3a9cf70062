"""Mixed precision: training with casts and a scaled loss, and converting trained models."""

from __future__ import annotations

import contextlib
import dataclasses
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch

from ... import autograd, gluon
from ..._core.errors import UsageError
from ..._core.state import process
from ..._graph.inference import declared_dtype
from ...context import Context, gpu
from ...module import BucketingModule
from ...symbol import Symbol
from ...symbol.functions import symbol_of
from . import lists
from ._graphs import reduce_precision
from ._policy import Condition, check_disjoint, lists_for, low_dtype, make_policy
from .loss_scaler import LossScaler

__all__ = [
    "convert_bucketing_module",
    "convert_hybrid_block",
    "convert_model",
    "convert_symbol",
    "init",
    "init_trainer",
    "list_conditional_fp32_ops",
    "list_fp32_ops",
    "list_loss_output_functions",
    "list_lp16_fp32_ops",
    "list_lp16_ops",
    "list_lp16_use_fp32_params",
    "list_widest_type_cast",
    "scale_loss",
    "unscale",
]

_Names = Sequence[str] | None
_Conditions = Sequence[Condition] | None
_FIRST_GPU = gpu(0)


@dataclasses.dataclass
class _Process:
    initialized: bool = False
    #: The scaler that loss operators use, until the first Trainer takes it.
    spare_scaler: LossScaler | None = None


_process = _Process()


def __getattr__(name: str) -> bool:
    """`_amp_initialized`, which GluonNLP reads to choose the value that masks attention."""
    if name != "_amp_initialized":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _process.initialized


def init(
    target_dtype: Any = "float16",
    target_precision_ops: _Names = None,
    conditional_fp32_ops: _Conditions = None,
    fp32_ops: _Names = None,
) -> None:
    """Cast operators' inputs from now on. Each list replaces its default. Only one call counts."""
    if not _process.initialized:
        policy = make_policy(target_dtype, target_precision_ops, fp32_ops, conditional_fp32_ops)
        if fp32_ops is None:
            policy.full -= policy.low
        _process.spare_scaler = scaler = LossScaler()
        policy.loss_scale = lambda: scaler.loss_scale
        process.precision = policy
        _process.initialized = True
        logging.info("AMP is on, with %s", target_dtype)


def _trainer(candidate: Any) -> Any:
    if not isinstance(candidate, gluon.Trainer):
        raise TypeError(f"loss scaling needs a gluon.Trainer, not {type(candidate).__name__}")
    return candidate


def init_trainer(optimizer_or_trainer: Any) -> None:
    """Give a Trainer a loss scale, and have it skip the steps whose gradients overflow."""
    if not _process.initialized:
        raise UsageError("call amp.init() before amp.init_trainer()")
    trainer = _trainer(optimizer_or_trainer)
    if trainer._update_on_kvstore or trainer._kvstore_params["update_on_kvstore"]:
        raise UsageError("to skip overflows, the Trainer needs update_on_kvstore=False")
    trainer._kvstore_params["update_on_kvstore"] = False
    trainer._amp_loss_scaler = _process.spare_scaler or LossScaler()
    trainer._amp_original_scale = trainer._scale
    _process.spare_scaler = None


@contextlib.contextmanager
def scale_loss(loss: Any, optimizer_or_trainer: Any) -> Iterator[Any]:
    """Yield `loss`, or a list of losses, scaled up. The Trainer's next step scales back down."""
    trainer = _trainer(optimizer_or_trainer)
    if getattr(trainer, "_amp_loss_scaler", None) is None:
        raise UsageError("call amp.init_trainer(trainer) before amp.scale_loss()")
    scale = trainer._amp_loss_scaler.loss_scale
    trainer._scale = trainer._amp_original_scale / scale
    yield [x * scale for x in loss] if isinstance(loss, (list, tuple)) else loss * scale


def unscale(optimizer_or_trainer: Any) -> None:
    """Scale the gradients back down now, so that they can be clipped or read before the step."""
    trainer = _trainer(optimizer_or_trainer)
    with autograd.pause():
        for param in trainer._params:
            for grad in param._grad or ():
                grad *= trainer._scale
    trainer._scale = 1.0


def convert_symbol(
    sym: Symbol,
    target_dtype: Any = "float16",
    target_dtype_ops: _Names = None,
    fp32_ops: _Names = None,
    conditional_fp32_ops: _Conditions = None,
    excluded_sym_names: _Names = None,
    data_names: _Names = None,
    cast_optional_params: bool = False,
) -> Symbol:
    """A copy of a float32 graph with casts put in. Its inputs and outputs stay in float32.

    Nodes in `excluded_sym_names` run in float32. `data_names` defaults to the variables that
    declare no dtype. With `cast_optional_params`, parameters are stored in 16 bits where they can
    be, and not cast on each pass.
    """
    if not isinstance(sym, Symbol):
        raise UsageError(f"sym must be a Symbol, not {type(sym).__name__}")
    if isinstance(excluded_sym_names, str):
        raise UsageError(f"excluded_sym_names must be a list, not {excluded_sym_names!r}")
    policy = make_policy(target_dtype, target_dtype_ops, fp32_ops, conditional_fp32_ops)
    check_disjoint(policy)
    graph, excluded = sym._graph, set(excluded_sym_names or ())
    if data_names is None:
        data_names = [node.name for node in graph.variables if "__dtype__" not in node.attrs]
    graph = reduce_precision(graph, policy, excluded, set(data_names), cast_optional_params)
    return symbol_of(graph.outputs)


def _as_declared(sym: Symbol, arrays: Mapping[str, Any]) -> dict[str, Any]:
    declared = {node.name: declared_dtype(node) for node in sym._graph.variables}
    return {name: x.astype(declared.get(name) or x.dtype) for name, x in arrays.items()}


def convert_model(
    sym: Symbol,
    arg_params: Mapping[str, Any],
    aux_params: Mapping[str, Any],
    target_dtype: Any = "float16",
    target_dtype_ops: _Names = None,
    fp32_ops: _Names = None,
    conditional_fp32_ops: _Conditions = None,
    excluded_sym_names: _Names = None,
    cast_optional_params: bool = False,
) -> tuple[Symbol, dict[str, Any], dict[str, Any]]:
    """`convert_symbol`, with copies of the parameters in the dtypes that the new graph takes."""
    if not isinstance(sym, Symbol) or not all(
        isinstance(x, dict) for x in (arg_params, aux_params)
    ):
        raise UsageError("convert_model takes a Symbol, and two dicts of arrays by name")
    data = [name for name in sym.list_inputs() if name not in arg_params and name not in aux_params]
    choices = target_dtype, target_dtype_ops, fp32_ops, conditional_fp32_ops, excluded_sym_names
    result = convert_symbol(sym, *choices, data, cast_optional_params)
    return result, _as_declared(result, arg_params), _as_declared(result, aux_params)


def convert_hybrid_block(
    block: Any,
    target_dtype: Any = "float16",
    target_dtype_ops: _Names = None,
    fp32_ops: _Names = None,
    conditional_fp32_ops: _Conditions = None,
    excluded_sym_names: _Names = None,
    ctx: Context | Sequence[Context] = _FIRST_GPU,
    cast_optional_params: bool = False,
) -> Any:
    """`convert_model` for a block that has run hybridized. The result is a SymbolBlock on `ctx`."""
    if not isinstance(block, gluon.HybridBlock):
        raise UsageError(f"block must be a HybridBlock, not {type(block).__name__}")
    if not block._cached_graph:
        raise RuntimeError("the block has no graph yet: hybridize it, and run it once")
    inputs, graph = block._cached_graph
    used = set(graph.list_inputs())
    arrays = {name: x._reduce() for name, x in block.collect_params().items() if name in used}
    choices = target_dtype, target_dtype_ops, fp32_ops, conditional_fp32_ops, excluded_sym_names
    graph, arrays, _ = convert_model(graph, arrays, {}, *choices, cast_optional_params)
    result = gluon.SymbolBlock(graph, inputs)
    result.collect_params().load_dict(arrays, ctx=ctx, cast_dtype=True, dtype_source="saved")
    return result


def convert_bucketing_module(
    bucketing_mod: BucketingModule,
    target_dtype: Any = "float16",
    target_dtype_ops: _Names = None,
    fp32_ops: _Names = None,
    conditional_fp32_ops: _Conditions = None,
    excluded_sym_names: _Names = None,
    cast_optional_params: bool = False,
) -> BucketingModule:
    """`convert_model` for each bucket that has been bound. The result is a new, unbound module."""
    old = bucketing_mod
    if not isinstance(old, BucketingModule) or not old._buckets or not old.params_initialized:
        raise UsageError("this needs a BucketingModule that is bound and has its parameters")
    choices = target_dtype, target_dtype_ops, fp32_ops, conditional_fp32_ops, excluded_sym_names
    args, states = old.get_params()
    models = {
        key: convert_model(module.symbol, args, states, *choices, cast_optional_params)
        for key, module in old._buckets.items()
    }
    return BucketingModule.load_dict(
        {key: model[0] for key, model in models.items()},
        old._sym_gen,
        old._default_bucket_key,
        *models[old._default_bucket_key][1:],
        logger=old.logger,
        context=old._context,
        work_load_list=old._work_load_list,
        fixed_param_names=old._fixed_param_names,
        state_names=old._state_names,
        group2ctxs=old._group2ctxs,
        compression_params=old._compression_params,
    )


def list_lp16_ops(target_dtype: Any) -> list[str]:
    """The operators that run in 16 bits."""
    return lists_for(target_dtype).low


def list_fp32_ops(target_dtype: Any) -> list[str]:
    """The operators that run in float32."""
    return lists_for(target_dtype).full


def list_lp16_fp32_ops(target_dtype: Any) -> list[str]:
    """The operators that run in whichever precision reaches them."""
    return lists_for(target_dtype).either


def list_conditional_fp32_ops(target_dtype: Any) -> list[Condition]:
    """Each (operator, parameter, values) that runs in float32."""
    return lists_for(target_dtype).conditional


def list_widest_type_cast(target_dtype: Any) -> list[str]:
    """The operators that run in the widest precision among their inputs."""
    return lists_for(target_dtype).widest


def list_loss_output_functions(target_dtype: Any) -> list[str]:
    """The operators whose `grad_scale` takes the loss scale."""
    return lists_for(target_dtype).losses


def list_lp16_use_fp32_params(target_dtype: Any) -> dict[str, list[str]] | None:
    """By operator, the inputs that stay in float32. It is None for float16."""
    bfloat16 = low_dtype(target_dtype) is torch.bfloat16
    return lists.symbol_bf16.BF16_USE_FP32_PARAMS if bfloat16 else None
