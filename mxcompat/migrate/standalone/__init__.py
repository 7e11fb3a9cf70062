"""Code that is copied into converted models. It may use only PyTorch and the standard library."""
