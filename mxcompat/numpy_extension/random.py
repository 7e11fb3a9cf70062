"""Seeding, and the samplers that `numpy.random` lacks."""

from .._array.numpy.extension_random import bernoulli, normal_n, seed, uniform_n

__all__ = ["bernoulli", "normal_n", "seed", "uniform_n"]
