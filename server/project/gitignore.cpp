#include "project/gitignore.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "base/files.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

std::string_view without_unescaped_trailing_spaces(std::string_view line) {
  size_t end = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ') continue;
    at += line[at] == '\\' ? 1 : 0;
    end = at + 1;
  }
  return line.substr(0, end);
}

std::vector<std::string> levels_of_pattern(std::string_view pattern) {
  if (!contains(pattern, "/")) return {"**", std::string(pattern)};
  std::vector<std::string> names;
  for (const std::string_view name : split(pattern, "/"))
    names.emplace_back(name.size() > 1 && name.find_first_not_of('*') == std::string_view::npos ? "**" : name);
  // `a/**` is everything inside `a`, but not `a` itself.
  if (!names.empty() && names.back() == "**") names.emplace_back("*");
  return names;
}

/// It keeps every number of levels that the pattern so far can match, since backtracking over `**` is exponential.
bool levels_match(const std::vector<std::string>& pattern, std::span<const std::string> levels) {
  std::vector<char> reached(levels.size() + 1);
  reached[0] = 1;
  for (const std::string& name : pattern) {
    if (name == "**") {
      std::fill(std::ranges::find(reached, 1), reached.end(), 1);
      continue;
    }
    for (size_t count = levels.size(); count > 0; --count)
      reached[count] = reached[count - 1] != 0 && fnmatch(name.c_str(), levels[count - 1].c_str(), 0) == 0 ? 1 : 0;
    reached[0] = 0;
  }
  return reached.back() != 0;
}

}  // namespace

GitIgnore::GitIgnore(const std::string& folder) {
  const std::string identity = identity_of(folder.empty() ? "." : folder);
  std::string reached = "/";
  for (const std::string_view level : split(identity, "/")) {
    const std::string name(level);
    reached = path_in(reached, name);
    std::error_code ignored;
    const bool is_top = std::filesystem::exists(path_in(reached, ".git"), ignored);
    if (is_top || ignores(name + "/")) {
      patterns_.clear();
      is_in_ignored_folder_ = !is_top;
    }
    levels_.push_back(name);
    read_patterns_in(reached);
  }
}

void GitIgnore::read_patterns_in(const std::string& folder) {
  const auto file = Files().read(path_in(folder, ".gitignore"));
  if (!file) return;
  for (const std::string_view written : split((*file)->text(), "\r\n")) {
    std::string_view line = without_unescaped_trailing_spaces(written);
    if (line.empty() || line.starts_with('#')) continue;
    Pattern pattern{
        .depth = levels_.size(), .is_negated = line.starts_with('!'), .is_for_folders = line.ends_with('/')};
    line.remove_prefix(pattern.is_negated ? 1 : 0);
    line.remove_suffix(pattern.is_for_folders ? 1 : 0);
    pattern.names = levels_of_pattern(line);
    patterns_.push_back(std::move(pattern));
  }
}

bool GitIgnore::ignores(std::string name) const {
  const bool is_folder = name.ends_with('/');
  if (is_folder) name.pop_back();
  std::vector<std::string> levels = levels_;
  levels.push_back(std::move(name));
  const auto last = std::find_if(patterns_.rbegin(), patterns_.rend(), [&](const Pattern& pattern) {
    return (is_folder || !pattern.is_for_folders) &&
           levels_match(pattern.names, std::span(levels).subspan(pattern.depth));
  });
  return last != patterns_.rend() && !last->is_negated;
}

}  // namespace gfxasm
