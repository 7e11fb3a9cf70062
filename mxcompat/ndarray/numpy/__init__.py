"""`mx.np` as `F.np`, on arrays."""

from ... import numpy as _source
from ..._ops.framework.namespaces import mirror
from . import _internal as _internal
from . import linalg as linalg
from . import random as random

mirror(globals(), _source)
