"""The parts of `upstream_tests.py`, which runs MXNet's own unit tests."""
