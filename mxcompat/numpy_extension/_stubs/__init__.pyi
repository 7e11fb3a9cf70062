# Generated from the operator registry by `make generate`.
