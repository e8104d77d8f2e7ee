#pragma once

#include <string>
#include <string_view>

namespace gfxasm::test {

/// A temporary folder, removed with everything in it when the test ends.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& folder() const { return folder_; }
  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  /// Makes the folders on the way, and returns the file's path.
  std::string write(const std::string& name, std::string_view content) const;

 private:
  std::string folder_;
};

/// Throws if the file cannot be read.
std::string read_file(const std::string& path);

}  // namespace gfxasm::test
