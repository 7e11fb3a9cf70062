"""`mx.log`: loggers with a coloured prefix in the style of glog."""

from __future__ import annotations

import logging
import warnings
from logging import CRITICAL, DEBUG, ERROR, INFO, NOTSET, WARNING

__all__ = ["CRITICAL", "DEBUG", "ERROR", "INFO", "NOTSET", "WARNING", "getLogger", "get_logger"]

_LETTERS = {CRITICAL: "C", ERROR: "E", WARNING: "W", INFO: "I", DEBUG: "D"}


class _Formatter(logging.Formatter):
    def __init__(self) -> None:
        place = "%(asctime)s %(process)d %(pathname)s:%(funcName)s:%(lineno)d"
        super().__init__(f"{place}]\x1b[0m %(message)s", "%m%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        colour = 31 if record.levelno >= WARNING else 32 if record.levelno >= INFO else 34
        return f"\x1b[{colour}m{_LETTERS.get(record.levelno, 'U')}{super().format(record)}"


_prepared: set[str] = set()


def get_logger(
    name: str | None = None,
    filename: str | None = None,
    filemode: str | None = None,
    level: int = WARNING,
) -> logging.Logger:
    """A logger that writes to a file or standard error. Only a name's first call sets it up."""
    logger = logging.getLogger(name)
    if name is None or name in _prepared:
        return logger
    handler: logging.Handler
    if filename:
        handler = logging.FileHandler(filename, filemode or "a")
    else:
        handler = logging.StreamHandler()
        handler.setFormatter(_Formatter())
    _prepared.add(name)
    logger.setLevel(level)
    logger.addHandler(handler)
    return logger


def getLogger(
    name: str | None = None,
    filename: str | None = None,
    filemode: str | None = None,
    level: int = WARNING,
) -> logging.Logger:
    """The old name of `get_logger`."""
    warnings.warn("getLogger is now called get_logger", DeprecationWarning, stacklevel=2)
    return get_logger(name, filename, filemode, level)
