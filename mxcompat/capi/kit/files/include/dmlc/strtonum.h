// Reading numbers whatever the program's locale.
#pragma once

#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

namespace dmlc {
namespace detail {

/// The number at the front of `text`. `*length` is how many characters it took.
template <class Number>
Number Parse(const std::string& text, size_t* length) {
  std::istringstream in(text);
  in.imbue(std::locale::classic());
  Number number;
  if (!(in >> number)) throw std::invalid_argument("\"" + text + "\" is not a number in range");
  if (length) *length = in.eof() ? text.size() : static_cast<size_t>(in.tellg());
  return number;
}

}  // namespace detail

inline float stof(const std::string& text, size_t* length = nullptr) {
  return detail::Parse<float>(text, length);
}

inline double stod(const std::string& text, size_t* length = nullptr) {
  return detail::Parse<double>(text, length);
}

}  // namespace dmlc
