"""`mx.contrib.quantization`: turning a float32 model into one with 8-bit layers.

Every function here writes the fused layers that MXNet runs on a CPU.
"""

from __future__ import annotations

import itertools
import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType

from ... import ndarray as nd
from ... import symbol
from ...context import Context, cpu
from ...gluon import HybridBlock, SymbolBlock
from ...io import DataBatch, DataDesc, DataIter
from ...model import load_checkpoint
from ...ndarray import NDArray
from ...symbol import Symbol
from ...symbol.functions import symbol_of
from . import _rewriting
from ._collectors import Collector, HistogramCollector, RangeCollector, combine_histogram

__all__ = [
    "calib_graph",
    "combine_histogram",
    "quantize_graph",
    "quantize_model",
    "quantize_model_mkldnn",
    "quantize_net",
    "quantize_net_v2",
]

Arrays = Mapping[str, NDArray]
Logger = logging.Logger | ModuleType | None
#: A DataIter, or any iterable of batches, such as a DataLoader.
Batches = Iterable[DataBatch | NDArray | Sequence[NDArray]]

_CPU = cpu()


def _check_choice(name: str, value: str | None, *choices: str) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def _names(argument: str, names: list[str] | None) -> list[str]:
    if not isinstance(names, list | None):
        raise ValueError(f"{argument} must be a list of names, not {type(names).__name__}")
    return names or []


def _quantized_params(qsym: Symbol, params: Arrays) -> dict[str, NDArray]:
    """The arguments of `qsym`: those of `params`, or their int8 forms with their ranges."""
    found = {}
    for name in qsym.list_arguments():
        if name in params:
            found[name] = params[name]
        elif (array := params.get(name.removesuffix(_rewriting.STORED))) is not None:
            parts = nd.contrib.quantize(array, array.min(), array.max(), out_type="int8")
            found.update(zip((name, f"{name}_min", f"{name}_max"), parts, strict=True))
    return found


def quantize_graph(
    sym: Symbol,
    arg_params: Arrays,
    aux_params: Arrays,
    ctx: Context = _CPU,
    excluded_sym_names: list[str] | None = None,
    excluded_op_names: list[str] | None = None,
    calib_mode: str | None = "entropy",
    quantized_dtype: str = "int8",
    quantize_mode: str = "full",
    quantize_granularity: str = "tensor-wise",
    LayerOutputCollector: Collector | None = None,
    logger: Logger = None,
) -> tuple[Symbol, dict[str, NDArray], Arrays, Collector | None]:
    """The quantized graph, its arrays, and a collector to fill and hand to `calib_graph`.

    `quantize_mode` "smart" keeps weightless layers in float unless they stand between quantized
    ones. `quantize_granularity` applies to FullyConnected. The graph suits any `ctx`.
    """
    calib_mode = calib_mode or "none"
    custom = ["customize"] * (LayerOutputCollector is not None)
    _check_choice("calib_mode", calib_mode, "none", "naive", "entropy", *custom)
    _check_choice("quantized_dtype", quantized_dtype, "int8", "uint8", "auto")
    _check_choice("quantize_mode", quantize_mode, "full", "smart")
    _check_choice("quantize_granularity", quantize_granularity, "tensor-wise", "channel-wise")
    if not isinstance(ctx, Context):
        raise ValueError(f"ctx must be one Context, not {ctx!r}")
    settings = _rewriting.Settings(
        stored=arg_params.keys(),
        excluded_names=_names("excluded_sym_names", excluded_sym_names),
        excluded_ops=_names("excluded_op_names", excluded_op_names),
        dtype=quantized_dtype,
        everything=quantize_mode == "full",
        channel_wise=quantize_granularity == "channel-wise",
        calibrated=calib_mode != "none",
    )
    graph = _rewriting.quantized(sym._graph, settings)
    watched = _rewriting.watched_names(graph)
    if logger:
        logger.info("Quantized the graph; %d of its arrays need a range", len(watched))
    collectors: dict[str, Collector | None] = {
        "naive": RangeCollector(watched),
        "entropy": HistogramCollector(watched),
        "customize": LayerOutputCollector,
    }
    qsym = symbol_of((graph if settings.calibrated else _rewriting.calibrated(graph, {})).outputs)
    return qsym, _quantized_params(qsym, arg_params), aux_params, collectors.get(calib_mode)


