"""The layers of neural networks.

A layer needs only its output size. Its parameters get their shapes from the first input, so their
values exist only after `initialize` and one call.

Example:
    >>> from mxnet.gluon import nn
    >>> net = nn.HybridSequential()
    >>> net.add(nn.Conv2D(4, 3, activation="relu"), nn.MaxPool2D(), nn.Dense(10))
    >>> net.initialize()
    >>> net(mx.nd.ones((8, 1, 6, 6))).shape, net[2].weight.shape
    ((8, 10), (10, 16))
"""

from ..block import *  # noqa: F403
from .activations import *  # noqa: F403
from .basic_layers import *  # noqa: F403
from .conv_layers import *  # noqa: F403
