// The bottom layer, base/, knows nothing of chips, of LLVM or of any editor.
#pragma once

#include <string>
#include <utility>
#include <variant>

namespace gfxasm {

/// An expected failure. The message is for the user: it starts in lower case and says what to do.
struct Error {
  std::string message;
};

/// The value of an operation that gives nothing back but can fail.
struct Done {};

/// A value, or the reason why there is none.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(E error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const E& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, E> state_;
};

}  // namespace gfxasm
