#include "diagnose/refusals/modifier_values.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

using isa::ModifierKind;
using Entries = std::vector<std::string_view>;

/// LLVM lets some wrong values pass, so those explain a refusal only if it blames them.
bool is_blamed(const Line& line, const Part& part) {
  return line.is_pointed_at(part) || contains(line.refusal, part.name);
}

/// Empty unless `value` is in brackets.
Entries entries_of(std::string_view value) {
  if (!value.starts_with('[') || !value.ends_with(']')) return {};
  return split(value.substr(1, value.size() - 2), ",");
}

bool is_listed(const isa::Modifier& modifier, std::string_view text) {
  return std::ranges::any_of(modifier.values, [&](const isa::ModifierValue& value) {
    return value.text == text || (modifier.name == "dim" && value.text == "SQ_RSRC_IMG_" + std::string(text));
  });
}

/// The entry that is out of range, or is set though the instruction has no use for it.
std::optional<size_t> wrong_entry(const Line& line, const isa::Modifier& modifier, const Part& part) {
  const Entries entries = entries_of(part.value->in(line.text));
  const Entries defaults = entries_of(modifier.default_value);
  for (size_t index = 0; index < entries.size(); ++index) {
    const std::optional<std::int64_t> value = value_of(entries[index], line.symbols);
    if (!value) continue;
    const bool is_fixed = index < defaults.size() && std::ranges::count(modifier.fixed_entries, index) > 0;
    if (!modifier.range->contains(*value) ||
        (is_fixed && value != parse_integer(defaults[index]) && is_blamed(line, part)))
      return index;
  }
  return std::nullopt;
}

bool has_wrong_length(const Line& line, const isa::Modifier& modifier, const Part& part) {
  const int length = static_cast<int>(entries_of(part.value->in(line.text)).size());
  return length != modifier.list_length &&
         (length == 0 || length > 4 || modifier.is_required || (is_blamed(line, part) && !line.has_vague_refusal()));
}

bool has_wrong_number(const Line& line, const isa::Modifier& modifier, const Part& part) {
  if (!part.integer || !modifier.range) return part.value->empty();
  const bool is_valid = modifier.range->contains(*part.integer) &&
                        (modifier.values.empty() || is_listed(modifier, std::to_string(*part.integer)));
  return !is_valid && (!modifier.range->is_cut || is_blamed(line, part) || line.pointed == 0);
}

/// "src0", "src1", "vdst": what each entry of `op_sel` and its kin is for. Empty for other lists.
std::vector<std::string> entry_names(const isa::Form& form, const isa::Modifier& modifier) {
  std::vector<std::string> names;
  if (modifier.is_required) return names;
  for (const isa::Operand& operand : form.operands) {
    if (operand.name.starts_with("src") && !operand.is_lane_mask) names.emplace_back(operand.name);
  }
  if (static_cast<int>(names.size()) + 1 == modifier.list_length && modifier.name == "op_sel")
    names.emplace_back("vdst");
  if (static_cast<int>(names.size()) != modifier.list_length) names.clear();
  return names;
}

Mend with_entries(const Part& part, const Entries& entries) {
  const std::string list = formatted("[{}]", joined(entries, ","));
  return {formatted("write '{}:{}'", part.name, list), {{*part.value, list}}};
}

void word_list(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const isa::Modifier& modifier = *mismatch.modifier;
  const std::vector<std::string> names = entry_names(*fit.form, modifier);
  const Entries defaults = entries_of(modifier.default_value);
  Entries entries = entries_of(part.value->in(reading.line.text));
  const std::optional<size_t> wrong = wrong_entry(reading.line, modifier, part);
  if (!wrong) {
    cause.message = formatted("'{}' of '{}' takes a list of {} entries{}, but {}", part.name, reading.clause.name,
                              modifier.list_length, names.empty() ? "" : formatted(" ({})", joined(names, ", ")),
                              entries.empty() ? quoted(part.text) + " is no list in brackets"
                                              : formatted("{} has {}", quoted(part.text), entries.size()));
    if (static_cast<int>(entries.size()) <= modifier.list_length) return;
    entries.resize(modifier.list_length);
    return cause.prove_by(with_entries(part, entries));
  }
  cause.place = TextRange::of(trimmed(entries[*wrong]), reading.line.text);
  const std::int64_t value = *value_of(entries[*wrong], reading.line.symbols);
  if (!modifier.range->contains(value)) {
    cause.message = formatted("each entry of '{}' must be {}, but entry {} is {}", part.name,
                              range_text(*modifier.range), *wrong + 1, value);
    return;
  }
  cause.message = formatted("'{}' does not apply to {} of '{}', so entry {} must be {}{}", part.name,
                            names.empty() ? "that operand" : names[*wrong], reading.clause.name, *wrong + 1,
                            defaults[*wrong], fit.form->uses_halves() ? "; '.l' and '.h' choose the halves here" : "");
  for (const size_t fixed : modifier.fixed_entries) {
    if (fixed < entries.size()) entries[fixed] = defaults[fixed];
  }
  cause.prove_by(with_entries(part, entries));
}

