"""Files that stand for published ones."""

import hashlib
from pathlib import Path


def publish(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content)
    return Path(name).name, hashlib.sha1(content).hexdigest()
