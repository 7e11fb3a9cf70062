"""Encoding sentences, where MXNet is wrong."""

import mxnet as mx


def test_unknown_words_share_one_unused_label():
    encoded, _ = mx.rnn.encode_sentences(["axy"], {"a": 0}, unknown_token="?")
    assert encoded == [[0, 1, 1]]
