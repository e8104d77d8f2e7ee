#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "diagnose/fix_check.h"
#include "lint/rule.h"
#include "lint/written_forms.h"
#include "program/expression.h"

namespace gfxasm::rules {
namespace {

// Each list is in the order of its encoding.
constexpr std::array<std::string_view, 5> matrix_formats{"FP8", "BF8", "FP6", "BF6", "FP4"};
constexpr std::array<std::string_view, 3> scale_formats{"E8", "E5M3", "E4M3"};

/// The name of the format that a modifier chooses, by name or by number. Empty if it is not known.
std::string_view format_in(Inquiry& inquiry, const WrittenForm& written, const std::optional<WrittenModifier>& modifier,
                           std::span<const std::string_view> names) {
  if (!modifier) return names[0];
  const std::string_view text = modifier->value.in(written.text);
  if (text.starts_with("MATRIX_")) return text.substr(text.rfind('_') + 1);
  const std::optional<std::int64_t> number = evaluate(inquiry.program, inquiry.uses, written.place_of(modifier->value));
  return number && *number >= 0 && *number < std::ssize(names) ? names[*number] : "";
}

struct Matrix {
  char letter;
  std::string_view format;
  std::optional<WrittenModifier> scale_modifier;
  std::string_view scale;
};

Matrix matrix_of(Inquiry& inquiry, const WrittenForm& written, char letter) {
  const std::string prefix = lower_case(formatted("matrix_{}_", letter));
  const bool is_always_fp4 = !contains(lower_case(written.mnemonic()), "f8f6f4");
  const std::optional<WrittenModifier> scale = written.find_modifier(prefix + "scale_fmt");
  return {letter,
          is_always_fp4 ? "FP4" : format_in(inquiry, written, written.find_modifier(prefix + "fmt"), matrix_formats),
          scale, format_in(inquiry, written, scale, scale_formats)};
}

void report_scale(const WrittenForm& written, const Matrix& matrix, std::string message, std::string_view allowed,
                  std::vector<Finding>& findings) {
  if (!matrix.scale_modifier) return;
  findings.push_back(written.finding_at(matrix.scale_modifier->whole, std::move(message)));
  findings.back().fixes = {
      rewriting(written.place_of(matrix.scale_modifier->value), formatted("MATRIX_SCALE_FMT_{}", allowed))};
}

/// CDNA5 ISA, 7.12.6: the table of legal combinations of data and scale types.
void check_scales(Inquiry& inquiry, const WrittenForm& written, std::vector<Finding>& findings) {
  const Matrix a = matrix_of(inquiry, written, 'A');
  const Matrix b = matrix_of(inquiry, written, 'B');
  if (a.format.empty() || b.format.empty() || a.scale.empty() || b.scale.empty()) return;
  for (const Matrix& matrix : {a, b}) {
    if (matrix.format == "FP4" || matrix.scale == "E8") continue;
    report_scale(written, matrix,
                 formatted("matrix {} is {}, which allows only the E8 scale format; an {} scale is for FP4",
                           matrix.letter, matrix.format, matrix.scale),
                 "E8", findings);
  }
  if (a.format != "FP4" || b.format != "FP4" || a.scale == b.scale) return;
  report_scale(written, b.scale_modifier ? b : a,
               formatted("two FP4 matrices need the same scale format, but A has {} and B has {}", a.scale, b.scale),
               b.scale_modifier ? a.scale : b.scale, findings);
}

/// On gfx950 `cbsz` and `blgp` choose the formats, and have three bits for five of them.
void check_format_numbers(Inquiry& inquiry, const WrittenForm& written, std::vector<Finding>& findings) {
  for (const std::string_view name : {"cbsz", "blgp"}) {
    const std::optional<WrittenModifier> modifier = written.find_modifier(name);
    if (!modifier) continue;
    const auto number = evaluate(inquiry.program, inquiry.uses, written.place_of(modifier->value));
    if (!number || *number < std::ssize(matrix_formats)) continue;
    findings.push_back(
        written.finding_at(modifier->whole, formatted("{} is no matrix format; here '{}' takes 0 to 4, for {}", *number,
                                                      name, joined(matrix_formats, ", "))));
  }
}

std::vector<Finding> find_illegal_matrix_format(Inquiry& inquiry, const Settings& /*settings*/) {
  std::vector<Finding> findings;
  for (const WrittenForm& written : written_forms(inquiry.program)) {
    const std::string_view opcode = inquiry.program.string(written.form->opcode);
    if (opcode.starts_with("V_WMMA_SCALE")) check_scales(inquiry, written, findings);
    if (opcode.starts_with("V_MFMA") && contains(opcode, "F8F6F4")) check_format_numbers(inquiry, written, findings);
  }
  keep_fixes_that_assemble(inquiry, findings);
  return on_every_statement(inquiry.program, findings);
}

}  // namespace

extern const Rule illegal_matrix_format{
    .id = "illegal-matrix-format",
    .severity = Severity::Warning,
    .summary = "A matrix instruction asks for formats that the hardware does not have, or forbids together.",
    .why =
        "On gfx1250, only an FP4 matrix may have an E5M3 or E4M3 scale, and two FP4 matrices need the same scale "
        "format. On gfx950, `cbsz` and `blgp` of an `f8f6f4` instruction name a format only from 0 to 4. The assembler "
        "encodes the other choices without a word.",
    .example = {.target = "gfx1250",
                .bad = "v_wmma_scale_f32_16x16x128_f8f6f4 v[32:39], v[0:15], v[16:31], v[32:39], v40, v41 "
                       "matrix_a_scale_fmt:MATRIX_SCALE_FMT_E4M3\n",
                .good = "v_wmma_scale_f32_16x16x128_f8f6f4 v[32:39], v[0:15], v[16:31], v[32:39], v40, v41 "
                        "matrix_a_scale_fmt:MATRIX_SCALE_FMT_E8\n"},
    .check = find_illegal_matrix_format,
};

}  // namespace gfxasm::rules
