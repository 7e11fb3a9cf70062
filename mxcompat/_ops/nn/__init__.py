"""Neural-network layers and loss heads."""
