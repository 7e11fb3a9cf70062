"""`mx.rnn`: recurrent cells that build symbolic graphs, and batches of sentences."""

from . import io, rnn, rnn_cell
from .io import BucketSentenceIter, encode_sentences
from .rnn import do_rnn_checkpoint, load_rnn_checkpoint, rnn_unroll, save_rnn_checkpoint
from .rnn_cell import *  # noqa: F403

__all__ = ["BucketSentenceIter", "encode_sentences", "io", "rnn"]
__all__ += ["do_rnn_checkpoint", "load_rnn_checkpoint", "rnn_unroll", "save_rnn_checkpoint"]
__all__ += rnn_cell.__all__
