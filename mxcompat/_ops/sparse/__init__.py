"""Sparse storage beneath arrays and graphs: its layout, its type rules and its kernels."""
