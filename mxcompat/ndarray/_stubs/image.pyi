# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import Flag, Integer, Number, Numbers, ShapeLike

__all__ = ["adjust_lighting", "crop", "flip_left_right", "flip_top_bottom", "normalize", "random_brightness", "random_color_jitter", "random_contrast", "random_flip_left_right", "random_flip_top_bottom", "random_hue", "random_lighting", "random_saturation", "resize", "to_tensor"]

def adjust_lighting(data: NDArray | None = ..., alpha: Numbers | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image with AlexNet's lighting noise, of the given strengths."
def crop(data: NDArray | None = ..., x: Integer = ..., y: Integer = ..., width: Integer = ..., height: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The rectangle of each image whose top left corner is at (x, y)."
def flip_left_right(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image mirrored from left to right."
def flip_top_bottom(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image upside down."
def normalize(data: NDArray | None = ..., mean: Numbers | None = ..., std: Numbers | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "`(data - mean) / std` for each channel of (channels, height, width) images."
def random_brightness(data: NDArray | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image with its brightness scaled by a random factor."
def random_color_jitter(data: NDArray | None = ..., brightness: Number = ..., contrast: Number = ..., saturation: Number = ..., hue: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The four random changes in a random order. Each parameter is the most that it may stray."
def random_contrast(data: NDArray | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image with its contrast scaled by a random factor."
def random_flip_left_right(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image, mirrored from left to right half of the time."
def random_flip_top_bottom(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image, upside down half of the time."
def random_hue(data: NDArray | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image with its hue rotated by a random number of whole turns."
def random_lighting(data: NDArray | None = ..., alpha_std: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image with AlexNet's lighting noise, of normally distributed strengths."
def random_saturation(data: NDArray | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "The image with its saturation scaled by a random factor."
def resize(data: NDArray | None = ..., size: ShapeLike | None = ..., keep_ratio: Flag = ..., interp: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Images at (width, height) `size`. With one number and `keep_ratio`, it is the shorter side."
def to_tensor(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Images with values up to 255, as float32 (channels, height, width) with values up to 1."
