"""Further kinds of program, written as those in `workloads.py` are."""

import mxnet as mx
import numpy as np
from models import (
    bound,
    labels,
    normal,
    rng,
    scoring,
    seeded,
    sequence,
    training,
    zoo,
)
from mxnet import gluon, nd
from mxnet.gluon import nn


def _boxes(*shape, scale=1):
    corners = rng.uniform(0, 0.7, (*shape, 2))
    return scale * np.concatenate([corners, corners + rng.uniform(0.05, 0.3, (*shape, 2))], -1)


def infer_densenet121():
    return scoring(zoo("densenet121"), normal(1, 3, 224, 224))


def infer_resnet18_not_hybridized():
    x = normal(1, 3, 224, 224)
    net = seeded(zoo("resnet18_v1"), x)
    return lambda: net(x)


def infer_encoder_layers():
    def net(x):
        for _ in range(4):
            qkv = mx.sym.FullyConnected(x, num_hidden=1536, flatten=False)
            scores = mx.sym.contrib.interleaved_matmul_selfatt_qk(qkv, heads=8).softmax()
            mixed = mx.sym.contrib.interleaved_matmul_selfatt_valatt(qkv, scores, heads=8)
            x = mx.sym.LayerNorm(x + mx.sym.FullyConnected(mixed, num_hidden=512, flatten=False))
            wide = mx.sym.FullyConnected(x, num_hidden=2048, flatten=False)
            wide = mx.sym.LeakyReLU(wide, act_type="gelu")
            x = mx.sym.LayerNorm(x + mx.sym.FullyConnected(wide, num_hidden=512, flatten=False))
        return x

    return scoring(net, normal(64, 1, 512))


def infer_image_pyramid():
    """Every call has another size, as in MTCNN's first stage."""
    layers = nn.Conv2D(10, 3), nn.PReLU(), nn.MaxPool2D(), nn.Conv2D(16, 3), nn.PReLU()
    net = seeded(sequence(*layers, nn.Conv2D(32, 3), nn.Conv2D(2, 1)), normal(1, 3, 32, 32))
    net.hybridize()
    images = [normal(1, 3, size, size + 9) for size in range(20, 120)]
    return lambda: nd.concat(*(net(image).mean() for image in images), dim=0)


def infer_small_mlp_per_request():
    x = rng.normal(size=(1, 40))
    net = sequence(nn.Dense(128, "relu"), nn.BatchNorm(), nn.Dense(64, "relu"), nn.Dense(3))
    seeded(net, nd.array(x)).hybridize()
    return lambda: nd.array([net(nd.array(x)).softmax().asnumpy() for _ in range(100)])


def train_gru():
    net = sequence(nn.Embedding(500, 128), gluon.rnn.GRU(256, 2, layout="NTC"), nn.Dense(500))
    return training(net, labels(500, 32, 35), labels(500, 32))


def train_mobilenet():
    return training(zoo("mobilenetv2_0.5", classes=10), normal(16, 3, 96, 96), labels(10, 16))


def train_unrolled_lstm_module():
    x = mx.sym.Embedding(mx.sym.var("data"), input_dim=300, output_dim=64)
    x = mx.rnn.LSTMCell(128).unroll(30, x, merge_outputs=True)[0].reshape((-1, 128))
    label = mx.sym.var("softmax_label").reshape((-1,))
    net = mx.sym.SoftmaxOutput(mx.sym.FullyConnected(x, num_hidden=300), label)
    module = bound(net, [("data", (32, 30))], [("softmax_label", (32, 30))])
    module.init_optimizer(optimizer="adam")
    batch = mx.io.DataBatch([labels(300, 32, 30)], [labels(300, 32, 30)])

    def step():
        module.forward_backward(batch)
        module.update()
        return module.get_outputs()[0]

    return step


