"""Samplers. Each parameter of a distribution is a number or, if that is None, the next input."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated, Any

import torch
from torch import Generator, Tensor

from ..framework.cells import Dims
from ..framework.params import Declared, Device, Doubles, Long, Shape, dtypes
from ..framework.registry import operator
from ..framework.rules import Params, Types, forward, output_dtype
from ..random.draws import draw_gamma, draw_precision
from .common import broadcast_dims, check_stretch

Host = Annotated[Device, Declared("string, optional, default='cpu'")]
UnlistedDevice = Annotated[Device, Declared(None)]
FloatType = Annotated[torch.dtype, dtypes("float16 float32 float64")]
TrialType = Annotated[torch.dtype, dtypes("bool float16 float32 float64 int32 uint8")]


@forward
def _sample_shape(p: Params, *shapes: Dims) -> Dims:
    dims = broadcast_dims(*shapes)
    return dims if p.size is None else check_stretch(dims, p.size)


_batch_shape = forward(lambda p, *shapes: (*(p.size or ()), *broadcast_dims(*shapes)))


def _sample_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(getattr(p, "dtype", torch.float32))


def _sampler(*parameters: str, noise: bool = False, shape: Any = _sample_shape) -> dict[str, Any]:
    """The rules of a sampler. With `noise`, MXNet has a hidden output for the gradient."""
    return {
        "shape": shape,
        "dtype": _sample_dtype,
        "inputs": lambda p: ("input1", "input2")[: sum(vars(p)[x] is None for x in parameters)],
        "outputs": ["output0"] if noise else 1,
        "all_outputs": 1 + noise,
    }


def sampler_parameters(numbers: Sequence[Any], *inputs: Tensor | None) -> list[Any]:
    """`numbers`, with the next of `inputs` in the place of each None."""
    tensors = iter(inputs)
    return [next(tensors) if number is None else number for number in numbers]


def blank_noise(
    size: Shape | None, parameters: Sequence[Any], ctx: Any, dtype: Any, batched: bool = False
) -> Tensor:
    """Room for a sample: `size`, the parameters' shape, or if `batched` one after the other."""
    tensors = [x for x in parameters if isinstance(x, Tensor)]
    shape = tuple(torch.broadcast_tensors(*tensors)[0].shape) if tensors else ()
    if size is not None:
        shape = size + shape if batched else size
    return torch.empty(shape, dtype=draw_precision(dtype), device=ctx)


def require_parameter(holds: Any, message: str) -> None:
    """Raise unless a test of a number, or of every element of an array, came out true."""
    if not (holds.all() if isinstance(holds, Tensor) else holds):
        raise ValueError(message)


def scale_uniform(noise: Tensor, low: Any, high: Any, dtype: torch.dtype, generator: Any) -> Tensor:
    """Fill `noise` with draws between `low` and `high`."""
    return (noise.uniform_(generator=generator) * (high - low) + low).detach().to(dtype)


def shift_and_scale(noise: Tensor, loc: Any, scale: Any, dtype: torch.dtype) -> Tensor:
    """`loc + scale * noise`, which has gradients for both."""
    require_parameter(scale >= 0, "scale must not be negative")
    return (noise * scale + loc).to(dtype)


@operator("_npi_uniform", **_sampler("low", "high"))
def np_uniform(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    low: float | None,
    high: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    dtype: FloatType = torch.float32,
    generator: Generator | None,
) -> Tensor:
    """Uniform draws between `low` and `high`."""
    ends = sampler_parameters((low, high), input1, input2)
    return scale_uniform(blank_noise(size, ends, ctx, dtype), ends[0], ends[1], dtype, generator)


@operator("_npi_uniform_n", **_sampler("low", "high", shape=_batch_shape))
def np_uniform_n(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    low: float | None,
    high: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    dtype: FloatType = torch.float32,
    generator: Generator | None,
) -> Tensor:
    """`size` uniform draws for each pair of ends."""
    ends = sampler_parameters((low, high), input1, input2)
    noise = blank_noise(size, ends, ctx, dtype, batched=True)
    return scale_uniform(noise, ends[0], ends[1], dtype, generator)


@operator("_npi_normal", **_sampler("loc", "scale", noise=True))
def np_normal(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    loc: float | None,
    scale: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    dtype: FloatType = torch.float32,
    generator: Generator | None,
) -> Tensor:
    """Normal draws with mean `loc` and standard deviation `scale`."""
    loc, scale = given = sampler_parameters((loc, scale), input1, input2)
    noise = blank_noise(size, given, ctx, dtype).normal_(generator=generator)
    return shift_and_scale(noise, loc, scale, dtype)


