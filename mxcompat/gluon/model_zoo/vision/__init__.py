"""ImageNet classifiers. Each function takes `pretrained`, `ctx`, `root` and `classes`.

Published weights are found by their layers' positions and automatic names, so the nesting and the
order in which layers are made are part of each network's format.
"""

from typing import Any

from ._common import MODELS as _MODELS
from .alexnet import *  # noqa: F403
from .densenet import *  # noqa: F403
from .inception import *  # noqa: F403
from .mobilenet import *  # noqa: F403
from .resnet import *  # noqa: F403
from .squeezenet import *  # noqa: F403
from .vgg import *  # noqa: F403


def get_model(name: str, **kwargs: Any) -> Any:
    """A network by the name of its published weights, such as "resnet18_v1"."""
    if name.lower() not in _MODELS:
        raise ValueError(f"there is no model {name!r}; choose from {', '.join(sorted(_MODELS))}")
    return _MODELS[name.lower()](**kwargs)
