#pragma once

#include <string_view>
#include <utility>

namespace gfxasm {

/// Owns a file descriptor of the operating system, and closes it.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_;
};

/// False, with `errno` set, if not every byte could be written.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace gfxasm
