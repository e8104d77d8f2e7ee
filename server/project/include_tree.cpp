#include "project/include_tree.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/include_paths.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "project/paths.h"

namespace gfxasm {
namespace {

constexpr size_t most_tree_files = 200;
constexpr size_t most_levels_to_an_include = 6;

/// Follows the blocks that directives open and close.
struct Nesting {
  int conditionals = 0;
  int bodies = 0;

  void pass(const std::string& directive) {
    if (directive.starts_with(".if")) ++conditionals;
    if (directive == ".endif") --conditionals;
    if (directive == ".macro" || directive == ".rept" || directive == ".rep" || directive == ".irp" ||
        directive == ".irpc" || (directive == ".end" && conditionals == 0 && bodies == 0)) {
      ++bodies;
    }
    if (directive == ".endm" || directive == ".endmacro" || directive == ".endr") --bodies;
  }
};

std::vector<std::pair<WrittenStatement, TextRange>> include_directives(const TreeFile& including) {
  std::vector<std::pair<WrittenStatement, TextRange>> found;
  const std::string_view text = including.file->text();
  for (const WrittenStatement& statement : including.statements({".include", ".INCLUDE"})) {
    if (!equal_ignoring_case(statement.name.in(text), ".include")) continue;
    if (const std::optional<TextRange> name = quoted_part(text, statement.range)) found.emplace_back(statement, *name);
  }
  return found;
}

class TreeReader {
 public:
  TreeReader(const SourcePtr& main, Settings& settings, const Files& files)
      : main_(main), settings_(settings), files_(files), seen_{main->path()} {}

  IncludeTree read() {
    add({main_});
    return std::move(tree_);
  }

 private:
  void add(const TreeFile& including) {
    tree_.push_back(including);
    for (const auto& [statement, name] : include_directives(including)) {
      if (tree_.size() >= most_tree_files) return;
      if (SourcePtr file = find_new({including.file, name}))
        add({std::move(file), statement.is_conditional, statement.is_in_body});
    }
  }

  /// Null if it is nowhere, or in the tree already.
  SourcePtr find_new(const FileRange& name) {
    for (const std::string& path :
         include_paths(std::string(name.text()), settings_.include_folders, name.file->path(), main_->path())) {
      if (seen_.contains(path)) return nullptr;
      const auto file = files_.read(path);
      if (!file) continue;
      seen_.insert(path);
      return *file;
    }
    return find_above(name);
  }

  SourcePtr find_above(const FileRange& name) {
    for (const std::string& above : folders_above(folder_of(main_->path()), most_levels_to_an_include)) {
      for (const std::string& folder : {above, path_in(above, "include")}) {
        const auto file = files_.read(path_in(folder, std::string(name.text())));
        if (!file) continue;
        // Include folders are searched before the file's own, which must not lose to the new one.
        const std::string own = folder_of(main_->path());
        add_folder(own.empty() ? "." : own, {SettingSource::Default, {}, "it is the file's own folder"});
        add_folder(folder, {SettingSource::Search, name, formatted("'{}' was found there", name.text())});
        seen_.insert((*file)->path());
        return *file;
      }
    }
    return nullptr;
  }

  void add_folder(const std::string& folder, const SettingOrigin& origin) {
    if (settings_.include_origins.try_emplace(folder, origin).second) settings_.include_folders.push_back(folder);
  }

  const SourcePtr& main_;
  Settings& settings_;
  const Files& files_;
  std::set<std::string> seen_;
  IncludeTree tree_;
};

}  // namespace

std::vector<WrittenStatement> TreeFile::statements(std::initializer_list<std::string_view> words) const {
  const std::string_view text = file->text();
  std::vector<WrittenStatement> found;
  const size_t last = words.size() == 0 ? text.size() : last_place_of(text, words);
  if (last == std::string_view::npos) return found;
  Nesting nesting;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    const TextRange range = without_labels(text, line.range);
    if (!range.empty()) {
      const TextRange name = word_from(text, range.begin);
      found.push_back({range, name, is_conditional || nesting.conditionals > 0, is_in_body || nesting.bodies > 0});
      if (text[range.begin] == '.') nesting.pass(lower_case(name.in(text)));
    }
    return line.comment.end < last;
  });
  return found;
}

IncludeTree read_include_tree(const SourcePtr& main, Settings& settings, const Files& files) {
  return TreeReader(main, settings, files).read();
}

std::vector<std::string> included_names(const SourcePtr& file) {
  std::vector<std::string> names;
  for (const auto& [statement, name] : include_directives({file})) names.emplace_back(name.in(file->text()));
  return names;
}

}  // namespace gfxasm