@operator("_npi_normal_n", **_sampler("loc", "scale", noise=True, shape=_batch_shape))
def np_normal_n(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    loc: float | None,
    scale: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    dtype: FloatType = torch.float32,
    generator: Generator | None,
) -> Tensor:
    """`size` normal draws for each pair of a mean and a standard deviation."""
    loc, scale = given = sampler_parameters((loc, scale), input1, input2)
    noise = blank_noise(size, given, ctx, dtype, batched=True).normal_(generator=generator)
    return shift_and_scale(noise, loc, scale, dtype)


def exponential_noise(size: Shape | None, given: Sequence[Any], ctx: Any, generator: Any) -> Tensor:
    """Positive draws from the standard exponential distribution, in float32."""
    noise = blank_noise(size, given, ctx, torch.float32).exponential_(generator=generator)
    return noise.clamp_(min=torch.finfo(torch.float32).tiny)


@operator("_npi_logistic", **_sampler("loc", "scale", noise=True))
def np_logistic(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    loc: float | None,
    scale: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    generator: Generator | None,
) -> Tensor:
    """Draws from a logistic distribution."""
    loc, scale = given = sampler_parameters((loc, scale), input1, input2)
    noise = exponential_noise(size, given, ctx, generator).expm1().log()
    return shift_and_scale(noise, loc, scale, torch.float32)


@operator("_npi_gumbel", **_sampler("loc", "scale", noise=True))
def np_gumbel(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    loc: float | None,
    scale: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    generator: Generator | None,
) -> Tensor:
    """Draws from a Gumbel distribution."""
    loc, scale = given = sampler_parameters((loc, scale), input1, input2)
    noise = -exponential_noise(size, given, ctx, generator).log()
    return shift_and_scale(noise, loc, scale, torch.float32)


@operator("_npi_gamma", **_sampler("shape", "scale"))
def np_gamma(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    shape: float | None,
    scale: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    dtype: FloatType = torch.float32,
    generator: Generator | None,
) -> Tensor:
    """Draws from a gamma distribution."""
    alpha, theta = given = sampler_parameters((shape, scale), input1, input2)
    require_parameter((alpha > 0) & (theta > 0), "shape and scale must be positive")
    alphas = blank_noise(size, given, ctx, dtype).zero_().add_(alpha)
    return draw_gamma(alphas, theta, generator).detach().to(dtype)


@operator("_npi_exponential", **_sampler("scale", noise=True))
def np_exponential(
    input1: Tensor | None = None,
    *,
    scale: float | None = 1,
    size: Shape | None = None,
    ctx: Host = None,
    generator: Generator | None,
) -> Tensor:
    """Exponential draws with mean `scale`."""
    given = sampler_parameters((scale,), input1)
    noise = exponential_noise(size, given, ctx, generator)
    return shift_and_scale(noise, 0, given[0], torch.float32)


@operator("_npi_rayleigh", **_sampler("scale", noise=True))
def np_rayleigh(
    input1: Tensor | None = None,
    *,
    scale: float | None = 1,
    size: Shape | None = None,
    ctx: Host = None,
    generator: Generator | None,
) -> Tensor:
    """Rayleigh draws with mode `scale`."""
    given = sampler_parameters((scale,), input1)
    noise = (2 * exponential_noise(size, given, ctx, generator)).sqrt()
    return shift_and_scale(noise, 0, given[0], torch.float32)


def shaped_noise(a: Any, size: Shape | None, ctx: Any, generator: Any) -> Tensor:
    """`exponential_noise` for a distribution whose shape `a` must be positive."""
    require_parameter(a > 0, "a must be positive")
    return exponential_noise(size, (a,), ctx, generator)


@operator("_npi_weibull", **_sampler("a", noise=True))
def np_weibull(
    input1: Tensor | None = None,
    *,
    a: float | None = None,
    size: Shape | None = None,
    ctx: Host = None,
    generator: Generator | None,
) -> Tensor:
    """Draws from a Weibull distribution of shape `a`."""
    (shape,) = sampler_parameters((a,), input1)
    return (shaped_noise(shape, size, ctx, generator).log() / shape).exp().float()


@operator("_npi_pareto", **_sampler("a", noise=True))
def np_pareto(
    input1: Tensor | None = None,
    *,
    a: float | None = None,
    size: Shape | None = None,
    ctx: Host = None,
    generator: Generator | None,
) -> Tensor:
    """Draws from a Pareto distribution of the second kind, of shape `a`."""
    (shape,) = sampler_parameters((a,), input1)
    return (shaped_noise(shape, size, ctx, generator) / shape).expm1().float()


