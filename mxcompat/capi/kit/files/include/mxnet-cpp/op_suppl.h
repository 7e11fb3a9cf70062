// Operator functions that op.h does not generate.
#pragma once

#include <string>

#include "mxnet-cpp/operator.h"

namespace mxnet {
namespace cpp {

// _Plus(a, b) and _PlusScalar(a, 2), and so on. _RMinusScalar(2, a) has the number on the left.
#define MXCOMPAT_BINARY(op)                               \
  inline Symbol op(const Symbol& a, const Symbol& b) {    \
    return Operator(#op)(a, b).CreateSymbol();            \
  }                                                       \
  inline Symbol op##Scalar(const Symbol& a, mx_float b) { \
    return Operator(#op "Scalar")(a, b).CreateSymbol();   \
  }
#define MXCOMPAT_MIRRORED(op) \
  inline Symbol op(mx_float a, const Symbol& b) { return Operator(#op)(b, a).CreateSymbol(); }
MXCOMPAT_BINARY(_Plus)
MXCOMPAT_BINARY(_Minus)
MXCOMPAT_BINARY(_Mul)
MXCOMPAT_BINARY(_Div)
MXCOMPAT_BINARY(_Mod)
MXCOMPAT_BINARY(_Power)
MXCOMPAT_BINARY(_Maximum)
MXCOMPAT_BINARY(_Minimum)
MXCOMPAT_MIRRORED(_RMinusScalar)
MXCOMPAT_MIRRORED(_RDivScalar)
MXCOMPAT_MIRRORED(_RModScalar)
MXCOMPAT_MIRRORED(_RPowerScalar)
#undef MXCOMPAT_BINARY
#undef MXCOMPAT_MIRRORED

/// Crops `images` to the height and width of `like`.
inline Symbol Crop(const std::string& name, int num_args, const Symbol& images, const Symbol& like,
                   const Shape& offset = Shape(0, 0), const Shape& size = Shape(0, 0),
                   bool centered = false) {
  Operator crop("Crop");
  crop.SetParam("num_args", num_args).SetParam("offset", offset).SetParam("h_w", size);
  crop.SetParam("center_crop", centered)(images);
  return (like.GetHandle() ? crop(like) : crop).CreateSymbol(name);
}

/// Activation, with the function given as text, such as "relu".
inline Symbol Activation(const std::string& name, const Symbol& input, const std::string& kind) {
  return Operator("Activation")
      .SetInput("data", input)
      .SetParam("act_type", kind)
      .CreateSymbol(name);
}

}  // namespace cpp
}  // namespace mxnet
