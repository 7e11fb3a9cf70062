"""Building libmxnet.so, and how it starts and stops."""

import ctypes
import re
import subprocess
import sys
import sysconfig
import threading

import pytest

import mxcompat as mx
from mxcompat import capi
from mxcompat.capi import library


def test_every_function_is_exported(ours):
    loaded = ctypes.CDLL(str(ours / "libmxnet.so"))
    assert [name for name in dir(capi) if not hasattr(loaded, name)] == []


def test_it_joins_a_running_python(ours):
    loaded = ctypes.CDLL(str(ours / "libmxnet.so"))
    loaded.MXGetLastError.restype = ctypes.c_char_p
    array = mx.nd.zeros(2)
    values = (ctypes.c_float * 2)(3, 4)
    copy = loaded.MXNDArraySyncCopyFromCPU
    worker = threading.Thread(target=copy, args=(array.handle, values, ctypes.c_size_t(2)))
    worker.start()
    worker.join()
    assert array.asnumpy().tolist() == [3, 4]
    assert loaded.MXRtcFree(None) == -1
    assert b"MXRtcFree: this function is not supported" in loaded.MXGetLastError()


HOST = r"""
#include <locale.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <mxnet/c_api.h>

static void too_late(void) {
  NDArrayHandle array;
  int status = MXNDArrayCreateNone(&array);
  printf("%d %s\n", status, MXGetLastError());
}

int main(void) {
  int version = 0;
  signal(SIGINT, SIG_DFL);
  atexit(too_late);
  int status = MXGetVersion(&version);
  printf("%d %d %s\n", status, version, MXGetLastError());
  printf("%s %d\n", setlocale(LC_CTYPE, NULL), signal(SIGINT, SIG_DFL) == SIG_DFL);
}
"""


@pytest.fixture(scope="module")
def host(compiled, tmp_path_factory):
    source = tmp_path_factory.mktemp("host") / "host.c"
    source.write_text(HOST)
    return compiled(source)


def test_the_host_keeps_its_settings_and_a_late_call_fails(host, run, ours):
    done = run(host, on=ours, LC_ALL="C.UTF-8")
    assert done.stdout.splitlines() == [
        "0 10901 ",
        "C 1",
        "-1 MXNetError: MXNDArrayCreateNone: the process is exiting",
    ]


def test_a_python_that_has_gone_is_named(host, run, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / 'gone "python"'))
    done = run(host, on=library.build(tmp_path / "new folder").parent)
    assert done.returncode == 0
    assert re.match(r'-1 0 .*gone "python".*mxcompat build-lib', done.stdout)


def test_a_missing_compiler_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(mx.MXNetError, match=r"needs a C compiler.*no-such-compiler|Linux only"):
        library.build(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_missing_libpython_is_named(ours, tmp_path, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_config_var", {"LDVERSION": "3.0"}.get)
    with pytest.raises(mx.MXNetError, match=r"needs libpython3\.0\.so.*--enable-shared"):
        library.build(tmp_path)


def test_a_failed_build_keeps_the_old_library(ours, tmp_path, monkeypatch):
    (tmp_path / "libmxnet.so").write_text("old")
    monkeypatch.setenv("CC", "cc --no-such-option")
    with pytest.raises(mx.MXNetError, match=r"(?s)could not compile.*no-such-option"):
        library.build(tmp_path)
    assert (tmp_path / "libmxnet.so").read_text() == "old"


def test_the_source_compiles_without_warnings(ours):
    command = ["cc", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-x", "c", "-"]
    done = subprocess.run(command, input=library.source(), capture_output=True, text=True)
    assert done.stderr == ""
