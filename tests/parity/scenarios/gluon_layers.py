"""Every Gluon layer and loss: its repr, parameters, results and gradients."""

import mxnet as mx
from mxnet.gluon import contrib, loss, nn

from parity.networks import behaviour, noise, shapes, sketch
from parity.recordings import refusal


def _each(shape, *layers):
    return {layer.name: behaviour(layer, noise(*shape)) for layer in layers}


def dense():
    return _each(
        (2, 3, 4),
        nn.Dense(5),
        nn.Dense(2, "tanh", use_bias=False, flatten=False),
        nn.Dense(2, in_units=12),
        nn.Flatten(),
        nn.Dropout(0, axes=(1,)),
        nn.Lambda("tanh"),
        nn.HybridLambda("relu"),
        nn.HybridLambda(lambda F, x: F.square(x)),
    )


def embedding():
    indices = mx.nd.array([[0, 3], [3, 1]])
    return [behaviour(nn.Embedding(5, 3, sparse_grad=x), indices) for x in (False, True)]


def activations():
    kinds = nn.Activation("softrelu"), nn.LeakyReLU(0.1), nn.PReLU(), nn.PReLU(in_channels=3)
    return _each((2, 3, 2), *kinds, nn.ELU(0.5), nn.SELU(), nn.GELU(), nn.Swish(2))


def normalization():
    return _each(
        (3, 4, 2, 3),
        nn.BatchNorm(),
        nn.BatchNorm(axis=3, scale=False, center=False, epsilon=0.1, in_channels=3),
        nn.BatchNorm(use_global_stats=True),
        contrib.nn.SyncBatchNorm(num_devices=1),
        nn.InstanceNorm(),
        nn.InstanceNorm(axis=2, scale=True),
        nn.LayerNorm(),
        nn.LayerNorm(axis=1, center=False),
        nn.GroupNorm(2),
    )


def convolutions():
    return [
        _each((2, 4, 6), nn.Conv1D(2, 3, dilation=2), nn.Conv1DTranspose(2, 3, 2, 1, 1)),
        _each(
            (2, 4, 5, 6),
            nn.Conv2D(6, (3, 2), 2, (1, 0), groups=2, activation="relu", use_bias=False),
            nn.Conv2D(2, [1, 1], in_channels=4),
            nn.Conv2DTranspose(2, 3, strides=(2, 1), output_padding=(1, 0)),
            nn.Conv2DTranspose(2, 2, groups=2, in_channels=4),
        ),
        _each((1, 2, 3, 3, 4), nn.Conv3D(2, 2, padding=1)),
        shapes(nn.Conv3DTranspose(3, (1, 2, 2), in_channels=2)),
        [nn.Conv2D(4, 3, layout="NHWC", in_channels=n).weight.shape for n in (0, 2)],
    ]


def pooling():
    seen = {}
    for axes in (1, 2, 3):
        kinds = [getattr(nn, f"{kind}Pool{axes}D") for kind in ("Max", "Avg")]
        layers = [kind() for kind in kinds] + [kind(3, 2, 1, ceil_mode=True) for kind in kinds]
        layers += [getattr(nn, f"Global{kind}Pool{axes}D")() for kind in ("Max", "Avg")]
        layers.append(kinds[1](3, padding=1, count_include_pad=False))
        seen |= _each((1, 2, *[6] * axes), *layers)
    return seen | _each((1, 4, 4, 2), nn.MaxPool2D(layout="NHWC"), nn.ReflectionPad2D(1))


def pixel_shuffles():
    return [
        _each((2, 6, 2), contrib.nn.PixelShuffle1D(3)),
        _each((1, 12, 2, 3), contrib.nn.PixelShuffle2D((2, 3)), contrib.nn.PixelShuffle2D(2)),
        _each((1, 48, 2, 1, 3), contrib.nn.PixelShuffle3D((2, 3, 4))),
    ]


def deformable_convolution():
    layer = contrib.cnn.DeformableConvolution(2, 3, padding=1, activation="relu", use_bias=False)
    return behaviour(layer, noise(1, 2, 4, 4))


def modulated_deformable_convolution():
    layer = contrib.cnn.ModulatedDeformableConvolution(2, 2, num_deformable_group=2)
    layer.infer_shape(noise(1, 2, 4, 4))  # MXNet can run it only on a GPU.
    return repr(layer), shapes(layer), layer(mx.sym.var("x")).list_inputs()


