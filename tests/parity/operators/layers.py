import numpy as np

from parity.cases import Case, uniform

KINKS = [[-30, -2, -0.5, 0], [0, 0.5, 2, 30]]
SIZES = {"input_dim": 3, "output_dim": 2}
INDICES = np.array([[0, 2], [-1, 7]], "int32")
SOFTMAXES = "softmax", "log_softmax", "softmin"


def dense(data, hidden, features, dtype="float32", **params):
    shapes = [data, (hidden, features), (hidden,)][: 3 - params.get("no_bias", 0)]
    inputs = (uniform(*shape, dtype=dtype) for shape in shapes)
    return Case("FullyConnected", *inputs, num_hidden=hidden, **params)


CASES = [
    dense((2, 3), 4, 3),
    dense((2, 3), 4, 3, "float64", no_bias=True),
    dense((2, 3, 2), 2, 6),
    dense((2, 3, 2), 4, 2, flatten=False),
    dense((3,), 2, 1),
    dense((2, 3), 4, 2).raises(),
    dense((2, 3, 2), 2, 6, flatten=False).raises(),
    Case("FullyConnected", uniform(2, 3), uniform(1, 3), num_hidden=1).raises(),
    Case("Embedding", INDICES, uniform(3, 2), **SIZES),
    Case("Embedding", [0.9, 1.5, -3, 9], uniform(3, 2), **SIZES).no_grad(),
    Case("Embedding", INDICES, uniform(3, 2, dtype="float16"), **SIZES).within(2e-3),
    Case("Embedding", INDICES, uniform(3, 2, high=9, dtype="int32"), **SIZES, dtype="int32"),
    Case("Embedding", INDICES, uniform(4, 2), **SIZES).raises(),
    *(
        Case("Activation", KINKS, act_type=kind)
        for kind in ("relu", "sigmoid", "tanh", "softrelu", "softsign")
    ),
    Case("Activation", uniform(2, 3, dtype="float16"), act_type="tanh").within(2e-3),
    Case("Activation", uniform(3, dtype="int32"), act_type="sigmoid").raises(),
    Case("Activation", uniform(3), act_type="swish").raises(),
    *(Case("LeakyReLU", KINKS, act_type=kind) for kind in ("leaky", "elu")),
    Case("LeakyReLU", KINKS, act_type="selu").no_grad(),
    *(Case("LeakyReLU", KINKS, act_type=kind, slope=0.1) for kind in ("leaky", "elu")),
    Case("LeakyReLU", uniform(2, 4, low=-4, high=4), act_type="gelu"),
    *(
        Case("LeakyReLU", uniform(2, 3, 2), uniform(*slopes), act_type="prelu")
        for slopes in [(3,), (1,), (2,), (2, 3), (1, 3)]
    ),
    Case("LeakyReLU", uniform(4), uniform(4), act_type="prelu"),
    Case("LeakyReLU", KINKS, uniform(4), act_type="prelu"),
    Case("LeakyReLU", uniform(2, 3), uniform(4), act_type="prelu").raises(),
    Case("LeakyReLU", uniform(2, 3), act_type="rrelu").random(),
    Case("Dropout", uniform(2, 3)),
    Case("Dropout", uniform(2, 3), p=0).training(),
    Case("Dropout", uniform(2, 3, 2), p=0.3, axes=(1,)).training().random(),
    Case("Dropout", uniform(2, 3, dtype="float16"), mode="always").random(),
    Case("Dropout", uniform(2, 3), p=1.5).raises(),
    *(
        Case(name, uniform(2, 3, 2, low=-3, high=3), **params)
        for name in SOFTMAXES
        for params in [{}, {"axis": 1, "temperature": 2.5}, {"axis": -3, "dtype": "float64"}]
    ),
    *(Case(name, uniform(2, 3), axis=2).raises() for name in SOFTMAXES),
    Case("softmax", uniform(2, 3, dtype="float16"), dtype="float32").within(2e-3),
    Case("softmax", uniform(2, 3), dtype="float16").within(2e-3),
    Case("softmax", uniform(3, 4), np.array([4, 2, 0], "int32"), use_length=True),
    Case("softmax", uniform(4), np.array([3], "int64"), use_length=True, temperature=0.5),
    Case("softmax", uniform(1, 3, 2), np.array([[1, 2]], "int32"), use_length=True, axis=1),
    Case("softmax", uniform(3, 4), np.array([4, 2], "int32"), use_length=True).raises(),
    Case("log_softmax", uniform(3, 4), use_length=True).raises(),
    Case("SoftmaxActivation", uniform(2, 3)),
    Case("SoftmaxActivation", uniform(2, 3, 2)).no_grad(),
    Case("SoftmaxActivation", uniform(2, 3, 2, 1), mode="channel"),
    Case("SoftmaxActivation", uniform(2, 3), mode="channel").raises(),
]
