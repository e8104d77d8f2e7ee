// Assembles single lines on their own, to learn by experiment.
#pragma once

#include <string>
#include <vector>

#include "program/assembler.h"

namespace gfxasm {

struct Trial {
  /// One instruction, with no line end in it.
  std::string text;
  /// The symbols that it uses.
  std::map<std::string, std::int64_t> symbols;
};

struct TrialResult {
  /// Empty if the line is refused.
  std::vector<std::uint8_t> bytes;
  std::string canonical;
  /// True if the line uses a label or an undefined symbol, whose bits are left as zero.
  bool awaits_address = false;
  /// LLVM's message, and where in the line it points.
  std::string refusal;
  Offset refusal_offset = 0;

  bool is_accepted() const { return !bytes.empty(); }
};

/// True for one statement that cannot be a directive, a label or an assignment, and so leaves no trace.
bool is_lone_instruction(std::string_view text);

/// One result for each trial, from one run. A line that is not an instruction is refused without being run.
Result<std::vector<TrialResult>> run_trials(Assembler& assembler, const isa::Target& target,
                                            const std::vector<Trial>& trials, std::stop_token stop = {});

}  // namespace gfxasm
