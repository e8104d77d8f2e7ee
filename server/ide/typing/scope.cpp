#include "ide/typing/scope.h"

#include <algorithm>

#include "isa/instructions.h"

namespace gfxasm::typing {
namespace {

/// Keeps the elements that `is_wanted` accepts, unless there are none.
template <typename Element, typename Predicate>
void narrow(std::vector<Element>& elements, Predicate is_wanted) {
  if (elements.size() > 1 && std::ranges::any_of(elements, is_wanted))
    std::erase_if(elements, [&](const Element& element) { return !is_wanted(element); });
}

Scope scope_of(const Snapshot& snapshot, const TypedLine& line) {
  const Settings& settings = snapshot.analysis().settings;
  return {.target = *snapshot.analysis().target,
          .true16 = settings.true16 ? settings.true16->value : True16::Any,
          .is_hsa = !settings.triple || settings.triple->ends_with("amdhsa"),
          .names = std::make_shared<UserNames>(snapshot.has_program() ? names_in_program(snapshot.program(), line)
                                                                      : names_in_text(line))};
}

/// True for a guess that leaves several architectures open, any of which the user may be writing for.
bool is_wide_guess(const Analysis& analysis) {
  return std::ranges::any_of(analysis.settings.fitting_chips, [&](const isa::Chip* chip) {
    return chip->architecture != analysis.target->chip->architecture;
  });
}

/// `guessed` is null if the file has no target at all.
std::vector<Scope> possible_scopes(const TypedLine& line, const std::string& mnemonic, const Snapshot* guessed) {
  std::vector<const isa::Chip*> chips = isa::chips_with_mnemonic(mnemonic);
  if (chips.empty()) {
    for (const isa::Chip& chip : isa::chips()) chips.push_back(&chip);
  }
  narrow(chips, [](const isa::Chip* chip) { return !chip->is_generic(); });
  if (guessed != nullptr) {
    const std::vector<const isa::Chip*>& fitting = guessed->analysis().settings.fitting_chips;
    narrow(chips, [&](const isa::Chip* chip) { return std::ranges::count(fitting, chip) > 0; });
  }
  std::ranges::reverse(chips);
  const auto names =
      guessed != nullptr ? scope_of(*guessed, line).names : std::make_shared<UserNames>(names_in_text(line));
  std::vector<Scope> scopes;
  for (const isa::Chip* const chip : chips) {
    if (scopes.empty() || scopes.back().target.chip->architecture != chip->architecture)
      scopes.push_back({.target = isa::default_target(*chip), .is_target_known = false, .names = names});
  }
  return scopes;
}

}  // namespace

std::vector<Scope> scopes_of(Snapshots snapshots, const TypedLine& line) {
  const bool has_mnemonic = line.context.place != syntax::Place::Mnemonic;
  const std::string mnemonic = has_mnemonic ? isa::split_mnemonic(line.context.statement.mnemonic.text).name : "";
  std::vector<const Snapshot*> targeted;
  for (const std::shared_ptr<Snapshot>& snapshot : snapshots) {
    if (snapshot->analysis().target) targeted.push_back(snapshot.get());
  }
  if (targeted.empty()) return possible_scopes(line, mnemonic, nullptr);
  if (is_wide_guess(targeted[0]->analysis())) return possible_scopes(line, mnemonic, targeted[0]);
  narrow(targeted,
         [&](const Snapshot* each) { return !each->has_program() || !is_passed_over(each->program(), line); });
  narrow(targeted,
         [&](const Snapshot* each) { return isa::find_instruction(*each->analysis().target, mnemonic) != nullptr; });
  std::vector<Scope> scopes;
  scopes.reserve(targeted.size());
  for (const Snapshot* const snapshot : targeted) scopes.push_back(scope_of(*snapshot, line));
  return scopes;
}

}  // namespace gfxasm::typing
