"""Walking a checkpoint's graph, and turning each node into a statement."""

from __future__ import annotations

import collections
import re
import warnings
from collections.abc import Sequence

import torch

from ..._core.errors import MXNetError
from ..._graph import inference
from ..._graph.nodes import Entry, Graph, Node
from ..._graph.plan import settled_call
from ..._ops.exporting import hide_image_size
from ..._ops.framework.call import Call
from ..checkpoint import Checkpoint
from . import expressions, fallback, idioms, layers, layouts, norms, recurrent, text  # noqa: F401
from .attributes import Attributes
from .free_sizes import FreeSizes
from .library import Library
from .method import Method
from .naming import layer_name
from .node_view import EMITTERS, GraphInfo, NodeView

_TRANSPOSES = re.compile("transpose|SwapAxis|moveaxis|rollaxis")


class Writer:
    """The attributes and the methods of a model, in the flat form."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        use_idioms: bool = False,
        for_loss: Sequence[Entry] = (),
        library: Library | None = None,
    ) -> None:
        """`forward` gives the values `for_loss`, if there are any, when a flag asks for them."""
        self._for_loss = for_loss
        self.checkpoint, self._use_idioms = checkpoint, use_idioms
        self.attributes, self.library = Attributes(checkpoint), library or Library()
        self._free_sizes = FreeSizes(checkpoint)
        #: The bodies of loops and branches, and the lines of each method that the user must write.
        self.methods: list[Method] = []
        self.stubs: dict[str, list[str]] = {}
        self.forward = Method("forward", checkpoint.inputs, self.attributes.shorten)
        loose = {self.forward.placeholder(""): node for node in checkpoint.weights}
        self.forward.values |= {Entry(node): name for name, node in loose.items()}
        for node in checkpoint.inputs:
            dtype = checkpoint.types[node][0].dtype if node in checkpoint.types else None
            if dtype in (torch.float16, torch.bfloat16):
                # MXNet cast whatever it was fed, and pipelines rarely make half-precision data.
                self.forward.convert_parameter(node, self.attributes.dtype(dtype))
        self.info = GraphInfo(checkpoint.shapes, checkpoint.types, checkpoint.weights)
        self.info.unusual_strides = norms.meets_unusual_strides(checkpoint.graph)
        self._write(checkpoint.graph, self.info, self.forward)
        read = self.forward.reads
        self.forward.replace(
            {name: self.attributes.weight(x) for name, x in loose.items() if name in read}
        )

    def _write(self, graph: Graph, info: GraphInfo, method: Method) -> None:
        info.readers = readers = collections.defaultdict(list)
        for node in graph.nodes:
            for source, _ in node.inputs:
                readers[source].append(node)

        def view_of(node: Node) -> NodeView:
            return NodeView(node, info, self.attributes, method, self.library)

        early = self._for_loss if method is self.forward else ()
        whole = Graph([*graph.outputs, *early])
        needed = idioms.plan(whole, view_of) if self._use_idioms else dict.fromkeys(graph.nodes)
        for node in graph.nodes:
            if node.op is not None and node in needed:
                if (idiom := needed[node]) is None:
                    self._node_with_free_sizes(view_of(node))
                elif Entry(node) not in method.values:
                    idiom.emit(node, method)
                info.transposes |= needed[node] is None and bool(_TRANSPOSES.search(node.op.name))
        if early:
            method.return_early("for_loss", early)
        method.finish(graph.outputs, as_list=method is not self.forward)

    def _node_with_free_sizes(self, view: NodeView) -> None:
        """`_node`, such that an export leaves the image size free even past a map of one pixel."""
        if view.op != "Convolution" or not self._free_sizes.shrinks_to_one_pixel(view.node):
            return self._node(view)
        values, data = view.method.values, view.node.inputs[0]
        plain, values[data] = (
            values[data],
            f"{self.library.name_of(hide_image_size)}({values[data]})",
        )
        self._node(view)
        values[data] = plain

    def _node(self, view: NodeView) -> None:
        node, several = view.node, len(view.node.outputs) != 1
        for emitter in EMITTERS.get(view.op, ()):
            if (expression := emitter(view)) is not None:
                return view.method.assign(node, expression, several)
        if node.call.op.sparse.native and "site" not in node.call.supplied:
            raise MXNetError(
                f"node {node.name!r}: {view.op} needs csr arrays, and a model has none"
            )
        if view.op == "Custom":
            return view.method.assign(node, self._stub(view), several)
        call = settled_call(node, view.info.shapes, view.info.types)
        overrides = self._inferred_sizes(view, call)
        if view.op in ("_zeros", "_ones") and call.params.dtype.is_floating_point:
            shape = overrides.get("shape") or text.literal(call.params.shape)
            filled = f"{self.attributes.template(call.params.dtype)}.new{view.op}({shape})"
            return view.method.assign(node, filled, False)
        expression = None if node.subgraphs else fallback.inlined(view, call, overrides)
        if expression is None:
            expression = fallback.called(view, call, overrides, self.library, self._subgraphs(view))
        return view.method.assign(node, expression, fallback.returns_sequence(call))

    def _subgraphs(self, view: NodeView) -> list[str]:
        node, info = view.node, view.info
        if not node.subgraphs:
            return []
        roles = [argument.name for argument in node.call.op.arguments[: len(node.subgraphs)]]
        tables = inference.subgraph_tables(node, info.shapes, info.types)
        names = []
        for role, graph, (shapes, types) in zip(roles, node.subgraphs, tables, strict=True):
            name = self.attributes.names.new(f"{layer_name(node)}_{role}", "part")
            method = Method(name, graph.variables, self.attributes.shorten)
            self._write(graph, GraphInfo(shapes, types), method)
            self.methods.append(method)
            names.append(f"self.{method.name}")
        return names

    def _inferred_sizes(self, view: NodeView, call: Call) -> dict[str, str]:
        """Parameters that were left to inference, in terms of the inputs' sizes."""
        node = view.node
        given, settled = (
            getattr(node.call.params, "shape", None),
            getattr(call.params, "shape", None),
        )
        counts = getattr(node.call.params, "infer_range", False) and view.p.stop is None
        if given == settled and not counts:
            return {}
        if view.method is not self.forward:
            warnings.warn(
                f"the size of {node.name!r} is fixed at what the inputs gave", stacklevel=2
            )
            return {}
        sizes = []
        for axis, size in enumerate(view.info.shapes[node][0].dims):
            found = None if given and given[axis] > 0 else self._free_sizes.source_of(node, axis)
            if found is not None:
                factor, variable, input_axis = found
                size = f"{view.method.values[Entry(variable)]}.shape[{input_axis}]"
                size = size if factor == 1 else f"{factor} * {size}"
            sizes.append(str(size))
        if counts:
            start, step = map(text.literal, (view.p.start, view.p.step))
            return {"stop": f"{start} + {step} * ({sizes[0]} // {view.p.repeat})"}
        return {"shape": f"({', '.join(sizes)},)"}

    def _stub(self, view: NodeView) -> str:
        p, count = view.p, len(view.node.outputs)
        name = self.attributes.names.new(f"custom_{layer_name(view.node)}", "custom")
        names = text.Names({"self", *text.BUILTINS})
        parameters = [names.new(layer_name(source), "input") for source, _ in view.node.inputs]
        message = (
            f"write Model.{name}: MXNet's Custom operator {p.op_type!r}, with options {p.options}"
        )
        self.stubs[name] = [
            *text.signature(4, name, ["self", *parameters]),
            f"        # TODO: port this operator. It returns {count} tensor{'s' * (count != 1)}.",
            *text.lines(8, "raise ", text.parse(f"NotImplementedError({text.literal(message)})")),
        ]
        return text.call(f"self.{name}", *view.inputs)
