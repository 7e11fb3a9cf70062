"""Running Python in another process."""

import os
import subprocess
import sys


def python(*arguments, cwd, **env):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
