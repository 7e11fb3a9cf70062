"""The array class of `mx.np`, and the functions behind its methods, which symbols share."""
