// The instructions of each target, as LLVM's assembler takes them. Nothing is parsed until it is asked for. Every
// function may be called from any thread, and what it points to lives as long as the program.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "isa/modifiers.h"
#include "isa/operands.h"
#include "isa/target.h"

namespace gfxasm::isa {

enum class FormKind : std::uint8_t {
  /// Anything but a vector ALU encoding: scalar, memory, export.
  Plain,
  /// VOP1, VOP2, VOPC and VINTRP.
  E32,
  /// VOP3 and VOP3P.
  E64,
  Dpp,
  Dpp8,
  E64Dpp,
  E64Dpp8,
  Sdwa,
  /// Before the `::` of a pair.
  VopdX,
  /// After the `::` of a pair.
  VopdY,
  Vopd3X,
  Vopd3Y,
};

/// "e32", "e64_dpp8", "vopd_x".
std::string_view name_of(FormKind kind);

/// One way to write an instruction: an encoding with one list of operands. Addressing modes, atomics that return, and
/// 16-bit operands with `.l` and `.h` are each a form of their own.
struct Form {
  FormKind kind = FormKind::Plain;
  /// The endings of the mnemonic that allow this form, such as "_e64". A bare mnemonic allows every form.
  std::vector<std::string_view> suffixes;
  /// Of the example. For half of a pair, of the whole pair.
  int size_bytes = 0;
  std::vector<Operand> operands;
  /// In an order that LLVM accepts.
  std::vector<Modifier> modifiers;
  /// Among "exec", "vcc", "scc", "m0", "mode" and "flat_scratch", whatever the wave size.
  std::vector<std::string_view> implicit_reads;
  std::vector<std::string_view> implicit_writes;
  /// A line that assembles to this form, with only the required modifiers. For half of a pair, a whole pair.
  std::string example;

  /// Null if there is none.
  const Operand* find_operand(std::string_view name) const;
  const Modifier* find_modifier(std::string_view name) const;
  /// Its 16-bit VGPRs are written with `.l` or `.h`.
  bool uses_halves() const;
  bool is_vopd() const { return kind >= FormKind::VopdX; }
};

struct Instruction {
  /// The name that LLVM prints on this target, without a suffix.
  std::string_view mnemonic;
  /// Other names that this target takes for it.
  std::vector<std::string_view> aliases;
  /// In the order of `FormKind`, and within a kind the plainest first. Never empty.
  std::vector<Form> forms;

  /// From the first form that has it; null if none has.
  const Modifier* find_modifier(std::string_view name) const;
};

/// By mnemonic or alias, in lower case and without a suffix. Null if the target has no such instruction.
const Instruction* find_instruction(const Target& target, std::string_view mnemonic);

struct TypedMnemonic {
  /// In lower case, without the suffix.
  std::string name;
  /// "_e32", "_e64", "_dpp", "_sdwa", "_e64_dpp" or empty.
  std::string_view suffix;
};

TypedMnemonic split_mnemonic(std::string_view typed);

struct ResolvedMnemonic {
  TypedMnemonic typed;
  /// Null if the target has no such instruction.
  const Instruction* instruction = nullptr;
  /// Those that the suffix allows. Empty if the instruction has no such encoding.
  std::vector<const Form*> forms;
};

/// Takes a mnemonic as a user types it: in any case, by any alias, with or without a suffix.
ResolvedMnemonic resolve_mnemonic(const Target& target, std::string_view typed);

/// The target's instructions by `Instruction::mnemonic`, sorted.
const std::vector<std::string_view>& mnemonics(const Target& target);

/// The other names that the target takes, sorted. LLVM also lets some of its internal names pass, such as
/// `v_ceil_f16_fake16`: `find_instruction` knows those, but no list holds them.
const std::vector<std::string_view>& mnemonic_aliases(const Target& target);

/// The mnemonics and aliases of all targets, sorted.
std::vector<std::string_view> all_mnemonics();

/// The chips that take the name, as a mnemonic or as an alias, with any wave size.
std::vector<const Chip*> chips_with_mnemonic(std::string_view mnemonic);

/// The chips on which some form of the instruction takes the modifier.
std::vector<const Chip*> chips_with_modifier_on(std::string_view mnemonic, std::string_view modifier);

}  // namespace gfxasm::isa
