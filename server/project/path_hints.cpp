#include "project/path_hints.h"

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/format.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr int most_named_folders = 4;

/// A chip's name ends in one character for its minor version and one for its stepping. A family's leaves them out or
/// writes `x` for them.
bool is_in_family(const isa::Chip& chip, std::string_view family) {
  const std::string_view stem = family.substr(0, family.find_last_not_of('x') + 1);
  const bool has_wildcards = stem.size() < family.size();
  return stem.size() > 3 && chip.name.starts_with(stem) && chip.name.size() <= stem.size() + 2 &&
         (!has_wildcards || chip.name.size() >= family.size());
}

std::vector<const isa::Chip*> chips_called(std::string_view word) {
  if (std::ranges::count(isa::dropped_chips, word) > 0) word = isa::heir_of_dropped_chips;
  std::vector<const isa::Chip*> named;
  for (const isa::Chip& chip : isa::chips()) {
    const std::string architecture = lower_case(chip.architecture);
    if (!chip.is_generic() && (is_in_family(chip, word) || architecture.substr(0, architecture.find('.')) == word))
      named.push_back(&chip);
  }
  return named;
}

std::optional<PathHint> hint_in_name(const std::string& name, std::string_view owner) {
  PathHint hint;
  std::vector<std::string> words;
  const std::string lower = lower_case(name);
  for (std::string_view word : split(lower, "_-.+,:@ ()")) {
    if (const size_t at = word.find("gfx"); at != std::string_view::npos) word.remove_prefix(at);
    const std::vector<const isa::Chip*> named = chips_called(word);
    if (!named.empty()) words.push_back(formatted("'{}'", word));
    hint.chips.insert(hint.chips.end(), named.begin(), named.end());
  }
  if (hint.chips.empty()) return std::nullopt;
  hint.reason = formatted("the {}'s name holds {}", owner, listed(words, "and"));
  return hint;
}

}  // namespace

std::optional<PathHint> hint_in_path(const std::string& path) {
  std::error_code ignored;
  std::filesystem::path rest = std::filesystem::absolute(path, ignored).lexically_normal();
  for (int level = 0; level <= most_named_folders; ++level, rest = rest.parent_path()) {
    if (auto hint = hint_in_name(rest.filename(), level == 0 ? "file" : "folder")) return hint;
  }
  return std::nullopt;
}

}  // namespace gfxasm
