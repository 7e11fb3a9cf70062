"""Graphs: nodes, composition, JSON, inference and plans. They know tensors, not arrays."""

from .._ops.custom import DEFINITIONS
from .nested import define_cached_op

# A graph holds operators, and this operator holds a graph. That loop is closed here, so that the
# operator works as soon as any module of this package is imported.
DEFINITIONS["_CachedOp"] = define_cached_op
