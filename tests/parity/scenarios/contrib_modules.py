"""The modules of mx.contrib: mixed precision, text, the older autograd, and SVRG."""

import collections
import json
from pathlib import Path
from types import SimpleNamespace

import mxnet as mx
import numpy as np
from mxnet.contrib import amp, text
from mxnet.contrib.svrg_optimization.svrg_module import SVRGModule

from parity.networks import noise
from parity.recordings import refusal


def _network():
    data = mx.sym.var("data")
    conv = mx.sym.Convolution(data, num_filter=2, kernel=(1, 1), name="conv")
    normal = mx.sym.Activation(mx.sym.BatchNorm(conv, name="bn"), act_type="relu", name="relu")
    soft = mx.sym.Activation(normal + conv, act_type="softrelu", name="soft")
    joined = mx.sym.concat(soft + normal, data, name="joined")
    scores = mx.sym.FullyConnected(joined, num_hidden=3, name="fc")
    return mx.sym.Group([mx.sym.softmax(scores, name="probs"), scores])


def _outline(symbol):
    """Each node with what it reads. A cast goes by its dtype, and not by its name."""
    nodes = json.loads(symbol.tojson(remove_amp_cast=False))["nodes"]
    labels = [
        f"{x['op']} {x['attrs'].get('dtype')}" if x["op"].startswith("amp") else x["name"]
        for x in nodes
    ]
    reads = (", ".join(labels[entry[0]] for entry in node["inputs"]) for node in nodes)
    return [f"{label}({inputs})" for label, inputs in zip(labels, reads, strict=True)]


def amp_converts_a_model():
    net = _network()
    arg_shapes, _, aux_shapes = net.infer_shape(data=(1, 2, 2, 2))
    seen = []
    for options in (
        {},
        {"cast_optional_params": True},
        {"excluded_sym_names": ["fc"], "cast_optional_params": True},
        {"target_dtype_ops": ["FullyConnected"], "fp32_ops": [], "conditional_fp32_ops": []},
    ):
        args = dict(zip(net.list_arguments()[1:], map(mx.nd.ones, arg_shapes[1:]), strict=True))
        aux = dict(zip(net.list_auxiliary_states(), map(mx.nd.ones, aux_shapes), strict=True))
        symbol, args, aux = amp.convert_model(net, args, aux, **options)
        types = {name: np.dtype(x.dtype).name for name, x in {**args, **aux}.items()}
        seen.append([_outline(symbol), types])
    return seen


def amp_refuses_bad_lists():
    options = (
        {"target_dtype": "float64"},
        {"target_dtype_ops": ["FullyConnected"], "fp32_ops": ["FullyConnected"]},
        {"fp32_ops": ["Activation"]},
        {"fp32_ops": ["no_such_operator"]},
        {"excluded_sym_names": "fc"},
    )
    return [refusal(lambda x=x: amp.convert_symbol(_network(), **x).name) for x in options]


def amp_loss_scale_follows_overflows():
    scaler, seen = amp.loss_scaler.LossScaler(), []
    scaler._scale_seq_len = 3
    for value in (1, np.inf, np.nan, 1, 1, 1, 1, np.inf, 1, 1, 1, 1, 1, 1, 1):
        params = [SimpleNamespace(_grad=[mx.nd.array([x])]) for x in (0, value)]
        seen.append([scaler.has_overflow(params), scaler.loss_scale])
    return seen


def vocabularies():
    counts = text.utils.count_tokens_from_str("b a C c\nd  <pad> c b a e", to_lower=True)
    options = {}, {"most_freq_count": 2}, {"min_freq": 2}, {"reserved_tokens": ["<pad>", "z"]}
    made = [text.vocab.Vocabulary(counts, **option) for option in options]
    return [[x.idx_to_token, x.to_indices(["b", "?"]), refusal(x.to_tokens, 9)] for x in made]


def embeddings():
    Path("a.txt").write_text("3 2\ncat 1 2\ndog 3 4\ncat 9 9\n")
    Path("b.txt").write_text("dog\t5\t6\t7\n<unk>\t8\t8\t8\n")
    first = text.embedding.CustomEmbedding("a.txt", init_unknown_vec=mx.nd.ones)
    words = text.vocab.Vocabulary(collections.Counter(["dog", "emu"]), reserved_tokens=["cat"])
    second = text.embedding.CustomEmbedding("b.txt", "\t", vocabulary=words)
    both = text.embedding.CompositeEmbedding(words, [first, second])
    both.update_token_vectors("emu", mx.nd.arange(5))
    return [
        [[x.idx_to_token, x.vec_len, x.idx_to_vec] for x in (first, second, both)],
        first.get_vecs_by_tokens(["Dog", "emu"], lower_case_backup=True),
        first.get_vecs_by_tokens("Dog"),
        refusal(both.update_token_vectors, "yak", mx.nd.arange(5)),
        refusal(both.update_token_vectors, ["cat", "dog"], mx.nd.arange(5)),
    ]


def published_archives():
    glove, fasttext = text.embedding.GloVe, text.embedding.FastText
    urls = [glove._get_pretrained_file_url(name) for name in glove.pretrained_file_name_sha1]
    urls.append(fasttext._get_pretrained_file_url("wiki.multi.de.vec"))
    return [url.partition("/gluon/")[2] for url in urls]


def older_autograd():
    older = mx.contrib.autograd
    x, y = noise(3), noise(3, seed=1)
    with older.train_section():
        inside = mx.autograd.is_recording(), mx.autograd.is_training()
        with older.test_section():
            paused = mx.autograd.is_recording(), mx.autograd.is_training()
    both = older.grad_and_loss(lambda a, b: a * a * b)(x, y)
    return [inside, paused, both, older.grad(lambda k, a: k * a.exp(), argnum=1)(2, x)]


def svrg_training():
    scores = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=1, name="fc")
    module = SVRGModule(mx.sym.LinearRegressionOutput(scores, name="softmax"), update_freq=5)
    module.fit(
        mx.io.NDArrayIter(noise(10, 3), noise(10, 1, seed=1), batch_size=4),
        eval_metric="mse",
        optimizer_params={"learning_rate": 0.3, "momentum": 0.5},
        initializer=mx.init.One(),
        num_epoch=3,
    )
    return module.get_params()[0]


def histograms_grow():
    start = (*np.histogram([-1, 0.2, 0.9], 5, (-1, 1)), -1, 0.9, 1)
    combine = mx.contrib.quantization.combine_histogram
    return [combine(start, np.array([0.1, top]), 0.1, top, top) for top in (0.5, 1.7)]
