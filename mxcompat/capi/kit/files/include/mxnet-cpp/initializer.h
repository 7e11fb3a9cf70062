// Initializers: `Xavier()(name, &array)` fills an array.
#pragma once

#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "mxnet-cpp/ndarray.h"

namespace mxnet {
namespace cpp {

/// Chooses how to fill an array by its name. A subclass overrides the call, or some of the ways.
class Initializer {
 public:
  virtual ~Initializer() = default;

  static bool StringStartWith(const std::string& text, const std::string& prefix) {
    return text.compare(0, prefix.size(), prefix) == 0;
  }
  static bool StringEndWith(const std::string& text, const std::string& suffix) {
    return text.size() >= suffix.size() &&
           text.compare(text.size() - suffix.size(), text.npos, suffix) == 0;
  }

  virtual void operator()(const std::string& name, NDArray* array) {
    static const struct {
      const char* suffix;
      void (Initializer::*fill)(NDArray*);
    } rules[] = {
        {"weight", &Initializer::InitWeight},
        {"bias", &Initializer::InitBias},
        {"gamma", &Initializer::InitGamma},
        {"beta", &Initializer::InitBeta},
        {"moving_mean", &Initializer::InitZero},
        {"moving_var", &Initializer::InitOne},
        {"moving_inv_var", &Initializer::InitZero},
        {"moving_avg", &Initializer::InitZero},
        {"min", &Initializer::InitZero},
        {"max", &Initializer::InitOne},
    };
    if (StringStartWith(name, "upsampling")) return InitBilinear(array);
    for (const auto& rule : rules) {
      if (StringEndWith(name, rule.suffix)) return (this->*rule.fill)(array);
    }
    if (!FillIfQuantized(name, array)) InitDefault(array);
  }

 protected:
  virtual void InitZero(NDArray* array) { *array = 0; }
  virtual void InitOne(NDArray* array) { *array = 1; }
  virtual void InitBias(NDArray* array) { *array = 0; }
  virtual void InitBeta(NDArray* array) { *array = 0; }
  virtual void InitGamma(NDArray* array) { *array = 1; }
  // These two leave the array as it is.
  virtual void InitWeight(NDArray*) {}
  virtual void InitDefault(NDArray*) {}

  /// Makes every plane of a 4-D weight the kernel with which a deconvolution interpolates.
  virtual void InitBilinear(NDArray* array) {
    const Shape shape(array->GetShape());
    if (shape.ndim() != 4) detail::Fail("a bilinear weight has 4 axes, not " + detail::Text(shape));
    const index_t rows = shape[2], columns = shape[3], scale = (columns + 1) / 2;
    const float centre = scale - (scale % 2 ? 1.0f : 0.5f);
    auto tent = [=](size_t at) { return 1 - std::fabs(at - centre) / scale; };
    std::vector<float> values(shape.Size());
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = tent(i / columns % rows) * tent(i % columns);
    }
    array->SyncCopyFromCPU(values);
  }

  // Placeholders, for timing an int8 model: the weight is one arbitrary number throughout.
  virtual void InitQuantizedBias(NDArray* array) { *array = 0; }
  virtual void InitQuantizedWeight(NDArray* array) {
    std::default_random_engine unseeded;
    *array = std::uniform_int_distribution<int>(-127, 127)(unseeded);
  }

  bool FillIfQuantized(const std::string& name, NDArray* array) {
    const bool weight = StringEndWith(name, "weight_quantize");
    const bool bias = StringEndWith(name, "bias_quantize");
    if (weight) InitQuantizedWeight(array);
    if (bias) InitQuantizedBias(array);
    return weight || bias;
  }
};

// Unlike Python's, the initializers below fill biases and statistics as they fill weights.

class Constant : public Initializer {
 public:
  explicit Constant(float fill) : value(fill) {}
  void operator()(const std::string&, NDArray* array) override { *array = value; }

 protected:
  float value;
};

struct Zero : Constant {
  Zero() : Constant(0) {}
};

struct One : Constant {
  One() : Constant(1) {}
};

/// Draws from [low, high), or from [-bound, bound).
class Uniform : public Initializer {
 public:
  Uniform(float low, float high) : begin(low), end(high) {}
  explicit Uniform(float bound) : begin(-bound), end(bound) {}
  void operator()(const std::string& name, NDArray* array) override {
    if (!FillIfQuantized(name, array)) NDArray::SampleUniform(begin, end, array);
  }

 protected:
  float begin, end;
};

class Normal : public Initializer {
 public:
  Normal(float mean, float deviation) : mu(mean), sigma(deviation) {}
  void operator()(const std::string& name, NDArray* array) override {
    if (!FillIfQuantized(name, array)) NDArray::SampleGaussian(mu, sigma, array);
  }

 protected:
  float mu, sigma;
};

/// For a deconvolution that enlarges images.
class Bilinear : public Initializer {
 public:
  void operator()(const std::string& name, NDArray* array) override {
    if (!FillIfQuantized(name, array)) InitBilinear(array);
  }
};

/// Draws with the deviation, or the bound, sqrt(magnitude / fan). The fan counts the connections
/// into a unit, those out of it, or their average. Both fans of a vector are its length.
class Xavier : public Initializer {
 public:
  enum RandType { gaussian, uniform };
  enum FactorType { avg, in, out };

  Xavier(RandType distribution = gaussian, FactorType fan = avg, float numerator = 3)
      : rand_type(distribution), factor_type(fan), magnitude(numerator) {}

  void operator()(const std::string& name, NDArray* array) override {
    if (FillIfQuantized(name, array)) return;
    const Shape shape(array->GetShape());
    const bool is_vector = shape.ndim() < 2;
    const float size = shape.Size();
    const float fan_in = is_vector ? size : size / shape[0];
    const float fan_out = is_vector ? size : size / shape[1];
    const float fan = factor_type == in    ? fan_in
                      : factor_type == out ? fan_out
                                           : (fan_in + fan_out) / 2;
    const float spread = std::sqrt(magnitude / fan);
    if (rand_type == uniform) {
      NDArray::SampleUniform(-spread, spread, array);
    } else {
      NDArray::SampleGaussian(0, spread, array);
    }
  }

  RandType rand_type;
  FactorType factor_type;
  float magnitude;
};

/// He's initialization, for a rectifier with this slope below zero.
class MSRAPrelu : public Xavier {
 public:
  explicit MSRAPrelu(FactorType fan = avg, float slope = 0.25f)
      : Xavier(gaussian, fan, 2 / (1 + slope * slope)) {}
};

}  // namespace cpp
}  // namespace mxnet
