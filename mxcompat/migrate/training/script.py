"""Putting training.py and optimizer.pt together."""

from __future__ import annotations

import ast
import collections
import dataclasses
import warnings
from collections.abc import Mapping, Sequence

from torch import Tensor

from ..._core.errors import MXNetError
from ..._graph.nodes import Node
from .. import roles
from ..checkpoint import Checkpoint
from ..codegen import Program, text
from ..codegen.library import MODEL_IMPORTS, Library, import_block
from ..standalone.optimizers import follow_schedule
from .losses import LossGraph, loss_source
from .rules import Rule, check_state, choose_rule
from .schedules import schedule_source
from .settings import Settings
from .states import State, is_from_module, match_states

_HEADER = '''"""Carries on the training of an MXNet checkpoint. It needs PyTorch alone.

    optimizer = load_optimizer(model.train())
    for batch in batches:
        optimizer.zero_grad()
        loss(model, *batch).backward()
        optimizer.step()
"""'''

_LOAD_STATE = """\
    path = Path(__file__).with_name("optimizer.pt")
    saved = torch.load(path, map_location="cpu", weights_only=True)
    keys = [key for group in GROUPS for key in group["params"]]
    state = {index: saved[key] for index, key in enumerate(keys) if key in saved}
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})"""


@dataclasses.dataclass
class Training:
    """training.py, and the contents of optimizer.pt if it needs that."""

    source: str
    state: dict[str, dict[str, Tensor | int]]


@dataclasses.dataclass(frozen=True)
class _Group:
    lr_mult: float
    wd_mult: float
    lazy_update: bool


def _multiplier(
    kind: str, node: Node, settings: Settings, state: State | None, default: float
) -> float:
    saved = settings.table(kind)
    found = saved.get(state.key if state else "", saved.get(node.name))
    value = node.attrs.get(f"__{kind}__", default) if found is None else found
    try:
        return float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise MXNetError(f"the {kind} of {node.name!r} is {value!r:.60}, not a number") from None


def _groups(
    checkpoint: Checkpoint, program: Program, settings: Settings, states: Mapping[str, State]
) -> dict[_Group, list[str]]:
    """The keys of the parameters that training changes, by how it treats them."""
    from_module = is_from_module(settings, bool(checkpoint.heads))
    sparse = roles.with_sparse_gradients(checkpoint.graph) if settings.number("lazy_update") else ()
    groups, fixed = collections.defaultdict(list), {}
    for key, parameter in program.instantiate().named_parameters():
        node = program.weights[key].variable
        if parameter.requires_grad and states and node.name not in states:
            fixed[node.name] = True
        elif parameter.requires_grad:
            decays = not from_module or node.name.endswith(("_weight", "_gamma"))
            state = states.get(node.name)
            lr_mult = _multiplier("lr_mult", node, settings, state, 1)
            wd_mult = _multiplier("wd_mult", node, settings, state, decays)
            # AdaDelta has no learning rate.
            group = _Group(1.0 if settings.name == "adadelta" else lr_mult, wd_mult, node in sparse)
            if group.lr_mult:
                groups[group].append(key)
    if fixed:
        message = f"MXNet has no state for these, so they stay as they are: {list(fixed)!r:.600}"
        warnings.warn(message, stacklevel=3)
    if not groups:
        raise MXNetError("the model has no parameter to train")
    return groups


def _rescale(checkpoint: Checkpoint, settings: Settings) -> str:
    """The expression for `rescale_grad`."""
    if settings.values["rescale_grad"] is not None:
        return repr(settings.values["rescale_grad"])
    first = next((x for x in checkpoint.inputs if x in checkpoint.shapes), None)
    dims = checkpoint.shapes[first][0].dims if first else ()
    axis = max(first.attrs.get("__layout__", "N").find("N"), 0) if first else 0
    size = dims[axis] if axis < len(dims) else 1
    warnings.warn(
        f"gradients are scaled by 1 / {size}, for the batch size of the first input. If training "
        "had another, pass rescale_grad to --optimizer or to load_optimizer",
        stacklevel=3,
    )
    return f"1 / {size}"


def _group_table(groups: Mapping[_Group, Sequence[str]]) -> str:
    rows = ["# The parameters that MXNet trained, by their factors for the rate and the decay."]
    rows.append("GROUPS = [")
    for group, keys in groups.items():
        fields = {key: x for key, x in dataclasses.asdict(group).items() if x is not False}
        rows += ["    {", *(f'        "{key}": {text.literal(x)},' for key, x in fields.items())]
        rows += [*text.lines(8, '"params": ', text.parse(repr(list(keys))), ","), "    },"]
    return "\n".join([*rows, "]"])


