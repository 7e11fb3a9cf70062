"""Subclasses of PyTorch's normalization layers, for the models in which those would be wrong.

On a CPU, the backward kernel of `nn.BatchNorm2d` and `nn.BatchNorm3d` mixes up the layouts of the
data and of the gradient when one of them is dense as channels-last but has an unusual stride on an
axis of size 1 (seen in PyTorch 2.13). Transposes and reshapes make such tensors, and so may whoever
calls the model. `nn.InstanceNorm2d` makes them itself, and runs the same kernel.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..._graph.nodes import Graph
from ..roles import op_name

#: These give new tensors in a standard layout, both forward and backward.
_NEW_LAYOUT = re.compile(r"Convolution.*|Deconvolution|Pooling.*|FullyConnected|Flatten")
#: These give a standard layout if they are given one.
_SAME_LAYOUT = re.compile(
    r".*BatchNorm.*|Activation|LeakyReLU|Dropout|Concat|Cast|Pad|UpSampling|SliceChannel|add_n"
    r"|relu|sigmoid|tanh|clip|_copy|slice(_axis|_like)?|repeat"
    r"|(elemwise|broadcast)_(add|sub|mul|div)|.*_scalar"
    r"|_contrib_(AdaptiveAvgPooling2D|BilinearResize2D)"
)

_ANY_STRIDES = """
    def forward(self, x):
        if not x.is_cpu:
            return super().forward(x)
        # PyTorch's gradient is wrong on a CPU for some transposed tensors.
        y = super().forward(x.contiguous())
        return y.flatten().view_as(y)  # This makes the gradient contiguous as well."""

_MXNET_OPTIONS = """
    def __init__(self, *args, fix_gamma=False, use_global_stats=False, **kwargs):
        super().__init__(*args, **kwargs)
        self.weight.requires_grad_(not fix_gamma)
        self.use_global_stats = use_global_stats
        self.train()

    def train(self, mode=True):
        return super().train(mode and not self.use_global_stats)"""


def meets_unusual_strides(graph: Graph) -> bool:
    """Whether the data of any BatchNorm, or its gradient, may have other than standard strides."""
    standard_data, unusual_gradient = set(), {entry.node for entry in graph.outputs}
    for node in graph.nodes:
        name, inherits = op_name(node), all(x in standard_data for x, _ in node.inputs)
        if "BatchNorm" in name:
            if node.inputs[0].node not in standard_data:
                return True
            standard_data.add(node)
        elif _NEW_LAYOUT.fullmatch(name) or (_SAME_LAYOUT.fullmatch(name) and inherits):
            standard_data.add(node)
        elif name == "LeakyReLU" and node.inputs[0].node in standard_data:
            standard_data.add(node)  # Its other input holds the slopes.
    for node in reversed(graph.nodes):
        name, unusual = op_name(node), node in unusual_gradient
        if unusual and "BatchNorm" in name:
            return True
        if not _NEW_LAYOUT.fullmatch(name) and (unusual or not _SAME_LAYOUT.fullmatch(name)):
            sources = node.inputs[:1] if name.endswith("_like") else node.inputs
            unusual_gradient.update(source for source, _ in sources)
    return False


def subclasses(constructors: Iterable[str], any_strides: bool) -> list[str]:
    """The definition of each subclass that `constructors` call, which has its base's name."""
    with_options: dict[str, bool] = {}
    for constructor in constructors:
        if match := re.match(r"(Batch|Instance)Norm\dd(?=\()", constructor):
            uses_options = "fix_gamma" in constructor or "use_global_stats" in constructor
            with_options[match[0]] = with_options.get(match[0], False) or uses_options
    definitions = []
    for kind, options in with_options.items():
        guarded = kind.startswith("Instance") or (any_strides and kind != "BatchNorm1d")
        methods = "\n".join([_MXNET_OPTIONS] * options + [_ANY_STRIDES] * guarded)
        definitions.append(f"class {kind}(nn.{kind}):{methods}")
    return definitions
