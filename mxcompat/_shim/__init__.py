"""What makes old code find mxcompat: the name `mxnet`, removed aliases and library repairs."""
