// Finds the files that a file includes by reading its text. It runs nothing, so it follows every branch of an `.if`.
#pragma once

#include "base/files.h"
#include "project/settings.h"

namespace gfxasm {

/// One statement that is not blank.
struct WrittenStatement {
  /// Without its labels.
  TextRange range;
  /// Its first word.
  TextRange name;
  /// True inside an `.if`, or in a file that is included from inside one.
  bool is_conditional = false;
  /// True in the body of a macro or a repetition, which may run any number of times, and after an `.end`.
  bool is_in_body = false;
};

struct TreeFile {
  SourcePtr file;
  /// As for the `.include` that names it.
  bool is_conditional = false;
  bool is_in_body = false;

  /// The statements up to the last one that holds any of `words`, or all of them if there are no `words`.
  std::vector<WrittenStatement> statements(std::initializer_list<std::string_view> words = {}) const;
};

/// The main file first, and each file once.
using IncludeTree = std::vector<TreeFile>;

/// If an include is in none of the usual places but in a folder above the main file, that folder is added to
/// `settings`.
IncludeTree read_include_tree(const SourcePtr& main, Settings& settings, const Files& files);

/// What the file's `.include` directives name.
std::vector<std::string> included_names(const SourcePtr& file);

}  // namespace gfxasm
