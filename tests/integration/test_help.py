"""`help()` for the most used names covers each parameter, and has an example that runs."""

import doctest
import functools
import inspect
import re

import mxnet as mx
import pytest

from mxcompat._ops.framework.namespaces import document
from mxcompat._ops.framework.registry import OPERATORS
from mxcompat._ops.help import entries

# The names that eleven public MXNet codebases use most, in that order.
MOST_USED = """
cpu gluon.nn.Activation ndarray.array ndarray.zeros ndarray.concat gpu Context autograd.record
gluon.HybridBlock gluon.nn.HybridSequential gluon.nn.Dense ndarray.NDArray gluon.nn gluon.Block
ndarray.zeros_like gluon initializer.Normal ndarray.log initializer.Constant initializer.Initializer
ndarray.dot ndarray.L2Normalization gluon.nn.Conv2D symbol.Symbol gluon.nn.BatchNorm ndarray
ndarray.sum ndarray.broadcast_mul gluon.nn.Dropout initializer.Xavier ndarray.reshape ndarray.ones
ndarray.stack autograd ndarray.broadcast_div ndarray.transpose initializer.Uniform ndarray.split
random.seed ndarray.arange ndarray.full ndarray.softmax ndarray.max operator.CustomOp
operator.CustomOpProp operator.register ndarray.where ndarray.ones_like ndarray.expand_dims
ndarray.Activation ndarray.batch_dot ndarray.empty gluon.Trainer ndarray.broadcast_add
ndarray.maximum ndarray.mean ndarray.take gluon.data.Dataset ndarray.cast ndarray.exp ndarray.load
ndarray.relu initializer ndarray.one_hot ndarray.norm ndarray.save symbol.Activation
symbol.Convolution symbol.Pooling ndarray.slice_axis io.DataBatch gluon.data.DataLoader
gluon.utils.split_and_load metric.EvalMetric symbol.Group symbol.sum ndarray.clip ndarray.sqrt
ndarray.square ndarray.Dropout gluon.loss.SoftmaxCrossEntropyLoss ndarray.topk gluon.loss.Loss
ndarray.FullyConnected ndarray.broadcast_like context.num_gpus ndarray.add_n ndarray.argmax
ndarray.SequenceMask gluon.rnn optimizer.Optimizer ndarray.log_softmax gluon.nn.Swish
symbol.Variable symbol.BatchNorm module.Module gluon.nn.MaxPool2D gluon.contrib.nn.HybridConcurrent
symbol.Reshape symbol.Dropout symbol.broadcast_mul symbol.reshape gluon.nn.GlobalAvgPool2D
symbol.concat io.DataIter gluon.utils.download symbol.MakeLoss symbol.BlockGrad gluon.nn.Embedding
symbol.slice_axis ndarray.sigmoid ndarray.random.normal gluon.nn.LeakyReLU image.imread
ndarray.waitall autograd.pause gluon.nn.Sequential ndarray.pick ndarray.repeat symbol.log
ndarray.gather_nd symbol.broadcast_div gluon.data.ArrayDataset symbol.tile gluon.nn.LayerNorm
initializer.Zero kvstore.create symbol.mean ndarray.random.uniform gluon.ParameterDict symbol
context ndarray.broadcast_minus gluon.loss.L2Loss gluon.rnn.LSTM metric.CompositeEvalMetric
metric.check_label_shapes ndarray.argsort ndarray.contrib.arange_like ndarray.minimum
ndarray.slice_like base.MXNetError image initializer.register ndarray.broadcast_to symbol.one_hot
visualization.plot_network gluon.rnn.GRU image.fixed_crop image.random_crop symbol.pick ndarray.min
""".split()  # noqa: SIM905
EXTRAS = {"image": "cv2", "visualization": "graphviz"}


def run_example(name, doc):
    test = doctest.DocTestParser().get_doctest(doc, {"mx": mx}, name, None, 0)
    assert test.examples, "there is no example"
    # An array's repr begins with an empty line, which the examples leave out.
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    report = []
    assert not runner.run(test, out=report.append).failed, "".join(report)


def parameters(value):
    if inspect.ismodule(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return set()
    return set(inspect.signature(value).parameters)


@pytest.mark.parametrize("name", MOST_USED)
def test_most_used_names(name, in_empty_folder):
    if extra := EXTRAS.get(name.partition(".")[0]):
        pytest.importorskip(extra)
    value = functools.reduce(getattr, name.split("."), mx)
    doc = inspect.cleandoc(value.__doc__)
    module, _, short = name.rpartition(".")
    op = OPERATORS.get(f"_contrib_{short}" if module.endswith("contrib") else short)
    if op and doc.startswith(op.doc):
        assert entries()[op.name]["sym" if module == "symbol" else "nd"] in doc.replace(
            "\n    ", "\n"
        )
    else:
        assert set(
            re.findall(r"^    \**(\w+): ", doc.partition("Example:")[0], re.M)
        ) == parameters(value)
    mx.random.seed(0)
    run_example(name, doc)


@pytest.mark.parametrize("name", sorted(entries()))
def test_operators_with_help(name):
    op, found = OPERATORS[name], entries()[name]
    assert found.keys() - {"sym"} == {"shapes", "nd", *(x.name for x in op.arguments)}
    mx.random.seed(0)
    for frontend in found.keys() & {"nd", "sym"}:
        run_example(name, document(op, frontend))
