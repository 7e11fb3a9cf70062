"""Layers over 8-bit integers. Each array travels with the range that its integers stand for.

Products and sums of the integers are computed in float32, which holds them exactly up to 2**24.
"""
