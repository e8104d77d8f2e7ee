#pragma once

#include <string>

#include "project/settings.h"

namespace gfxasm::bench {

/// Each time is the 90th percentile, from sending an edit.
struct EditorCost {
  double diagnostic_ms = 0;
  double hover_ms = 0;
  double completion_ms = 0;
  /// To the end of the whole check, with the rules that follow control flow.
  double findings_ms = 0;
  /// The peaks of the server and its workers, added up: after a tenth of the edits, and after all.
  double early_memory_mib = 0;
  double memory_mib = 0;
};

/// Opens the file in `gfxasm lsp`, and breaks and mends instructions all over it. `settings` must name one target.
EditorCost measure_editing(const std::string& path, const Settings& settings, int edits);

}  // namespace gfxasm::bench
