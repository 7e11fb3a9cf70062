"""Two halves of a training run. Run under the real MXNet, this writes the folder `saved`."""

from pathlib import Path

import mxnet as mx
import numpy as np

SETTINGS = {"sgd": {"momentum": 0.9}, "adam": {}}


def _train(module, prefix, optimizer, epoch, **options):
    data = np.random.RandomState(0).randn(12, 3)
    params = {"learning_rate": 0.1, "begin_num_update": 3 * epoch, **SETTINGS[optimizer]}
    module.fit(
        mx.io.NDArrayIter(data, data.argmax(axis=1), 4),
        optimizer=optimizer,
        optimizer_params=params,
        begin_epoch=epoch,
        num_epoch=epoch + 1,
        **options,
    )
    module.save_checkpoint(prefix, epoch + 1, save_optimizer_states=not epoch)


def start(prefix, optimizer):
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=3, name="fc")
    module = mx.mod.Module(mx.sym.SoftmaxOutput(net, name="softmax"))
    _train(module, prefix, optimizer, 0, initializer=mx.init.Constant(0.1))


def resume(prefix, optimizer):
    _train(mx.mod.Module.load(prefix, 1, load_optimizer_states=True), prefix, optimizer, 1)


def _steps(updater):
    weight = mx.nd.array([1, 2])
    for step in range(3):
        updater(0, mx.nd.array([step, -1]), weight)
    return weight


def dump(path):
    schedule = mx.lr_scheduler.MultiFactorScheduler([2, 4], np.float64(0.5), base_lr=0.1)
    updater = mx.optimizer.get_updater(mx.optimizer.Adam(0.1, wd=0.1, lr_scheduler=schedule))
    _steps(updater)
    Path(path).write_bytes(updater.get_states(dump_optimizer=True))


def continue_dump(path):
    updater = mx.optimizer.get_updater(mx.optimizer.Adam())
    updater.set_states(Path(path).read_bytes())
    return _steps(updater)


if __name__ == "__main__":
    folder = Path(__file__).parent / "saved"
    folder.mkdir(exist_ok=True)
    for name in SETTINGS:
        start(str(folder / name), name)
        resume(str(folder / name), name)
    dump(folder / "dumped.states")
    mx.nd.save(str(folder / "dumped.params"), {"w": continue_dump(folder / "dumped.states")})
