#pragma once

#include <optional>

#include "ide/page.h"
#include "program/assembler.h"
#include "project/settings.h"

namespace gfxasm {

struct ProbeRequest {
  /// One instruction.
  std::string line;
  std::map<std::string, std::int64_t> symbols;
  /// None means every chip.
  std::vector<isa::Target> targets;
  /// Without one, a chip accepts the line if it does in either of its wave sizes.
  std::optional<int> wave_size;
  /// The user's own assembler, to be asked in place of ours.
  std::optional<std::string> own_assembler;
  True16 true16 = True16::Any;
};

struct ProbeAnswer {
  isa::Target target;
  std::vector<std::uint8_t> bytes;
  std::string refusal;

  bool is_accepted() const { return !bytes.empty(); }
};

/// Which targets accept a line, and why the others do not: one answer for each.
Result<std::vector<ProbeAnswer>> probe(const ProbeRequest& request, Assembler& assembler,
                                       const std::stop_token& stop = {});

/// With the targets that agree taken together.
Page page_of(const std::vector<ProbeAnswer>& answers);

}  // namespace gfxasm
