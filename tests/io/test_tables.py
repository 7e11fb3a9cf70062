"""The iterators over text files, as people save them."""

from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import MXNetError

from parity import data_samples as samples

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def first(kind, **options):
    return getattr(mx.io, kind)(batch_size=2, **options).next().data[0].asnumpy().tolist()


READERS = {
    "csv": ("1,2\n3,4\n", lambda path: first("CSVIter", data_csv=path, data_shape=(2,))),
    "svm": ("1 0:2\n3 1:4\n", lambda path: first("LibSVMIter", data_libsvm=path, data_shape=(2,))),
    "idx": ("1\t0\n3\t8\n", lambda path: mx.recordio.MXIndexedRecordIO(path, "a.rec", "r").idx),
    "lst": (
        "0\t2\té.png\n1\t4\t1.png\n",
        lambda path: mx.image.ImageIter(2, (3, 2, 2), path_imglist=path).next().label[0].asnumpy(),
    ),
}


def assert_reads_as_the_clean_file(kind, content):
    samples.write_records(2)
    Path("0.png").rename("é.png")
    text, read = READERS[kind]
    Path("clean").write_bytes(text.encode())
    Path("größe").write_bytes(content)
    np.testing.assert_equal(read(Path("größe")), read("clean"))


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_text_as_people_save_it(kind, encoding, ending):
    text = (READERS[kind][0] + "\n \n").replace("\n", ending)
    assert_reads_as_the_clean_file(kind, text.encode(encoding))


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("csv", '"1","2",\n3,4,\n,,\n'),
        ("csv", "1\t2.000\n3\t4\n\t\n"),
        ("csv", "1;2.0\n3;4\n;\n"),
        ("idx", '"1"\t"0"\n"3"\t"8"\n'),
        ("lst", '"0"\t"2"\t"é.png"\n1\t4\t"1.png"\t\n'),
    ],
)
def test_text_from_a_spreadsheet(kind, text):
    assert_reads_as_the_clean_file(kind, text.encode())


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("csv", "1,2\n\n3\n", "line 3: .*needs 2 values, not 1"),
        ("csv", "x,y\n1,2\n", "line 1: .*'x'"),
        ("csv", "Sales,\n1,2\n", "line 1: .*'Sales'; if this is a title or a header, remove it"),
        ("csv", "1,5;2,5\n", "line 1: .*use points for decimals"),
        ("csv", "1;2\n1.240;2\n", "line 2: .*1.240 may mark decimals or thousands"),
        ("csv", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("svm", "PK\3\4", "zip archive"),
        ("idx", "\x0a\x23\0\0\0", "expected a table of text"),
        ("lst", '{"images": []}', "JSON"),
        ("csv", "1,2\n1,\n", "line 2: .*empty cells"),
        ("csv", "", "too few samples"),
        ("csv", "<html>", "HTML"),
        ("svm", "1 0:1\n1 2:1\n", "line 2: column 2 is outside"),
        ("svm", "1 -1:1\n", "line 1: column -1"),
        ("svm", "1 0:1 0:2\n", "line 1: .*twice"),
        ("idx", "0\t0\n1\t-8\n", "line 2: .*byte offset"),
        ("lst", "0\t1\ta.png\n1\tb.png\n", "line 2: .*label"),
    ],
)
def test_damaged_text_is_named(kind, text, cause):
    samples.write_records(1)
    Path("bad").write_text(text)
    with pytest.raises(MXNetError, match=f"bad: .*{cause}"):
        READERS[kind][1]("bad")


def test_a_null_character_in_a_listed_name():
    Path("a.lst").write_text("\n" * 600 + "0\t1\ta\0.png\n")
    with pytest.raises(MXNetError, match="null character"):
        READERS["lst"][1]("a.lst")
