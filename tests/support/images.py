"""A small image of noise."""

import mxnet as mx
import numpy as np

PIXELS = np.random.RandomState(0).randint(0, 256, (24, 33, 3)).astype("uint8")


IMAGE = mx.nd.array(PIXELS, dtype="uint8")
