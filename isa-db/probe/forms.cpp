#include "probe/forms.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/format.h"
#include "base/strings.h"
#include "probe/names.h"
#include "probe/operands.h"

namespace gfxasm::probe {
namespace {

using isa::FormKind;

FormKind kind_of(const Example& example) {
  const Opcode& opcode = *example.opcode;
  const bool is_long = opcode.has(Trait::Vop3) || opcode.has(Trait::Vop3p);
  if (opcode.is_vopd()) {
    const bool is_first = example.line.before.empty();
    if (opcode.has(Trait::Vopd3)) return is_first ? FormKind::Vopd3X : FormKind::Vopd3Y;
    return is_first ? FormKind::VopdX : FormKind::VopdY;
  }
  if (opcode.has_slot("dpp8")) return is_long ? FormKind::E64Dpp8 : FormKind::Dpp8;
  if (opcode.has_slot("dpp_ctrl")) return is_long ? FormKind::E64Dpp : FormKind::Dpp;
  if (opcode.has(Trait::Sdwa)) return FormKind::Sdwa;
  if (is_long) return FormKind::E64;
  const bool is_short =
      opcode.has(Trait::Vop1) || opcode.has(Trait::Vop2) || opcode.has(Trait::Vopc) || opcode.has(Trait::Vintrp);
  if (!is_short) return FormKind::Plain;
  // From gfx8 on these two are VOP3, though LLVM still marks them as VOP2.
  const bool moves_lane = opcode.mnemonic == "v_readlane_b32" || opcode.mnemonic == "v_writelane_b32";
  return moves_lane && example.bytes.size() == 8 ? FormKind::E64 : FormKind::E32;
}

std::vector<std::string_view> suffixes_of(Assembler& assembler, const Example& example) {
  std::vector<std::string_view> suffixes;
  Line line = example.line;
  // A suffix on the second half of a pair is never read as one.
  if (!line.before.empty()) return suffixes;
  for (const std::string_view suffix : {"_e32", "_e64", "_dpp", "_e64_dpp", "_sdwa"}) {
    line.suffix = suffix;
    if (suffix == example.line.suffix || assembler.encode_as(*example.opcode, line)) suffixes.push_back(suffix);
  }
  return suffixes;
}

std::string list_field(std::string_view name, const auto& items) {
  return items.empty() ? "" : formatted(" {}={}", name, joined(items, ","));
}

/// Images have some 15,000 opcodes, whose names tell their generation.
bool may_be_image_of(const Opcode& opcode, isa::Generation generation, bool has_gfx90a_images) {
  const size_t mark = opcode.name.rfind("_gfx1");
  if (mark == std::string_view::npos)
    return generation <= isa::Generation::Gfx9 && opcode.name.ends_with("_gfx90a") == has_gfx90a_images;
  return name_of(generation).starts_with(opcode.name.substr(mark + 1, 5));
}

/// Of the opcodes of a family, the first that has an example stands for all. So the narrowest come first.
const std::vector<const Opcode*>& opcodes_in_probing_order() {
  static const auto ordered = [] {
    const auto rank = [](const Opcode* opcode) {
      const bool is_other_format = contains(opcode->name, "F8F6F4_f") && !contains(opcode->name, "_f8_f8");
      const size_t image_size = opcode->is_image() ? 100 * opcode->slots.size() + opcode->name.size() : 0;
      return std::pair(image_size, is_other_format);
    };
    std::vector<std::pair<std::pair<size_t, bool>, const Opcode*>> ranked;
    for (const Opcode& opcode : opcodes()) {
      if (!opcode.mnemonic.empty()) ranked.emplace_back(rank(&opcode), &opcode);
    }
    std::ranges::sort(ranked);
    std::vector<const Opcode*> result(ranked.size());
    std::ranges::transform(ranked, result.begin(), [](const auto& entry) { return entry.second; });
    return result;
  }();
  return ordered;
}

void add_form(std::vector<ProbedForm>& forms, const ProbedForm& form) {
  const auto is_same = [&](const ProbedForm& other) { return other.head == form.head && other.kind == form.kind; };
  if (std::ranges::any_of(forms, is_same)) return;
  forms.push_back(form);
}

size_t common_prefix_length(std::string_view left, std::string_view right) {
  return std::ranges::mismatch(left, right).in1 - left.begin();
}

}  // namespace

FormPlace place_of(const ProbedForm& form) {
  const std::vector<std::string>& operands = form.example.operands;
  const bool has_odd_result = !operands.empty() && (operands[0] == "off" || operands[0].starts_with('a'));
  return {form.kind, contains(form.head, ".l"), has_odd_result, form.example.modifiers.size()};
}

const ProbedForm& FormFinder::form_of(Assembler& assembler, Dialect& dialect, const Example& example) {
  const auto [place, is_new] =
      dialect.forms.try_emplace({example.opcode->number, example.line.before.empty(), example.line.text()});
  ProbedForm& form = place->second;
  if (!is_new) return form;
  form = {.kind = kind_of(example),
          .operands = probe_operands(assembler, example),
          .modifiers = probe_modifiers(assembler, example),
          .example = readable_line(assembler, example)};
  Line pattern = form.example;
  pattern.mnemonic = "$";
  form.head =
      formatted("bytes={}{}{}{} | {}", example.bytes.size(), list_field("suffixes", suffixes_of(assembler, example)),
                list_field("reads", example.opcode->implicit_reads),
                list_field("writes", example.opcode->implicit_writes), pattern.text());
  return form;
}

/// Puts the name on the examples of other instructions, the likeliest first, until one assembles.
bool FormFinder::resolve_alias(Assembler& assembler, const std::string& name, ProbedTarget& result) {
  const auto try_forms = [&](const std::vector<ProbedForm>& forms) {
    for (const ProbedForm& form : forms) {
      Line line = form.example;
      line.mnemonic = name;
      const std::optional<Encoded> encoded = line.before.empty() ? assembler.encode(line.text()) : std::nullopt;
      if (!encoded || !result.instructions.contains(encoded->opcode->mnemonic)) continue;
      earlier_aliases_[name] = result.aliases[name] = encoded->opcode->mnemonic;
      return true;
    }
    return false;
  };
  const auto earlier = result.instructions.find(earlier_aliases_[name]);
  if (earlier != result.instructions.end() && try_forms(earlier->second)) return true;
  std::multimap<size_t, const std::vector<ProbedForm>*, std::greater<>> candidates;
  for (const auto& [mnemonic, forms] : result.instructions) {
    candidates.emplace(common_prefix_length(mnemonic, name), &forms);
  }
  return std::ranges::any_of(candidates, [&](const auto& candidate) { return try_forms(*candidate.second); });
}

ProbedTarget FormFinder::probe(Assembler& assembler) {
  const std::set<std::string> names = mnemonics_of(assembler);
  Dialect& dialect = dialects_[assembler.dialect()];
  ProbedTarget result;
  const bool has_gfx90a_images = assembler.has_feature("gfx90a-insts");
  std::set<unsigned> families;
  for (const Opcode* opcode : opcodes_in_probing_order()) {
    if (families.contains(opcode->family) || !names.contains(opcode->mnemonic)) continue;
    if (opcode->is_image() && !may_be_image_of(*opcode, assembler.target().generation(), has_gfx90a_images)) continue;
    if (dialect.failed_images.contains(opcode->number)) continue;
    const std::vector<Example> examples = find_examples(assembler, *opcode);
    if (examples.empty() && opcode->is_image()) dialect.failed_images.insert(opcode->number);
    for (const Example& example : examples) {
      families.insert(opcode->family);
      add_form(result.instructions[example.line.mnemonic], form_of(assembler, dialect, example));
    }
  }
  for (const std::string& name : names) {
    if (result.instructions.contains(name) || resolve_alias(assembler, name, result)) continue;
    throw std::runtime_error(
        formatted("{} has {}, but no example of it assembled", assembler.target().chip->name, name));
  }
  return result;
}

}  // namespace gfxasm::probe
