"""Check the two promises against a released commit: `make released COMMIT=...`.

That commit writes files, pickles and a conversion, and lists its names and flags. The working tree
must then open the first whole, and still offer the second.
"""

import argparse
import contextlib
import functools
import importlib
import inspect
import io
import json
import os
import pickle
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import mxnet as mx
import numpy as np
import torch
from mxnet import gluon, nd
from reference import ROOT

from mxcompat import capi, cli, migrate

MODULES = "migrate cpp gluon gluon.nn gluon.data module io optimizer recordio base util"
COMMANDS = "run convert weights inspect check build-lib im2rec doctor"
DATA = nd.array(np.random.RandomState(0).randn(2, 3, 8, 8))

assert_close = functools.partial(np.testing.assert_allclose, atol=1e-4)


def offered() -> dict[str, list[str]]:
    """Each public name with its parameters, each C function, and each command's flags."""
    names = {f"capi.{name}": [] for name in dir(capi) if name.startswith(("MX", "NN"))}
    for path in MODULES.split():
        module = importlib.import_module(f"mxcompat.{path}")
        for name in getattr(module, "__all__", ()):
            owner = getattr(module, name)
            members = inspect.getmembers(owner, callable) if inspect.isclass(owner) else []
            for member, value in [("", owner), *(x for x in members if x[0][0] != "_")]:
                with contextlib.suppress(TypeError, ValueError):
                    found = inspect.signature(value).parameters.values()
                    named = [x.name for x in found if not x.kind.name.startswith("VAR")]
                    names[f"{path}.{name}.{member}".rstrip(".")] = named
    for command in COMMANDS.split():
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            cli.main([command, "--help"])
        flags = re.findall(r"^  (?:-\w.*?, )?(--[\w-]+)", text.getvalue(), re.MULTILINE)
        names |= {f"{command} {flag}": [] for flag in flags}
    return names


def network() -> gluon.HybridBlock:
    """A small ResNet."""
    vision = gluon.model_zoo.vision
    net = vision.ResNetV1(vision.BasicBlockV1, [3], [4, 4], 3, True, prefix="n_")
    net.initialize()
    return net


def step(net: gluon.Block, trainer: gluon.Trainer) -> np.ndarray:
    """The output after one more step of training."""
    with mx.autograd.record():
        loss = net(DATA) ** 2
    loss.backward()
    trainer.step(2)
    return net(DATA).asnumpy()


def write() -> None:
    """Under the released code: write one of everything that a user can store."""
    if not Path(migrate.__file__).resolve().is_relative_to(Path.cwd()):
        sys.exit(f"{migrate.__file__} is not the released code")
    net = network()
    net.hybridize()
    trainer = gluon.Trainer(net.collect_params(), "adam")
    before = step(net, trainer)
    net.export("m")
    net.save_parameters("own.params")
    trainer.save_states("own.states")
    objects = {
        "dense": DATA,
        "sparse": nd.eye(3).tostype("csr"),
        "numpy": mx.np.ones(2),
        "function": mx.np.sum,
        "symbol": mx.sym.load("m-symbol.json"),
        "block": net,
        "parameters": net.collect_params(),
        "context": mx.cpu(1),
        "metric": mx.metric.Accuracy(),
    }
    Path("objects.pickle").write_bytes(pickle.dumps(objects))
    migrate.convert("m", folder="converted", inputs={"data": DATA.shape})
    migrate.convert_weights("m-0000.params", "m.pt")
    records = mx.recordio.MXIndexedRecordIO("a.idx", "a.rec", "w")
    header = mx.recordio.IRHeader(0, 2, 7, 0)
    records.write_idx(7, mx.recordio.pack_img(header, np.ones((4, 5, 3), "uint8")))
    records.close()
    np.savez("outputs", before=before, after=step(net, trainer))
    Path("offered.json").write_text(json.dumps(offered()))


def check_checkpoints(before: np.ndarray, after: np.ndarray) -> None:
    """The export gives the same output, and training resumes to the same next step."""
    exported = gluon.SymbolBlock.imports("m-symbol.json", "data", "m-0000.params")
    assert_close(exported(DATA).asnumpy(), before)
    net = network()
    net.load_parameters("own.params")
    trainer = gluon.Trainer(net.collect_params(), "adam")
    trainer.load_states("own.states")
    assert_close(step(net, trainer), after)


def check_pickles(output: np.ndarray) -> None:
    """Each pickled object works."""
    objects = pickle.loads(Path("objects.pickle").read_bytes())
    assert_close(objects["block"](objects["dense"]).asnumpy(), output)
    assert objects["sparse"].stype == "csr"
    assert objects["function"](objects["numpy"]) == 2
    assert objects["context"] == mx.cpu(1)
    assert objects["metric"].name == "accuracy"
    assert set(objects["parameters"]) < set(objects["symbol"].list_inputs())


def check_migration(output: np.ndarray) -> None:
    """A new conversion takes the old one's weights; converted weights and records still open."""
    migrate.convert("m", folder="again", inputs={"data": DATA.shape})
    model = runpy.run_path("again/model.py")["load"]()
    model.load_state_dict(torch.load("converted/model.pt", weights_only=True))
    assert_close(model(torch.from_numpy(DATA.asnumpy())).detach(), output)
    old, new = (json.loads(Path(x, "conversion.json").read_text()) for x in ("converted", "again"))
    assert all(new[key] == old[key] for key in ("inputs", "outputs", "parameters"))
    migrate.convert_weights("m.pt", "back.params")
    assert nd.load("back.params").keys() == nd.load("m-0000.params").keys()
    image, label = migrate.RecordDataset("a.rec")[0]
    assert image.shape == (4, 5, 3) and label.dtype == torch.float32


def check() -> int:
    """Open what `write` wrote. A name may gain parameters, but only after those that it had."""
    with np.load("outputs.npz") as outputs:
        check_checkpoints(outputs["before"], outputs["after"])
        check_pickles(outputs["before"])
        check_migration(outputs["before"])
    old, new = json.loads(Path("offered.json").read_text()), offered()
    broken = [x for x, taken in old.items() if x not in new or new[x][: len(taken)] != taken]
    for name in broken:
        print(f"{name}: took {old[name]}, now {new.get(name, 'absent')}")
    print(f"released: the files open; {len(old) - len(broken)} of {len(old)} names and flags stand")
    return 1 if broken else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="a released commit of this repository")
    parser.add_argument("--write", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.write:
        write()
        return 0
    archive = subprocess.check_output(["git", "archive", args.commit, "mxcompat"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        subprocess.run(["tar", "x"], input=archive, check=True)
        env = os.environ | {"PYTHONPATH": os.pathsep.join([scratch, f"{scratch}/mxcompat/_shim"])}
        subprocess.run([sys.executable, __file__, args.commit, "--write"], env=env, check=True)
        return check()


if __name__ == "__main__":
    sys.exit(main())
