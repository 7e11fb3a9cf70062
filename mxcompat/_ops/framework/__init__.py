"""What operators are declared with: the registry, parameter kinds and inference cells."""
