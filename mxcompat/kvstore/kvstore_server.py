"""The roles that launchers start beside the workers: the scheduler, and the servers."""

from __future__ import annotations

import sys
from typing import Any

from . import _launch


class KVStoreServer:
    """Plays the part that DMLC_ROLE gives to this process."""

    def __init__(self, kvstore: Any) -> None:
        self.kvstore = kvstore

    def run(self) -> None:
        """A scheduler stays until the job is over. A server has no work, and returns at once."""
        if _launch.role() == "scheduler":
            _launch.schedule()


def _init_kvstore_server_module() -> None:
    """Unless this process is a worker, play its part and exit, before the script can train."""
    if _launch.role() != "worker":
        KVStoreServer(None).run()
        sys.exit()
