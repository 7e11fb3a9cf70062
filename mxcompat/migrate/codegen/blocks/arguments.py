"""Choosing the arguments of a block's class: the settings in which its instances differ."""

from __future__ import annotations

import collections
import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence

from .. import text
from .constructors import Constructor

_INPUT = re.compile(r"in_(channels|features)|channels|features|num_features|input_size")
_WIDTH = re.compile(r".*(channels|features)\d*|(input|hidden)_size|normalized_shape|num_parameters")
_WIDTH_OR_COUNT = re.compile(rf"{_WIDTH.pattern}|groups|size|index")
#: The defaults that readers expect. Any other setting's is its commonest value.
_USUAL = {"stride": "1", "groups": "1", "dilation": "1", "activate": "True", "downsample": "False"}


@dataclasses.dataclass(eq=False)
class Setting:
    """An argument of a member, with its value in each instance; None where the member is absent.

    `choose_arguments` fills in `expression`.
    """

    member: str
    keyword: str
    values: Sequence[str | None]
    expression: str = ""

    @property
    def family(self) -> str:
        """Settings of one family may be equal for a reason, and others only by chance."""
        if _WIDTH_OR_COUNT.fullmatch(self.keyword):
            return "width"
        return "window" if re.search("kernel_size|padding|dilation", self.keyword) else self.keyword


def _relations(setting: Setting, source: Setting) -> Iterator[str]:
    """The expressions, with `{}` for `source`, that give `setting` in every instance."""
    pairs = {(a, b) for a, b in zip(setting.values, source.values, strict=True) if a is not None}
    if setting.family != source.family or any(b is None for _, b in pairs):
        return
    if all(a == b for a, b in pairs):
        yield "{}"
    elif len(pairs) > 1 and all(f"{a}{b}".isdigit() for a, b in pairs):
        numbers = [(int(a), int(str(b))) for a, b in pairs]
        own, other = max(numbers)
        if setting.keyword == "padding" and all(a == b // 2 for a, b in numbers):
            yield "{} // 2"
        elif setting.family == "width" and own and other:
            if all(a == b * (own // other) for a, b in numbers):
                yield f"{own // other} * {{}}"
            elif all(a * (other // own) == b for a, b in numbers):
                yield f"{{}} // {other // own}"


def name_ends(settings: Sequence[Setting], joins: bool) -> dict[Setting, str]:
    """Names for the widths of a block's input and, unless it `joins` branches, of its output."""
    widths = [x for x in settings if _WIDTH.fullmatch(x.keyword)]
    full = [x for x in widths if None not in x.values]
    if not full:
        return {}
    first, last = widths[0], full[-1]
    # Where the first member is absent, the next one has the block's input.
    first.values = [
        next(filter(None, row)) for row in zip(*(x.values for x in widths), strict=True)
    ]
    noun = "features" if first.keyword in ("features", "in_features") else "channels"
    if first.values == last.values and not joins:
        return {first: noun}
    inputs = {first: f"in_{noun}"} if _INPUT.fullmatch(first.keyword) else {}
    return inputs if joins else inputs | {last: f"out_{noun}"}


def choose_arguments(
    name: str, settings: Sequence[Setting], ends: Mapping[Setting, str], count: int, any_width: bool
) -> list[Constructor]:
    """Give each setting an expression. Returns the call that makes each of `count` instances.

    If `forward` suits `any_width`, a block that keeps its width takes that as an argument.
    """
    sources: list[Setting] = []
    derived: dict[Setting, tuple[str, Setting]] = {}
    for setting in sorted(settings, key=lambda x: (x not in ends, x.values.count(None))):
        present = set(setting.values) - {None}
        relations = [(form, source) for source in sources for form in _relations(setting, source)]
        # A width that is the block's own, or a stride of an optional member, is hardly an accident.
        is_width = _WIDTH.fullmatch(setting.keyword) is not None
        follows = is_width or (setting.keyword == "stride" and None in setting.values)
        if relations and (len(present) > 1 or follows):
            derived[setting] = min(relations, key=lambda pair: len(pair[0]))
        elif len(present) > 1 or (any_width and ends.get(setting) in ("channels", "features")):
            sources.append(setting)
        else:
            setting.expression = str(present.pop())

    def is_required(setting: Setting) -> bool:
        sized = _WIDTH.fullmatch(setting.keyword) or setting.keyword in ("kernel_size", "shape")
        return bool(sized) and None not in setting.values

    position = {setting: index for index, setting in enumerate(settings)}
    last = {x for x, label in ends.items() if label.startswith("out_")}
    sources.sort(key=lambda x: (not is_required(x), x.family != "width", x in last, position[x]))
    inner = [x for x in sources if x not in ends and _WIDTH.fullmatch(x.keyword)]
    repeated = collections.Counter(x.keyword for x in sources)
    names = text.Names({"self", "nn", "torch", "partial", *text.BUILTINS})
    for setting in sources:
        label = setting.keyword
        if setting in inner:
            noun = "features" if label.endswith(("in_features", "out_features")) else "channels"
            alone = len(inner) == 1 and is_required(setting)
            label = (
                f"mid_{noun}"
                if alone
                else f"{setting.member}_{'in_' * label.startswith('in_')}{noun}"
            )
        elif setting.member and (repeated[label] > 1 or label == "shape"):
            label = f"{setting.member}_{label}"
        setting.expression = names.new(ends.get(setting, label), "value")
    for setting, (form, source) in derived.items():
        setting.expression = form.format(source.expression)

    def default(setting: Setting) -> str | None:
        if is_required(setting) or _WIDTH.fullmatch(setting.keyword):
            return None if is_required(setting) else "None"
        if _USUAL.get(setting.keyword, "") in setting.values:
            return _USUAL[setting.keyword]
        return collections.Counter(filter(None, setting.values)).most_common(1)[0][0]

    defaults = {x.expression: default(x) for x in sources}
    required = sum(map(is_required, sources))
    rows = (
        {x.expression: str(x.values[index] or defaults[x.expression]) for x in sources}
        for index in range(count)
    )
    return [Constructor(name, arguments, defaults, required) for arguments in rows]
