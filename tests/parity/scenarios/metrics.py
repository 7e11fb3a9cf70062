"""Every metric, over several batches and across a local reset."""

import mxnet as mx
import numpy as np

from parity.recordings import refusal

nd = mx.nd


def _classes(seed, count):
    rng = np.random.RandomState(seed)
    scores = rng.dirichlet(np.ones(count), 9 + seed)
    return nd.array(rng.randint(count, size=len(scores))), nd.array(scores)


def _numbers(seed, shape):
    return tuple(nd.array(x) for x in np.random.RandomState(seed).randn(2, 4 + seed, *shape))


def _floats(pairs):
    return [(name, float(value)) for name, value in pairs]


def _history(name, draw, argument, **options):
    metric = mx.metric.create(name, **options)
    seen = [_floats(metric.get_name_value())]
    for seed in range(4):
        metric.update(*([x] for x in draw(seed, argument)))
        seen.append(_floats(metric.get_name_value()))
        if seed == 1:
            metric.reset_local()
    return seen, _floats(metric.get_global_name_value())


def many_classes():
    names = ["acc", "ce", "nll_loss", "pcc", "loss", "torch", "caffe"]
    return [
        _history(names, _classes, 4),
        _history("top_k_acc", _classes, 4, top_k=2),
        _history("perplexity", _classes, 4, ignore_label=1),
        _history("perplexity", _classes, 4, ignore_label=None),
    ]


def two_classes():
    return [_history(["f1", "mcc"], _classes, 2, average=kind) for kind in ("macro", "micro")]


def real_values():
    errors = [_history(["mae", "mse", "rmse", "pearsonr"], _numbers, x) for x in ((), (2,))]
    return errors, _history("pearsonr", _numbers, (), average="micro")[0]


def functions():
    def summed(label, pred):
        return abs(label - pred).sum(), len(label)

    return _history([summed, lambda label, pred: (label * pred).max()], _numbers, ())


def chosen_by_name():
    metric = mx.metric.MAE(output_names=["b"], label_names=["y"])
    metric.update_dict({"x": nd.ones(2), "y": nd.zeros(2)}, {"a": nd.ones(2), "b": nd.ones(2) * 3})
    return _floats(metric.get_name_value())


def mismatches():
    label, pred = _classes(0, 4)
    return [
        refusal(mx.metric.Accuracy().update, [label, label], [pred]),
        refusal(mx.metric.Accuracy().update, [label[:3]], [pred]),
        refusal(mx.metric.F1().update, [label], [pred]),
        refusal(mx.metric.Perplexity(None).update, [label[:3]], [pred]),
        refusal(mx.metric.TopKAccuracy, 1),
        refusal(mx.metric.create, "nonesuch"),
    ]
