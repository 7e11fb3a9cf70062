"""The names under which NumPy mode uses the classic operators."""

import importlib
import pkgutil

from .. import __name__ as _package
from .. import __path__ as _path
from ..framework.registry import OPERATORS

_SAME_NPI = """
    Custom _contrib_boolean_mask _copyto _cvimdecode _cvimread _cvimresize _full _histogram
    _hypot_scalar _linalg_det _linalg_slogdet _linspace _maximum_scalar _minimum_scalar
    _random_randint _rnn_param_concat _scatter_set_nd _shuffle _slice_assign _slice_assign_scalar
    argsort cast clip expand_dims gather_nd slice sort swapaxes take tile
"""
_SAME_NPX = """
    _contrib_arange_like batch_dot cast erf erfinv gamma gammaln gather_nd log_softmax one_hot pick
    reshape_like shape_array slice smooth_l1 softmax topk
"""
_RENAMED = {
    "_np_repeat": "repeat",
    "_npi_inv": "_linalg_inverse",
    "_npi_maximum": "broadcast_maximum",
    "_npi_minimum": "broadcast_minimum",
    "_npi_split": "_split_v2",
    "_npx_activation": "Activation",
    "_npx_batch_flatten": "Flatten",
    "_npx_batch_norm": "BatchNorm",
    "_npx_convolution": "Convolution",
    "_npx_deconvolution": "Deconvolution",
    "_npx_dropout": "Dropout",
    "_npx_embedding": "Embedding",
    "_npx_fully_connected": "FullyConnected",
    "_npx_layer_norm": "LayerNorm",
    "_npx_leaky_relu": "LeakyReLU",
    "_npx_multibox_detection": "_contrib_MultiBoxDetection",
    "_npx_multibox_prior": "_contrib_MultiBoxPrior",
    "_npx_multibox_target": "_contrib_MultiBoxTarget",
    "_npx_pooling": "Pooling",
    "_npx_rnn": "RNN",
    "_npx_roi_pooling": "ROIPooling",
    "_npx_sequence_mask": "SequenceMask",
}


def _bare(name: str) -> str:
    return name.removeprefix("_contrib").removeprefix("_linalg").removeprefix("_")


def _add_aliases() -> None:
    # The families that come later in the alphabet have not been imported yet.
    for module in pkgutil.walk_packages(_path, f"{_package}."):
        importlib.import_module(module.name)
    table = {f"_npi_{_bare(name)}": name for name in _SAME_NPI.split()}
    table |= {f"_npx_{_bare(name)}": name for name in _SAME_NPX.split()}
    table |= {f"_npx_{name}": name for name in OPERATORS if name.startswith("_image_")}
    for alias, name in (table | _RENAMED).items():
        if name in OPERATORS:
            OPERATORS[alias] = OPERATORS[name]


_add_aliases()
