"""Check that checkpoints give MXNet's outputs, run in place and converted: `make checkpoints`.

Each checkpoint is a folder with one `.json` graph, one `.params` file and `io.npz`, which holds the
inputs as `in:NAME` and the real MXNet's outputs as `out:INDEX`. `--record` writes that file.
"""

import argparse
import contextlib
import io
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import reference

Arrays = dict[str, np.ndarray]
#: How far an output may be from MXNet's, as a fraction of its largest value.
TOLERANCE = 2e-4


def files(folder: Path) -> tuple[str, str]:
    """The paths of the graph and the weights."""
    return str(next(folder.glob("*.json"))), str(next(folder.glob("*.params")))


def read_arrays(folder: Path) -> tuple[Arrays, list[np.ndarray]]:
    """The inputs, and MXNet's outputs for them."""
    with np.load(folder / "io.npz") as arrays:
        inputs = {key[3:]: arrays[key] for key in arrays if key.startswith("in:")}
        return inputs, [arrays[f"out:{i}"] for i in range(len(arrays) - len(inputs))]


def write_arrays(folder: Path, inputs: Arrays, outputs: Sequence[np.ndarray]) -> None:
    """Write what `read_arrays` reads."""
    named = {f"in:{name}": x for name, x in inputs.items()}
    np.savez(folder / "io.npz", **named, **{f"out:{i}": x for i, x in enumerate(outputs)})


def compare(got: Sequence[np.ndarray], wanted: Sequence[np.ndarray]) -> None:
    """Raise unless the outputs agree."""
    if (shapes := [x.shape for x in got]) != [x.shape for x in wanted]:
        raise ValueError(f"the shapes are {shapes}, not {[x.shape for x in wanted]}")
    for index, (ours, theirs) in enumerate(zip(got, wanted, strict=True)):
        error = abs(ours - theirs).max() / (abs(theirs).max() or 1)
        if not error <= TOLERANCE:
            raise ValueError(f"output {index} is off by {error:.1e} of its largest value")


def infer(folder: Path, inputs: Arrays) -> list[np.ndarray]:
    """The outputs under this interpreter's `mxnet`."""
    import mxnet as mx

    graph, params = files(folder)
    arrays = {name.partition(":")[2]: array for name, array in mx.nd.load(params).items()}
    shapes = {name: array.shape for name, array in inputs.items()}
    executor = mx.sym.load(graph).simple_bind(mx.cpu(), grad_req="null", **shapes)
    executor.copy_params_from(arrays, arrays, allow_extra_params=True)
    return [output.asnumpy() for output in executor.forward(is_train=False, **inputs)]


def check_in_place(folder: Path) -> None:
    """Bind and run the checkpoint."""
    inputs, wanted = read_arrays(folder)
    compare(infer(folder, inputs), wanted)


@contextlib.contextmanager
def converted(folder: Path, *options: str) -> Iterator[str]:
    """The folder that `mxcompat convert` writes for the checkpoint."""
    from mxcompat import cli

    inputs, _ = read_arrays(folder)
    shapes = [f"--input={name}:{','.join(map(str, x.shape))}" for name, x in inputs.items()]
    with tempfile.TemporaryDirectory() as out, contextlib.redirect_stdout(io.StringIO()):
        if cli.main(["convert", *files(folder), *shapes, *options, "-o", out]):
            raise ValueError("mxcompat convert failed")
        yield out


def check_converted(folder: Path) -> None:
    """Convert the checkpoint, and run the result in a process of its own."""
    with converted(folder) as out:
        command = [sys.executable, "-B", __file__, folder, "--model", Path(out, "model.py")]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise ValueError(done.stderr.strip().rpartition("\n")[2] or "the model's process died")


def check_model(folder: Path, source: Path) -> None:
    """Run a converted model where it can import neither mxcompat nor mxnet."""
    import torch

    sys.modules.update(mxnet=None, mxcompat=None)
    inputs, wanted = read_arrays(folder)
    with torch.no_grad():
        got = runpy.run_path(str(source))["load"]()(*map(torch.from_numpy, inputs.values()))
    compare([x.numpy() for x in (got if isinstance(got, (tuple, list)) else [got])], wanted)


def record(folder: Path, shapes: Sequence[str]) -> None:
    """Under the real MXNet: its outputs for seeded inputs, or else for those already there."""
    inputs, generator = {} if shapes else read_arrays(folder)[0], np.random.RandomState(0)
    for name, _, sizes in (shape.rpartition(":") for shape in shapes):
        inputs[name] = generator.normal(size=[int(x) for x in sizes.split(",")]).astype("float32")
    write_arrays(folder, inputs, infer(folder, inputs))


def passes(check: Callable[[Path], None], folder: Path) -> bool:
    """Whether a check passes. If not, this prints why."""
    try:
        check(folder)
    except Exception as error:  # One model's failure must not hide the others' results.
        print(f"{folder.name}: {check.__name__}: {type(error).__name__}: {error}", flush=True)
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="checkpoints, or folders of them")
    parser.add_argument("--record", nargs="*", metavar="NAME:SHAPE", help="such as data:1,3,24,24")
    parser.add_argument("--model", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.model:
        check_model(args.folders[0], args.model)
        return 0
    if args.record is not None:
        if sys.executable != reference.python():
            reference.run(*sys.argv)
        else:
            for folder in args.folders:
                record(folder, args.record)
        return 0
    folders = [path.parent for top in args.folders for path in sorted(top.rglob("io.npz"))]
    if not folders:
        parser.error("none of the folders holds an io.npz: write one with --record")
    ran = sum(passes(check_in_place, folder) for folder in folders)
    moved = sum(passes(check_converted, folder) for folder in folders)
    print(f"checkpoints: {ran} of {len(folders)} run, and {moved} convert")
    return 0 if ran == moved == len(folders) else 1


if __name__ == "__main__":
    sys.exit(main())
