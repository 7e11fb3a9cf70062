"""Layers over 8-bit integers. Each array travels with the range that its integers stand for.

Products and sums of the integers are held in float32, which is exact up to 2**24.
"""
