#include "diagnose/descriptor_faults.h"

#include <algorithm>

#include "base/format.h"
#include "base/layout.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/descriptor_block.h"
#include "diagnose/fix_check.h"
#include "diagnose/line_edits.h"
#include "diagnose/stray_characters.h"
#include "isa/directives.h"
#include "program/expression.h"

namespace gfxasm {
namespace {

constexpr std::string_view field_prefix = ".amdhsa_";

std::string_view without_prefix(std::string_view name) {
  return name.starts_with(field_prefix) ? name.substr(field_prefix.size()) : name;
}

std::int64_t rounded_up(std::int64_t value, int step) {
  return (value + step - 1) / step * step;
}

class DescriptorFault {
 public:
  DescriptorFault(Inquiry& inquiry, const Fault& fault, Finding& finding)
      : inquiry_(inquiry),
        program_(inquiry.program),
        message_(program_.string(fault.message)),
        fields_(fields_around(program_, fault.statement)),
        finding_(finding) {}

  void explain() {
    const WrittenField field = field_in(program_, finding_.statement);
    if (field.name == ".amdhsa_kernel") return explain_stray_characters();
    if (field.name != ".end_amdhsa_kernel") return explain_field(field);
    if (message_.ends_with("is required")) return explain_missing_fields();
    if (const WrittenField* const concerned = field_concerned()) {
      finding_.statement = concerned->statement;
      finding_.place = concerned->value;
      explain_value(*concerned);
    }
  }

 private:
  const WrittenField* find(std::string_view name) const {
    const auto found = std::ranges::find(fields_, name, &WrittenField::name);
    return found == fields_.end() ? nullptr : &*found;
  }

  std::optional<std::int64_t> value_of(const WrittenField* field) const {
    return field == nullptr ? std::nullopt : evaluate(program_, inquiry_.uses, field->value);
  }

  /// A character that the lexer refuses makes the whole block fail, so one fix mends all of its lines.
  void explain_stray_characters() {
    bool is_first = true;
    for (const WrittenField& field : fields_) {
      Finding stray{.statement = field.statement};
      if (!explain_stray_character(program_, stray)) continue;
      if (is_first) {
        finding_ = std::move(stray);
        is_first = false;
      } else if (!finding_.fixes.empty() && !stray.fixes.empty()) {
        std::ranges::move(stray.fixes[0].edits, std::back_inserter(finding_.fixes[0].edits));
      }
    }
  }

  /// LLVM compares fields with each other at the end of the block, and points there.
  const WrittenField* field_concerned() const {
    for (const auto& [words, name] : {std::pair("accum_offset", ".amdhsa_accum_offset"),
                                      {"user_sgpr_count", ".amdhsa_user_sgpr_count"},
                                      {"user SGPRs", ".amdhsa_user_sgpr_count"},
                                      {"user SGPRs", ".amdhsa_user_sgpr_kernarg_preload_length"},
                                      {"shared_vgpr_count", ".amdhsa_shared_vgpr_count"},
                                      {"preload length", ".amdhsa_user_sgpr_kernarg_preload_length"},
                                      {"Kernarg size", ".amdhsa_kernarg_size"}}) {
      if (contains(message_, words) && find(name) != nullptr) return find(name);
    }
    return nullptr;
  }

  /// A slip of the fingers, or else the shortest field that has all the words of `name`.
  std::optional<std::string> field_meant_by(std::string_view name) const {
    NearestName nearest(without_prefix(name));
    NearestName nearest_whole(name);
    const std::vector<std::string_view> words = split(without_prefix(name), "._");
    std::optional<std::string> with_all_words;
    for (const isa::DescriptorField& field : isa::descriptor_fields(program_.target)) {
      if (find(field.name) != nullptr) continue;
      nearest.consider(without_prefix(field.name));
      nearest_whole.consider(field.name);
      if (std::ranges::all_of(words, [&](std::string_view word) { return contains(field.name, word); }) &&
          (!with_all_words || field.name.size() < with_all_words->size())) {
        with_all_words = field.name;
      }
    }
    if (nearest.best()) return std::string(field_prefix) + *nearest.best();
    if (with_all_words && words.size() > 1) return with_all_words;
    return name.starts_with(field_prefix) ? std::nullopt : nearest_whole.best();
  }

  void offer_removal(const WrittenField& field) {
    finding_.fixes.push_back({.title = "remove the field", .edits = {removal_of(program_, field.statement)}});
  }

