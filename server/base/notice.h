#pragma once

#include <string>
#include <utility>

#include "base/diagnostic.h"

namespace gfxasm {

/// An `info` about the whole file, which was checked all the same. `unchecked_file` is for one that was not.
inline Diagnostic file_notice(const SourcePtr& file, std::string rule, std::string message) {
  return {.place = {file, {}}, .severity = Severity::Info, .rule = std::move(rule), .message = std::move(message)};
}

}  // namespace gfxasm
