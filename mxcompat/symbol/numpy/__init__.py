"""`mx.np` as `F.np`, on symbols."""

from ..._array.numpy import functions as _source
from ..._core.public_paths import rebuilder
from ..._ops.framework.namespaces import mirror
from ..functions import for_symbols
from . import _internal as _internal
from . import linalg as linalg
from . import random as random
from ._symbol import _Symbol as _Symbol
from ._symbol import load as load
from ._symbol import load_json as load_json

_rebuild = rebuilder(__name__)

mirror(globals(), _source, adapt=for_symbols)
