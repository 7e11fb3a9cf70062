"""The array and symbol classes of `mx.np`."""
