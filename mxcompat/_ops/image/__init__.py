"""Operators on images, which are (height, width, channels) unless they say otherwise."""
