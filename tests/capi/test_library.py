"""Building libmxnet.so, and how it starts and stops."""

import ctypes
import re
import subprocess
import sys
import sysconfig
import threading
import venv
from pathlib import Path

import pytest

import mxcompat as mx
from mxcompat import capi
from mxcompat.capi import library, startup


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


@pytest.fixture(scope="module")
def moved(ours, tmp_path_factory):
    """The folder of a library that was built in an environment that is no longer there."""
    folder = tmp_path_factory.mktemp("new folder")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "executable", str(folder / 'gone "python"'))
        return library.build(folder).parent


def test_a_python_that_has_gone_is_named(host, run, moved):
    done = run(host, on=moved)
    assert done.returncode == 0
    assert re.match(r'-1 0 .*gone "python".*MXCOMPAT_PYTHON.*mxcompat build-lib', done.stdout)


def test_the_setting_names_where_python_is_now(host, run, moved):
    assert run(host, on=moved, MXCOMPAT_PYTHON=sys.executable).stdout.startswith("0 10901 \n")


def test_an_environment_that_does_not_suit_is_named(host, run, ours, tmp_path):
    def failure(python):
        return run(host, on=ours, MXCOMPAT_PYTHON=str(python)).stdout.splitlines()[0]

    assert f"cannot run {tmp_path}/bin/python: No such file" in failure(tmp_path)
    assert "/bin/true is not a working Python" in failure("/bin/true")
    venv.create(tmp_path, symlinks=True)
    assert "cannot load mxcompat: No module named 'mxcompat'" in failure(tmp_path)

    [packages] = tmp_path.glob("lib/python*/site-packages")
    (packages / "mxcompat").symlink_to(Path(mx.__file__).parent)
    (packages / "mxcompat-0.1.dist-info").mkdir()
    (packages / "mxcompat-0.1.dist-info/METADATA").write_text("Name: mxcompat\nVersion: 0.1\n")
    assert f"has mxcompat 0.1, and this libmxnet.so was built by {startup.release()}" in failure(
        tmp_path
    )


FORKING = r"""
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <mxnet/c_api.h>
#include <nnvm/c_api.h>

static float ones[1 << 18];

/* Enough elements for OpenMP to share the work out. */
static void* doubled(void* result) {
  NDArrayHandle both[2], *out = NULL;
  OpHandle add;
  int count = 0;
  float* sum;
  if (MXNDArrayCreate((uint32_t[]){1 << 18}, 1, 1, 0, 0, both)) return NULL;
  MXNDArraySyncCopyFromCPU(both[1] = both[0], ones, 1 << 18);
  NNGetOpHandle("elemwise_add", &add);
  MXImperativeInvoke(add, 2, both, &count, &out, 0, NULL, NULL);
  MXNDArrayGetData(out[0], (void**)&sum);
  return *(int*)result = sum[5], NULL;
}

static void* stay_busy(void* stop) {
  for (int version; !__atomic_load_n((int*)stop, __ATOMIC_RELAXED);) MXGetVersion(&version);
  return NULL;
}

int main(void) {
  int result = 0, stop = 0, status;
  pthread_t busy, worker;
  ones[5] = 1;
  doubled(&result);
  pthread_create(&busy, NULL, stay_busy, &stop);
  for (int child = 0; child < 4; child++) {
    if (!fork()) {
      alarm(60);
      result = 0;
      if (child % 2) pthread_create(&worker, NULL, doubled, &result), pthread_join(worker, NULL);
      else doubled(&result);
      _exit(result);
    }
    wait(&status);
    printf("%d ", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
  }
  __atomic_store_n(&stop, 1, __ATOMIC_RELAXED);
  pthread_join(busy, NULL);
  doubled(&result);
  printf("%d", result);
}
"""


def test_workers_compute_after_a_fork_while_another_thread_calls(compiled, run, ours, tmp_path):
    (tmp_path / "forking.c").write_text(FORKING)
    done = run(compiled(tmp_path / "forking.c"), on=ours, OMP_NUM_THREADS="2")
    assert done.stdout == "2 2 2 2 2", done.stderr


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
