"""Names for classes and members: the checkpoint's own where it has them, else by structure."""

from __future__ import annotations

import collections
import re
from collections.abc import Iterator, Sequence

from .. import text
from ..attributes import Attribute
from ..naming import common_prefix
from .classes import Block, Instance, is_residual, joins_branches, kind_of, traits
from .containers import Container
from .dataflow import Dataflow

#: Gluon's prefixes are class names in lower case. These words show where the capitals were.
_WORDS = re.compile(r"(block|unit|cell|layer|conv|ffn|attention|bottleneck|output|encoder|decoder)")
_SAYS_NOTHING = re.compile(r"(hybrid)?(stage|layer|unit|block|conv|res|cell|sequential|.{0,2})")
_AUTOMATIC = re.compile(r"[a-z]0(_|$)|(block|unit|norm|branch)\d|^(conv|dense)\d+$")
_LONGEST_MEMBER = 16
_NOUNS = {
    "Conv": "conv",
    "Linear": "fc",
    "BatchNorm": "bn",
    "Norm": "norm",
    "Pool": "pool",
    "activation|ReLU": "act",
    "Attention": "attention",
    "Shuffle": "shuffle",
}


def leaves(attribute: Attribute) -> Iterator[Attribute]:
    """The layers and parameters within an attribute."""
    if isinstance(attribute, (Instance, Container)):
        for member in attribute.members if isinstance(attribute, Instance) else attribute.items:
            yield from leaves(member)
    else:
        yield attribute


def scope_of(attribute: Attribute) -> str:
    """The prefix that the names of all of its weights have, and those of its named operators."""
    prefix = common_prefix(x.label for x in leaves(attribute) if x.has_weights)
    statements = attribute.statements if isinstance(attribute, Instance) else []
    wider = (common_prefix([prefix, x.node.name]) for x in statements if x and x.node)
    return min(filter(None, wider), key=len, default=prefix)


def _majority(words: Sequence[str]) -> str:
    word, count = collections.Counter(words).most_common(1)[0]
    return word if 2 * count > len(words) else ""


def _owns(flow: Dataflow, attribute: Attribute, prefix: str) -> bool:
    """Whether no weights but this attribute's have names that begin with `prefix`."""
    named = {
        x for x in flow.attributes.values() if x.weights and f"{x.label}_".startswith(f"{prefix}_")
    }
    return bool(prefix) and named <= set(leaves(attribute))


def _stored_name(flow: Dataflow, block: Block) -> str:
    """`ResUnit`, if the instances are called `resunit0`, `resunit1` and so on."""
    scopes = [scope_of(x) if _owns(flow, x, scope_of(x)) else "" for x in block.instances]
    # The first digit of `yolov30` is a version.
    word = _majority([re.sub(r".*_|(?<=conv)\d+$|(?<!v)\d+$", "", scope) for scope in scopes])
    if _SAYS_NOTHING.fullmatch(word):
        return ""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]{0,30}", word):
        return ""
    parts = filter(None, _WORDS.split(word))
    return "".join(x.upper() if x in ("se", "ffn") else x[0].upper() + x[1:] for x in parts)


def _structural_name(flow: Dataflow, block: Block) -> str:
    template = block.template
    members = flow.members(template.statements)
    kinds = " ".join(str(kind_of(leaf)) for member in members for leaf in leaves(member))
    texts = [flow.outline(statement).text for statement in template.statements]
    shapes = [traits(next(leaves(member))) for member in members if member.has_weights]
    if block.is_unit:
        return "ConvBlock" if "Conv" in kinds else "LinearBlock"
    if "Attention" in kinds or any("attention" in x for x in texts):
        return "TransformerLayer" if all(isinstance(x, Instance) for x in members) else "Attention"
    if "V + V" in texts:
        if "Conv" not in kinds:
            return "FeedForward" if "nn.Linear" in kinds else "ResidualBlock"
        if shapes[:2] == ["pointwise", "depthwise"]:
            return "InvertedResidual"
        return "Bottleneck" if shapes[:3] == ["pointwise", "conv", "pointwise"] else "ResidualBlock"
    if texts[-1] == "V * V":
        return "SqueezeExcitation" if "Pool" in kinds or "pool" in "".join(texts) else "Gate"
    if joins_branches(flow, block):
        grows = template.inputs[0] in flow.operands(template.statements[-1])
        return "DenseLayer" if grows else "Branches"
    if len(shapes) == 1 and "Conv" in kinds and all(map(flow.layer, template.statements)):
        return "ConvBlock"
    if shapes == ["depthwise", "pointwise"]:
        return "SeparableConv"
    return (
        "ConvLayers" if all(map(flow.layer, template.statements)) and "Conv" in kinds else "Block"
    )


