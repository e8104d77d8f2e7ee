#include "lint/target_guess.h"

#include <algorithm>

#include "base/strings.h"
#include "lint/conditional_text.h"
#include "lint/fragments.h"
#include "lint/guess_memory.h"
#include "lint/listed_encodings.h"
#include "project/path_hints.h"

namespace gfxasm {
namespace {

/// More refusals than this are no slips of the fingers, if another chip takes the code.
constexpr size_t most_slips = 2;

std::vector<const isa::Chip*> real_chips() {
  std::vector<const isa::Chip*> chips;
  for (const isa::Chip& chip : isa::chips()) {
    if (!chip.is_generic()) chips.push_back(&chip);
  }
  return chips;
}

/// In a file that is mostly words of data, how many of them are no instructions on its target.
size_t undecoded_words(const Program& program) {
  if (program.code_data.size() <= program.instructions.size()) return 0;
  size_t decoded_bytes = 0;
  for (const Instruction& instruction : program.decoded)
    decoded_bytes += instruction.span ? program.form_of(instruction).size_bytes : 0;
  return (program.data_bytes.size() - std::min(decoded_bytes, program.data_bytes.size())) / 4;
}

/// True if what turned the chip away may not turn away another with the same instructions.
bool may_take_a_sibling(const Attempt& attempt) {
  const Analysis& analysis = attempt.analysis;
  if (analysis.fragment && !is_read_by(*analysis.program, *analysis.fragment)) return true;
  ConditionalText by_chip(*analysis.program, [](std::string_view condition) {
    return contains(condition, "_minor") || contains(condition, "_stepping");
  });
  return std::ranges::any_of(analysis.program->faults, [&](const Fault& fault) {
    return fault.kind == FaultKind::RequestedError && by_chip.holds(fault.statement);
  });
}

bool stands_for(const Candidate& candidate, const isa::Target& target) {
  return candidate.target.wave_size == target.wave_size && std::ranges::count(candidate.chips, target.chip) > 0;
}

}  // namespace

TargetGuess::TargetGuess(Analysis open, const IncludeTree& tree, const CheckContext& context)
    : open_(std::move(open)),
      context_(context),
      clues_(tree),
      path_((open_.fragment ? open_.fragment : open_.file)->path()) {
  if (const GuessMemory::Guess* const earlier = context.guesses == nullptr ? nullptr : context.guesses->find(path_)) {
    remembered_ = earlier->target;
    remembered_chips_ = earlier->fitting_chips;
  }
}

TargetGuess::Rank TargetGuess::rank_of(const Attempt& attempt) const {
  const Program& program = *attempt.analysis.program;
  Rank rank{.is_vetoed = open_.fragment && !is_read_by(program, *open_.fragment),
            .misfits = attempt.refusal_count + undecoded_words(program)};
  if (!clues_.tests_version()) return rank;
  rank.is_vetoed = rank.is_vetoed || std::ranges::count(program.faults, FaultKind::RequestedError, &Fault::kind) > 0;
  if (rank.is_vetoed) rank.setback = -static_cast<std::int64_t>(program.uses.size() + program.instructions.size());
  const size_t met = program.instructions.size() + attempt.refusal_count;
  if (met * 4 < clues_.longest_code()) rank.emptiness = program.instructions.empty() ? 2 : 1;
  return rank;
}

void TargetGuess::assemble(Entry& entry) {
  if (entry.attempt) return;
  Analysis analysis = open_;
  analysis.target = entry.candidate.target;
  entry.attempt = make_attempt(std::move(analysis), context_, parameters_);
  if (!entry.attempt->analysis.program) return;
  entry.rank = rank_of(*entry.attempt);
  for (const BuildParameter& parameter : entry.attempt->parameters) {
    if (std::ranges::count(parameters_, parameter.name, &BuildParameter::name) == 0) parameters_.push_back(parameter);
  }
}

/// Under invented numbers, what is refused says nothing of the chip.
bool TargetGuess::ends_search(const Entry& entry) const {
  const Attempt& attempt = *entry.attempt;
  return !attempt.analysis.program || attempt.is_exhausting || entry.rank == Rank{} ||
         (entry.rank.is_vetoed && !clues_.tests_version()) ||
         (attempt.is_partial && computes_with(*attempt.analysis.program, attempt.parameters));
}

bool TargetGuess::has_only_slips(const Entry& entry) const {
  return !entry.rank.is_vetoed && entry.rank.emptiness == 0 &&
         entry.rank.misfits <= std::min(most_slips, entry.attempt->analysis.program->instructions.size());
}

TargetGuess::Field TargetGuess::search(const std::vector<const isa::Chip*>& chips, Grouping grouping) {
  const auto& wave = open_.settings.wave_size;
  Field field;
  for (Candidate& candidate : clues_.candidates(chips, wave ? std::optional(wave->value) : std::nullopt, grouping))
    field.entries.push_back({std::move(candidate)});
  if (field.entries.empty()) return field;
  const size_t fewest_misses = field.entries[0].candidate.sure_misses;
  const auto is_remembered = [&](const Entry& entry) {
    return remembered_ && stands_for(entry.candidate, *remembered_);
  };
  std::ranges::stable_partition(field.entries, is_remembered);
  for (size_t index = 0; index < field.entries.size(); ++index) {
    Entry& entry = field.entries[index];
    const Rank best = field.winner().rank;
    const bool can_win = best.is_vetoed || entry.candidate.sure_misses <= std::max(best.misfits, fewest_misses);
    if (index > 0 && !can_win) continue;
    assemble(entry);
    // Where each chip has code of its own, the others' being clean does not speak against the one that is being edited.
    const bool is_last =
        ends_search(entry) || (is_remembered(entry) && clues_.tests_version() && has_only_slips(entry));
    if (is_last || entry.rank < best) field.best = index;
    if (is_last) break;
  }
  if (grouping == Grouping::ByKind && field.winner().rank.is_vetoed && !ends_search(field.winner()) &&
      std::ranges::any_of(field.entries,
                          [](const Entry& each) { return each.attempt && may_take_a_sibling(*each.attempt); }))
    return search(chips, Grouping::EachChip);
  return field;
}

/// False once it is known not to.
bool TargetGuess::may_fit(const Entry& entry) {
  const Entry& winner = field_.winner();
  if (!entry.attempt) return entry.candidate.sure_misses <= std::max(winner.rank.misfits, winner.candidate.sure_misses);
  if (winner.rank.is_vetoed) return entry.attempt->analysis.program != nullptr;
  return entry.attempt->analysis.program &&
         (entry.rank == winner.rank || (winner.attempt->is_partial && entry.attempt->is_partial));
}

/// A mistake takes evidence away, so chips that did not fit before it do not fit because of it.
void TargetGuess::keep_remembered_chips() {
  if (!remembered_ || field_.winner().rank == Rank{} || !stands_for(field_.winner().candidate, *remembered_)) return;
  std::erase_if(field_.entries, [&](const Entry& entry) {
    return std::ranges::count(remembered_chips_, entry.candidate.target.chip) == 0 &&
           !stands_for(entry.candidate, *remembered_);
  });
}

/// Where all chips get the same code, a kind that was not assembled is judged by the instructions in macros too.
std::vector<const isa::Chip*> TargetGuess::fitting_chips() {
  std::vector<const isa::Chip*> chips;
  for (const Entry& entry : field_.entries) {
    const Candidate& candidate = entry.candidate;
    if (may_fit(entry) && (entry.attempt || clues_.tests_version() ||
                           candidate.possible_misses <= field_.winner().candidate.possible_misses))
      chips.insert(chips.end(), candidate.chips.begin(), candidate.chips.end());
  }
  std::ranges::sort(chips);
  chips.erase(std::unique(chips.begin(), chips.end()), chips.end());
  return chips;
}

Attempt TargetGuess::described(SettingSource source, std::string reason) {
  keep_remembered_chips();
  Attempt attempt = *field_.winner().attempt;
  if (!attempt.analysis.program) return attempt;
  Settings& settings = attempt.analysis.settings;
  const isa::Target target = *attempt.analysis.target;
  settings.fitting_chips = fitting_chips();
  const bool has_rivals = settings.fitting_chips.size() > 1;
  if (has_rivals || source == SettingSource::Code) {
    reason += reason.empty() ? "" : ", and ";
    const bool fits_all = settings.fitting_chips.size() == real_chips().size();
    reason += !has_rivals              ? "no other chip fits its code as well"
              : clues_.tests_version() ? "it has code for this chip, and perhaps for others"
                                       : "its instructions are those of " +
                                             (fits_all ? "any chip" : isa::summary_of(settings.fitting_chips));
  }
  settings.targets = {{target}, source, {}, std::move(reason)};
  if (!settings.wave_size && target.wave_size != target.chip->default_wave_size())
    settings.wave_size = {target.wave_size, SettingSource::Code, {}, "the code's lane masks are 64 bits wide"};
  if (context_.guesses != nullptr) context_.guesses->keep(path_, {target, settings.fitting_chips});
  return attempt;
}

std::optional<Attempt> TargetGuess::best() {
  std::optional<PathHint> hint = hint_in_path(path_);
  if (!hint && open_.fragment) hint = hint_in_path(open_.file->path());
  if (!hint && !clues_.has_any()) return std::nullopt;
  const auto possible = chips_that_read_listing(open_.file->text(), real_chips(), context_.assembler);
  if (hint) {
    std::erase_if(hint->chips, [&](const isa::Chip* chip) { return std::ranges::count(possible, chip) == 0; });
    field_ = search(hint->chips);
  }
  const bool is_hinted = !field_.entries.empty();
  if (is_hinted && (ends_search(field_.winner()) || has_only_slips(field_.winner())))
    return described(SettingSource::Name, hint->reason);

  Field all = search(possible);
  if (is_hinted) {
    // A name gives way only to a chip that fits far better.
    Rank doubled = all.winner().rank;
    doubled.misfits *= 2;
    if (!(doubled < field_.winner().rank)) return described(SettingSource::Name, hint->reason);
  }
  field_ = std::move(all);
  return described(SettingSource::Code, hint ? hint->reason + ", which the code does not fit" : "");
}

std::optional<Attempt> TargetGuess::next_rival() {
  while (next_rival_ < field_.entries.size() && !context_.stop.stop_requested()) {
    const size_t index = next_rival_++;
    Entry& entry = field_.entries[index];
    if (index == field_.best || !may_fit(entry)) continue;
    assemble(entry);
    if (may_fit(entry)) return entry.attempt;
  }
  return std::nullopt;
}

}  // namespace gfxasm
