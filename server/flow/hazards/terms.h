// What the words of the hazard tables mean. docs/hazard-tables.md lists them.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "isa/wait_counts.h"
#include "program/roles.h"

namespace gfxasm::flow::hazards {

/// A form, with what the terms ask of it.
struct Subject {
  Subject(const Program& whole, const Form& one);

  bool has(Trait trait) const { return form.has(trait); }
  std::optional<std::int64_t> value(FieldRole role) const { return value_in(program, form, role); }

  const Program& program;
  const Form& form;
  std::string_view mnemonic;
  std::span<const RegisterAccess> accesses;
  std::vector<isa::Wait> waits;
};

using InstructionTerm = std::function<bool(const Subject&)>;
using RegisterTerm = bool (*)(const Subject&, const RegisterAccess&);

/// Both throw for a word that means nothing, since only a bug in the tables can hold one.
InstructionTerm instruction_term(std::string_view word);
RegisterTerm register_term(std::string_view word);

/// True if the word is the start of a mnemonic, so that it means the same for all forms that have one mnemonic.
bool is_stem(std::string_view word);

/// 0 for anything but MFMA and SMFMAC.
int passes_of(const Subject& subject);

/// How many wait states an `s_nop` gives; nothing for any other instruction.
std::optional<int> nop_wait_states(const Program& program, const Form& form);

/// The bits of a hardware register that `s_setreg` or `s_getreg` names.
struct HwregField {
  int id = 0;
  int offset = 0;
  int size = 0;

  bool covers(int bit) const { return offset <= bit && bit < offset + size; }
};

/// Nothing for any other instruction.
std::optional<HwregField> hwreg_field_of(const Program& program, const Form& form);

}  // namespace gfxasm::flow::hazards
