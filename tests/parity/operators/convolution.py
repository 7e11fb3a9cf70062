from parity.cases import Case, uniform


def conv(data, weight, op="Convolution", dtype="float32", **params):
    transposed = op == "Deconvolution"
    filters = weight[1] * params.get("num_group", 1) if transposed else weight[0]
    shapes = [data, weight] + [(filters,)] * (not params.get("no_bias", transposed))
    inputs = (uniform(*shape, dtype=dtype) for shape in shapes)
    return Case(op, *inputs, kernel=weight[2:], num_filter=filters, **params)


def deconv(data, weight, **params):
    return conv(data, weight, "Deconvolution", **params)


def patches(image, columns, **params):
    return [
        Case("im2col", uniform(*image), **params),
        Case("col2im", uniform(*columns), output_size=image[2:], **params),
    ]


IMAGES = 1, 2, 4, 5
SPELLED_OUT = {"stride": (1, 1), "dilate": (1, 1), "pad": (0, 0), "workspace": 256}

CASES = [
    conv((2, 2, 5), (3, 2, 2), stride=(2,), pad=(1,), layout="NCW"),
    conv((1, 1, 5), (2, 1, 2), dilate=(3,), no_bias=True),
    conv(IMAGES, (2, 2, 3, 3), pad=(1, 1)),
    conv(IMAGES, (2, 2, 2, 3), dtype="float64", stride=(2, 1), dilate=(1, 2), pad=(0, 2)),
    conv(IMAGES, (4, 1, 3, 3), num_group=2, no_bias=True),
    conv(IMAGES, (1, 2, 1, 1), **SPELLED_OUT, cudnn_tune="off", cudnn_off=True, layout="NCHW"),
    conv((1, 2, 3, 3, 2), (2, 2, 2, 2, 1), stride=(1, 2, 1), pad=(0, 1, 0)),
    conv(IMAGES, (2, 2, 3, 2), "Convolution_v1", stride=(2, 2), pad=(1, 0)),
    conv(IMAGES, (2, 1, 2, 2), "Convolution_v1", num_group=2, dilate=(2, 2), no_bias=True),
    conv(IMAGES, (2, 3, 3, 3)).raises(),
    conv(IMAGES, (2, 2, 5, 5)).raises(),
    conv(IMAGES, (2, 2, 3)).raises(),
    conv(IMAGES, (3, 1, 2, 2), num_group=2).raises(),
    conv(IMAGES, (2, 2, 2, 2), stride=(2,)).raises(),
    conv(IMAGES, (2, 2, 2, 2), stride=(0, 1)).raises(),
    deconv((2, 2, 3), (2, 1, 3), stride=(2,), pad=(1,), adj=(1,)),
    deconv((1, 2, 2, 3), (2, 3, 2, 2), no_bias=False),
    deconv((1, 2, 2, 3), (2, 1, 3, 2), stride=(2, 3), pad=(1, 0), adj=(1, 2), num_group=2),
    deconv((1, 1, 2, 2), (1, 2, 2, 2), dtype="float64", dilate=(2, 1), stride=(1, 2)),
    deconv((1, 1, 3, 3), (1, 1, 3, 3), stride=(2, 2), target_shape=(6, 5), pad=(9, 9)),
    deconv((1, 1, 2, 2), (1, 1, 2, 2), **SPELLED_OUT, adj=(0, 0), target_shape=(0, 0)),
    deconv((1, 1, 3, 3), (1, 1, 3, 3), target_shape=(9, 9)).raises(),
    deconv((1, 1, 3, 3), (1, 1, 3, 3), adj=(1, 1)).raises(),
    deconv((1, 2, 3, 3), (1, 1, 3, 3)).raises(),
    *patches((2, 1, 3, 4), (2, 4, 6), kernel=(2, 2)),
    *patches((1, 2, 4, 5), (1, 12, 3), kernel=(2, 3), stride=(2, 1), dilate=(1, 2), pad=(1, 0)),
    Case("im2col", uniform(1, 1, 2, 2), kernel=(3, 3)).raises(),
    Case("col2im", uniform(1, 4, 5), output_size=(3, 3), kernel=(2, 2)).raises(),
    *(
        Case("Correlation", uniform(1, 2, 4, 5), uniform(1, 2, 4, 5), **params)
        for params in [
            {},
            {"is_multiply": False, "pad_size": 1, "stride1": 2},
            {"kernel_size": 3, "max_displacement": 3, "stride2": 2, "pad_size": 3},
            {"max_displacement": 0, "kernel_size": 3},
        ]
    ),
    Case("Correlation", [[[[1, 2]]]], [[[[1, 3]]]], max_displacement=0, is_multiply=False),
    Case("Correlation", uniform(1, 1, 4, 4), uniform(1, 1, 4, 4), kernel_size=2).raises(),
    Case("Correlation", uniform(1, 1, 4, 4), uniform(1, 1, 4, 4), max_displacement=2).raises(),
]
