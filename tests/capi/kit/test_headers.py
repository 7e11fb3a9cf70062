"""The kit's C headers against MXNet's own, and the wording of all its headers."""

import re
import subprocess

import pytest

from mxcompat import capi
from mxcompat.capi import kit
from mxcompat.capi.kit import c_headers

REAL = "mxnet/c_api.h", "mxnet/c_predict_api.h", "mxnet/c_api_test.h", "nnvm/c_api.h"


def compile_c(source, *flags):
    command = ["cc", "-fsyntax-only", "-Wall", "-Werror", *flags, "-x", "c", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.stderr == ""


@pytest.mark.parametrize("header", REAL)
def test_each_c_header_stands_alone(ours, header):
    compile_c(f"#include <{header}>\n", f"-I{ours}/include", "-std=c99", "-pedantic")


def test_the_prototypes_are_those_of_mxnet(ours, real):
    """C allows a function to be declared again only with the same types."""
    theirs = "".join(f"#include <{header}>\n" for header in REAL)
    declarations = "\n".join(c_headers.declarations().values())
    compile_c(theirs + declarations, f"-I{real}/include")


def test_no_function_is_missing(real):
    def declared(text, prefix):
        return set(re.findall(rf"{prefix}[\w\s*]+?\b((?:MX|NN)\w+)\s*\(", text))

    theirs = declared("".join((real / "include" / x).read_text("utf-8") for x in REAL), "_DLL")
    packed = declared((real / "include/mxnet/runtime/c_runtime_api.h").read_text("utf-8"), "_DLL")
    ours = declared("".join(kit.texts().values()), r"\n(?:int|void|const)")
    assert len(theirs) > 290
    assert theirs - ours == {"MXLoadTVMOp", "MXLoadTVMConfig"}  # Only in builds with TVM.
    assert (theirs | packed) - set(dir(capi)) == set()


def passages(text):
    """Every three substantial lines in a row, and every eight words in a row of the comments."""
    lines = ["".join(line.split()) for line in text.splitlines()]
    lines = [line for line in lines if len(line) > 15 and not line.startswith("#include")]
    yield from zip(lines, lines[1:], lines[2:], strict=False)
    for comment in re.findall(r"/\*.*?\*/|(?:\s*//[^\n]*)+", text, flags=re.DOTALL):
        words = re.findall(r"[a-z]+", comment.lower())
        yield from zip(*(words[start:] for start in range(8)), strict=False)


def test_no_passage_stands_in_the_headers_of_mxnet(real):
    folders = [real / "include" / name for name in ("mxnet", "nnvm", "dmlc")]
    headers = [path for folder in folders for path in folder.rglob("*.h")]
    theirs = {x for path in headers for x in passages(path.read_text("utf-8"))}
    assert [x for text in kit.texts().values() for x in passages(text) if x in theirs] == []


def test_building_again_leaves_the_headers_alone(ours, tmp_path, monkeypatch):
    monkeypatch.setattr(kit.library, "build", lambda folder: folder / "libmxnet.so")
    kit.build(tmp_path)
    same, edited = tmp_path / "include/mxnet/c_api.h", tmp_path / "include/nnvm/c_api.h"
    before = same.stat().st_ino
    edited.write_text("edited")
    kit.build(tmp_path)
    assert same.stat().st_ino == before
    assert "NNGetOpHandle" in edited.read_text()