def _load_optimizer(
    settings: Settings, rule: Rule, rate: float, rescale: str, has_state: bool, library: Library
) -> str:
    is_copied = not isinstance(rule.optimizer, str)
    kind = rule.optimizer if isinstance(rule.optimizer, str) else library.name_of(rule.optimizer)
    count = int(settings.number("begin_num_update"))
    counts = (count and is_copied) or settings.schedule is not None
    parameters = ["model", *[f"lr={rate!r}"] * (settings.schedule is None)]
    parameters += [f"wd={settings.number('wd')!r}", f"rescale_grad={rescale}"]
    first_rate = "lr" if settings.schedule is None else f"learning_rate({count + 1})"
    hooks = [f"optimizer.register_step_pre_hook({library.name_of(x)})" for x in rule.hooks]
    if settings.schedule is not None:
        hooks.append(f"{library.name_of(follow_schedule)}(optimizer, learning_rate)")
    rows = [
        *text.signature(0, "load_optimizer", parameters),
        f'    """MXNet\'s {settings.name}{", where it left off" * has_state}.',
        "",
        "    `rescale_grad` multiplies each gradient: it is 1 / batch size for a summed loss.",
        "    Move the model to its device first.",
        '    """',
        "    groups = [",
        "        {",
        "            **group,",
        '            "params": [model.get_parameter(key) for key in group["params"]],',
        f'            "lr": {first_rate} * group["lr_mult"],',
        '            "weight_decay": wd * group["wd_mult"],',
        '            "rescale_grad": rescale_grad,',
        *[f'            "num_update": {count},'] * bool(counts),
        *[f'            "last_lr": {rate!r} * group["lr_mult"],']
        * (has_state and "momentum" in rule.options and not is_copied),
        "        }",
        "        for group in GROUPS",
        "    ]",
        *text.lines(4, "optimizer = ", text.parse(text.call(kind, "groups", **rule.options))),
        *(f"    {hook}" for hook in hooks),
        *[_LOAD_STATE] * has_state,
        "    return optimizer",
    ]
    return "\n".join(rows)


def _step_count(settings: Settings, state: State) -> int:
    count = settings.table("_index_update_count").get(state.key)
    return count if isinstance(count, int) else int(settings.number("begin_num_update"))


def write_training(
    checkpoint: Checkpoint, program: Program, graph: LossGraph | None, settings: Settings
) -> Training:
    """training.py for the model in `program`, whose loss is `graph`."""
    states, library = match_states(checkpoint, settings), Library()
    groups = _groups(checkpoint, program, settings, states)
    rule = choose_rule(settings, lazy=any(group.lazy_update for group in groups))
    rate = 1.0 if settings.name == "adadelta" else settings.number("learning_rate")
    if settings.name == "adadelta":
        settings = dataclasses.replace(settings, schedule=None)
    if states and "adam" in settings.name and not settings.number("begin_num_update"):
        warnings.warn(
            "the states do not count the steps, so Adam starts from 0, as it does when "
            "MXNet loads them. To go on without that jolt, give begin_num_update",
            stacklevel=2,
        )
    saved = {}
    for group, keys in groups.items():
        for key in keys if states else ():
            weight = program.weights[key]
            state = states[name := weight.variable.name]
            check_state(settings, name, checkpoint.stored[name], state.tensors)
            tensors = [weight.of(tensor) for tensor in state.tensors]
            saved[key] = rule.state(tensors, rate * group.lr_mult, _step_count(settings, state))
    saved = {key: state for key, state in saved.items() if state}
    parts = [_group_table(groups), loss_source(checkpoint, graph, library)]
    parts += [] if settings.schedule is None else [schedule_source(settings.schedule)]
    rescale = _rescale(checkpoint, settings)
    parts.append(_load_optimizer(settings, rule, rate, rescale, bool(saved), library))
    body = "\n\n\n".join(parts)
    read = {x.id for x in ast.walk(ast.parse(body)) if isinstance(x, ast.Name)}
    helpers, imports = library.render(read)
    imports |= {line for x, line in {**MODEL_IMPORTS, "math": "import math"}.items() if x in read}
    source = f"{_HEADER}\n\n{import_block(imports)}\n\n" + "\n\n\n".join([body, *helpers])
    return Training(source + "\n", saved)
