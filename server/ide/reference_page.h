// The manual's page for a name that the assembler knows. Hover, completion and `explain` all show it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ide/page.h"
#include "isa/descriptions.h"
#include "isa/target.h"

namespace gfxasm {

enum class ReferenceKind : std::uint8_t {
  /// A mnemonic or an alias, in any case, with or without a suffix such as `_e64`.
  Instruction,
  /// `vcc_lo`, `m0`, `off`; a file (`v`) or one of its registers (`v7`).
  Register,
  /// Without its colon or value: `glc`, `offset`.
  Modifier,
  /// With its dot: `.macro`, and the descriptor's fields such as `.amdhsa_next_free_vgpr`.
  Directive,
  /// As in the YAML: `amdhsa.kernels`, `.kernarg_segment_size`.
  MetadataKey,
  /// What is written with parentheses, without them: `hwreg`, `vmcnt`, `instid0`.
  Function,
  /// A named value of an operand, a modifier or a metadata key: `HW_REG_MODE`, `SCOPE_SYS`, `global_buffer`.
  Symbol,
};

/// "instruction", "metadata-key".
std::string_view name_of(ReferenceKind kind);

struct ReferenceQuery {
  ReferenceKind kind = ReferenceKind::Instruction;
  std::string_view name;
  /// If there is none, or it lacks the name, the page says so and describes a chip that has the name.
  std::optional<isa::Target> target;
  /// For a modifier or its value, the instruction that it is written on, if that is known.
  std::string_view mnemonic;
};

struct Reference {
  ReferenceKind kind = ReferenceKind::Instruction;
  std::string name;
  /// The one that is described.
  isa::Target target;
  /// All that have the name.
  std::vector<const isa::Chip*> chips;
  isa::Description description;

  /// The parts of the page, in order: how it is written, what it does, and what it takes and where it exists.
  CodeBlock syntax;
  Page meaning;
  Page facts;
};

/// Nothing if no chip has a name of that kind. Any thread may call these.
std::optional<Reference> find_reference(const ReferenceQuery& query);

Page page_of(const Reference& reference);

inline std::optional<Page> reference_page(const ReferenceQuery& query) {
  const std::optional<Reference> reference = find_reference(query);
  return reference ? std::optional(page_of(*reference)) : std::nullopt;
}

/// What `name` is as each kind that has it, as `.size` is both a directive and a metadata key. It may be in the wrong
/// case, or have its value: `OFFSET:16`, `vmcnt(0)`.
std::vector<Reference> references_named(std::string_view name, const std::optional<isa::Target>& target);

/// The names that have pages, but for numbered registers. Some occur twice.
std::vector<std::string_view> reference_names();

}  // namespace gfxasm
