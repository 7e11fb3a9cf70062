"""Programs for the C++ package, built with our kit alone.

recorded.txt is what package.cpp prints on the real library, with MXNet's headers as with ours.
`MXCOMPAT_RECORD=1 pytest tests/capi/kit/test_package.py` records it again.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import mxcompat as mx

HERE = Path(__file__).parent
RECORDED = HERE / "recorded.txt"
EXAMPLES = HERE.parents[2] / "examples"
NUMBER = r"(-?\d+\.?\d*(?:e[-+]\d+)?)"

pytestmark = pytest.mark.xdist_group("c++")


def topics(text):
    parts = re.split(r"^== (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def assert_alike(found, wanted):
    found, wanted = re.split(NUMBER, found), re.split(NUMBER, wanted)
    assert found[::2] == wanted[::2]
    numbers = [list(map(float, parts[1::2])) for parts in (found, wanted)]
    assert numbers[0] == pytest.approx(numbers[1], rel=1e-4, abs=1e-6)


@pytest.fixture(scope="module")
def program(compiled):
    return compiled(HERE / "package.cpp")


@pytest.fixture(scope="module")
def printed(program, run, ours):
    done = run(program, on=ours)
    assert done.returncode == 0, done.stderr
    return topics(done.stdout)


def test_the_recording_is_what_the_real_library_prints(program, run, real):
    done = run(program, on=real)
    assert done.returncode == 0, done.stderr
    if os.environ.get("MXCOMPAT_RECORD"):
        RECORDED.write_text(done.stdout, "utf-8")
    assert_alike(done.stdout, RECORDED.read_text("utf-8"))


@pytest.mark.parametrize("topic", topics(RECORDED.read_text("utf-8")))
def test_our_library_prints_the_same(printed, topic):
    assert_alike(printed[topic], topics(RECORDED.read_text("utf-8"))[topic])


def test_what_mxnet_gets_wrong_is_right_or_thrown(program, run, ours):
    lines = run(program, "differences", on=ours).stdout.splitlines()
    assert lines[:6] == [
        "vector (2,) [1, 2, ]",
        "digits (1,) [7, ]",
        "spaces (4,1) [0, 1, 2, 3, ]",
        "order (2,2) [0, 2, 4, 6, ]",
        "bilinear (1,1,1,4) [0.25, 0.75, 0.75, 0.25, ]",
        "small rate (1,) [-1, ]",
    ]
    causes = [
        "has 4 elements, but a size of 3",
        "element 4 lies outside shape (2,2)",
        "'Rellu' is not known",
        "gamma1",
        "not every shape follows",
        "call CreateDataIter",
        "index != 13 (13 vs. 13): unlucky",
    ]
    for line, cause in zip(lines[6:], causes, strict=True):
        assert cause in line.partition(" throws: ")[2]


def test_the_example_builds_with_cmake_from_a_kit_that_has_moved(ours, run, tmp_path):
    if not (shutil.which("cmake") and shutil.which("c++")):
        pytest.skip("needs CMake and a C++ compiler")
    moved, build = shutil.copytree(ours, tmp_path / "moved kit"), tmp_path / "build"
    settings = f"-DCMAKE_PREFIX_PATH={moved}", "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
    subprocess.run(["cmake", "-S", EXAMPLES / "cpp_classifier", "-B", build, *settings], check=True)
    subprocess.run(["cmake", "--build", build], check=True)

    done = run(build / "classifier", tmp_path / "rings", on="")
    lines = done.stdout.splitlines()
    assert lines[3:] == ["(0, -1) is on ring 0", "(2, 0) is on ring 1", "(-2.1, 2.1) is on ring 2"]
    assert float(lines[2].split()[-1]) > 0.95
    _, weights, _ = mx.model.load_checkpoint(str(tmp_path / "rings"), 0)
    assert weights["scores_weight"].shape == (3, 32)


def test_pkg_config_gives_all_the_flags(ours, tmp_path):
    if not shutil.which("pkg-config"):
        pytest.skip("needs pkg-config")
    command = f"cc {EXAMPLES}/c_predictor/predict.c $(pkg-config --cflags --libs 'mxnet >= 1.9')"
    env = {"PATH": os.environ["PATH"], "PKG_CONFIG_PATH": str(ours)}
    subprocess.run(command, shell=True, cwd=tmp_path, env=env, check=True)
    done = subprocess.run([tmp_path / "a.out"], env=env, capture_output=True, text=True)
    assert "usage" in done.stderr.lower()
