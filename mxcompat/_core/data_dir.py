"""The folder for downloads."""

import os


def data_dir_default() -> str:
    """Where datasets and pretrained weights are kept unless MXNET_HOME says otherwise."""
    if os.name == "nt":
        return os.path.join(os.environ.get("APPDATA", ""), "mxnet")
    return os.path.expanduser(os.path.join("~", ".mxnet"))


def data_dir() -> str:
    """Where datasets and pretrained weights are kept."""
    return os.environ.get("MXNET_HOME", data_dir_default())
