"""`mx.profiler`: the time of each operator, as a Chrome trace (chrome://tracing) or a table.

Operators are timed one by one, waiting for the GPU around each. Memory and C API calls are not
traced.
"""

from __future__ import annotations

import atexit
import collections
import functools
import json
import os
import warnings
from typing import Any

from typing_extensions import Self

from ._core import files
from ._core.errors import MXNetError
from ._core.state import process
from ._graph.timing import Record, now, timed
from ._ops.framework.params import kind_of

_DEFAULTS: dict[str, Any] = {
    "filename": "profile.json",
    "profile_all": False,
    "profile_symbolic": True,
    "profile_imperative": True,
    "profile_memory": True,
    "profile_api": True,
    "continuous_dump": True,
    "dump_period": 1.0,
    "aggregate_stats": False,
    "profile_process": "worker",
}
_COLUMNS = "Count", "Total", "Min", "Max", "Avg"


class _Profile:
    """The settings, and what has been recorded."""

    def __init__(self) -> None:
        self.config = dict(_DEFAULTS)
        self.running = self.paused = self.unsaved = False
        self.trace: list[Record] = []
        self.aggregated: list[Record] = []

    def keep(self, record: Record) -> None:
        if self.running and not self.paused:
            self.unsaved = True
            self.trace.append(record)
            if self.config["aggregate_stats"]:
                self.aggregated.append(record)

    def switch(self, running: bool, paused: bool) -> None:
        self.running, self.paused = running, paused
        wanted = any(self.config[f"profile_{kind}"] for kind in ("all", "symbolic", "imperative"))
        active = wanted and running and not paused
        process.profiler = functools.partial(timed, self.keep) if active else None

    def save(self) -> None:
        document = {"traceEvents": list(map(_event, self.trace)), "displayTimeUnit": "ms"}
        with files.replacing(self.config["filename"]) as stream:
            stream.write(json.dumps(document).encode())
        self.unsaved = False


def _event(record: Record) -> dict[str, Any]:
    extra = {"X": ("dur", record.value), "C": ("args", {record.name: record.value})}
    key, value = extra.get(record.phase, ("s", record.scope))
    place = {"pid": os.getpid(), "tid": record.thread, "ts": record.start}
    return {"name": record.name, "cat": record.domain, "ph": record.phase, key: value, **place}


_profile = _Profile()


@atexit.register
def _save_the_rest() -> None:
    if _profile.unsaved:
        _profile.save()


def _check_process(profile_process: str) -> None:
    if profile_process != "worker":
        raise MXNetError(f"only the process 'worker' can be profiled, not {profile_process!r}")


def set_config(**kwargs: Any) -> None:
    """Choose the settings; those not given return to their defaults.

    `filename` is the trace, which `continuous_dump` also writes at each stop. `aggregate_stats`
    keeps the figures for `dumps`. Operators are timed, in graphs and outside them alike, if any
    of `profile_all`, `profile_symbolic` and `profile_imperative` is set.
    """
    config = dict(_DEFAULTS)
    for key, value in kwargs.items():
        try:
            config[key] = kind_of(type(_DEFAULTS[key])).parse(str(value))
        except (KeyError, ValueError):
            raise MXNetError(f"cannot set {key}={value!r}; the settings are {_DEFAULTS}") from None
    _check_process(config["profile_process"])
    if config["filename"] != _profile.config["filename"]:
        _save_the_rest()
        _profile.trace = []
    _profile.config = config
    _profile.switch(_profile.running, _profile.paused)


def set_state(state: str = "stop", profile_process: str = "worker") -> None:
    """Start ("run") or "stop" the profiler."""
    _check_process(profile_process)
    if state not in ("run", "stop"):
        raise MXNetError(f"the profiler's state is 'run' or 'stop', not {state!r}")
    _profile.switch(state == "run", paused=False)
    if state == "stop" and _profile.config["continuous_dump"]:
        _save_the_rest()


def pause(profile_process: str = "worker") -> None:
    """Record nothing until `resume`."""
    _check_process(profile_process)
    _profile.switch(_profile.running, paused=True)


def resume(profile_process: str = "worker") -> None:
    """Undo `pause`."""
    _check_process(profile_process)
    _profile.switch(_profile.running, paused=False)


def dump(finished: bool = True, profile_process: str = "worker") -> None:
    """Write the trace so far. If `finished`, also stop the profiler."""
    _check_process(profile_process)
    _profile.save()
    if finished:
        _profile.switch(running=False, paused=False)


