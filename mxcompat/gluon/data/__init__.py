"""`gluon.data`: datasets, samplers, and the loader that makes batches of them."""

from typing import TYPE_CHECKING

from .._support import lazy_submodules
from .dataloader import DataLoader
from .dataset import ArrayDataset, Dataset, RecordFileDataset, SimpleDataset
from .sampler import BatchSampler, FilterSampler, RandomSampler, Sampler, SequentialSampler

if TYPE_CHECKING:
    from . import vision as vision

_SUBMODULES, _load, __dir__ = lazy_submodules(__name__)
if not TYPE_CHECKING:  # It would hide misspelt names from type checkers.
    __getattr__ = _load

__all__ = [
    "ArrayDataset", "BatchSampler", "DataLoader", "Dataset", "FilterSampler", "RandomSampler",
    "RecordFileDataset", "Sampler", "SequentialSampler", "SimpleDataset",
]  # fmt: skip
__all__ += _SUBMODULES