@operator("_npi_powerd", **_sampler("a"))
def np_power_distribution(
    input1: Tensor | None = None,
    *,
    a: float | None = None,
    size: Shape | None = None,
    ctx: UnlistedDevice = None,
    generator: Generator | None,
) -> Tensor:
    """Draws between 0 and 1 with density `a * x ** (a - 1)`."""
    (shape,) = sampler_parameters((a,), input1)
    return (-shaped_noise(shape, size, ctx, generator) / shape).exp().detach().float()


@operator(
    "_npi_bernoulli",
    **_sampler() | {"inputs": lambda p: ("input1",) if p.prob is None and p.logit is None else ()},
)
def np_bernoulli(
    input1: Tensor | None = None,
    *,
    prob: float | None,
    logit: float | None,
    size: Shape | None = None,
    ctx: Host = None,
    dtype: TrialType = torch.float32,
    is_logit: bool,
    generator: Generator | None,
) -> Tensor:
    """1 with a probability, which `is_logit` gives as the logarithm of the odds; else 0."""
    (chance,) = given = sampler_parameters((logit if is_logit else prob,), input1)
    noise = blank_noise(size, given, ctx, torch.float32).uniform_(generator=generator)
    if is_logit:
        return (noise.logit() < chance).to(dtype)
    require_parameter((chance >= 0) & (chance <= 1), "prob must be between 0 and 1")
    return (noise < chance).to(dtype)


@forward
def _choice_shape(p: Params, *shapes: Dims) -> Dims:
    if p.weighted and len(shapes[-1]) != 1:
        raise ValueError("the weights must be a vector")
    if p.a is None and not shapes[0]:
        raise ValueError("the array to choose from needs an axis")
    return p.size or ()


@operator(
    "_npi_choice",
    shape=_choice_shape,
    dtype=output_dtype(torch.int64),
    inputs=lambda p: ("input1", "input2")[: (p.a is None) + p.weighted],
)
def np_choice(
    input1: Tensor | None = None,
    input2: Tensor | None = None,
    *,
    a: Annotated[Long | None, Declared(", required")],
    size: Annotated[Shape | None, Declared(", required")],
    ctx: Host = None,
    replace: bool = True,
    weighted: bool = False,
    generator: Generator | None,
) -> Tensor:
    """Positions below `a`, or along the first input. The last input may hold their weights."""
    population, weights = sampler_parameters((a, None), input1, input2)
    choices, count = population if a is not None else len(population), math.prod(size or ())
    if count and (choices < 1 or (count > choices and not replace)):
        raise ValueError(f"{count} elements cannot be chosen from {choices}")
    if weighted and len(weights) != choices:
        raise ValueError(f"there are {len(weights)} weights for {choices} elements")
    if not count:
        chosen = torch.zeros(0, dtype=torch.int64, device=ctx)
    elif weighted:
        chosen = torch.multinomial(weights.detach().double(), count, replace, generator=generator)
    elif replace:
        chosen = torch.randint(choices, (count,), generator=generator, device=ctx)
    else:
        chosen = torch.randperm(choices, generator=generator, device=ctx)[:count]
    return chosen.reshape(size or ())


@forward
def _multinomial_shape(p: Params, dims: Dims | None = None) -> Dims:
    if dims is not None and len(dims) != 1:
        raise ValueError("the probabilities must be a vector")
    return (*(p.size or ()), *(dims or (len(p.pvals),)))


@operator(
    "_npi_multinomial",
    shape=_multinomial_shape,
    dtype=output_dtype(torch.int64),
    inputs=lambda p: ("a",) if p.pvals is None else (),
)
def np_multinomial(
    a: Tensor | None = None,
    *,
    n: int,
    pvals: Annotated[Doubles | None, Declared(", optional, default=None")] = None,
    size: Shape | None = None,
    ctx: UnlistedDevice = None,
    generator: Generator | None,
) -> Tensor:
    """How often each outcome occurs in `n` trials. The last takes the probability that is left."""
    chances = torch.as_tensor(pvals if a is None else a.detach(), dtype=torch.float64, device=ctx)
    bounds = chances[:-1].cumsum(0)
    slack = 1e-12 if a is None else 1e-6
    if n < 0 or not (chances >= 0).all() or (bounds > 1 + slack).any():
        raise ValueError("n and the probabilities must not be negative, nor add up to more than 1")
    trials = torch.rand(*(size or ()), n, generator=generator, dtype=torch.float64, device=ctx)
    outcomes = torch.bucketize(trials, bounds, right=True)
    counts = outcomes.new_zeros(*(size or ()), len(chances))
    return counts.scatter_add_(-1, outcomes, torch.ones_like(outcomes)) if len(chances) else counts
