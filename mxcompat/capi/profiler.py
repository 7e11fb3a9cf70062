"""The profiler. Only this process can be profiled, so the handles of KVStores are never needed."""

from __future__ import annotations

from typing import Annotated

from .. import profiler
from ..profiler import Counter, Domain, Task, _Named
from .codes import named
from .marshal import ConstPointer, Int64, Pointer, UInt64, address, handle_to, pairs
from .table import export, export_free

_Any = Annotated[_Named, handle_to(_Named, "ProfileHandle")]
_Domain = Annotated[Domain, handle_to(Domain, "ProfileHandle")]
_Task = Annotated[Task, handle_to(Task, "ProfileHandle")]
_Counter = Annotated[Counter, handle_to(Counter, "ProfileHandle")]
_Store = Annotated[int, address("KVStoreHandle")]
_THIS_PROCESS = {"profile_process": 0, "kvstore": 0}


def _process(code: int) -> str:
    return named("process", code, {0: "worker", 1: "server"})


@export("MXSetProfilerConfig", kvstore=0)
@export("MXSetProcessProfilerConfig")
def set_config(
    num_params: int, keys: ConstPointer[str], vals: ConstPointer[str], kvstore: _Store
) -> None:
    """Choose the settings of `mx.profiler.set_config`."""
    profiler.set_config(**pairs(num_params, keys, vals))


@export("MXSetProfilerState", **_THIS_PROCESS)
@export("MXSetProcessProfilerState")
def set_state(state: int, profile_process: int, kvstore: _Store) -> None:
    """Stop (0) or start (1)."""
    profiler.set_state(named("state", state, {0: "stop", 1: "run"}), _process(profile_process))


@export("MXProfilePause", **_THIS_PROCESS)
@export("MXProcessProfilePause")
def pause(paused: int, profile_process: int, kvstore: _Store) -> None:
    """Pause or resume."""
    (profiler.pause if paused else profiler.resume)(_process(profile_process))


@export("MXDumpProfile", **_THIS_PROCESS)
@export("MXDumpProcessProfile")
def dump(finished: int, profile_process: int, kvstore: _Store) -> None:
    """Write the trace, and stop if `finished`."""
    profiler.dump(bool(finished), _process(profile_process))


@export("MXAggregateProfileStatsPrint", format=0, sort_by=0, ascending=0)
@export("MXAggregateProfileStatsPrintEx")
def statistics(
    out_str: Pointer[str], reset: int, format: int, sort_by: int, ascending: int
) -> None:
    """The aggregate times, as a table (format 0) or as JSON (1)."""
    layout = named("format", format, {0: "table", 1: "json"})
    column = named("sort_by", sort_by, dict(enumerate(("total", "avg", "min", "max", "count"))))
    out_str.set(profiler.dumps(bool(reset), layout, column, bool(ascending)))


export_free(_Named, "MXProfileDestroyHandle", spelling="ProfileHandle")


@export("MXProfileCreateDomain", kind=Domain)
@export("MXProfileCreateEvent", kind=profiler.Event)
def create_alone(name: str, out: Pointer[_Any], kind: type) -> None:
    """A domain, or an event, which belongs to none."""
    out.set(kind(name))


@export("MXProfileCreateTask", kind=Task)
@export("MXProfileCreateFrame", kind=profiler.Frame)
@export("MXProfileCreateCounter", kind=Counter)
def create_in_domain(domain: _Domain, name: str, out: Pointer[_Any], kind: type) -> None:
    """A task, a frame or a counter."""
    out.set(kind(domain, name))


@export("MXProfileDurationStart")
def start(duration_handle: _Task) -> None:
    """Begin a task, a frame or an event."""
    duration_handle.start()


@export("MXProfileDurationStop")
def stop(duration_handle: _Task) -> None:
    """End a task, a frame or an event."""
    duration_handle.stop()


@export("MXProfileSetCounter")
def set_counter(counter_handle: _Counter, value: UInt64) -> None:
    """Set a counter."""
    counter_handle.set_value(value)


@export("MXProfileAdjustCounter")
def adjust_counter(counter_handle: _Counter, value: Int64) -> None:
    """Add to a counter."""
    counter_handle.increment(value)


@export("MXProfileSetMarker")
def mark(domain: _Domain, name: str, scope: str | None) -> None:
    """Record an instant."""
    domain.new_marker(name).mark(scope or "thread")
