#pragma once

#include <string_view>
#include <vector>

namespace gfxasm::isa {

/// A file of isa-db/, which the build places in the binary. Nothing is read until it is asked for.
struct DataFile {
  /// The path below isa-db/, such as "data/layouts/gfx9.txt".
  std::string_view name;
  std::string_view text;
};

/// Throws `std::out_of_range` if there is no such file, since only a bug can ask for one.
std::string_view data_file(std::string_view name);

/// The files whose names start with `prefix`, in the order of their names.
std::vector<DataFile> data_files(std::string_view prefix);

}  // namespace gfxasm::isa
