"""The text datasets that are kept in files."""

import zipfile
from pathlib import Path

import mxnet as mx
import pytest

from support.downloads import publish

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_wikitext_from_its_archive(offline):
    _, sha1 = publish("wiki.valid.tokens", b" a b a\n\n c a\n")
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.write("wiki.valid.tokens", "inner/wiki.valid.tokens")

    class Tiny(mx.gluon.contrib.data.text.WikiText2):
        _archive_file = publish("root/all.zip", Path("all.zip").read_bytes())
        _hashes = dict(validation=sha1)  # noqa: C408, RUF012

    dataset = Tiny("root", "validation", seq_len=3)
    words = [dataset.vocabulary.to_tokens(part.asnumpy().tolist()) for part in dataset[1]]
    assert words == [["<eos>", "c", "a"], ["c", "a", "<eos>"]]
    assert dataset.frequencies == {"a": 3, "b": 1, "c": 1}
