// What instructions, registers, directives and symbolic operands mean. The texts are in isa-db/data/descriptions/.
//
// A description says what a name means on a target, not that the target has it: ask the instruction database for
// that. To describe a name that a target lacks, pass a target that has it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "isa/target.h"

namespace gfxasm::isa {

class PatternBook;

/// Plain text, in which only `backticks` are markup.
struct Description {
  /// One sentence.
  std::string summary;
  /// One line of code, without backticks; may be empty. The operands are `dst`, `src0`, `src1`... in written order.
  std::string formula;
  /// Whole sentences on what is easy to get wrong; may be empty.
  std::string details;

  bool operator==(const Description&) const = default;
};

enum class Topic : std::uint8_t {
  /// A mnemonic or an alias, in any case, with or without a suffix such as `_e64`.
  Instruction,
  /// `vcc_lo`, `src_shared_base`; a file (`v`, `s`, `a`, `ttmp`) or one of its registers (`v7`).
  Register,
  /// With its dot: `.macro`, `.amdhsa_next_free_vgpr`. Also a field of `.amd_kernel_code_t`, which has none.
  Directive,
  /// As written in the YAML: `amdhsa.kernels`, `.kernarg_segment_size`.
  MetadataKey,
  /// What is written with parentheses, without them: `hwreg`, `lit`, `vmcnt`, `instid0`, `depctr_va_vdst`.
  Function,
  /// A named value: `HW_REG_MODE`, `MSG_INTERRUPT`, `VALU_DEP_1`, `QUAD_PERM`, `mrt0`, `.amdgcn.next_free_vgpr`.
  Symbol,
};

/// Nothing if `name` is unknown. The first call parses the texts, in a few milliseconds.
std::optional<Description> describe(Topic topic, std::string_view name, const Target& target);

inline std::optional<Description> describe_instruction(std::string_view mnemonic, const Target& target) {
  return describe(Topic::Instruction, mnemonic, target);
}

/// The rules behind `describe` and behind renames.h, which share their tables.
const PatternBook& description_book();

/// The word that starts a topic's rules.
std::string_view name_of(Topic topic);

}  // namespace gfxasm::isa
