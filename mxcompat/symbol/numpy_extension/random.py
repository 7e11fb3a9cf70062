"""`mx.npx.random` as `F.npx.random`, on symbols."""

from ..._array.numpy import extension_random as _source
from ..._ops.framework.namespaces import mirror
from ..functions import for_symbols

mirror(globals(), _source, adapt=for_symbols)