def calib_graph(
    qsym: Symbol,
    arg_params: Arrays,
    aux_params: Arrays,
    collector: Collector,
    calib_mode: str = "entropy",
    quantized_dtype: str = "int8",
    logger: Logger = logging,
) -> tuple[Symbol, dict[str, NDArray], Arrays]:
    """Fix the ranges of `qsym`, from what `collector` saw of the float model."""
    _check_choice("calib_mode", calib_mode, "naive", "entropy", "customize")
    if calib_mode != "entropy":
        ranges = collector.min_max_dict
    elif isinstance(collector, HistogramCollector):
        ranges = collector.entropy_ranges(quantized_dtype)
    else:
        raise ValueError("calib_mode 'entropy' needs the collector that quantize_graph made for it")
    if logger:
        logger.info("Calibrated the ranges of %d arrays", len(ranges))
    qsym = symbol_of(_rewriting.calibrated(qsym._graph, ranges).outputs)
    return qsym, _quantized_params(qsym, arg_params), aux_params


def _collect(
    sym: Symbol,
    qsym: Symbol,
    params: Arrays,
    feeds: Iterable[Arrays],
    limit: int | None,
    ctx: Context,
    collector: Collector,
) -> None:
    """Run the float model on `feeds`, and show `collector` the arrays that `qsym` needs."""
    names = _rewriting.watched_names(qsym._graph)
    entries = [x for node in sym._graph.nodes for x in node.outputs if x.name in names]
    watched, seen = symbol_of(entries), 0
    params = {name: array.as_in_context(ctx) for name, array in params.items()}
    for feed in feeds if entries else ():
        arrays = params | {name: array.as_in_context(ctx) for name, array in feed.items()}
        outputs = watched.bind(ctx, arrays, grad_req="null", aux_states=arrays).forward()
        for entry, output in zip(entries, outputs, strict=True):
            collector.collect(entry.name.encode(), output.handle.value)
        seen += len(next(iter(feed.values())))
        if limit is not None and seen >= limit:
            break
    if entries and not seen:
        raise ValueError("calib_data gave no batch; if it has been read before, reset it")


def quantize_model(
    sym: Symbol,
    arg_params: Arrays,
    aux_params: Arrays,
    data_names: Sequence[str] = ("data",),
    label_names: Sequence[str] | None = ("softmax_label",),
    ctx: Context = _CPU,
    excluded_sym_names: list[str] | None = None,
    excluded_op_names: list[str] | None = None,
    calib_mode: str | None = "entropy",
    calib_data: DataIter | None = None,
    num_calib_examples: int | None = None,
    quantized_dtype: str = "int8",
    quantize_mode: str = "smart",
    quantize_granularity: str = "tensor-wise",
    logger: Logger = None,
) -> tuple[Symbol, dict[str, NDArray], Arrays]:
    """The quantized graph and its arrays, calibrated on `calib_data`.

    `calib_mode` "naive" takes each array's extremes as its range, "entropy" clips outliers, and
    "none" leaves the ranges to be found at each run. See `quantize_graph` for the rest.
    """
    modes = calib_mode, quantized_dtype, quantize_mode, quantize_granularity
    qsym, qargs, _, collector = quantize_graph(
        sym,
        arg_params,
        aux_params,
        ctx,
        excluded_sym_names,
        excluded_op_names,
        *modes,
        logger=logger,
    )
    if collector is None or calib_mode is None:
        return qsym, qargs, aux_params
    if not isinstance(calib_data, DataIter):
        raise ValueError(f"calib_mode {calib_mode!r} needs a DataIter as calib_data")
    names = [*data_names, *(label_names or ())]
    feeds = (dict(zip(names, [*x.data, *(x.label or ())], strict=False)) for x in calib_data)
    _collect(sym, qsym, {**arg_params, **aux_params}, feeds, num_calib_examples, ctx, collector)
    return calib_graph(qsym, arg_params, aux_params, collector, calib_mode, quantized_dtype, logger)


quantize_model_mkldnn = quantize_model


