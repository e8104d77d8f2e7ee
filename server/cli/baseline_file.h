// The format of a baseline, which docs/ci.md shows.
#pragma once

#include <map>
#include <string>

#include "base/result.h"
#include "cli/fingerprint.h"

namespace gfxasm::cli {

struct BaselineEntry {
  /// Its path starts from the baseline's folder.
  Fingerprint fingerprint;
  size_t count = 0;
};

/// By the keys of their fingerprints.
using BaselineEntries = std::map<std::string, BaselineEntry>;

/// The error names the file and what is wrong with it.
Result<BaselineEntries> parse_baseline(const SourceFile& file);

std::string format_baseline(const BaselineEntries& entries);

}  // namespace gfxasm::cli
