#include "lint/own_assembler/staging.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/format.h"
#include "base/utf8.h"

namespace gfxasm::own_assembler {
namespace {

std::string absolute_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

/// With the same offsets. LLVM counts no line at a lone CR, and spins on a bad token in an unended last line.
std::string as_llvm_wants(std::string text) {
  if (text.starts_with(utf8_byte_order_mark)) text.replace(0, utf8_byte_order_mark.size(), "   ");
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text + "\n\n";
}

}  // namespace

Staging::~Staging() {
  std::error_code ignored;
  if (!root_.empty()) std::filesystem::remove_all(root_, ignored);
}

Result<Done> Staging::stage(const Job& job) {
  std::error_code failure;
  std::string root = absolute_path(std::filesystem::temp_directory_path(failure) / "gfxasm-XXXXXX");
  if (failure || mkdtemp(root.data()) == nullptr) return Error{"no temporary folder can be made; see to TMPDIR"};
  root_ = root;
  files_ = job.files;
  std::filesystem::create_directory(working_folder(), failure);
  add_folder("");
  for (const std::string& folder : job.include_folders) add_folder(folder);
  for (Index index = 0; index < files_.size(); ++index) {
    const std::string path = absolute_path(files_[index]->path());
    add_folder(folder_of(path));
    index_by_path_.emplace(path, index);
    if (Result<Done> copied = copy(index, index == 0 ? main_path() : root_ + "/mirror" + path); !copied) return copied;
  }
  return Done{};
}

Result<Done> Staging::copy(Index file, const std::string& path) {
  index_by_path_.emplace(path, file);
  return write_atomically(path, as_llvm_wants(files_[file]->text()));
}

void Staging::add_folder(const std::string& folder) {
  const std::string real = absolute_path(path_in(folder, ""));
  if (std::ranges::count(include_folders_, real) > 0) return;
  std::error_code ignored;
  std::filesystem::create_directories(root_ + "/mirror" + real, ignored);
  include_folders_.insert(include_folders_.end(), {root_ + "/mirror" + real, real});
}

std::optional<Place> Staging::place_of(std::string_view path, std::uint32_t line, std::uint32_t column) const {
  const auto found = index_by_path_.find(std::filesystem::path(path).lexically_normal());
  if (found == index_by_path_.end() || line == 0) return std::nullopt;
  const Position position{line - 1, std::max(column, 1U) - 1};
  return Place{found->second, files_[found->second]->offset_of(position, ColumnUnit::Byte)};
}

}  // namespace gfxasm::own_assembler
