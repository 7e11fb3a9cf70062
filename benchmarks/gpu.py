"""A training step on a GPU, against the same network in hand-written PyTorch."""

import mxnet as mx
import torch
from measure import median_seconds
from torch import nn

WIDTHS, BATCH, SIZE, CLASSES = (64, 128, 256, 512), 128, 64, 100


def gluon_step():
    layers = mx.gluon.nn
    net = layers.HybridSequential()
    for width in WIDTHS:
        for stride in (2, 1):
            convolution = layers.Conv2D(width, 3, stride, 1, use_bias=False)
            net.add(convolution, layers.BatchNorm(), layers.Activation("relu"))
    net.add(layers.GlobalAvgPool2D(), layers.Dense(CLASSES))
    net.initialize(ctx=mx.gpu())
    net.hybridize(static_alloc=True, static_shape=True)
    trainer = mx.gluon.Trainer(net.collect_params(), "sgd", {"momentum": 0.9})
    data = mx.nd.random.normal(shape=(BATCH, 3, SIZE, SIZE), ctx=mx.gpu())
    labels, loss = mx.nd.zeros(BATCH, mx.gpu()), mx.gluon.loss.SoftmaxCELoss()

    def step():
        with mx.autograd.record():
            losses = loss(net(data), labels)
        losses.backward()
        trainer.step(BATCH)

    return step


def pytorch_step(device):
    layers, channels = [], 3
    for width in WIDTHS:
        for stride in (2, 1):
            convolution = nn.Conv2d(channels, width, 3, stride, 1, bias=False)
            layers += convolution, nn.BatchNorm2d(width), nn.ReLU()
            channels = width
    head = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(channels, CLASSES)
    net = nn.Sequential(*layers, *head).to(device)
    optimizer = torch.optim.SGD(net.parameters(), 0.01, momentum=0.9)
    data = torch.randn(BATCH, 3, SIZE, SIZE, device=device)
    labels = torch.zeros(BATCH, dtype=torch.int64, device=device)

    def step():
        optimizer.zero_grad()
        nn.functional.cross_entropy(net(data), labels).backward()
        optimizer.step()

    return step


def main():
    if not torch.cuda.is_available():
        print("GPU: not measured, since there is no CUDA device")
        return
    steps = gluon_step(), pytorch_step("cuda")
    ours, theirs = (median_seconds(step, torch.cuda.synchronize) * 1e3 for step in steps)
    print(f"{torch.cuda.get_device_name()}: {ours:.1f} ms a step, against {theirs:.1f} in PyTorch")


if __name__ == "__main__":
    main()
