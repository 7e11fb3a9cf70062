"""Image operators. A factor with equal bounds makes a random change repeatable."""

from parity.cases import Case, uniform


def image(*shape, dtype="uint8"):
    return uniform(*shape, low=0, high=256, dtype=dtype)


def fixed(name, data, factor):
    return Case(f"_image_random_{name}", data, min_factor=factor, max_factor=factor).no_grad()


RGB, REAL = image(2, 4, 3), image(2, 4, 3, dtype="float32")
JITTER = {"brightness": 0.1, "contrast": 0.2, "saturation": 0.3, "hue": 0.1}
CASES = [
    Case("_image_to_tensor", RGB),
    Case("_image_to_tensor", image(2, 1, 2, 3, dtype="float64")).no_grad(),
    Case("_image_to_tensor", image(2, 2)).raises(),
    Case("_image_normalize", uniform(3, 2, 2), mean=(1, 2, 3), std=(2, 3, 4)),
    Case("_image_normalize", uniform(2, 1, 2, 2, dtype="float64"), mean=0.5, std=2),
    Case("_image_normalize", uniform(3, 2, 2), mean=(1, 2), std=1).raises(),
    Case("_image_normalize", uniform(2, 2, 2), mean=0, std=1).raises(),
    Case("_image_crop", REAL, x=1, y=1, width=2, height=1),
    Case("_image_crop", image(2, 3, 3, 1), x=0, y=1, width=2, height=2),
    Case("_image_crop", RGB, x=3, y=0, width=2, height=1).raises(),
    Case("_image_flip_left_right", RGB),
    Case("_image_flip_top_bottom", RGB),
    Case("_image_flip_top_bottom", image(2, 2, 2)).raises(),
    Case("_image_random_flip_left_right", RGB).random().reads_values(),
    Case("_image_random_flip_top_bottom", RGB).random().reads_values(),
    fixed("brightness", RGB, 1.3),
    fixed("brightness", REAL, 1.3),
    fixed("brightness", RGB, -1).raises(),
    fixed("contrast", RGB, 1.7),
    fixed("contrast", image(2, 2, 1, dtype="float32"), 0.4),
    fixed("saturation", RGB, 1),
    fixed("saturation", image(2, 2, 1), 0.3),
    *(fixed("hue", REAL, turns).within(1e-3) for turns in (0.1, 0.55, 1.3)),
    Case("_image_random_color_jitter", RGB, **JITTER).random().reads_values(),
    Case("_image_adjust_lighting", RGB, alpha=(1, -2, 3)),
    Case("_image_adjust_lighting", REAL, alpha=(0.1, 0.2, -0.3)),
    Case("_image_random_lighting", RGB, alpha_std=0.1).random(),
    *(
        Case("_image_resize", data, size=size, interp=interp).no_grad().within(1e-4, 1e-3)
        for interp in range(5)
        for data in (image(4, 6, 3), image(4, 6, 1, dtype="float32"))
        for size in ((3, 2), (4, 3), (7, 5), (5, 6))
    ),
    Case("_image_resize", image(2, 5, 3, 1), size=2, keep_ratio=True),
    Case("_image_resize", image(3, 5, 2), size=2),
    Case("_image_resize", image(2, 2, 1, dtype="int32"), size=3, interp=0),
    Case("_image_resize", RGB, size=(1, 2, 3)).raises(),
    Case("_image_resize", RGB, size=0).raises(),
]
