"""The sparse array classes, and the functions that make them."""
