// flow/ follows a program as it would run. It knows no settings, rules or editors, and reports nothing itself.
//
// What cannot be known is unknown, and no analysis may build a finding on it.
#pragma once

#include <vector>

#include "program/roles.h"

namespace gfxasm::flow {

enum class StepKind : std::uint8_t {
  Written,
  /// From `.long` or the like.
  Decoded,
  /// An `s_nop` that an alignment directive made.
  Padding,
  /// Bytes that are no instruction.
  Data,
  /// A statement that did not assemble. It takes no room.
  Refused,
};

/// What a step does to the program counter.
enum class Transfer : std::uint8_t {
  None,
  /// These three go a distance in words.
  Branch,
  ConditionalBranch,
  Call,
  /// These two go to an address in SGPRs, and `s_add_pc_i64` goes a distance in bytes.
  IndirectJump,
  IndirectCall,
  RelativeJump,
  /// `s_endpgm`, or a return from a trap.
  End,
  /// `s_code_end`.
  Invalid,
  /// The fork and join branches of gfx6 to gfx9.
  Unfollowable,
};

constexpr bool is_call(Transfer transfer) {
  return transfer == Transfer::Call || transfer == Transfer::IndirectCall;
}

/// True if the instruction itself holds the distance to its target.
constexpr bool is_direct(Transfer transfer) {
  return transfer == Transfer::Branch || transfer == Transfer::ConditionalBranch || transfer == Transfer::Call;
}

/// True if its target depends on an operand's value.
constexpr bool is_computed(Transfer transfer) {
  return transfer == Transfer::IndirectJump || transfer == Transfer::IndirectCall || transfer == Transfer::RelativeJump;
}

/// One instruction at one address, or a stretch where we do not know what runs.
struct Step {
  /// The statement. Padding has that of the step before it, if there is one.
  Span span;
  Address address;
  /// `no_index` for `Data` and `Refused`.
  Index form = no_index;
  std::uint32_t size_bytes = 0;
  StepKind kind = StepKind::Written;
  Transfer transfer = Transfer::None;
  /// True if a label stands at its address.
  bool is_labelled = false;

  bool is_known() const { return form != no_index; }
  Address end() const { return {address.section, address.offset_bytes + size_bytes}; }
};

/// All the code of a program, by address. It is empty if an error kept addresses from being known.
class Code {
 public:
  explicit Code(const Program& program);

  const Program& program() const { return program_; }
  std::span<const Step> steps() const { return steps_; }
  Index size() const { return steps_.size(); }
  const Step& operator[](Index step) const { return steps_[step]; }
  /// These two need a step that is known.
  const Form& form(Index step) const { return program_.forms[steps_[step].form]; }
  std::string_view mnemonic(Index step) const { return program_.mnemonic_of(form(step)); }

  /// The step that a jump to `address` runs first, which may be a refused one; `no_index` if none starts there.
  Index first_at(Address address) const;
  /// The step of one of the program's `instructions` or `decoded`; `no_index` if the code is empty.
  Index step_of(const Instruction& instruction) const;
  /// The step that follows `step` in memory; `no_index` at the end of the code.
  Index next(Index step) const;
  /// Where a direct branch or call goes; nothing if the linker decides.
  std::optional<Address> target_of(Index step) const;
  /// True if a statement between the two did not assemble, so that their distance is not the one that was meant.
  bool has_refusal_between(Index one, Index other) const;

 private:
  void add_known(std::span<const Instruction> instructions, StepKind kind);
  void add_refused();
  void add_data();
  void mark_labels();

  const Program& program_;
  std::vector<Step> steps_;
  /// Ascending.
  std::vector<Index> refused_;
};

}  // namespace gfxasm::flow
