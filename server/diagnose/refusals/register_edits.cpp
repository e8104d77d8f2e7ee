#include "diagnose/refusals/register_edits.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/refusals/operand_fit.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

/// `index + distance`, folded into the number that ends it. No operator of an index binds more loosely than `+`.
std::string plus(std::string_view index, std::int64_t distance) {
  if (const auto number = parse_integer(index)) return std::to_string(*number + distance);
  const size_t sign = index.rfind('+');
  if (sign != std::string_view::npos && sign > 0) {
    if (const auto term = parse_integer(trimmed(index.substr(sign + 1)))) {
      distance += *term;
      if (distance > 0) {
        return formatted("{}{}", index.substr(0, index.find_first_not_of(" \t", sign + 1)), distance);
      }
      index = trimmed(index.substr(0, sign));
    }
  }
  return distance == 0 ? std::string(index) : formatted("{}{:+}", index, distance);
}

Mend mend_of(const Line& line, const Part& part, Edits edits) {
  Edits within = edits;
  for (LineEdit& edit : within) edit.range = {edit.range.begin - part.range.begin, edit.range.end - part.range.begin};
  const std::string result = edited(part.range.in(line.text), within).value();
  return {formatted("change {} to {}", quoted(part.text), quoted(result)), std::move(edits)};
}

bool has_plain_indices(const Line& line, const Part& part) {
  return parse_integer(part.first_index.in(line.text)) &&
         (part.last_index.empty() || parse_integer(part.last_index.in(line.text)));
}

/// The operand as the form's example writes it.
std::string from_example(const isa::Form& form, const isa::Operand& operand) {
  const std::vector<TextRange> parts = split_statement(form.example, TextRange::between(0, form.example.size()));
  const size_t index = &operand - form.operands.data() + 1;
  return !form.is_vopd() && index < parts.size() ? std::string(parts[index].in(form.example)) : "1";
}

}  // namespace

Mend resized(const Line& line, const Part& part, std::int64_t count) {
  if (has_plain_indices(line, part))
    return mend_of(line, part, {{part.core, register_text(part.file, part.first, count)}});
  const Offset first_end = part.first_index.end;
  if (count == 1) return mend_of(line, part, {{{first_end, std::max(first_end, part.last_index.end)}, ""}});
  if (part.last_index.empty())
    return mend_of(line, part, {{{first_end, first_end}, ":" + plus(part.first_index.in(line.text), count - 1)}});
  return mend_of(line, part, {{part.last_index, plus(part.last_index.in(line.text), count - part.count)}});
}

Mend shifted(const Line& line, const Part& part, std::int64_t distance) {
  Edits edits{{part.first_index, plus(part.first_index.in(line.text), distance)}};
  if (!part.last_index.empty()) edits.push_back({part.last_index, plus(part.last_index.in(line.text), distance)});
  return mend_of(line, part, std::move(edits));
}

Mend refiled(const Line& line, const Part& part, RegisterFile file) {
  const TextRange letters =
      TextRange::between(part.core.begin, line.text.find_first_of("[ 0123456789", part.core.begin));
  return mend_of(line, part, {{letters, register_text(file, 0, 1).substr(0, 1)}});
}

void mend_resizer(const Reading& reading, const Fit& fit, const isa::Modifier& resizer, const Part& part,
                  Cause& cause) {
  const Part* const written = reading.clause.find_modifier(resizer.name);
  for (const isa::ModifierValue& value : resizer.values) {
    if (value.operand_bits != 32 * part.count) continue;
    const std::string text = formatted("{}:{}", resizer.name, value.text);
    cause.mends.push_back(written != nullptr
                              ? write_instead(written->range, text)
                              : Mend{"add " + quoted(text), {modifier_insertion(reading.clause, *fit.form, text)}});
  }
}

std::vector<std::string> stand_ins(const Reading& reading, const Fit& fit, const isa::Operand& operand) {
  if (operand.kind == isa::OperandKind::Token) return {std::string(operand.token)};
  if (operand.kind != isa::OperandKind::Register) return {from_example(*fit.form, operand)};
  std::vector<std::string> texts;
  for (const int count : register_counts_for(reading.line, reading.clause, *fit.form, operand)) {
    if (operand.takes_vgpr)
      texts.push_back(register_text(RegisterFile::Vgpr, 96, count) + (operand.bits == 16 ? ".l" : ""));
    if (operand.takes_agpr) texts.push_back(register_text(RegisterFile::Agpr, 96, count));
    if (operand.takes_sgpr && !operand.takes_vgpr) texts.push_back(register_text(RegisterFile::Sgpr, 64, count));
  }
  if (texts.empty()) texts.push_back(from_example(*fit.form, operand));
  return texts;
}

}  // namespace gfxasm::refusals
