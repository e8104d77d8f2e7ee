// From gfx1250 on, an instruction names a VGPR by its low eight bits. The two bits above come from one of four fields
// of the wave's state, and which one depends on the operand.
#pragma once

#include <array>
#include <vector>

#include "flow/flow.h"

namespace gfxasm::flow {

/// In the order of their bits in `s_set_vgpr_msb`.
enum class BankField : std::uint8_t { Source0, Source1, Source2, Destination };

struct BankSetting {
  int bank = 0;
  /// The step that set it, or else the first of the unit.
  Index step = 0;
  /// True if it has held since the unit's start.
  bool is_initial = false;

  bool operator==(const BankSetting&) const = default;
};

struct Bank {
  enum class Kind : std::uint8_t {
    Known,
    Unknown,
    /// It is known on two paths, and not the same.
    Disputed,
  };

  Kind kind = Kind::Known;
  BankSetting setting;
  /// For `Disputed`.
  BankSetting rival;

  std::optional<int> value() const { return kind == Kind::Known ? std::optional(setting.bank) : std::nullopt; }
  bool operator==(const Bank&) const = default;
};

struct BankState {
  std::array<Bank, 4> fields;

  const Bank& operator[](BankField field) const { return fields[static_cast<size_t>(field)]; }
  /// As the low byte of `s_set_vgpr_msb`; nothing unless all four are known.
  std::optional<int> byte() const;
  bool is_zero() const { return byte() == 0; }
  bool operator==(const BankState&) const = default;
};

inline bool has_banks(const isa::Target& target) {
  return target.generation() >= isa::Generation::Gfx125;
}

/// The physical register that `named` is in that bank.
Register in_bank(Register named, int bank);

/// The field that `access` takes its bank from. Nothing if it is no VGPR, or one that always lies in bank 0.
std::optional<BankField> bank_field_of(const Program& program, const Form& form, const RegisterAccess& access);

/// Nothing if its bank is not known.
std::optional<Register> physical_register(const Program& program, const Form& form, const RegisterAccess& access,
                                          const BankState& banks);

/// True for a `s_setreg_b32` or `s_setreg_imm32_b32` that names MODE.
bool writes_mode(const Program& program, const Form& form);

/// The banks in force at each step, over all the paths that can come there. On other chips they are all zero.
class Banks {
 public:
  explicit Banks(Flow& flow);

  const BankState& before(Index step) const { return states_[by_step_.empty() ? 0 : by_step_[step]]; }

 private:
  std::vector<BankState> states_{1};
  std::vector<Index> by_step_;
};

}  // namespace gfxasm::flow
