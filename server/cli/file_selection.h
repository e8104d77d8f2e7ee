#pragma once

#include "cli/invocation.h"
#include "project/config_file.h"

namespace gfxasm::cli {

struct FileSelection {
  /// Each file once, in the order named.
  std::vector<std::string> paths;
  /// True if `--force-exclude` took out something that was named.
  bool has_dropped_names = false;
};

/// The files that `lint` is to check. One that is named is always checked, unless `--force-exclude` is given.
FileSelection select_files(const Invocation& invocation, Configs& configs);

}  // namespace gfxasm::cli
