"""`mx.kv`: stores that sum values from several devices, and can update weights with the sum."""

from .base import KVStoreBase
from .horovod import Horovod
from .kvstore import KVStore, create
from .kvstore_server import KVStoreServer

__all__ = ["Horovod", "KVStore", "KVStoreBase", "KVStoreServer", "create"]
