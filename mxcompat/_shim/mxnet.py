"""The name `mxnet`, for mxcompat. The wheel installs this file at the top level."""

from mxcompat._shim.finder import install

install()
