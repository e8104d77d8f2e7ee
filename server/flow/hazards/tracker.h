#pragma once

#include <utility>

#include "flow/flow.h"
#include "flow/hazards/breach.h"
#include "flow/hazards/table.h"

namespace gfxasm::flow::hazards {

/// A hazard that has begun and is not over.
struct Pending {
  enum class Stage : std::uint8_t { AwaitsThrough, AwaitsFirst, AwaitsSecond };

  Index step = 0;
  Index before_step = no_index;
  Register registers;
  /// For `HazardLink::Both`.
  Register before_registers;
  std::uint8_t row = 0;
  Stage stage = Stage::AwaitsSecond;
  std::optional<Access> access;
  std::uint8_t elapsed = 0;
  std::uint8_t unless_elapsed = 0;
  bool is_doubtful = false;
};

enum class Nops : std::uint8_t {
  /// Each gap is taken to be filled once it is found, so that it is found once.
  Count,
  /// No `s_nop` counts and nothing is let off, which shows all that an `s_nop` might be there for.
  Ignored,
};

/// The forward analysis of which hazards are pending.
class Tracker {
 public:
  /// No row needs more wait states.
  static constexpr int longest_hazard = 20;

  struct State {
    std::vector<Pending> pending;
    /// For how many more instructions code that we cannot see may still matter.
    int unseen = 0;
    /// The first of the two SGPRs that hold VCC, or -1.
    int vcc_sgpr = -1;
    /// True if it is on along some path.
    bool is_expert_mode = false;
  };

  Tracker(Flow& flow, const Table& table, Nops nops)
      : flow_(flow), code_(flow.code()), table_(table), nops_(nops), plain_starts_(flow.program().forms.size()) {}

  State at_entry(const Unit& unit) const;
  void apply(State& state, Index step);
  static void forget(State& state);
  static void doubt(State& state, const Node& node);
  bool join(State& into, const State& from) const;
  static size_t weight_of(const State& state) { return state.pending.size(); }

  /// What `apply` has found since this was last called. A step that was applied twice may be there twice.
  std::vector<Breach> take_breaches() { return std::exchange(breaches_, {}); }

 private:
  void load(Index step);
  void check(const State& state, Index step);
  std::optional<RegisterAccess> clash(const State& state, const Pending& pending, Index step);
  bool reads_apart(Register registers, Register others) const;
  void assume_cured(State& state, std::span<const Breach> breaches) const;
  void find_fresh(const State& state, Index step);
  void begin_plain(Index step);
  void begin(Pending pending, const Choice& registers);
  void add_fresh(const Pending& pending);
  bool is_renewed(const Pending& pending) const;
  void continue_from(const Pending& before, Index step);
  bool survives(Pending& pending, Index step) const;
  bool survives_writes(Pending& pending, Index step) const;
  void follow_mode(State& state, Index step) const;
  isa::HazardLevel level_of(const Pending& pending) const;
  bool is_same(const Pending& one, const Pending& other) const;
  const isa::Hazard& hazard_of(const Pending& pending) const { return *table_.row(pending.row).hazard; }

  Flow& flow_;
  const Code& code_;
  const Table& table_;
  Nops nops_;
  std::vector<Breach> breaches_;
  /// By form: what it starts whatever came before, where its registers are those that it names.
  std::vector<std::optional<std::vector<Pending>>> plain_starts_;
  /// These describe the step that is being applied.
  const Profile* profile_ = nullptr;
  std::span<const RegisterAccess> accesses_;
  std::span<const Terms> access_terms_;
  bool has_named_registers_ = false;
  std::vector<Terms> translated_terms_;
  std::vector<Pending> fresh_;
};

}  // namespace gfxasm::flow::hazards
