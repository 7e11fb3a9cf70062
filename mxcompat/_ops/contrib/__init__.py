"""The operators of `contrib`: detection, deformable sampling, attention and others."""
