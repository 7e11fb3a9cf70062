"""Checkpoints and optimizer states pass between the real MXNet and mxcompat."""

import os
import pickle
import shutil
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest

SAVED = Path(__file__).parent / "saved"
SCRIPT = Path(__file__).parent / "resuming.py"


@pytest.fixture
def resuming():
    namespace = {"__name__": "resuming"}
    exec(SCRIPT.read_text(), namespace)
    return namespace


def assert_same_arrays(got, want):
    assert got.keys() == want.keys()
    for name in want:
        np.testing.assert_allclose(got[name].asnumpy(), want[name].asnumpy(), 1e-4, 1e-6)


@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_training_resumes_from_files_that_mxnet_wrote(resuming, optimizer, tmp_path):
    shutil.copytree(SAVED, tmp_path, dirs_exist_ok=True)
    resuming["resume"](str(tmp_path / optimizer), optimizer)
    name = f"{optimizer}-0002.params"
    assert_same_arrays(mx.nd.load(tmp_path / name), mx.nd.load(SAVED / name))


def test_a_dumped_optimizer_brings_its_schedule_and_counts(resuming):
    weight = resuming["continue_dump"](SAVED / "dumped.states")
    assert_same_arrays({"w": weight}, mx.nd.load(SAVED / "dumped.params"))


def test_mxnet_resumes_from_our_files(resuming, real_mxnet, tmp_path):
    resuming["start"](str(tmp_path / "adam"), "adam")
    resuming["dump"](tmp_path / "dumped.states")
    real_mxnet(
        f"import runpy; script = runpy.run_path({str(SCRIPT)!r}); script['resume']('adam', 'adam');"
        "script['mx'].nd.save('dumped.params', {'w': script['continue_dump']('dumped.states')})"
    )
    for name in ("adam-0002.params", "dumped.params"):
        assert_same_arrays(mx.nd.load(tmp_path / name), mx.nd.load(SAVED / name))


class Triangle:
    """A schedule that does not derive from LRScheduler."""

    base_lr = 0.01

    def __call__(self, count):
        return count / 100


def updater(**options):
    return mx.optimizer.get_updater(mx.optimizer.SGD(momentum=0.9, **options))


def test_a_script_s_own_schedule_loads_only_where_it_is_in_use():
    saved = updater(lr_scheduler=Triangle()).get_states(dump_optimizer=True)
    (same := updater(lr_scheduler=Triangle())).set_states(saved)
    assert same.optimizer.lr_scheduler(5) == 0.05
    with pytest.raises(ValueError, match="Triangle"):
        updater().set_states(saved)


def test_sparse_states_keep_their_storage():
    first, second = updater(), updater()
    first(0, *(mx.nd.ones((2, 2)).tostype("row_sparse") for _ in range(2)))
    second.set_states(first.get_states())
    assert second.states[0].stype == "row_sparse"
    assert_same_arrays(second.states, first.states)


def test_a_state_file_cannot_call_functions(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(ValueError, match="mkdir"):
        updater().set_states(pickle.dumps({0: MakesFolder()}))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "it is empty"),
        ((SAVED / "sgd-0001.states").read_bytes()[:60], "at byte 60 .*truncated"),
        ((SAVED / "sgd-0001.params").read_bytes(), "a file of arrays"),
        (pickle.dumps([1, 2]), "not optimizer states"),
        (b"\x80\x02\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19.", "a PyTorch checkpoint"),
        (b"\x80\x05\x96" + (2**40).to_bytes(8, "little") + b"}.", "truncated"),
        (b"cbuiltins\nbytearray\n(I1099511627776\ntR.", "a size instead of contents"),
        (b"cnumpy\ndtype\n(VO\ntR.", "of type object"),
        (b"cmxnet.optimizer\nSGD\n(N}Vupdate\nNstb.", "alter SGD itself"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_state_file_is_named_and_changes_nothing(tmp_path, contents, cause):
    store = mx.kv.create()
    store.set_optimizer(mx.optimizer.SGD(momentum=0.9))
    store.init(0, mx.nd.ones(2))
    store.push(0, mx.nd.ones(2))
    (tmp_path / "bad.states").write_bytes(contents)
    with pytest.raises(mx.MXNetError, match=f"bad.states.*{cause}"):
        store.load_optimizer_states(tmp_path / "bad.states")
    assert list(store._updater.states) == [0]


def test_truncation_anywhere():
    whole = (SAVED / "dumped.states").read_bytes()
    for length in range(1, len(whole)):
        with pytest.raises(mx.MXNetError, match=f"at byte {length} .*truncated"):
            updater().set_states(whole[:length])


def test_a_false_memo_number_or_dtype_state_does_no_harm():
    target = updater()
    target.set_states(b"}r\xff\xff\xff\xff.")
    assert target.states == {}
    whole = pickle.dumps({0: np.array([1.5], ">f8")}, 2)
    for data in whole, whole.replace(b"NNNJ", b"NJ"):
        target.set_states(data)
        assert target.states[0].tolist() == [1.5]


def test_a_file_without_arg_and_aux_is_no_checkpoint(tmp_path):
    mx.nd.save(tmp_path / "net-0000.params", {"0.weight": mx.nd.ones(1)})
    with pytest.raises(ValueError, match=r"net-0000\.params is not a checkpoint"):
        mx.model.load_params(tmp_path / "net", 0)
