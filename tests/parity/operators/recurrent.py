from parity.cases import Case, uniform

GATES = {"rnn_relu": 1, "rnn_tanh": 1, "gru": 3, "lstm": 4}
STEPS, BATCH, FEATURES, SIZE = 3, 2, 3, 2


def rnn(mode, layers=1, dtype="float32", spare=0, **params):
    directions = 1 + params.get("bidirectional", False)
    widths = [FEATURES] + [SIZE * directions] * (layers - 1)
    count = sum(directions * GATES[mode] * SIZE * (width + SIZE + 2) for width in widths)
    states = [(layers * directions, BATCH, SIZE)] * (1 + (mode == "lstm"))
    shapes = [(STEPS, BATCH, FEATURES), (count + spare,), *states]
    inputs = (uniform(*shape, dtype=dtype) for shape in shapes)
    return Case("RNN", *inputs, mode=mode, state_size=SIZE, num_layers=layers, **params)


CASES = [
    *(rnn(mode).training() for mode in GATES),
    *(rnn(mode, 2, bidirectional=True, state_outputs=True).training() for mode in GATES),
    *(rnn(mode, 2, p=0.5, state_outputs=True).no_grad() for mode in GATES),
    rnn("lstm", dtype="float64", state_outputs=True).training(),
    rnn("gru", p=0.5).training(),
    rnn("lstm", 3, p=0.5, state_outputs=True).training().random(),
    rnn("lstm", spare=1).raises(),
    rnn("gru", projection_size=1).raises(),
    rnn("gru", lstm_state_clip_min=-1, lstm_state_clip_max=1).raises(),
]
