"""The part of `torch.cuda` that mxcompat and its tests use."""

import torch

from . import rules, streams


def install():
    vars(torch.cuda).update(
        Event=streams.Event,
        Stream=streams.Stream,
        _lazy_init=lambda: None,
        _sleep=lambda cycles: None,  # All work is unfinished until it is waited for.
        current_device=lambda: 0,
        current_stream=streams.current_stream,
        device_count=lambda: 2,
        empty_cache=lambda: None,
        get_device_capability=lambda device=None: (9, 0),
        get_device_name=lambda device=None: "stand-in for CUDA",
        is_available=lambda: True,
        is_initialized=lambda: rules.Process.owner is not None,
        manual_seed_all=lambda seed: None,
        memory_reserved=lambda device=None: 1,
        set_sync_debug_mode=lambda mode: setattr(rules.Process, "sync_debug_mode", mode),
        stream=streams.stream,
        synchronize=streams.synchronize,
    )
