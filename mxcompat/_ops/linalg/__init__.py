"""Linear algebra, on one matrix or on a batch of them."""
