#include "probe/modifier_values.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "probe/ranges.h"
#include "probe/resizing.h"

namespace gfxasm::probe {
namespace {

std::string list_text(const std::vector<int>& entries) {
  std::string text;
  for (const int entry : entries) text += (text.empty() ? "[" : ",") + std::to_string(entry);
  return text + "]";
}

class ValueProbe {
 public:
  ValueProbe(Assembler& assembler, const Example& example, const ModifierSpelling& spelling)
      : assembler_(assembler),
        example_(example),
        spelling_(spelling),
        resized_(resizable_operand(example, spelling.resizes)),
        taken_{.spelling = &spelling} {
    for (const std::string& modifier : example.line.modifiers) {
      const ModifierSpelling& other = *find_spelling(modifier_name(modifier));
      if (&other == &spelling || (!spelling.group.empty() && other.group == spelling.group)) is_in_example_ = true;
    }
  }

  std::optional<TakenModifier> run() {
    using enum isa::ModifierKind;
    if (spelling_.kind == Flag) {
      probe_flag();
    } else if (spelling_.kind == List) {
      spelling_.name == "dpp8" || spelling_.name == "quad_perm" ? probe_permutation() : probe_bit_list();
    } else if (!spelling_.values.empty() || resized_) {
      probe_choices();
    } else {
      probe_integer();
    }
    if (taken_.sample.empty()) return std::nullopt;
    if (resized_) taken_.fields += formatted(" resizes={}", spelling_.resizes);
    return std::move(taken_);
  }

 private:
  std::string spelled(std::string_view value) const {
    return value.empty() ? std::string(spelling_.name) : std::string(spelling_.name).append(":").append(value);
  }

  /// The first value that changes the bytes becomes the sample; failing that, the first that assembles.
  std::optional<Fit> attempt(std::string_view value) {
    const std::string modifier = spelled(value);
    Line line = with_modifier(example_.line, modifier);
    // Bypassing the caches is only possible at system scope.
    if (value.ends_with("_BYPASS")) line = with_modifier(line, "scope:SCOPE_SYS");
    std::optional<Fit> fit;
    if (resized_) {
      fit = fit_operand(assembler_, example_, line, *resized_, last_bits_);
      if (fit) last_bits_ = fit->bits;
    } else if (std::optional<std::string> bytes = assembler_.encode_as(*example_.opcode, line)) {
      fit = Fit{std::move(line), std::move(*bytes)};
    }
    if (fit && !has_telling_sample_) {
      has_telling_sample_ = modifier != "dmask:0" && (is_in_example_ || resized_ || fit->bytes != example_.bytes);
      if (has_telling_sample_ || taken_.sample.empty()) {
        taken_.sample = modifier;
        taken_.line = fit->line;
      }
    }
    return fit;
  }

  std::optional<std::string> encode(std::string_view value) {
    std::optional<Fit> fit = attempt(value);
    return fit ? std::optional(std::move(fit->bytes)) : std::nullopt;
  }

  bool is_default(std::string_view value) { return !is_in_example_ && encode(value) == example_.bytes; }

  void probe_flag() {
    if (!attempt("")) return;
    taken_.fields = "flag";
    Line negated = taken_.line;
    negated.operands = example_.line.operands;
    std::ranges::replace(negated.modifiers, taken_.sample, "no" + taken_.sample);
    if (!is_in_example_ && assembler_.encode_as(*example_.opcode, negated)) taken_.fields += " negatable";
  }

  void probe_integer() {
    if (!attempt("1") && !attempt("0")) return;
    const FieldEncoder encoder = [&](std::int64_t value) { return encode(std::to_string(value)); };
    const isa::ValueRange range = find_range(encoder, encoder(0) ? 0 : 1);
    taken_.fields = "integer" + range_field(range);
    for (const std::int64_t value : {std::int64_t{0}, std::int64_t{1}, range.max}) {
      if (!is_default(std::to_string(value))) continue;
      taken_.fields += formatted(" default={}", value);
      break;
    }
    if (spelling_.name == "format") taken_.fields += " syntax=format";
    if (spelling_.name == "offset" && example_.line.mnemonic.starts_with("ds_") && attempt("swizzle(SWAP,1)")) {
      taken_.fields += " syntax=swizzle";
    }
  }

