// Registers of the right file, but of the wrong width, alignment or number.
#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/operand_fit.h"
#include "diagnose/refusals/register_edits.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

/// `vcc_lo` for `vcc`, and the reverse.
Mend with_width(const Line& line, const Part& part, int count) {
  if (part.kind == PartKind::Register) return resized(line, part, count);
  std::string_view pair = part.name;
  if (pair.ends_with("_lo") || pair.ends_with("_hi")) pair.remove_suffix(3);
  return write_instead(part.core, std::string(pair) + (count == 1 ? "_lo" : ""));
}

std::string resizer_condition(const Clause& clause, const isa::Modifier& resizer) {
  if (const Part* const written = clause.find_modifier(resizer.name)) return formatted("with {}, ", named(*written));
  return formatted("with the default '{}:{}', ", resizer.name, resizer.default_value);
}

void word_width(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const isa::Modifier* const resizer = sole_resizer(*fit.form, *mismatch.operand);
  const std::vector<int> counts = register_counts_for(reading.line, reading.clause, *fit.form, *mismatch.operand);
  const std::int64_t written = registers_in(reading.line, part);
  std::vector<std::string> choices;
  choices.reserve(counts.size());
  for (const int count : counts) choices.push_back(std::to_string(count));
  choices.back() = counted(counts.back(), noun_of(part.file));
  cause.message =
      formatted("{}{} takes {}{}, but {} is {} ({} bits)",
                resizer != nullptr ? resizer_condition(reading.clause, *resizer) : condition_for(reading, fit, &part),
                slot_name(reading.clause, *mismatch.operand), listed(choices, "or"),
                counts.size() == 1 ? formatted(" ({} bits)", 32 * counts[0]) : "", named(part), written, 32 * written);
  for (const int count : counts) cause.prove_by(with_width(reading.line, part, count));
  if (resizer != nullptr) mend_resizer(reading, fit, *resizer, part, cause);
}

void word_mask(const Reading& reading, const Mismatch& mismatch, Cause& cause) {
  const Line& line = reading.line;
  const int wave_size = line.target.wave_size;
  const Mend mend = with_width(line, *mismatch.part, wave_size / 32);
  cause.rule = "wrong-wave-size";
  cause.message = formatted(
      "{} is a lane mask for wave{}, but {} wave{}, where a mask has {} bits", named(*mismatch.part), 96 - wave_size,
      in_other_wave_size(line.target) ? "this code is assembled as" : formatted("{} runs only", line.chip()), wave_size,
      wave_size);
  if (mismatch.part->name == "m0") return;
  if (mismatch.part->kind == PartKind::Special || mismatch.part->first % 2 == 0) cause.message += "; " + mend.title;
  cause.prove_by(mend);
}

void word_half(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const std::string slot = condition_for(reading, fit, &part) + slot_name(reading.clause, *mismatch.operand);
  if (part.half == RegisterHalf::Whole) {
    cause.message = formatted("{} must be a 16-bit half, but {} is a whole 32-bit register", slot, named(part));
    if (std::ranges::any_of(reading.clause.operands, [](const Part& each) { return each.half != RegisterHalf::Whole; }))
      cause.message += "; 16-bit operands with and without '.l' or '.h' cannot be mixed";
    for (const std::string_view half : {".l", ".h"})
      cause.prove_by(
          {formatted("write '{}{}'", part.name, half), {{{part.core.end, part.core.end}, std::string(half)}}});
    return;
  }
  cause.message = formatted("{} takes a whole 32-bit register, but {} is a 16-bit half", slot, named(part));
  if (reading.line.target.generation() < isa::Generation::Gfx11) cause.message += "; '.l' and '.h' need gfx11 or later";
  cause.prove_by(
      {"write " + quoted(part.name.substr(0, part.name.size() - 2)), {{{part.core.end - 2, part.core.end}, ""}}});
}

void word_past_last(const Line& line, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const int last = last_register(line.target, *mismatch.operand, part.file);
  const std::string limit = register_text(part.file, last, 1);
  cause.rule = "register-out-of-range";
  if (part.first < 0) {
    cause.message = formatted("{} has a negative register number", named(part));
  } else if (part.file == RegisterFile::Vgpr && part.first + part.count <= 256) {
    cause.message = formatted("{} is past {}, the last VGPR that this encoding can name here", named(part), limit);
  } else if (part.file == RegisterFile::Vgpr && line.target.generation() == isa::Generation::Gfx125) {
    cause.message = formatted(
        "{} is past v255, the last VGPR that an operand can name; 's_set_vgpr_msb' reaches the others", named(part));
  } else {
    cause.message = formatted("{} is past {}, the last {} of {}", named(part), limit, noun_of(part.file), line.chip());
  }
}

void word_alignment(const Line& line, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const int alignment = alignment_for(*mismatch.operand, part.file, part.count);
  cause.rule = "misaligned-register";
  cause.message = formatted("{} is misaligned: {}{} must start at {}", named(part),
                            part.is_vector() ? formatted("on {} ", line.chip()) : "",
                            part.count == 1 ? "this operand" : "a tuple of " + counted(part.count, noun_of(part.file)),
                            alignment == 2 ? "an even register" : formatted("a multiple of {}", alignment));
  const std::int64_t excess = part.first % alignment;
  cause.prove_by(shifted(line, part, alignment - excess));
  cause.prove_by(shifted(line, part, -excess));
}

void word_reversed(const Line& line, const Part& part, Cause& cause) {
  cause.rule = "register-out-of-range";
  cause.message = formatted("{} ends before it starts: a range is written [first:last]", named(part));
  cause.mends.push_back({"swap the two numbers",
                         {{part.first_index, std::string(part.last_index.in(line.text))},
                          {part.last_index, std::string(part.first_index.in(line.text))}}});
}

}  // namespace

Cause register_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch) {
  const Part& part = *mismatch.part;
  Cause cause{"wrong-register-width", part.range};
  switch (mismatch.flaw) {
    case Flaw::Reversed: word_reversed(reading.line, part, cause); break;
    case Flaw::Half: word_half(reading, fit, mismatch, cause); break;
    case Flaw::Mask: word_mask(reading, mismatch, cause); break;
    case Flaw::PastLast: word_past_last(reading.line, mismatch, cause); break;
    case Flaw::Alignment: word_alignment(reading.line, mismatch, cause); break;
    default: word_width(reading, fit, mismatch, cause);
  }
  // Stand-ins come first: beside another mistake only the first proof is tried, and the user's own numbers may not do.
  std::vector<Edits> proofs;
  for (std::string& text : stand_ins(reading, fit, *mismatch.operand))
    proofs.push_back({{part.range, std::move(text)}});
  cause.proofs.insert(cause.proofs.begin(), proofs.begin(), proofs.end());
  return cause;
}

}  // namespace gfxasm::refusals
