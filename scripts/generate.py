"""Write what derives from the operator registry: the type stubs and docs/operators.md.

With `--check`, list the files that are out of date instead.
"""

import sys

from generators import operator_page, stubs

if __name__ == "__main__":
    stale = {
        path: text
        for path, text in (stubs.outputs() | operator_page.outputs()).items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
    if "--check" in sys.argv:
        sys.exit(f"run `make generate` for: {', '.join(x.name for x in stale)}" if stale else 0)
    for path, text in stale.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
