"""Streams and events, whose work counts as unfinished until something has waited for it.

Kernels really run at once. Each stream, each event and the host has a vector clock, which says how
much of every stream's work is known to have ended. A kernel that uses memory without being ordered
after the last one to write it is a fault. Until the host has waited for a copy, the pinned memory
that the copy fills reads as NaN, and a write by the host to memory that it uses is a fault.
"""

import contextlib
import ctypes
import dataclasses
import sys
import threading
from collections import Counter

import torch

#: What would have gone wrong on a GPU without raising.
faults = []
_lock = threading.RLock()
_host = Counter()


def caller():
    """The innermost line of mxcompat that is running."""
    frame = sys._getframe()
    while frame and not frame.f_globals.get("__name__", "").startswith("mxcompat."):
        frame = frame.f_back
    return f"{frame.f_globals['__name__']}:{frame.f_lineno}" if frame else "a backward pass"


def _index(device):
    return device if isinstance(device, int) else torch.device(device or "cuda").index or 0


class Event:
    def __init__(self, **options):
        self.clock = Counter()

    def record(self, stream=None):
        self.clock = (stream or current_stream()).clock.copy()

    def query(self):
        return self.clock <= _host

    def synchronize(self):
        _host_learns(self.clock)


class Stream:
    def __init__(self, device=None):
        self.device, self.clock = torch.device("cuda", _index(device)), Counter()
        _streams.append(self)

    def record_event(self):
        event = Event()
        event.record(self)
        return event

    def wait_event(self, event):
        self.clock |= event.clock

    def wait_stream(self, other):
        self.clock |= other.clock

    def synchronize(self):
        _host_learns(self.clock)


_streams = []
_defaults = Stream(0), Stream(1)


class _Thread(threading.local):
    def __init__(self):
        self.current, self.kernel = list(_defaults), None


_thread = _Thread()


def current_stream(device=None):
    return _thread.current[_index(device)]


@contextlib.contextmanager
def stream(chosen):
    index = chosen.device.index
    outer, _thread.current[index] = _thread.current[index], chosen
    try:
        yield
    finally:
        _thread.current[index] = outer


def synchronize(device=None):
    """Wait for all the streams of a device, or of both."""
    for each in _streams:
        if device is None or each.device.index == _index(device):
            each.synchronize()


@dataclasses.dataclass
class _Uses:
    """By stream, the last kernel that wrote some memory, and the last that used it at all."""

    writes: dict = dataclasses.field(default_factory=dict)
    accesses: dict = dataclasses.field(default_factory=dict)


@dataclasses.dataclass
class _HeldBack:
    """Pinned memory that a copy is using: what the host sees there, and what it will."""

    shown: bytes
    final: bytes


_uses, _held = {}, {}


def _are_known(ticks, clock):
    return all(tick <= max(clock[by], _host[by]) for by, tick in ticks.items())


def _uncover(address):
    held = _held.pop(address)
    if ctypes.string_at(address, len(held.shown)) != held.shown:
        faults.append(f"the host wrote to pinned memory during a copy, before {caller()}")
    ctypes.memmove(address, held.final, len(held.final))


def _host_learns(clock):
    with _lock:
        _host.__ior__(clock)
        for address in [x for x in _held if _are_known(_uses[x].accesses, _host)]:
            _uncover(address)


def begin_kernel(operator, arguments, host_waits):
    """Queue a kernel on the current stream of its arguments' device."""
    devices = dict.fromkeys(x.device for x in arguments if x.device != "cpu")
    involved = [current_stream(int(x.partition(":")[2] or 0)) for x in devices]
    _thread.kernel = involved, arguments, host_waits
    if not involved:
        return
    with _lock:
        # A copy between devices is ordered against the current streams of both.
        first, last = involved[0], involved[-1]
        first.clock[first] += 1
        if last is not first:
            first.wait_stream(last)
            last.wait_stream(first)
        for x in arguments:
            if not x.address or (x.device == "cpu" and not x.pinned_bytes):
                continue
            uses = _uses.setdefault(x.address, _Uses())
            if not _are_known(uses.accesses if x.is_written else uses.writes, first.clock):
                faults.append(f"{operator} races with another stream for {x.name} at {caller()}")
            uses.accesses[first] = first.clock[first]
            if x.is_written:
                uses.writes[first] = first.clock[first]
            if x.address in _held:
                _uncover(x.address)


def end_kernel(results, is_written=True):
    """Note the memory that the kernel has made, and hold back what it has done to pinned memory."""
    (involved, arguments, host_waits), _thread.kernel = _thread.kernel or ((), (), False), None
    with _lock:
        for x in results:
            _uses.pop(x.address, None)  # The address may have been another tensor's.
            if is_written and x.address:
                maker = current_stream(int(x.device.partition(":")[2]))
                maker.clock[maker] += 1
                _uses[x.address] = _Uses(*({maker: maker.clock[maker]} for _ in range(2)))
        for x in arguments:
            if x.pinned_bytes:
                final = ctypes.string_at(x.address, x.pinned_bytes)
                is_filled = _are_known(_uses[x.address].writes, _host)
                _held[x.address] = _HeldBack(final if is_filled else b"\xff" * len(final), final)
                ctypes.memmove(x.address, _held[x.address].shown, len(final))
        if host_waits:
            involved[0].synchronize()
