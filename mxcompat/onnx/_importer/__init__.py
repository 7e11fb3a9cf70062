"""Reading an ONNX model into a Symbol of classic operators, which MXNet runs too."""
