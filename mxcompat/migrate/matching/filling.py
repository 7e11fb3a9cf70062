"""`load_into`: searching for the match of layers under which both sides give the same outputs."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Iterator, Mapping, Sequence

import torch
from numpy.typing import DTypeLike
from torch import Tensor, nn

from ..._core.errors import MXNetError
from ..._core.torch_modes import in_default_modes
from ..._graph.nodes import Entry, Graph
from .. import roles, samples
from ..checkpoint import Checkpoint, Request
from ..codegen import build_program
from ..loading import Source, opened
from ..verification import difference, run_model, tolerance_for
from .donors import Donor, record_donors
from .trial import Mismatch, Trial

#: The search ends after this many trials that get no further. It covers four layers in any order.
_PATIENCE = 32
_PREDICTIONS = {"softmax", "SoftmaxActivation", "sigmoid", roles.SOFTMAX_OF_INSTANCES.name}


def _tensors_in(value: object) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, (Mapping, list, tuple)):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _tensors_in(item)


class _Example:
    """Made-up inputs, and what a module must give for them."""

    def __init__(self, checkpoint: Checkpoint, seed: int) -> None:
        self._checkpoint = checkpoint
        self.inputs, outputs = samples.choose_inputs(checkpoint, seed)
        self.dtype = torch.promote_types(outputs[0].dtype, torch.float32)
        if samples.count_non_finite(outputs):
            raise MXNetError("the graph gives NaN or infinity on made-up inputs")
        # PyTorch's models usually end before the softmax or the sigmoid.
        ends = [
            node.inputs[0] if roles.op_name(node) in _PREDICTIONS else Entry(node, index)
            for node, index in checkpoint.graph.outputs
        ]
        scores = samples.run_graph(checkpoint.with_graph(Graph(ends)), self.inputs)
        self._wanted = list(zip(checkpoint.graph.outputs, outputs, scores, strict=True))

    def run(self, module: nn.Module) -> list[Tensor]:
        """The module's outputs. It gets indices as integers, as PyTorch's layers need them."""
        indices = samples.integer_ranges(self._checkpoint)
        given = [(node in indices, self.inputs.get(node)) for node in self._checkpoint.inputs]
        arguments = [
            None if x is None else x.long() if is_index else x.to(self.dtype, copy=True)
            for is_index, x in given
        ]
        with torch.random.fork_rng(devices=[]), torch.no_grad():
            return list(_tensors_in(module(*arguments)))

    def compare(self, outputs: Sequence[Tensor], context: str) -> None:
        """Raise unless each output of the graph is among `outputs`."""
        for entry, *forms in self._wanted:
            pairs = ((x.double().flatten(), y.double().flatten()) for x in outputs for y in forms)
            share = min((difference(*pair)[1] for pair in pairs), default=torch.inf)
            if not share <= tolerance_for(self._checkpoint):
                shapes = (
                    f"of shape {tuple(forms[0].shape)}, among {[tuple(x.shape) for x in outputs]}"
                )
                how = shapes if share == torch.inf else f"by {share:.2g} of its largest value"
                raise Mismatch(
                    f"the first thing that differs is the output {entry.name!r}, {how}{context}"
                )


def _search(
    module: nn.Module, donors: Sequence[Donor], examples: Sequence[_Example]
) -> tuple[nn.Module, Trial]:
    """A filled copy of `module`. Each failed trial changes the last choice that can be changed."""
    choices: list[int] = []
    furthest, fault, failures = -1, "", 0
    while failures < _PATIENCE:
        filled = copy.deepcopy(module).to("cpu", examples[0].dtype).eval()
        trial = Trial(filled, donors, choices)
        try:
            examples[0].compare(trial.run(examples[0].run), trial.context)
            for example in examples[1:]:
                example.compare(example.run(filled), trial.context)
        except Mismatch as mismatch:
            failures += 1
            if len(trial.mapping) > furthest:
                furthest, fault, failures = len(trial.mapping), str(mismatch), 0
        except (RuntimeError, TypeError, ValueError, IndexError) as error:
            raise MXNetError(f"the module raises {error!r}{trial.context}") from error
        else:
            return filled, trial
        while trial.made and trial.made[-1][0] + 1 == trial.made[-1][1]:
            trial.made.pop()
        if not trial.made:
            break
        choices = [index for index, _ in trial.made]
        choices[-1] += 1
    raise MXNetError(f"the module does not match the checkpoint, and is unchanged: {fault}")


@in_default_modes
def load_into(
    module: nn.Module,
    *checkpoint: Source,
    inputs: Mapping[str, Sequence[int]] | None = None,
    dtypes: Mapping[str, DTypeLike] | None = None,
    outputs: Sequence[str] | None = None,
    epoch: int | None = None,
) -> dict[str, str]:
    """Fill a PyTorch module that computes what a checkpoint does, whatever its layers are called.

    Both sides run on made-up inputs, and each layer gets the weights of the one that has its
    input. A fixed gamma becomes 1, recurrent weights are unpacked, and the BatchNorm statistics
    make up for another `eps` and for a missing bias before them. The outputs must then agree,
    but the module may end before a last softmax or sigmoid.

    Args:
        module: The module to fill. Its `forward` takes `inputs` in order.
        checkpoint: What `convert` takes: two files, a folder, a prefix, an archive or a block.
        inputs: The shape of each input, by its name in the graph.
        dtypes: The dtype of any input that the weights do not decide.
        outputs: The layers at which the module ends, if the graph goes on.
        epoch: Which of several .params files to read.

    Returns:
        MXNet's name for each key of the state_dict that was filled from the checkpoint.

    Raises:
        MXNetError: Naming the first layer that differs. The module is then unchanged.

    Example:
        >>> module = torch.nn.Sequential(torch.nn.Linear(4, 3))
        >>> load_into(module, "net", inputs={"data": (2, 4)})
        {'0.weight': 'fc_weight', '0.bias': 'fc_bias'}
    """
    with opened(checkpoint, epoch, Request(inputs or {}, dtypes or {}, outputs or ())) as found:
        program = build_program(found, blocks=True)
        if program.unfinished:
            raise MXNetError("the graph has Custom operators; name `outputs` that lie before them")
        examples = [_Example(found, samples.SEED + offset) for offset in range(2)]
        donors = record_donors(program, lambda model: run_model(model, found, examples[0].inputs))
        filled, trial = _search(module, donors, examples)
    with torch.no_grad():
        values, targets = filled.state_dict(), module.state_dict()
        for key in trial.mapping.keys() & targets.keys():
            targets[key].copy_(values[key])
    for path, eps in trial.eps.items():
        vars(module.get_submodule(path))["eps"] = eps
    done = {id(x) for key, x in filled.state_dict(keep_vars=True).items() if key in trial.mapping}
    if unused := [key for key, x in filled.named_parameters() if id(x) not in done]:
        trial.notes.append(f"these took no part in the run, and are not filled: {unused!r:.600}")
    for note in dict.fromkeys(trial.notes):
        warnings.warn(note, stacklevel=3)
    return {key: name for key, name in trial.mapping.items() if name is not None}
