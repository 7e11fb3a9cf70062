"""`mx.np.random` as `F.np.random`, on symbols."""

from ..._ops.framework.namespaces import mirror
from ...numpy import random as _source
from ..functions import for_symbols

mirror(globals(), _source, adapt=for_symbols)