  void probe_choices() {
    std::vector<std::string_view> values;
    std::vector<std::string> widths;
    std::vector<std::string> encodings;
    for (const std::string_view value : split(spelling_.values.empty() ? "0 1 2 3 4 5 6 7" : spelling_.values, " ")) {
      const std::optional<Fit> fit = attempt(value);
      if (!fit || !suits_instruction(value)) continue;
      values.push_back(value);
      widths.push_back(std::to_string(fit->bits));
      encodings.push_back(fit->bytes);
    }
    if (values.empty()) return;
    const bool is_named = spelling_.kind == isa::ModifierKind::Named;
    taken_.fields = formatted("{} values={}", is_named ? "named" : "integer", joined(values, ","));
    if (resized_) taken_.fields += " widths=" + joined(widths, ",");
    if (!is_named) {
      const std::int64_t first = *parse_integer(values.front());
      const bool is_cut = encode(std::to_string(first + 256)).has_value();
      taken_.fields += range_field({first, *parse_integer(values.back()), is_cut});
    } else if (attempt("0")) {
      taken_.fields += range_field(find_range([&](std::int64_t value) { return encode(std::to_string(value)); }, 0));
    }
    const auto usual = std::ranges::find(encodings, example_.bytes);
    if (resized_ && spelling_.name != "dim" && spelling_.name != "dmask") {
      taken_.fields += formatted(" default={}", values.front());
    } else if (!is_in_example_ && usual != encodings.end()) {
      taken_.fields += formatted(" default={}", values[usual - encodings.begin()]);
    }
  }

  /// LLVM lets a hint of any type pass if its number is 0; only the name of the instruction's own type is listed.
  bool suits_instruction(std::string_view value) {
    if (!value.starts_with("TH_") || !value.ends_with("_RT") || std::ranges::count(value, '_') > 2) return true;
    return attempt(std::string(value.substr(0, value.size() - 2)) + "NT").has_value();
  }

  void probe_permutation() {
    const int length = spelling_.name == "dpp8" ? 8 : 4;
    if (!attempt(length == 8 ? "[0,1,2,3,4,5,6,7]" : "[0,1,2,3]")) return;
    std::vector<int> entries(length);
    const FieldEncoder encoder = [&](std::int64_t value) {
      entries[0] = static_cast<int>(value);
      return encode(list_text(entries));
    };
    taken_.fields = formatted("list length={}{}", length, range_field(find_range(encoder, 0)));
  }

  /// The number of entries in this modifier as LLVM prints the last line; 0 if it is left out.
  int printed_length() const {
    for (const std::string& modifier : parse_line(assembler_.printed()).modifiers) {
      if (modifier_name(modifier) == spelling_.name) return static_cast<int>(std::ranges::count(modifier, ',')) + 1;
    }
    return 0;
  }

  /// What the printer does: an entry for each source, and in `op_sel` of VOP3 one more for the destination.
  int usual_length() const {
    const Opcode& opcode = *example_.opcode;
    const int sources = 1 + (opcode.has_slot("src1") ? 1 : 0) + (opcode.has_slot("src2") ? 1 : 0);
    return sources + (opcode.has(Trait::Vop3p) || spelling_.name != "op_sel" ? 0 : 1);
  }

  void probe_bit_list() {
    const int usual = spelling_.name == "op_sel_hi" && !is_default(list_text(std::vector(usual_length(), 0))) ? 1 : 0;
    const auto flip = [&](int entry, int length) {
      std::vector<int> entries(length, usual);
      entries[entry] = 1 - usual;
      const std::optional<std::string> bytes = encode(list_text(entries));
      return bytes && *bytes != example_.bytes;
    };
    int length = 0;
    for (int entry = 0; entry < 4 && length == 0; ++entry) {
      if (flip(entry, std::max(entry + 1, usual_length()))) length = printed_length();
    }
    if (length == 0) length = usual_length();
    taken_.sample.clear();
    has_telling_sample_ = false;
    const std::string default_list = list_text(std::vector(length, usual));
    if (!attempt(default_list)) return;
    std::vector<std::string> fixed;
    for (int entry = 0; entry < length; ++entry) {
      if (!flip(entry, length)) fixed.push_back(std::to_string(entry));
    }
    taken_.fields = formatted("list length={} range=0..1 default={}", length, default_list);
    if (!fixed.empty()) taken_.fields += " fixed=" + joined(fixed, ",");
  }

  Assembler& assembler_;
  const Example& example_;
  const ModifierSpelling& spelling_;
  std::optional<size_t> resized_;
  int last_bits_ = 32;
  /// It, or another of its group.
  bool is_in_example_ = false;
  bool has_telling_sample_ = false;
  TakenModifier taken_;
};

}  // namespace

std::optional<TakenModifier> probe_values(Assembler& assembler, const Example& example,
                                          const ModifierSpelling& spelling) {
  return ValueProbe(assembler, example, spelling).run();
}

}  // namespace gfxasm::probe
