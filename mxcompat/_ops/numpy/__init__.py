"""The operators behind `mx.np`: arrays may have no axes, be empty, or hold booleans."""