def class_name(flow: Dataflow, block: Block, taken: set[str]) -> str:
    """A name for the class that is not in `taken`."""
    stored, structural = _stored_name(flow, block), _structural_name(flow, block)
    choices = [structural] if block.is_unit else [stored, structural]
    numbered = (f"{stored or structural}{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (*choices, *numbered) if name and name not in taken)


def snake_case(name: str) -> str:
    """`se_block` for `SEBlock`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def noun(flow: Dataflow, attribute: Attribute) -> str:
    """A word for what an attribute is."""
    if isinstance(attribute, Instance):
        name = _structural_name(flow, attribute.block)
        short = {"ConvBlock": "conv", "LinearBlock": "fc", "SqueezeExcitation": "se"}
        return short.get(name) or snake_case(name)
    if attribute.kind != "layer":
        words = re.findall(r"[A-Za-z]{2,}", attribute.label)
        return attribute.label if attribute.kind == "template" else (words or ["weight"])[-1]
    kind = str(kind_of(attribute))
    found = (word for pattern, word in _NOUNS.items() if re.search(pattern, kind))
    return next(found, kind.removeprefix("nn.").lower())


def _is_projection(flow: Dataflow, block: Block, member: Attribute) -> bool:
    """Whether `member` alone takes the block's input to its sum."""
    template = block.template
    sums = [flow.operands(x) for x in template.statements if flow.outline(x).text == "V + V"]
    direct = [
        flow.layer(x)
        for x in template.statements
        if flow.operands(x) == template.inputs[:1] and any(x.targets[0] in y for y in sums)
    ]
    return direct == [member] and not any(
        is_residual(flow, template, x) for x in template.statements
    )


def member_names(
    flow: Dataflow, block: Block, columns: Sequence[Sequence[Attribute | None]], names: text.Names
) -> list[str]:
    """A name for each member. A column has that member in each instance, or None."""
    scopes, chosen = [scope_of(instance) for instance in block.instances], []
    for column in columns:
        present = [(scope, x) for scope, x in zip(scopes, column, strict=True) if x is not None]
        labels = [scope_of(x).removeprefix(scope).strip("_") for scope, x in present]
        stored, member = _majority(labels) if len(labels) > 1 else "", present[0][1]
        if any(_is_projection(flow, block, x) for _, x in present):
            chosen.append("downsample")
        elif (
            stored
            and len(stored) <= _LONGEST_MEMBER
            and not block.is_unit
            and stored[0].isalpha()
            and not _AUTOMATIC.search(stored)
        ):
            chosen.append(stored)
        else:
            chosen.append(noun(flow, member))
    return [names.new(word, "layer") for word in _numbered(chosen)]


def _numbered(words: Sequence[str]) -> list[str]:
    """`conv1`, `conv2` and so on for each word that stands more than once."""
    total, seen, numbered = collections.Counter(words), collections.Counter[str](), []
    for word in words:
        seen[word] += 1
        gap = "_" * word[-1:].isdigit()
        numbered.append(f"{word}{gap}{seen[word]}" if total[word] > 1 else word)
    return numbered


def _container_label(container: Container, place: str) -> str:
    kinds = " ".join(leaf.constructor for leaf in leaves(container))
    if container.constructor != "nn.Sequential":
        return "layers"
    return place or ("features" if "Conv" in kinds else "classifier")


def _network_names(attributes: Sequence[Attribute]) -> set[str]:
    """The first words that name a whole network: most layers have them, or Gluon made one alone."""
    labels = [x.label for attribute in attributes for x in leaves(attribute) if x.has_weights]
    first = [label.partition("_")[0] for label in labels if "_" in label]
    alone = {x for x in first if x.endswith("0") and f"{x[:-1]}1" not in first}
    common = {x for x in first if 2 * first.count(x) > len(labels)}
    return {x for x in alone | common if first.count(x) > 1}


def attribute_labels(flow: Dataflow, attributes: Sequence[Attribute]) -> list[str]:
    """What to call each of the model's own attributes, without the name of the whole network."""
    networks = _network_names(attributes)

    def shortened(attribute: Attribute) -> str:
        label = attribute.label
        if isinstance(attribute, Instance) and _owns(flow, attribute, scope_of(attribute)):
            label = scope_of(attribute)
        # Gluon adds `_conv0` to the name of a block that holds one layer.
        outer = re.sub(r"_[a-z]+0$", "", label)
        words = (outer if _owns(flow, attribute, outer) else label).split("_")
        return "_".join(words[words[0] in networks :])

    labels = [shortened(attribute) for attribute in attributes]
    stages = sum(
        isinstance(x, Container) and bool(y) for x, y in zip(attributes, labels, strict=True)
    )
    for index, attribute in enumerate(attributes):
        if not labels[index] and isinstance(attribute, Container):
            places = {0: "stem", len(attributes) - 1: "head"} if stages > 1 else {}
            labels[index] = _container_label(attribute, places.get(index, ""))
    return _numbered([x or noun(flow, y) for x, y in zip(labels, attributes, strict=True)])
