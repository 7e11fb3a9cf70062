"""The server role of distributed training, which is not supported."""

from __future__ import annotations

from typing import Any

from .._core.errors import MXNetError
from .kvstore import NO_DISTRIBUTION


class KVStoreServer:
    """Would serve `kvstore` to workers on other machines."""

    def __init__(self, kvstore: Any) -> None:
        self.kvstore = kvstore

    def run(self) -> None:
        """Raises, since there are no distributed stores."""
        raise MXNetError(f"KVStoreServer: {NO_DISTRIBUTION}")
