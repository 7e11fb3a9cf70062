// LOG, LG and the CHECK macros. Messages go to stderr; a fatal one is thrown as dmlc::Error.
#pragma once

#include <cstdio>
#include <ctime>
#include <exception>
#include <iostream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>

namespace dmlc {

/// What every failure of the C++ package is thrown as.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
};

namespace detail {

/// A message that is being streamed, after the time and the place in the source.
class LogLine {
 public:
  LogLine(const char* file, int line) {
    const std::time_t now = std::time(nullptr);
    std::tm local;
    char clock[16];
    std::strftime(clock, sizeof clock, "[%T] ", localtime_r(&now, &local));
    text_ << clock << file << ':' << line << ": ";
  }
  std::ostream& stream() { return text_; }

 protected:
  std::ostringstream text_;
};

struct PrintedLine : LogLine {
  using LogLine::LogLine;
  ~PrintedLine() { std::cerr << text_.str() + '\n'; }
};

/// `Throw() & stream` ends a fatal message. `&` binds after every `<<`.
struct Throw {
  [[noreturn]] void operator&(std::ostream& line) const {
    throw Error(static_cast<std::ostringstream&>(line).str());
  }
};

/// Null if a comparison held, and otherwise its operands as text.
using Mismatch = std::unique_ptr<std::string>;

template <class A, class B>
Mismatch Operands(const A& left, const B& right) {
  std::ostringstream text;
  text << " (" << left << " vs. " << right << ")";
  return Mismatch(new std::string(text.str()));
}

// Programs compare sizes with int literals.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
#define MXCOMPAT_COMPARISON(Name, op)                       \
  template <class A, class B>                               \
  Mismatch Name(const A& left, const B& right) {            \
    return left op right ? nullptr : Operands(left, right); \
  }
MXCOMPAT_COMPARISON(Equal, ==)
MXCOMPAT_COMPARISON(Unequal, !=)
MXCOMPAT_COMPARISON(Less, <)
MXCOMPAT_COMPARISON(AtMost, <=)
MXCOMPAT_COMPARISON(Greater, >)
MXCOMPAT_COMPARISON(AtLeast, >=)
#undef MXCOMPAT_COMPARISON
#pragma GCC diagnostic pop

template <class Pointer>
Pointer NotNull(Pointer pointer, const char* name, const char* file, int line) {
  if (!pointer) Throw() & LogLine(file, line).stream() << "Check failed: " << name << " is null";
  return pointer;
}

}  // namespace detail
}  // namespace dmlc

#define MXCOMPAT_LOG_INFO ::dmlc::detail::PrintedLine(__FILE__, __LINE__).stream()
#define MXCOMPAT_LOG_WARNING MXCOMPAT_LOG_INFO
#define MXCOMPAT_LOG_ERROR MXCOMPAT_LOG_INFO
#define MXCOMPAT_LOG_FATAL \
  ::dmlc::detail::Throw() & ::dmlc::detail::LogLine(__FILE__, __LINE__).stream()
#define MXCOMPAT_LOG_QFATAL MXCOMPAT_LOG_FATAL

#define LOG(level) MXCOMPAT_LOG_##level
#define LG MXCOMPAT_LOG_INFO
#define VLOG(verbosity) MXCOMPAT_LOG_INFO
// A loop that runs at most once, since an `if` would capture the caller's `else`.
#define MXCOMPAT_WHEN(condition) \
  for (bool mxcompat_due = static_cast<bool>(condition); mxcompat_due; mxcompat_due = false)
#define LOG_IF(level, condition) MXCOMPAT_WHEN(condition) MXCOMPAT_LOG_##level

#define CHECK(condition) \
  while (!(condition)) MXCOMPAT_LOG_FATAL << "Check failed: " #condition ": "
#define MXCOMPAT_CHECK(Name, op, a, b)                                         \
  while (::dmlc::detail::Mismatch mxcompat_found = ::dmlc::detail::Name(a, b)) \
  MXCOMPAT_LOG_FATAL << "Check failed: " #a " " op " " #b << *mxcompat_found << ": "
#define CHECK_EQ(a, b) MXCOMPAT_CHECK(Equal, "==", a, b)
#define CHECK_NE(a, b) MXCOMPAT_CHECK(Unequal, "!=", a, b)
#define CHECK_LT(a, b) MXCOMPAT_CHECK(Less, "<", a, b)
#define CHECK_LE(a, b) MXCOMPAT_CHECK(AtMost, "<=", a, b)
#define CHECK_GT(a, b) MXCOMPAT_CHECK(Greater, ">", a, b)
#define CHECK_GE(a, b) MXCOMPAT_CHECK(AtLeast, ">=", a, b)
#define CHECK_NOTNULL(pointer) ::dmlc::detail::NotNull(pointer, #pointer, __FILE__, __LINE__)

// With NDEBUG, the forms that begin with D are compiled and never run.
#ifdef NDEBUG
#define MXCOMPAT_IN_DEBUG MXCOMPAT_WHEN(false)
#else
#define MXCOMPAT_IN_DEBUG
#endif
#define DLOG(level) MXCOMPAT_IN_DEBUG MXCOMPAT_LOG_##level
#define DLOG_IF(level, condition) MXCOMPAT_IN_DEBUG MXCOMPAT_WHEN(condition) MXCOMPAT_LOG_##level
#define DCHECK(condition) MXCOMPAT_IN_DEBUG CHECK(condition)
#define DCHECK_EQ(a, b) MXCOMPAT_IN_DEBUG CHECK_EQ(a, b)
#define DCHECK_NE(a, b) MXCOMPAT_IN_DEBUG CHECK_NE(a, b)
#define DCHECK_LT(a, b) MXCOMPAT_IN_DEBUG CHECK_LT(a, b)
#define DCHECK_LE(a, b) MXCOMPAT_IN_DEBUG CHECK_LE(a, b)
#define DCHECK_GT(a, b) MXCOMPAT_IN_DEBUG CHECK_GT(a, b)
#define DCHECK_GE(a, b) MXCOMPAT_IN_DEBUG CHECK_GE(a, b)
