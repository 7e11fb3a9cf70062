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
    Streams that are open then go on in the same files, under their proper names.
    """

    def __init__(self, *names: str) -> None:
        self.paths, self._owner, self._lock = list(names), os.getpid(), threading.RLock()
        self._drafts: list[files.Draft] = []
        for name in names:
            files.settle(name)  # Or else a writer that was left open would replace ours later.
        if not any(map(_needs_protection, names)):
            return
        # Unlike atexit, this also runs when a multiprocessing child ends.
        self._hook = multiprocessing.util.Finalize(None, self._leave, exitpriority=0)
        try:
            self._drafts.extend(map(files.Draft, names))
        except BaseException:
            self.abandon()
            raise
        self.paths = [draft.path for draft in self._drafts]
        files.unsettled.update({draft.target: self.finish for draft in self._drafts})

    def _take(self) -> list[files.Draft]:
        """The drafts, for the first to ask. A fork leaves them to its parent."""
        if not self._drafts or os.getpid() != self._owner:
            return []
        with self._lock:
            drafts, self._drafts = self._drafts, []
        self._hook.cancel()
        for draft in drafts:
            files.unsettled.pop(draft.target, None)
        return drafts

    def finish(self) -> None:
        """Replace the earlier files."""
        if drafts := self._take():
            files.publish(drafts)

    def abandon(self) -> None:
        """Keep the earlier files, and delete what was written in their stead."""
        for draft in self._take():
            draft.discard()

    def _leave(self) -> None:
        for draft in self._take() if _is_crashing() else ():
            message = f"{draft.name} is as it was; its unfinished replacement is {draft.path}"
            warnings.warn(message, stacklevel=1)
        self.finish()
