"""Repairs for third-party libraries that were written for MXNet."""

from __future__ import annotations

from typing import Any

from .._core.public_paths import PUBLIC_MODULES, mxnet_module
from .hooks import after_import


def _hide_pytorch_from_gluoncv(check: Any) -> None:
    """gluoncv refuses to import beside PyTorch 2, though its MXNet models do not use PyTorch."""

    def absent(*versions: Any) -> None:
        raise ImportError("gluoncv's PyTorch models need PyTorch 1")

    check._require_pytorch_version = absent


def _name_mxnet_in_gluonts_files(serde: Any) -> None:
    """GluonTS saves a Context under its class's name, and loads only the name that MXNet has."""
    if (name_of := getattr(serde, "fqname_for", None)) is not None:
        serde.fqname_for = lambda cls: (
            f"{mxnet_module(cls)}.{cls.__name__}" if cls in PUBLIC_MODULES else name_of(cls)
        )


def install() -> None:
    """Arrange for each repair to be made when its library is imported."""
    after_import("gluoncv.check", _hide_pytorch_from_gluoncv)
    after_import("gluonts.mx.serde", _name_mxnet_in_gluonts_files)
