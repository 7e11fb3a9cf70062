# Generated from the operator registry by `make generate`.
from typing_extensions import Unpack
from mxcompat._core.annotations import Flag, Integer, Number, Numbers, ShapeLike
from mxcompat.symbol._stubs import NodeAttributes
from mxcompat.symbol.core import Symbol

__all__ = ["adjust_lighting", "crop", "flip_left_right", "flip_top_bottom", "normalize", "random_brightness", "random_color_jitter", "random_contrast", "random_flip_left_right", "random_flip_top_bottom", "random_hue", "random_lighting", "random_saturation", "resize", "to_tensor"]

def adjust_lighting(data: Symbol | None = ..., alpha: Numbers | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image with AlexNet's lighting noise, of the given strengths."
def crop(data: Symbol | None = ..., x: Integer = ..., y: Integer = ..., width: Integer = ..., height: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The rectangle of each image whose top left corner is at (x, y)."
def flip_left_right(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image mirrored from left to right."
def flip_top_bottom(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image upside down."
def normalize(data: Symbol | None = ..., mean: Numbers | None = ..., std: Numbers | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`(data - mean) / std` for each channel of (channels, height, width) images."
def random_brightness(data: Symbol | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image with its brightness scaled by a random factor."
def random_color_jitter(data: Symbol | None = ..., brightness: Number = ..., contrast: Number = ..., saturation: Number = ..., hue: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The four random changes in a random order. Each parameter is the most that it may stray."
def random_contrast(data: Symbol | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image with its contrast scaled by a random factor."
def random_flip_left_right(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image, mirrored from left to right half of the time."
def random_flip_top_bottom(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image, upside down half of the time."
def random_hue(data: Symbol | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image with its hue rotated by a random number of whole turns."
def random_lighting(data: Symbol | None = ..., alpha_std: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image with AlexNet's lighting noise, of normally distributed strengths."
def random_saturation(data: Symbol | None = ..., min_factor: Number = ..., max_factor: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The image with its saturation scaled by a random factor."
def resize(data: Symbol | None = ..., size: ShapeLike | None = ..., keep_ratio: Flag = ..., interp: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Images at (width, height) `size`. With one number and `keep_ratio`, it is the shorter side."
def to_tensor(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Images with values up to 255, as float32 (channels, height, width) with values up to 1."
