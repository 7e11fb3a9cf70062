"""A graph as text, in the layout that programs written for MXNet expect."""

from __future__ import annotations

from .compose import is_atomic
from .nodes import Graph, Node


def _operator_lines(node: Node) -> list[str]:
    assert node.op is not None
    lines = ["-" * 20, f"Op:{node.op.name}, Name={node.name}", "Inputs:"]
    for i, (source, output) in enumerate(node.inputs):
        version = "" if source.op else f" version={i in node.call.mutated:d}"
        lines.append(f"\targ[{i}]={source.name}({output}){version}")
    if node.attrs:
        lines += ["Attrs:", *(f"\t{key}={text}" for key, text in sorted(node.attrs.items()))]
    if node.control_deps:
        lines += [
            "Control deps:",
            *(f"\tcdep[{i}]={x.name}" for i, x in enumerate(node.control_deps)),
        ]
    return lines


def describe(graph: Graph) -> str:
    """One paragraph for each node."""
    head = graph.outputs[0].node
    if len(graph.outputs) == 1 and head.op is None:
        return f"Variable:{head.name}\n"
    if len(graph.outputs) == 1 and head.op and is_atomic(graph):
        return f"AtomicFunctor  Op:{head.op.name}\n"
    lines = ["Symbol Outputs:"]
    lines += [
        f"\toutput[{i}]={node.name}({index})" for i, (node, index) in enumerate(graph.outputs)
    ]
    for node in graph.nodes:
        lines += _operator_lines(node) if node.op else [f"Variable:{node.name}"]
    return "\n".join(lines) + "\n"
