"""Train an LSTM language model on sentences of several lengths, with BucketingModule.

Each sentence counts upward from a random word, so every word but the last is predictable.
"""

import logging
import random

import mxnet as mx
import numpy as np

WORDS = 20  # Word 0 is padding.
HIDDEN = 32


def sentences(count):
    spans = [(random.randrange(WORDS), random.randint(3, 12)) for _ in range(count)]
    text = [[1 + (start + i) % (WORDS - 1) for i in range(length)] for start, length in spans]
    return mx.rnn.BucketSentenceIter(text, 16, buckets=[4, 8, 12], invalid_label=0)


def main():
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    random.seed(0)
    np.random.seed(0)
    mx.random.seed(0)
    train, held_out = sentences(320), sentences(128)
    cell = mx.rnn.LSTMCell(HIDDEN, prefix="lstm_")

    def unrolled(length):
        words = mx.sym.Variable("data")
        vectors = mx.sym.Embedding(words, input_dim=WORDS, output_dim=16, name="embed")
        outputs, _ = cell.unroll(length, vectors, merge_outputs=True)
        scores = mx.sym.FullyConnected(outputs.reshape((-1, HIDDEN)), num_hidden=WORDS, name="pred")
        label = mx.sym.Variable("softmax_label").reshape((-1,))
        loss = mx.sym.SoftmaxOutput(scores, label, use_ignore=True, ignore_label=0, name="softmax")
        return loss, ["data"], ["softmax_label"]

    model = mx.mod.BucketingModule(unrolled, train.default_bucket_key, context=mx.cpu())
    model.fit(
        train,
        eval_metric=mx.metric.Perplexity(ignore_label=0),
        initializer=mx.init.Xavier(),
        optimizer="adam",
        optimizer_params={"learning_rate": 0.02},
        num_epoch=3,
    )
    perplexity = dict(model.score(held_out, mx.metric.Perplexity(ignore_label=0)))["perplexity"]
    print(f"perplexity: {perplexity:.3f}")
    assert perplexity < 1.5, "the model did not learn"


if __name__ == "__main__":
    main()
