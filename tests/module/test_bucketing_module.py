"""BucketingModule, where MXNet is wrong."""

import mxnet as mx

nd, sym = mx.nd, mx.sym


def test_buckets_keep_each_parameter_s_own_state():
    def generate(order):
        first, second = (sym.var(f"{name}_weight", shape=(1,)) for name in order)
        return sym.MakeLoss(first + second * 2 + sym.var("data")), ["data"], []

    module, shapes = mx.mod.BucketingModule(generate, "ab"), [("data", (1,))]
    module.bind(shapes)
    module.init_params(mx.init.Zero())
    module.init_optimizer(optimizer_params={"learning_rate": 1, "momentum": 0.5})
    for key in ("ab", "ba"):
        module.forward_backward(mx.io.DataBatch([nd.ones(1)], bucket_key=key, provide_data=shapes))
        module.update()
    weights = {name: x.asscalar() for name, x in module.get_params()[0].items()}
    assert weights == {"a_weight": -3.5, "b_weight": -4}