def _input_lists(batches: Batches) -> Iterator[list[NDArray]]:
    for batch in batches:
        if isinstance(batch, DataBatch):
            yield list(batch.data)
            continue
        first, *rest = [batch] if isinstance(batch, NDArray) else batch
        # Video loaders give several clips of each sample, which count as samples.
        yield [first.reshape(-1, *first.shape[2:]) if first.ndim > 4 else first, *rest]


def _exported(network: HybridBlock, inputs: list[NDArray]) -> tuple[Symbol, Arrays, Arrays]:
    """The graph of `network`, traced on as many of `inputs` as it takes; the rest are labels."""
    network.hybridize()
    for count in range(len(inputs), 0, -1):
        try:
            network(*inputs[:count])
            break
        except (TypeError, ValueError):
            if count == 1:
                raise
    with tempfile.TemporaryDirectory() as folder:
        network.export(prefix := os.path.join(folder, "float"))
        return load_checkpoint(prefix, 0)


def quantize_net_v2(
    network: HybridBlock,
    quantized_dtype: str = "auto",
    quantize_mode: str = "full",
    quantize_granularity: str = "tensor-wise",
    exclude_layers: list[str] | None = None,
    exclude_layers_match: list[str] | None = None,
    exclude_operators: list[str] | None = None,
    calib_data: Batches | None = None,
    data_shapes: Sequence[DataDesc] | None = None,
    calib_mode: str | None = "none",
    num_calib_examples: int | None = None,
    ctx: Context = _CPU,
    LayerOutputCollector: Collector | None = None,
    logger: Logger = None,
) -> SymbolBlock:
    """`quantize_model` for a block, which is traced at `data_shapes` or on `calib_data`.

    `exclude_layers_match` excludes every layer whose name contains one of its strings.
    """
    batches = _input_lists(() if calib_data is None else calib_data)
    first = list(itertools.islice(batches, 1))
    if not (first or data_shapes):
        raise ValueError("data_shapes or a batch of calib_data is needed to trace the network")
    example = [nd.zeros(x[1]) for x in data_shapes] if data_shapes else first[0]
    sym, args, aux = _exported(network, [x.as_in_context(ctx) for x in example])
    names = [variable.name for variable in network._cached_graph[0]]
    parts = _names("exclude_layers_match", exclude_layers_match)
    excluded = [node.name for node in sym._graph.nodes if any(x in node.name for x in parts)]
    excluded += _names("exclude_layers", exclude_layers)
    modes = calib_mode, quantized_dtype, quantize_mode, quantize_granularity
    qsym, qargs, _, collector = quantize_graph(
        sym, args, aux, ctx, excluded, exclude_operators, *modes, LayerOutputCollector, logger
    )
    if collector is not None and calib_mode is not None:
        if calib_data is None:
            raise ValueError(f"calib_mode {calib_mode!r} needs calib_data")
        feeds = (dict(zip(names, x, strict=False)) for x in itertools.chain(first, batches))
        _collect(sym, qsym, {**args, **aux}, feeds, num_calib_examples, ctx, collector)
        qsym, qargs, _ = calib_graph(
            qsym, args, aux, collector, calib_mode, quantized_dtype, logger
        )
    block = SymbolBlock(qsym, [symbol.var(name) for name in names])
    block.collect_params().load_dict({**qargs, **aux}, ctx, cast_dtype=True, dtype_source="saved")
    return block


def quantize_net(
    network: HybridBlock,
    quantized_dtype: str = "auto",
    quantize_mode: str = "full",
    exclude_layers: list[str] | None = None,
    exclude_layers_match: list[str] | None = None,
    exclude_operators: list[str] | None = None,
    calib_data: Batches | None = None,
    data_shapes: Sequence[DataDesc] | None = None,
    calib_mode: str | None = "none",
    num_calib_examples: int | None = None,
    ctx: Context = _CPU,
    logger: Logger = None,
) -> SymbolBlock:
    """`quantize_net_v2`, with one range for the whole of each weight."""
    return quantize_net_v2(
        network,
        quantized_dtype,
        quantize_mode,
        "tensor-wise",
        exclude_layers,
        exclude_layers_match,
        exclude_operators,
        calib_data,
        data_shapes,
        calib_mode,
        num_calib_examples,
        ctx,
        logger=logger,
    )