def containers():
    seen = []
    for net in (nn.Sequential(), nn.HybridSequential(), contrib.nn.Concurrent(1)):
        with net.name_scope():
            net.add(nn.Dense(3), contrib.nn.Identity(), nn.Dense(2))
        seen.append([behaviour(net, noise(2, 3)), len(net), repr(net[1:]), net[-1].name])
    return seen


def bad_layers():
    return [
        refusal(nn.Conv2D, 2, (3, 3, 3)),
        refusal(nn.Conv1D, 2, 3, layout="NWC"),
        refusal(nn.Conv2D, 4, 3, groups=2, in_channels=3),
        refusal(nn.Conv2DTranspose, 2, 3, output_padding=(1,)),
        refusal(nn.MaxPool2D, layout="NCW"),
        refusal(nn.LeakyReLU, -1),
        refusal(nn.Lambda, "no_such_function"),
        refusal(nn.HybridLambda, 3),
        refusal(nn.ReflectionPad2D, (1, 1)),
        refusal(contrib.nn.PixelShuffle2D, (1, 2, 3)),
        refusal(loss.LogisticLoss, label_format="other"),
        refusal(loss.CTCLoss, layout="NCT"),
    ]


def _loss(block, pred, *others, hybridize=True):
    seen = [repr(block)]
    for _ in range(1 + hybridize):
        pred.attach_grad()
        with mx.autograd.record():
            value = block(pred, *others)
        value.backward()
        seen.append(sketch([value, pred.grad]))
        block.hybridize()
    return seen


def elementwise_losses():
    label, weights = noise(12, seed=1).sign(), noise(3, 1, seed=2).abs()
    kinds = loss.L1Loss, loss.L2Loss, loss.HuberLoss, loss.HingeLoss, loss.SquaredHingeLoss
    return {
        kind.__name__: [
            _loss(kind(), noise(3, 4) * 2, label),
            _loss(kind(weight=0.3, batch_axis=1), noise(3, 4), label, weights),
        ]
        for kind in (*kinds, loss.LogisticLoss, loss.SigmoidBCELoss, loss.PoissonNLLLoss)
    }


def losses_with_options():
    pred, soft = noise(3, 4), noise(3, 4, seed=1).softmax()
    classes, boost = mx.nd.array([0, 3, 1]), noise(1, 4, seed=3) + 2
    return [
        _loss(loss.HuberLoss(rho=0.3), pred, soft),
        _loss(loss.HingeLoss(margin=0.2), pred, soft),
        _loss(loss.LogisticLoss(label_format="binary"), pred, soft),
        _loss(loss.SigmoidBCELoss(), pred, soft, None, boost),
        _loss(loss.SigmoidBCELoss(from_sigmoid=True), pred.sigmoid(), soft),
        _loss(loss.SigmoidBCELoss(from_sigmoid=True), pred.sigmoid(), soft, None, boost),
        _loss(loss.SoftmaxCELoss(), pred, classes),
        _loss(loss.SoftmaxCELoss(from_logits=True, weight=2), pred, classes),
        _loss(loss.SoftmaxCELoss(axis=0, sparse_label=False), pred, soft),
        _loss(loss.KLDivLoss(), pred, soft),
        _loss(loss.KLDivLoss(from_logits=False, weight=2), pred, soft),
        _loss(loss.PoissonNLLLoss(from_logits=False), pred.exp(), soft * 9),
        sketch(loss.PoissonNLLLoss(compute_full=True)(pred, soft * 9)),
    ]


def metric_learning_losses():
    anchor, near, far = (noise(3, 4, seed=seed) for seed in range(3))
    return [
        _loss(loss.TripletLoss(margin=0.5, weight=2), anchor, near, far),
        _loss(loss.CosineEmbeddingLoss(margin=-0.9), anchor, near, mx.nd.array([1, -1, -1])),
        _loss(loss.SDMLLoss(0.2), anchor, near, hybridize=False),
    ]


def ctc_loss():
    labels, lengths = mx.nd.array([[1, 0, -1], [2, 1, 1]]), mx.nd.array([[4, 6], [2, 3]])
    return [
        _loss(loss.CTCLoss(), noise(2, 6, 4), labels),
        _loss(loss.CTCLoss("TNC", "TN", weight=2), noise(6, 2, 4), labels.T, *lengths),
    ]
