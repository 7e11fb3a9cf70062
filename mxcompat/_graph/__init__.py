"""Graphs: nodes, composition, JSON, inference and plans. They know tensors, not arrays."""