std::string values_text(const isa::Modifier& modifier) {
  std::vector<std::string> values;
  values.reserve(modifier.values.size());
  for (const isa::ModifierValue& value : modifier.values) values.emplace_back(value.text);
  const bool fills_range = modifier.kind == ModifierKind::Integer &&
                           static_cast<std::int64_t>(values.size()) > modifier.range->max - modifier.range->min;
  return values.empty() || fills_range ? range_text(*modifier.range) : listed(values, "or");
}

void word_name(const Reading& reading, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const std::string_view written = part.value->in(reading.line.text);
  NearestName nearest(written);
  for (const isa::ModifierValue& value : mismatch.modifier->values) nearest.consider(value.text);
  std::optional<std::string> meant = nearest.best();
  if (meant && without_number(*meant) == without_number(written)) meant.reset();
  // `TH_LOAD_NT` on a store, or `SYS` for `SCOPE_SYS`.
  const std::string ending =
      "_" + lower_case(written.substr(written.starts_with("TH_") ? written.find('_', 3) + 1 : 0));
  for (const isa::ModifierValue& value : mismatch.modifier->values) {
    if (!lower_case(value.text).ends_with(ending)) continue;
    meant = value.text;
    break;
  }
  cause.message = formatted("{} is not a value of '{}' for '{}'{}", quoted(written), part.name, reading.clause.name,
                            meant ? did_you_mean(meant) : ", which takes " + values_text(*mismatch.modifier));
  if (meant) {
    cause.prove_by(
        write_instead(*part.value, *meant, equal_ignoring_case(written, *meant) ? FixSafety::Safe : FixSafety::Unsafe));
  }
}

}  // namespace

bool has_wrong_value(const Line& line, const isa::Modifier& modifier, const Part& part) {
  if (modifier.kind == ModifierKind::Flag) return part.value || (part.name != modifier.name && !modifier.is_negatable);
  if (!part.value) return true;
  if (modifier.kind == ModifierKind::List)
    return has_wrong_length(line, modifier, part) || wrong_entry(line, modifier, part);
  if (modifier.kind == ModifierKind::Integer) return has_wrong_number(line, modifier, part);
  if (part.integer && modifier.range) return !modifier.range->contains(*part.integer);
  return !is_listed(modifier, part.value->in(line.text));
}

Cause value_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch) {
  const Part& part = *mismatch.part;
  const isa::Modifier& modifier = *mismatch.modifier;
  Cause cause{"invalid-value", part.range};
  if (modifier.kind == ModifierKind::Flag) {
    cause.message = part.value ? formatted("'{}' takes no value: write it alone, or leave it out", part.name)
                               : formatted("'{}' needs '{}' here", reading.clause.name, modifier.name);
    cause.prove_by(part.integer == 0 ? remove_part(reading.line, part)
                                     : write_instead(part.range, std::string(modifier.name)));
  } else if (!part.value || part.value->empty()) {
    cause.message = formatted("'{}' needs a value, as in '{}'", part.name, modifier.example);
  } else if (modifier.kind == ModifierKind::List) {
    word_list(reading, fit, mismatch, cause);
  } else if (modifier.kind == ModifierKind::Named) {
    word_name(reading, mismatch, cause);
  } else {
    cause.message = formatted("{} is out of range: on {} '{}' of '{}' takes {}", named(part), reading.line.chip(),
                              part.name, reading.clause.name, values_text(modifier));
  }
  cause.proofs.push_back({{part.range, std::string(modifier.example)}});
  for (const isa::ModifierValue& value : modifier.values) {
    if (!modifier.resizes.empty())
      cause.proofs.push_back({{part.range, formatted("{}:{}", modifier.name, value.text)}});
  }
  return cause;
}

}  // namespace gfxasm::refusals
