"""Runs converted models where mxcompat cannot be imported: `standalone.py FOLDER`.

Each subfolder has model.py, model.pt and a job.pt. The results of all go to FOLDER/results.pt.
"""

import runpy
import sys
from pathlib import Path

import torch

sys.modules.update(mxcompat=None, mxnet=None)


def run(folder):
    job = torch.load(folder / "job.pt", weights_only=True)
    model = runpy.run_path(str(folder / "model.py"))["load"]().train(job["train"])
    inputs = {name: x.requires_grad_(name in job["gradients"]) for name, x in job["inputs"].items()}
    outputs = model(*inputs.values())
    outputs = [outputs] if isinstance(outputs, torch.Tensor) else list(outputs)
    pairs = [(y, head) for y, head in zip(outputs, job["heads"], strict=False) if y.requires_grad]
    if pairs:
        torch.autograd.backward(*zip(*pairs, strict=True))

    def gradient(name):
        parts = [inputs[name]] if name in inputs else map(model.get_parameter, job["keys"][name])
        flat = [
            (torch.zeros_like(x) if x.grad is None else x.grad.to_dense()).flatten() for x in parts
        ]
        return torch.cat(flat)

    gradients = {name: gradient(name) for name in job["gradients"]}
    return {"outputs": [y.detach() for y in outputs], "gradients": gradients}


if __name__ == "__main__":
    results = {}
    for folder in Path(sys.argv[1]).glob("case*"):
        try:
            results[folder.name] = run(folder)
        except Exception as error:
            results[folder.name] = repr(error)
    torch.save(results, Path(sys.argv[1], "results.pt"))
