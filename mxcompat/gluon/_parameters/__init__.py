"""The classes of `gluon.parameter`."""
