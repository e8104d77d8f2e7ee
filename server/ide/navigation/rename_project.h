#pragma once

#include "ide/snapshot.h"

namespace gfxasm::navigation {

struct Project {
  /// Where to look for other files that include what is edited. Empty if there is no such folder.
  std::string folder;
  /// The paths of the files that are open, wherever they lie.
  std::vector<std::string> open_paths;
};

/// The places to overwrite with `new_name`, in order: in the analysed file, in what it includes, and in every file of
/// the project that includes one of those that change. It assembles each of them before and after, and refuses if any
/// would give other code or more errors. That can take seconds, and nothing is written.
Result<std::vector<FileRange>> rename_in_project(const Analysis& analysis, const Cursor& cursor,
                                                 const std::string& new_name, const Project& project,
                                                 const CheckContext& context);

}  // namespace gfxasm::navigation