def train_mlp_module_fit():
    """A whole epoch, with the iterator and the metric."""
    net = mx.sym.var("data")
    for width in (128, 64):
        net = mx.sym.relu(mx.sym.FullyConnected(net, num_hidden=width))
    net = mx.sym.SoftmaxOutput(mx.sym.FullyConnected(net, num_hidden=10), name="softmax")
    batches = mx.io.NDArrayIter(normal(3200, 100), labels(10, 3200), 32)
    module = bound(net, [("data", (32, 100))], [("softmax_label", (32,))])
    module.logger = type("Quiet", (), {"__getattr__": lambda *_: lambda *_: None})()

    def step():
        module.fit(batches, num_epoch=1, optimizer_params={"learning_rate": 1e-3})
        return module.get_outputs()[0]

    return step


def train_sparse_linear():
    columns = np.sort(rng.randint(0, 25_000, (1024, 40)), axis=1) + np.arange(40) * 25_000
    parts = rng.rand(40_960), np.sort(columns, axis=1).ravel() % 10**6, np.arange(0, 40_961, 40)
    x = nd.sparse.csr_matrix(parts, shape=(1024, 10**6), dtype="float32")
    weight, y = normal(10**6, 1), normal(1024, 1)

    def step():
        error = nd.sparse.dot(x, weight) - y
        nd.sparse.sgd_update(weight, nd.sparse.dot(x, error, transpose_a=True), lr=1e-3, out=weight)
        return error

    return step


def detect_box_nms():
    rows = [rng.randint(0, 20, (2, 8732, 1)), rng.rand(2, 8732, 1) ** 4, _boxes(2, 8732)]
    x = nd.array(np.concatenate(rows, -1))
    return lambda: nd.contrib.box_nms(x, 0.45, valid_thresh=0.01, topk=400, id_index=0)


def detect_roi_align():
    features = normal(1, 256, 38, 50)
    rois = nd.array(np.concatenate([np.zeros((300, 1)), _boxes(300, scale=600)], -1))
    return lambda: nd.contrib.ROIAlign(features, rois, (7, 7), 1 / 16, sample_ratio=2)


def detect_proposals():
    scores, offsets = nd.array(rng.rand(1, 24, 38, 50)), normal(1, 48, 38, 50) * 0.1
    return lambda: nd.contrib.Proposal(scores, offsets, nd.array([[600, 800, 1]]))


def data_loader_transforms():
    vision = gluon.data.vision.transforms
    images = nd.array(rng.randint(0, 256, (256, 40, 40, 3)), dtype="uint8")
    steps = [
        vision.CenterCrop(36),
        vision.Resize(32),
        vision.ToTensor(),
        vision.Normalize(0.5, 0.2),
    ]
    dataset = gluon.data.ArrayDataset(images, np.arange(256)).transform_first(vision.Compose(steps))
    loader = gluon.data.DataLoader(dataset, 64)
    return lambda: nd.concat(*(x.mean(axis=(1, 2, 3)) for x, _ in loader), dim=0)


def data_csv():
    np.savetxt("rows.csv", rng.rand(5000, 100), delimiter=",", fmt="%.5f")
    rows = mx.io.CSVIter(data_csv="rows.csv", data_shape=(100,), batch_size=100)
    list(rows)  # A reset before the first epoch makes MXNet repeat rows.

    def step():
        rows.reset()
        return nd.array([batch.data[0].sum().asscalar() for batch in rows])

    return step


def script_indexing():
    x, picks = normal(100, 20), labels(100, 10)

    def step():
        y = x.copy()
        for i in range(100):
            y[i, 2:5] = y[i, 0].asscalar() + y[picks].max()
        return y

    return step


def script_numpy_interface():
    a = mx.np.array(rng.normal(size=(16, 16)))

    def step():
        x = a
        for _ in range(50):
            x = mx.np.where(x > 0, mx.np.tanh(x @ a.T), x.mean(axis=0)) / 2 + a[:, ::-1]
        return x.as_nd_ndarray()

    return step


def script_build_and_bind():
    def step():
        net = zoo("resnet50_v2")(mx.sym.var("data"))
        net = mx.sym.load_json(net.tojson())
        net.simple_bind(mx.cpu(), "null", data=(1, 3, 224, 224))
        return nd.array(net.infer_shape(data=(1, 3, 224, 224))[1])

    return step