def _statistics(column: str, ascending: bool) -> dict[str, dict[str, dict[str, float]]]:
    times: dict[tuple[str, str], list[float]] = collections.defaultdict(list)
    for record in _profile.aggregated:
        if record.phase == "X":
            times[record.domain, record.name].append(record.value / 1000)
    rows = {}
    for key, each in times.items():
        figures = len(each), sum(each), min(each), max(each), sum(each) / len(each)
        rows[key] = {name: round(x, 4) for name, x in zip(_COLUMNS, figures, strict=True)}
    domains: dict[str, dict[str, dict[str, float]]] = collections.defaultdict(dict)
    for domain, name in sorted(rows, key=lambda key: rows[key][column], reverse=not ascending):
        domains[domain][name] = rows[domain, name]
    return domains


def dumps(
    reset: bool = False, format: str = "table", sort_by: str = "total", ascending: bool = False
) -> str:
    """The aggregate times as a "table" or as "json", sorted by count, total, min, max or avg."""
    if format not in ("table", "json") or sort_by.title() not in _COLUMNS:
        raise ValueError(f"cannot give the statistics as {format!r}, sorted by {sort_by!r}")
    domains = _statistics(sort_by.title(), ascending)
    if reset:
        _profile.aggregated = []
    if format == "json":
        units = {"Time": "ms", "Memory": "kB"}
        return json.dumps({"Time": domains, "Memory": {}, "Unit": units}, indent=4)
    titles = "Total Count", "Time (ms)", *(f"{name} Time (ms)" for name in _COLUMNS[2:])
    lines = ["", "Profile Statistics:"]
    for domain, rows in domains.items():
        lines += [domain, "=" * 17, f"{'Name':25}" + " ".join(f"{title:>16}" for title in titles)]
        for name, row in rows.items():
            count, *rest = row.values()
            lines.append(f"{name:25}{count:16} " + " ".join(f"{x:16.4f}" for x in rest))
        lines.append("")
    return "\n".join(lines) + "\n"


def _warn_renamed(old: str, new: str) -> None:
    warnings.warn(f"profiler.{old} is now profiler.{new}", stacklevel=3)


def profiler_set_config(mode: str = "symbolic", filename: str = "profile.json") -> None:
    """The old form of `set_config`."""
    _warn_renamed("profiler_set_config", "set_config")
    set_config(**{f"profile_{mode}": True}, filename=filename)


def profiler_set_state(state: str = "stop") -> None:
    """The old name of `set_state`."""
    _warn_renamed("profiler_set_state", "set_state")
    set_state(state)


def dump_profile() -> None:
    """The old name of `dump`."""
    _warn_renamed("dump_profile", "dump")
    dump()


class _Named:
    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        return self.name


class Domain(_Named):
    """A category for your own entries in the trace."""

    def new_task(self, name: str) -> Task:
        """A task in this domain."""
        return Task(self, name)

    def new_frame(self, name: str) -> Frame:
        """A frame in this domain."""
        return Frame(self, name)

    def new_counter(self, name: str, value: int | None = None) -> Counter:
        """A counter in this domain."""
        return Counter(self, name, value)

    def new_marker(self, name: str) -> Marker:
        """A marker in this domain."""
        return Marker(self, name)


class _Entry(_Named):
    def __init__(self, domain: Domain, name: str) -> None:
        super().__init__(name)
        self.domain = domain


class Task(_Entry):
    """A stretch of work, from `start` to `stop`."""

    _began: float | None = None

    def start(self) -> None:
        """Begin the stretch."""
        self._began = now()

    def stop(self) -> None:
        """End the stretch, and record it."""
        if self._began is None:
            raise MXNetError(f"{self.name} was stopped before it was started")
        _profile.keep(Record(self.domain.name, self.name, self._began, now() - self._began))


class Frame(Task):
    """A task that stands for one round of a loop."""


class Event(Task):
    """A task that belongs to no domain."""

    def __init__(self, name: str) -> None:
        super().__init__(Domain("event"), name)


class Counter(_Entry):
    """A whole number whose changes the trace shows."""

    def __init__(self, domain: Domain, name: str, value: int | None = None) -> None:
        super().__init__(domain, name)
        self._value = 0
        if value is not None:
            self.set_value(value)

    def set_value(self, value: int) -> None:
        """Set the number."""
        self._value = int(value)
        _profile.keep(Record(self.domain.name, self.name, value=self._value, phase="C"))

    def increment(self, delta: int = 1) -> None:
        """Add to the number."""
        self.set_value(self._value + int(delta))

    def decrement(self, delta: int = 1) -> None:
        """Take from the number."""
        self.increment(-delta)

    def __iadd__(self, delta: int) -> Self:
        self.increment(delta)
        return self

    def __isub__(self, delta: int) -> Self:
        return self.__iadd__(-delta)


class Marker(_Entry):
    """An instant."""

    def mark(self, scope: str = "process") -> None:
        """Record it, as a line across the "global" trace, the "process", or else the thread."""
        reach = scope[0] if scope in ("global", "process") else "t"
        _profile.keep(Record(self.domain.name, self.name, phase="i", scope=reach))
