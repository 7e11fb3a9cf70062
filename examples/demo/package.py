"""Pack the checkpoint of train.py as SageMaker packs a model: `package.py FOLDER ARCHIVE`."""

import json
import sys
import tarfile
import zipfile
from pathlib import Path

folder, archive = Path(sys.argv[1]), sys.argv[2]
with zipfile.ZipFile(folder / "model_algo-1", "w") as inner:
    for name in ("shapes-symbol.json", "shapes-0004.params", "shapes-0004.states"):
        inner.write(folder / name, name)
    inner.writestr("model-shapes.json", json.dumps([{"name": "data", "shape": [50, 1, 16, 16]}]))
with tarfile.open(archive, "w:gz") as outer:
    outer.add(folder / "model_algo-1", "model_algo-1")
