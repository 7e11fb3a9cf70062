"""Names that MXNet's modules had only because they imported them.

Editors suggest such imports, so scripts have `from mxnet.gluon.block import NDArray`. Each name is
looked up when it is first asked for, which keeps our own modules free of imports they do not use.
"""

from __future__ import annotations

import pkgutil
from types import ModuleType

#: Where each name is at home. Those that begin with a dot are in mxcompat.
_HOMES = {
    **{name: name for name in ("json", "logging", "math", "numpy", "os", "random", "warnings")},
    **{name: f".{name}" for name in ("autograd", "context", "initializer", "io", "recordio")},
    **{name: f".ndarray:{name}" for name in ("NDArray", "array", "clip", "sqrt", "zeros")},
    **{name: f".context:{name}" for name in ("Context", "cpu", "current_context")},
    **{name: f".io:{name}" for name in ("DataBatch", "DataDesc", "DataIter")},
    **{name: f".util:{name}" for name in ("is_np_array", "is_np_shape")},
    **{name: f".gluon:{name}" for name in ("Block", "HybridBlock")},
    **{name: f".gluon.nn:{name}" for name in ("Activation", "LeakyReLU")},
    **{name: f".gluon.utils:{name}" for name in ("HookHandle", "check_sha1", "download")},
    **{name: f".image:{name}" for name in ("Augmenter", "ImageIter", "fixed_crop")},
    **dict.fromkeys(("nd", "ndarray"), ".ndarray"),
    **dict.fromkeys(("sym", "symbol"), ".symbol"),
    "BaseModule": ".module:BaseModule",
    "CSRNDArray": ".ndarray.sparse:CSRNDArray",
    "HybridConcurrent": ".gluon.contrib.nn:HybridConcurrent",
    "HybridRecurrentCell": ".gluon.rnn:HybridRecurrentCell",
    "Optimizer": ".optimizer:Optimizer",
    "OrderedDict": "collections:OrderedDict",
    "Symbol": ".symbol:Symbol",
    "Uniform": ".initializer:Uniform",
    "dataset": ".gluon.data.dataset",
    "get_updater": ".optimizer:get_updater",
    "init": ".initializer",
    "mx_real_t": ".base:mx_real_t",
    "np": "numpy",
    "opt": ".optimizer",
    "shape_is_known": ".gluon.utils:shape_is_known",
}
_IMAGE = "io json logging nd np random warnings is_np_array"
_RNN = "init ndarray symbol warnings"
_ZOO = "HybridBlock cpu os"
_NAMES = {
    "executor_manager": "DataDesc cpu mx_real_t nd np",
    "gluon.block": "HookHandle NDArray OrderedDict Symbol initializer is_np_array mx_real_t "
    "ndarray np symbol",
    "gluon.contrib.nn.basic_layers": "context nd",
    "gluon.contrib.rnn.rnn_cell": "HybridRecurrentCell",
    "gluon.data.dataloader": "context is_np_array is_np_shape",
    "gluon.data.dataset": "ndarray",
    "gluon.data.vision.datasets": "check_sha1 dataset download is_np_array",
    "gluon.loss": "is_np_array np",
    "gluon.nn.basic_layers": "is_np_array nd np sym",
    "gluon.nn.conv_layers": "Activation is_np_array",
    "gluon.parameter": "Context OrderedDict autograd context cpu initializer is_np_array "
    "is_np_shape mx_real_t ndarray np shape_is_known symbol",
    "gluon.rnn.rnn_cell": "Block HybridBlock LeakyReLU ndarray symbol",
    "gluon.trainer": "opt",
    "gluon.utils": "is_np_array is_np_shape os",
    "image": f"{_IMAGE} os recordio",
    "image.detection": f"{_IMAGE} Augmenter ImageIter fixed_crop",
    "image.image": f"{_IMAGE} os recordio",
    "initializer": "is_np_array ndarray",
    "io.io": "CSRNDArray array logging mx_real_t",
    "metric": "OrderedDict math numpy",
    "model": "Context DataDesc Uniform cpu get_updater io mx_real_t nd opt os sym",
    "module.base_module": "DataIter cpu ndarray",
    "module.bucketing_module": "BaseModule Uniform",
    "module.module": "Uniform zeros",
    "module.sequential_module": "BaseModule Uniform",
    "ndarray.ndarray": "current_context is_np_array mx_real_t",
    "ndarray.random": "NDArray current_context",
    "ndarray.sparse": "Context NDArray current_context mx_real_t np",
    "optimizer.contrib": "Optimizer clip sqrt zeros",
    "optimizer.optimizer": "NDArray array clip logging math numpy sqrt zeros",
    "rnn": f"{_RNN} DataBatch DataDesc DataIter np",
    "rnn.rnn_cell": _RNN,
    "symbol.symbol": "Context NDArray current_context is_np_shape",
    **{f"gluon.model_zoo.vision.{x}": _ZOO for x in ("alexnet", "mobilenet", "resnet", "vgg")},
    **{
        f"gluon.model_zoo.vision.{x}": f"{_ZOO} HybridConcurrent"
        for x in ("densenet", "inception", "squeezenet")
    },
}


def offer(module: ModuleType) -> None:
    """Have a module of mxcompat answer for the names that its namesake in MXNet had imported."""
    names = _NAMES.get(module.__name__.removeprefix("mxcompat."), "").split()
    own = vars(module).get("__getattr__")

    def look_up(name: str) -> object:
        if name not in names:
            if own:
                return own(name)
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        home = _HOMES[name]
        return pkgutil.resolve_name(f"mxcompat{home}" if home.startswith(".") else home)

    if names and getattr(own, "__module__", None) != __name__:
        vars(module)["__getattr__"] = look_up
