from parity.cases import Case, uniform

IMAGES = uniform(1, 2, 4, 5)
SMALL = uniform(1, 2, 2, 2)
NEAREST, BILINEAR = {"sample_type": "nearest"}, {"sample_type": "bilinear"}
AFFINE = {"transform_type": "affine"}
WARPING = {**AFFINE, "sampler_type": "bilinear"}

CASES = [
    Case("UpSampling", SMALL, scale=3, **NEAREST),
    Case("UpSampling", uniform(1, 1, 1, 2, dtype="float16"), scale=2, **NEAREST).within(4e-3),
    Case("UpSampling", SMALL, uniform(1, 1, 1, 1), uniform(1, 1, 4, 4), scale=2, **NEAREST),
    Case("UpSampling", SMALL, uniform(1, 2, 1, 1), scale=2, multi_input_mode="sum", **NEAREST),
    Case("UpSampling", SMALL, uniform(2, 1, 4, 4), scale=2, num_filter=2, **BILINEAR),
    Case("UpSampling", SMALL, uniform(2, 1, 5, 5), scale=3, num_filter=2, **BILINEAR),
    Case("UpSampling", SMALL, uniform(2, 1, 3, 3), scale=2, num_filter=2, **BILINEAR).raises(),
    Case("UpSampling", SMALL, uniform(1, 2, 3, 3), scale=2, **NEAREST).raises(),
    Case("UpSampling", uniform(2, 2, 2), scale=2, **NEAREST).raises(),
    Case("Crop", IMAGES, h_w=(2, 3), offset=(1, 2)),
    Case("Crop", IMAGES, h_w=(3, 2), center_crop=True),
    Case("Crop", IMAGES, uniform(1, 1, 2, 2), offset=(2, 0)),
    Case("Crop", IMAGES, h_w=(5, 5)).raises(),
    Case("Crop", IMAGES, SMALL, offset=(3, 0)).raises(),
    Case("Crop", IMAGES).raises(),
    Case("GridGenerator", uniform(2, 6), **AFFINE, target_shape=(2, 3)),
    Case("GridGenerator", uniform(2, 2, 2, 3), transform_type="warp"),
    Case("GridGenerator", uniform(2, 6), **AFFINE).raises(),
    Case("GridGenerator", uniform(1, 3, 2, 2), transform_type="warp").raises(),
    Case("BilinearSampler", IMAGES, uniform(1, 2, 3, 2, low=-1.5, high=1.5)),
    Case("BilinearSampler", IMAGES, [[[[-1, 0, 1]], [[-1, 1, 1]]]]),
    Case("BilinearSampler", IMAGES, uniform(1, 3, 2, 2)).raises(),
    Case("SpatialTransformer", IMAGES, uniform(1, 6), **WARPING, target_shape=(3, 2)),
    Case("SpatialTransformer", IMAGES, uniform(1, 6), **WARPING).raises(),
]
