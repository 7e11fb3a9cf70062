"""Protecting earlier files from a writer that stays open, and that may never be closed."""

from __future__ import annotations

import multiprocessing.util
import os
import sys
import threading
import warnings

from . import files


def _needs_protection(path: str) -> bool:
    folder = os.path.dirname(os.path.realpath(path))
    allowed = os.access(path, os.W_OK) and os.access(folder, os.W_OK)
    return allowed and os.path.isfile(path) and os.path.getsize(path) > 0


def _is_crashing() -> bool:
    """Whether this process is ending on an exception. At a prompt, old ones stay on record."""
    uncaught = None if hasattr(sys, "ps1") else getattr(sys, "last_value", None)
    error = sys.exc_info()[1] or uncaught
    return bool(error.code) if isinstance(error, SystemExit) else error is not None


class Rewrite:
    """Says where to write some files that belong together: at `paths`.

    New files are written in place, so that they can be watched as they grow. Earlier ones stay
    until `finish`, until this process reads one of them, or until it ends without an error.
    Streams that are open then go on in the same files, under their proper names. Windows
    cannot do that, so there earlier files are overwritten in place too.
    """

    def __init__(self, *names: str) -> None:
        self.paths, self._owner, self._lock = list(names), os.getpid(), threading.RLock()
        self._temporaries: list[files.TemporaryFile] = []
        for name in names:
            files.flush(name)  # Or else a writer that was left open would replace ours later.
        if not (files.RENAMES_OPEN_FILES and any(map(_needs_protection, names))):
            return
        # Unlike atexit, this also runs when a multiprocessing child ends.
        self._hook = multiprocessing.util.Finalize(None, self._leave, exitpriority=0)
        try:
            self._temporaries.extend(map(files.TemporaryFile, names))
        except BaseException:
            self.abandon()
            raise
        self.paths = [temporary.path for temporary in self._temporaries]
        files.unflushed.update({temporary.target: self.finish for temporary in self._temporaries})

    def _take(self) -> list[files.TemporaryFile]:
        """The temporary files, for the first to ask. A fork leaves them to its parent."""
        if not self._temporaries or os.getpid() != self._owner:
            return []
        with self._lock:
            temporaries, self._temporaries = self._temporaries, []
        self._hook.cancel()
        for temporary in temporaries:
            files.unflushed.pop(temporary.target, None)
        return temporaries

    def finish(self) -> None:
        """Replace the earlier files."""
        if temporaries := self._take():
            files.commit(temporaries)

    def abandon(self) -> None:
        """Keep the earlier files, and delete what was written in their stead."""
        for temporary in self._take():
            temporary.discard()

    def _leave(self) -> None:
        for temporary in self._take() if _is_crashing() else ():
            message = (
                f"{temporary.name} is as it was; its unfinished replacement is {temporary.path}"
            )
            warnings.warn(message, stacklevel=1)
        self.finish()
