"""Run the converted model, with PyTorch alone, on the images that train.py scored."""

import runpy
import sys
from pathlib import Path

import numpy as np
import torch

folder = Path(sys.argv[1])
saved = np.load(folder / "scores.npz")
model = runpy.run_path(str(folder / "torch" / "model.py"))["load"]()
with torch.no_grad():
    scores = model(torch.from_numpy(saved["images"])).numpy()

same = (scores.argmax(1) == saved["scores"].argmax(1)).sum()
gap = abs(scores - saved["scores"]).max()
print(model)
print(f"PyTorch picks the same class for {same} of {len(scores)} images.")
print(f"The largest difference in a probability is {gap:.2g}.")
sys.exit(int(gap > 1e-4))
