"""`mx.test_utils`: random inputs, comparisons and gradient checks for users' own tests.

Tests write `from mxnet.test_utils import *` and then use `np`, `mx`, `os` and more without
importing them, so those names are exported too.
"""

# ruff: noqa: F401, F403
import bz2
import errno
import gzip
import json
import logging
import numbers
import os
import platform
import struct
import sys
import time
import traceback
import zipfile
from collections import OrderedDict
from contextlib import contextmanager

import numpy as np
import numpy.random as rnd
import numpy.testing as npt

import mxcompat as mx

from ..context import Context, current_context
from ..ndarray import array
from ..runtime import Features
from ..symbol import Symbol
from ..util import getenv, setenv, use_np
from .comparing import *
from .consistency import *
from .datasets import *
from .distributions import *
from .inputs import *
from .settings import *
from .symbolic import *
