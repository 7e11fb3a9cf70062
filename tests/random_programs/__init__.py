"""Seeded random programs, run with the fast paths on and off, and under the real MXNet.

`generators` writes the programs, `runtime` holds the names that they use, and `judging` runs and
compares them. `make random-programs` is the long form of the tests.
"""