  void explain_unknown_field(const WrittenField& field) {
    finding_.place = field.name.empty() ? field.statement : field.name_place();
    const std::vector<const isa::Chip*> chips = isa::chips_with_descriptor_field(field.name);
    if (chips.empty()) {
      const std::optional<std::string> meant = field_meant_by(field.name);
      finding_.message =
          formatted("'{}' is not a field of a kernel descriptor{}", program_.text(finding_.place), did_you_mean(meant));
      if (meant) finding_.fixes.push_back(rewriting(finding_.place, *meant));
      return;
    }
    finding_.message =
        formatted("{} has no field '{}'; it is for {}", program_.target.chip->name, field.name, isa::summary_of(chips));
    // One bit has two names, by whether the chip sets up flat scratch itself.
    constexpr std::string_view old_name = ".amdhsa_system_sgpr_private_segment_wavefront_offset";
    constexpr std::string_view new_name = ".amdhsa_enable_private_segment";
    if (field.name == old_name || field.name == new_name) {
      const std::string other(field.name == old_name ? new_name : old_name);
      finding_.message += formatted(", and here it is called '{}'", other);
      finding_.fixes.push_back(rewriting(finding_.place, other));
    }
    offer_removal(field);
  }

  void explain_field(const WrittenField& field) {
    if (isa::find_descriptor_field(program_.target, field.name) == nullptr) return explain_unknown_field(field);
    if (const WrittenField* const first = find(field.name); first != nullptr && contains(message_, "repeated")) {
      finding_.place = field.name_place();
      finding_.message = formatted("'{}' is set twice in this descriptor", field.name);
      finding_.notes.push_back({first->name_place(), "it is first set here"});
      return offer_removal(field);
    }
    if (field.value.range.empty()) {
      finding_.place = field.statement;
      finding_.message = formatted("'{}' needs a value", field.name);
      return;
    }
    explain_value(field);
  }

  void explain_value(const WrittenField& field) {
    const isa::DescriptorField* const known = isa::find_descriptor_field(program_.target, field.name);
    const std::optional<std::int64_t> value = value_of(&field);
    if (known == nullptr || !value) return;
    finding_.place = field.value;
    const auto say = [&](const std::string& demand) {
      finding_.message = formatted("'{}' is {}, but must be {}", field.name, *value, demand);
    };
    const std::optional<std::int64_t> vgprs = value_of(find(".amdhsa_next_free_vgpr"));
    if (contains(message_, "target id")) {
      say(formatted("{} for the target '{}'", *value == 0 ? 1 : 0, program_.target.id()));
      if (*value == 0) finding_.message += "; 0 is for a target with ':xnack-'";
      finding_.fixes.push_back(rewriting(field.value, *value == 0 ? "1" : "0"));
    } else if (!known->range.contains(*value)) {
      say(formatted("{}from {} to {} on {}", known->step > 1 ? formatted("a multiple of {} ", known->step) : "",
                    known->range.min, known->range.max, program_.target.chip->name));
    } else if (*value % known->step != 0) {
      say(formatted("a multiple of {}", known->step));
      finding_.fixes.push_back(rewriting(field.value, std::to_string(rounded_up(*value, known->step))));
    } else if (contains(message_, "exceeds total VGPR") && vgprs && *vgprs < *value) {
      say(formatted("at most {}, which is '.amdhsa_next_free_vgpr' rounded up to a multiple of 4",
                    rounded_up(std::max<std::int64_t>(*vgprs, 1), 4)));
    } else if (contains(message_, "smaller than")) {
      say("at least the number of user SGPRs that the other fields enable");
    }
  }

  std::string value_for(std::string_view name) const {
    if (name != ".amdhsa_accum_offset") return formatted(".amdgcn.{}", without_prefix(name));
    int vgprs = 1;
    for (const RegisterAccess& access : program_.accesses) {
      if (access.registers.file == RegisterFile::Vgpr)
        vgprs = std::max(vgprs, access.registers.first + access.registers.count);
    }
    return std::to_string(rounded_up(vgprs, 4));
  }

  void explain_missing_fields() {
    const Span closing = finding_.statement;
    const std::string_view text = program_.buffer_text(closing.buffer);
    const std::string_view own_indentation = indentation_at(text, closing.range.begin);
    const std::string_view indentation =
        indentation_at(text, (fields_.empty() ? closing : fields_.back().statement).range.begin);
    std::vector<std::string> names;
    std::string lines;
    for (const isa::DescriptorField& field : isa::descriptor_fields(program_.target)) {
      if (!field.is_required || find(field.name) != nullptr) continue;
      names.push_back(formatted("'{}'", field.name));
      lines +=
          formatted("{}{} {}{}", indentation, field.name, value_for(field.name), line_end_at(text, closing.range.end));
    }
    if (names.empty()) return;
    finding_.place = closing;
    finding_.message =
        formatted("this descriptor lacks {}, which {} requires", listed(names, "and"), program_.target.chip->name);
    const Offset line_begin = closing.range.begin - own_indentation.size();
    finding_.fixes.push_back(
        {.title = "add " + listed(names, "and"), .edits = {{{closing.buffer, {line_begin, line_begin}}, lines}}});
  }

  Inquiry& inquiry_;
  const Program& program_;
  std::string_view message_;
  std::vector<WrittenField> fields_;
  Finding& finding_;
};

}  // namespace

void explain_descriptor_fault(Inquiry& inquiry, const Fault& fault, Finding& finding) {
  DescriptorFault(inquiry, fault, finding).explain();
}

}  // namespace gfxasm
