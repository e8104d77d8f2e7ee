#pragma once

#include <vector>

#include "flow/hazards/terms.h"
#include "isa/hazards.h"

namespace gfxasm::flow::hazards {

/// One bit for each word that a table uses.
using Terms = std::uint64_t;

/// Matches nothing if it has no alternatives.
struct Choice {
  struct Alternative {
    Terms required = 0;
    Terms forbidden = 0;
  };

  std::vector<Alternative> alternatives;

  bool empty() const { return alternatives.empty(); }
  bool matches(Terms terms) const {
    for (const Alternative& each : alternatives) {
      if ((terms & each.required) == each.required && (terms & each.forbidden) == 0) return true;
    }
    return false;
  }
};

/// A hazard, with its choices of registers.
struct TableRow {
  const isa::Hazard* hazard = nullptr;
  Choice before;
  Choice first;
  Choice second;
};

/// What an instruction is to one row.
struct Effect {
  bool is_before : 1 = false;
  bool is_through : 1 = false;
  bool ends_before : 1 = false;
  bool is_first : 1 = false;
  bool is_second : 1 = false;
  bool ends : 1 = false;
  bool counts_for_unless : 1 = false;
  bool casts_doubt : 1 = false;
  /// How much it adds to the count.
  std::uint8_t weight = 0;
  /// The lowest count that it waits for on the row's counters.
  std::uint8_t waits_for = 255;
};

/// What all the forms that the rows cannot tell apart have in common.
struct Profile {
  /// By row.
  std::vector<Effect> effects;
  /// The rows that it starts whatever came before.
  std::vector<std::uint8_t> starts;
  /// The other rows of which it is `before` or `first`.
  std::vector<std::uint8_t> may_start;
};

/// Where the second instruction of a hazard may be. Rows that cannot be completed there start nothing.
enum class Completion : std::uint8_t { InProgram, Anywhere };

/// Hazards, matched once against each form of a program.
class Table {
 public:
  Table(const Program& program, const isa::Hazards& hazards, Completion completion = Completion::InProgram);

  const TableRow& row(size_t index) const { return rows_[index]; }
  const Profile& profile_of(Index form) const { return profiles_[forms_[form].profile]; }
  /// For each of the form's accesses.
  std::span<const Terms> terms_of(Index form) const {
    return std::span(access_terms_).subspan(forms_[form].first_access, program_.forms[form].accesses.count);
  }
  /// `access` is one of the form's, though its VGPR may have become a physical one.
  Terms terms_of(Index form, const RegisterAccess& access) const;

 private:
  struct FormEntry {
    Index profile = 0;
    /// In `access_terms_`.
    Index first_access = 0;
  };

  void find_starts(Completion completion);

  const Program& program_;
  std::vector<TableRow> rows_;
  std::vector<Profile> profiles_;
  std::vector<FormEntry> forms_;
  std::vector<Terms> access_terms_;
};

}  // namespace gfxasm::flow::hazards
