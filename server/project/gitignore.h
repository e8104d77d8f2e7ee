// libgit2 is no help here: its 1.5 drops a `!name` that undoes a pattern of a parent folder, and Debian's cannot be
// linked statically. So `fnmatch` matches the names, and a test compares the outcome with git's.
#pragma once

#include <string>
#include <vector>

namespace gfxasm {

/// The patterns of the `.gitignore` files that govern one folder: its own and those above it, up to the top of its
/// repository. Git's index and settings play no part.
class GitIgnore {
 public:
  /// If the folder lies in an ignored one, the patterns from above that one are left out.
  explicit GitIgnore(const std::string& folder);

  bool is_in_ignored_folder() const { return is_in_ignored_folder_; }
  /// `name` is that of an entry of the folder, with a `/` at its end if it is a folder itself.
  bool ignores(std::string name) const;

 private:
  struct Pattern {
    /// One for each level, where `**` stands for any number of levels.
    std::vector<std::string> names;
    /// How many of `levels_` lead to the file that holds it.
    size_t depth = 0;
    bool is_negated = false;
    bool is_for_folders = false;
  };

  void read_patterns_in(const std::string& folder);

  /// The names that lead from the root to the folder.
  std::vector<std::string> levels_;
  /// The last that matches decides.
  std::vector<Pattern> patterns_;
  bool is_in_ignored_folder_ = false;
};

}  // namespace gfxasm
