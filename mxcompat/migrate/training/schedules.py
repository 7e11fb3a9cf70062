"""MXNet's learning-rate schedules, as a function in training.py."""

from __future__ import annotations

from ..._core.errors import MXNetError

_PROGRESS = "progress = min((step - {warmup_steps}) / {max_steps}, 1)\n    "
#: The schedules that decay by steps keep their rate so far, and how far they have come.
_BODIES = {
    "FactorScheduler": "decays = max(math.ceil((step - {count}) / {step}) - 1, 0)\n    "
    "return max({base_lr} * {factor}**decays, {stop_factor_lr}) if decays else {base_lr}",
    "MultiFactorScheduler": "return {base_lr} * {factor} ** sum(step > x for x in {milestones})",
    "PolyScheduler": _PROGRESS
    + "return {final_lr} + ({base_lr_orig} - {final_lr}) * (1 - progress) ** {power}",
    "CosineScheduler": _PROGRESS
    + "return {final_lr} + ({base_lr_orig} - {final_lr}) * (1 + math.cos(math.pi * progress)) / 2",
}
_WARMUPS = {
    "linear": "{warmup_begin_lr} + ({warmup_final_lr} - {warmup_begin_lr}) * step / {warmup_steps}",
    "constant": "{warmup_begin_lr}",
}


def schedule_source(schedule: object) -> str:
    """The definition of `learning_rate(step)` for a schedule that was read from a file."""
    kind, fields = type(schedule).__name__, getattr(schedule, "__dict__", {})
    numbers = {key: repr(x) for key, x in fields.items() if type(x) in (int, float)}
    try:
        rows = ['"""The rate of a step, counted from 1 at the start of training in MXNet."""']
        if fields["warmup_steps"]:
            rows += ["if step < {warmup_steps}:", f"    return {_WARMUPS[fields['warmup_mode']]}"]
        if kind == "MultiFactorScheduler":
            numbers["milestones"] = repr([int(x) for x in fields["step"][fields["cur_step_ind"] :]])
        body = "\n    ".join([*rows, _BODIES[kind]])
        return f"def learning_rate(step):\n    {body.format_map(numbers)}"
    except (LookupError, TypeError, ValueError):
        raise MXNetError(
            f"the saved schedule, a {kind!r:.80}, cannot be carried over. Give a fixed "
            "learning_rate with --optimizer, and set the rate in your own loop"
        ) from None
