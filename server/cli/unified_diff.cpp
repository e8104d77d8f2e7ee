#include "cli/unified_diff.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include "base/files.h"
#include "base/format.h"

namespace gfxasm::cli {
namespace {

constexpr size_t context_lines = 3;

/// A file as `patch` sees it: only `\n` ends a line, and a byte order mark is part of the first.
class Lines {
 public:
  explicit Lines(const SourceFile& file) : bytes_(file.stored_bytes()), mark_size_(bytes_.size() - file.text().size()) {
    for (size_t at = 0; at < bytes_.size(); at = std::min(bytes_.find('\n', at), bytes_.size() - 1) + 1)
      starts_.push_back(at);
  }

  size_t size() const { return starts_.size(); }
  std::string_view operator[](size_t line) const {
    const size_t end = line + 1 < size() ? starts_[line + 1] : bytes_.size();
    return std::string_view(bytes_).substr(starts_[line], end - starts_[line]);
  }
  /// How many line ends come before an offset of the text.
  size_t line_of(Offset offset) const {
    const size_t at = offset + mark_size_;
    if (at == bytes_.size() && (bytes_.empty() || bytes_.ends_with('\n'))) return size();
    return std::ranges::upper_bound(starts_, at) - starts_.begin() - 1;
  }
  size_t line_after(Offset offset) const { return std::min(line_of(offset) + 1, size()); }

 private:
  std::string bytes_;
  size_t mark_size_;
  std::vector<size_t> starts_;
};

/// Lines that take the place of others.
struct Block {
  size_t old_begin;
  size_t old_end;
  size_t new_begin;
  size_t new_end;
};

std::vector<Block> blocks_of(const Revision& revision, const Lines& before, const Lines& after) {
  std::vector<Block> blocks;
  for (const Revision::Change& change : revision.changes) {
    const size_t old_begin = before.line_of(change.before.begin);
    if (blocks.empty() || old_begin > blocks.back().old_end)
      blocks.push_back({.old_begin = old_begin, .new_begin = after.line_of(change.after.begin)});
    blocks.back().old_end = before.line_after(change.before.end);
    blocks.back().new_end = after.line_after(change.after.end);
  }
  for (auto& [old_begin, old_end, new_begin, new_end] : blocks) {
    while (old_begin < old_end && new_begin < new_end && before[old_begin] == after[new_begin])
      ++old_begin, ++new_begin;
    while (old_begin < old_end && new_begin < new_end && before[old_end - 1] == after[new_end - 1])
      --old_end, --new_end;
  }
  std::erase_if(blocks,
                [](const Block& each) { return each.old_begin == each.old_end && each.new_begin == each.new_end; });
  return blocks;
}

void add_lines(std::string& patch, char sign, const Lines& lines, size_t begin, size_t end) {
  for (size_t line = begin; line < end; ++line) {
    patch += sign;
    patch += lines[line];
    if (!patch.ends_with('\n')) patch += "\n\\ No newline at end of file\n";
  }
}

void add_hunk(std::string& patch, std::span<const Block> blocks, const Lines& before, const Lines& after) {
  const size_t leading = std::min(context_lines, blocks.front().old_begin);
  const size_t trailing = std::min(context_lines, before.size() - blocks.back().old_end);
  const auto extent = [&](size_t begin, size_t end) {
    const size_t count = end - begin + leading + trailing;
    return formatted("{},{}", begin - leading + (count > 0 ? 1 : 0), count);
  };
  patch += formatted("@@ -{} +{} @@\n", extent(blocks.front().old_begin, blocks.back().old_end),
                     extent(blocks.front().new_begin, blocks.back().new_end));
  size_t shown = blocks.front().old_begin - leading;
  for (const Block& block : blocks) {
    add_lines(patch, ' ', before, shown, block.old_begin);
    add_lines(patch, '-', before, block.old_begin, block.old_end);
    add_lines(patch, '+', after, block.new_begin, block.new_end);
    shown = block.old_end;
  }
  add_lines(patch, ' ', before, shown, shown + trailing);
}

/// Neither tool follows a link or takes `./`, so this is the real path: from the working folder if it lies there.
std::string patch_path(const std::string& path) {
  const std::filesystem::path real = identity_of(path);
  const std::filesystem::path relative = real.lexically_relative(identity_of("."));
  return relative.empty() || *relative.begin() == ".." ? real.relative_path() : relative;
}

/// Quoted as in C if it must be, and ended by a tab if it holds a space.
std::string header_name(const std::string& name) {
  std::string escaped;
  for (const unsigned char byte : name) {
    const bool is_special = byte < ' ' || byte == '"' || byte == '\\' || byte == 0x7F;
    escaped += is_special ? formatted("\\{:03o}", byte) : std::string(1, static_cast<char>(byte));
  }
  if (escaped != name) return '"' + escaped + '"';
  return name.find(' ') == std::string::npos ? name : name + '\t';
}

}  // namespace

std::string unified_diff(const Revision& revision) {
  const Lines before(*revision.original);
  const Lines after(*revision.current);
  const std::vector<Block> blocks = blocks_of(revision, before, after);
  if (blocks.empty()) return {};
  const std::string path = patch_path(revision.original->path());
  std::string patch = formatted("--- {}\n+++ {}\n", header_name("a/" + path), header_name("b/" + path));
  for (size_t first = 0, end = 1; end <= blocks.size(); ++end) {
    if (end < blocks.size() && blocks[end].old_begin - blocks[end - 1].old_end <= 2 * context_lines) continue;
    add_hunk(patch, std::span(blocks).subspan(first, end - first), before, after);
    first = end;
  }
  return patch;
}

}  // namespace gfxasm::cli
