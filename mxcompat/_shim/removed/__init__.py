"""What NumPy and Python have removed since MXNet's day, and what `mxcompat run` puts back.

Every Python under `mxcompat run` loads this package as it starts, so it must not import NumPy.
"""
