// Mnemonics that are misspelt, or that belong to other targets.
#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/wording.h"
#include "isa/renames.h"

namespace gfxasm::refusals {
namespace {

using isa::ReplacementKind;

FixSafety safety_of(const isa::Replacement& replacement) {
  return replacement.is_exact ? FixSafety::Safe : FixSafety::Unsafe;
}

std::optional<std::vector<std::string>> rewritten(const Clause& clause, const isa::Replacement& replacement) {
  std::vector<std::string_view> operands;
  operands.reserve(clause.operands.size());
  for (const Part& operand : clause.operands) operands.push_back(operand.text);
  return isa::rewritten_lines(replacement, operands);
}

std::vector<Mend> mends_for(const Line& line, const Clause& clause, const isa::Replacement& replacement) {
  const FixSafety safety = safety_of(replacement);
  if (replacement.kind == ReplacementKind::Rename) {
    // The new name may lack the old one's encoding.
    const std::string suffixed = replacement.code[0] + std::string(clause.resolved.typed.suffix);
    const bool keeps_suffix = !isa::resolve_mnemonic(line.target, suffixed).forms.empty();
    return {write_instead(clause.mnemonic, keeps_suffix ? suffixed : replacement.code[0], safety)};
  }
  if (line.clauses.size() > 1 || line.text != line.source) return {};
  if (replacement.kind == ReplacementKind::Remove) return {{"remove the instruction", {{clause.range, ""}}, safety}};
  const auto lines = replacement.kind == ReplacementKind::Rewrite ? rewritten(clause, replacement) : std::nullopt;
  if (!lines) return {};
  const Offset end = clause.operands.empty() ? clause.mnemonic.end : clause.operands.back().range.end;
  return {{"write " + quoted(joined(*lines, "; ")), {{{clause.range.begin, end}, joined(*lines, "\n")}}, safety}};
}

std::string advice_for(const Clause& clause, const isa::Replacement& replacement) {
  std::vector<std::string> code = replacement.code;
  const bool is_rewrite = replacement.kind == ReplacementKind::Rewrite;
  const auto lines = is_rewrite ? rewritten(clause, replacement) : std::nullopt;
  if (lines) code = *lines;
  for (std::string& each : code) each = quoted(is_rewrite && !lines ? each.substr(0, each.find(' ')) : each);
  const std::string what =
      code.empty() ? "" : "; use " + (is_rewrite ? joined(code, " and then ") : listed(code, "or"));
  return what + as_clauses(replacement.note);
}

/// `s_waitcnt` with only the counters that it names, where each has an instruction of its own.
std::optional<isa::Replacement> split_wait(const Line& line, const Clause& clause) {
  if (clause.resolved.typed.name != "s_waitcnt") return std::nullopt;
  const std::vector<std::string_view> words = split(std::string_view(line.text).substr(clause.mnemonic.end), " \t,&()");
  isa::Replacement waits{.kind = ReplacementKind::Rewrite,
                         .note = "Loads, stores, LDS and scalar memory each have their own counter here."};
  if (words.empty() || words.size() % 2 != 0) return std::nullopt;
  for (size_t index = 0; index < words.size(); index += 2) {
    const bool is_vector = words[index] == "vmcnt";
    if (!is_vector && words[index] != "lgkmcnt") return std::nullopt;
    // A count above 0 was of loads and stores together, or of LDS accesses alone.
    waits.code.push_back(formatted("s_wait_{} {}", is_vector ? "loadcnt" : "dscnt", words[index + 1]));
    if (words[index + 1] == "0") waits.code.emplace_back(is_vector ? "s_wait_storecnt 0" : "s_wait_kmcnt 0");
  }
  return waits;
}

/// The advice is that of the first replacement that takes these operands.
Causes of_other_targets(const Line& line, const Clause& clause, const std::vector<const isa::Chip*>& chips,
                        Effort effort) {
  const std::string& name = clause.resolved.typed.name;
  Cause absent{"unsupported-instruction", clause.mnemonic,
               formatted("{} has no '{}'{}", line.chip(), name, where_it_is(chips))};
  std::vector<isa::Replacement> replacements;
  if (effort == Effort::Full) replacements = isa::replacements_on(name, line.target);
  if (auto waits = split_wait(line, clause)) replacements.insert(replacements.begin(), std::move(*waits));
  for (const isa::Replacement& replacement : replacements) {
    std::ranges::move(mends_for(line, clause, replacement), std::back_inserter(absent.mends));
  }
  if (std::optional<Mend> apart = unpaired(line)) absent.mends.push_back(std::move(*apart));
  Causes causes;
  for (const isa::Replacement& replacement : replacements) {
    Cause& cause = causes.emplace_back(absent);
    cause.message += advice_for(clause, replacement);
    for (const Mend& mend : mends_for(line, clause, replacement)) cause.proofs.push_back(mend.edits);
  }
  causes.push_back(causes.empty() ? absent : causes.front());
  causes.back().evidence = Evidence::Certain;
  return causes;
}

Cause of_other_wave_size(const Line& line, const Clause& clause, int wave_size) {
  Cause cause{"wrong-wave-size", clause.mnemonic,
              formatted("'{}' exists only in wave{}, and this code is assembled as wave{}", clause.name, wave_size,
                        line.target.wave_size),
              Evidence::Certain};
  if (std::optional<Mend> apart = unpaired(line)) cause.mends.push_back(std::move(*apart));
  return cause;
}

const std::vector<std::string_view>& every_mnemonic() {
  static const std::vector<std::string_view> all = isa::all_mnemonics();
  return all;
}

/// The nearest mnemonics of any target, those of this target first.
std::vector<std::string_view> near_mnemonics(const isa::Target& target, std::string_view name) {
  size_t limit = std::min<size_t>(name.size() / 4, 3);
  std::vector<std::string_view> nearest;
  for (const std::string_view candidate : every_mnemonic()) {
    const size_t distance = edit_distance(name, candidate, limit);
    if (distance > limit) continue;
    if (distance < limit) nearest.clear();
    limit = distance;
    nearest.push_back(candidate);
  }
  std::ranges::stable_partition(nearest, [&](auto each) { return isa::find_instruction(target, each) != nullptr; });
  return nearest;
}

/// `v_add` for `v_add_f32`: the name lacks its type.
std::vector<std::string_view> completions(const isa::Target& target, const std::string& name) {
  const std::vector<std::string_view>& all = every_mnemonic();
  const std::string stem = name + "_";
  std::vector<std::string_view> found;
  for (auto each = std::ranges::lower_bound(all, stem); each != all.end() && each->starts_with(stem); ++each) {
    if (!contains(each->substr(stem.size()), "_") && isa::find_instruction(target, *each) != nullptr)
      found.push_back(*each);
  }
  return found;
}

void suggest_mnemonics(const Line& line, const Clause& clause, std::vector<std::string_view> names, Cause& cause) {
  constexpr size_t most_suggested = 4;
  if (isa::find_instruction(line.target, names[0]) == nullptr) {
    cause.message += formatted("; the nearest is '{}', which {} does not have", names[0], line.chip());
    const std::vector<isa::Replacement> replacements = isa::replacements_on(names[0], line.target);
    if (replacements.empty()) return;
    cause.message += advice_for(clause, replacements[0]);
    cause.mends = mends_for(line, clause, replacements[0]);
    for (Mend& mend : cause.mends) mend.safety = FixSafety::Unsafe;
    return;
  }
  std::vector<std::string> suggestions;
  for (const std::string_view name : names) {
    if (suggestions.size() == most_suggested || isa::find_instruction(line.target, name) == nullptr) break;
    suggestions.push_back(quoted(name));
    cause.mends.push_back(write_instead(clause.mnemonic, formatted("{}{}", name, clause.resolved.typed.suffix)));
  }
  cause.message += formatted("; did you mean {}?", listed(suggestions, "or"));
}

Cause misspelt(const Line& line, const Clause& clause, const std::vector<std::string_view>& macros, Effort effort) {
  const std::string& name = clause.resolved.typed.name;
  Cause cause{"unknown-instruction", clause.mnemonic, formatted("unknown instruction or macro {}", quoted(clause.name)),
              Evidence::Certain};
  if (std::ranges::count(macros, clause.name) > 0) {
    cause.message = formatted("the macro {} is not defined at this point", quoted(clause.name));
    return cause;
  }
  if (effort == Effort::Least) return cause;
  std::vector<std::string_view> near = near_mnemonics(line.target, name);
  const std::optional<std::string> macro = nearest_name(clause.name, macros);
  if (macro && (near.empty() || edit_distance(clause.name, *macro, 4) <= edit_distance(name, near[0], 4))) {
    cause.message += formatted("; did you mean the macro {}?", quoted(*macro));
    cause.mends.push_back(write_instead(clause.mnemonic, *macro));
    return cause;
  }
  if (std::vector<std::string_view> whole = completions(line.target, name); !whole.empty()) near = std::move(whole);
  if (!near.empty()) suggest_mnemonics(line, clause, std::move(near), cause);
  return cause;
}

}  // namespace

Causes absent_mnemonic(const Line& line, const Clause& clause, const std::vector<std::string_view>& macros,
                       Effort effort) {
  const std::string& name = clause.resolved.typed.name;
  const std::optional<isa::Target> other = in_other_wave_size(line.target);
  if (other && isa::find_instruction(*other, name) != nullptr)
    return {of_other_wave_size(line, clause, other->wave_size)};
  const std::vector<const isa::Chip*> chips = isa::chips_with_mnemonic(name);
  return chips.empty() ? Causes{misspelt(line, clause, macros, effort)} : of_other_targets(line, clause, chips, effort);
}

void add_changed_mnemonic(const Reading& reading, Causes& causes) {
  if (!reading.best().has_wrong_count()) return;
  for (const isa::Replacement& replacement : isa::replacements_on(reading.clause.name, reading.line.target)) {
    Cause cause{"operand-count", reading.clause.mnemonic,
                formatted("on {} '{}' takes {}, not {}{}", reading.line.chip(), reading.clause.name,
                          counted(reading.best().form->operands.size(), "operand"), reading.clause.operands.size(),
                          advice_for(reading.clause, replacement))};
    for (Mend& mend : mends_for(reading.line, reading.clause, replacement)) {
      // The line may as well have an operand too many by accident.
      mend.safety = FixSafety::Unsafe;
      cause.prove_by(std::move(mend));
    }
    causes.push_back(std::move(cause));
  }
}

}  // namespace gfxasm::refusals
