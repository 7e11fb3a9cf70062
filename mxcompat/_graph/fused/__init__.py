"""Inference on a CPU, with each convolution and what follows it as one oneDNN call."""
