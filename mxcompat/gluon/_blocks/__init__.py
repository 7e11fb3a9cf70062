"""The classes of `gluon.block`, and their parts."""
