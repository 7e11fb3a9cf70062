"""The operators that optimizers are made of."""
