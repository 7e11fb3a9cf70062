"""Word vectors: files on disk, our errors, and where MXNet goes wrong."""

import hashlib
import zipfile
from unittest import mock

import mxnet as mx
import pytest
from mxnet.contrib.text import embedding

VECTORS = b"cat 1 2\ndog 3 4\n"


@pytest.fixture
def glove(monkeypatch, tmp_path):
    """Loads a GloVe file that holds VECTORS, from `tmp_path`, on a machine that is offline."""
    name = "glove.6B.50d.txt"
    digest = hashlib.sha1(VECTORS).hexdigest()
    monkeypatch.setitem(embedding.GloVe.pretrained_file_name_sha1, name, digest)
    monkeypatch.setattr(mx.gluon._downloads, "_fetch", mock.Mock(side_effect=OSError("offline")))
    (tmp_path / "glove").mkdir()
    return lambda: embedding.create("glove", pretrained_file_name=name, embedding_root=tmp_path)


def test_published_vectors_are_read_from_disk(glove, tmp_path):
    (tmp_path / "glove/glove.6B.50d.txt").write_bytes(VECTORS)
    assert glove().get_vecs_by_tokens("dog").asnumpy().tolist() == [3, 4]


def test_only_the_wanted_member_of_an_archive_is_unpacked(glove, tmp_path):
    with zipfile.ZipFile(tmp_path / "glove/glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", VECTORS)
        archive.writestr("other.txt", "")
    assert glove().idx_to_token == ["<unk>", "cat", "dog"]
    assert not (tmp_path / "glove/other.txt").exists()


def test_a_failed_download_says_which_file_to_put_where(glove, tmp_path):
    with pytest.raises(mx.MXNetError, match=r"offline\. Put glove\.6B\.50d\.txt") as caught:
        glove()
    assert str(tmp_path / "glove/glove.6B.50d.txt") in str(caught.value)


@pytest.mark.parametrize("line", ["emu 1 2 3", "emu 1 x", "emu"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "words").write_bytes(VECTORS + line.encode())
    with pytest.raises(ValueError, match="words, line 3"):
        embedding.CustomEmbedding(tmp_path / "words")


def test_reserved_tokens_do_not_shift_the_vectors(tmp_path):
    (tmp_path / "words").write_bytes(VECTORS)
    words = embedding.CustomEmbedding(tmp_path / "words", reserved_tokens=["<pad>", "dog"])
    vectors = words.get_vecs_by_tokens(["<pad>", "cat", "dog"])
    assert vectors.asnumpy().tolist() == [[0, 0], [1, 2], [3, 4]]
