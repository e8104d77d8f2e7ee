#include "probe/modifiers.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>

#include "base/format.h"
#include "base/strings.h"
#include "probe/modifier_values.h"
#include "probe/resizing.h"

namespace gfxasm::probe {
namespace {

bool are_alternatives(const ModifierSpelling& left, const ModifierSpelling& right) {
  return &left == &right || (!left.group.empty() && left.group == right.group);
}

/// The modifier of the example that is `spelling`, or stands in its place.
auto place_in(const Line& line, const ModifierSpelling& spelling) {
  return std::ranges::find_if(line.modifiers, [&](const std::string& modifier) {
    return are_alternatives(*find_spelling(modifier_name(modifier)), spelling);
  });
}

bool is_worth_trying(isa::Generation generation, const Example& example, const ModifierSpelling& spelling) {
  const bool is_new_cache_policy = spelling.slot == "cpol" && &spelling >= find_spelling("scale_offset");
  if (spelling.slot == "cpol" && is_new_cache_policy != (generation >= isa::Generation::Gfx12)) return false;
  if (place_in(example.line, spelling) != example.line.modifiers.end()) return true;
  // The scaled MFMA instructions keep these lists in the modifiers of their scales.
  if (spelling.name.starts_with("op_sel") && example.opcode->has_slot("scale_src0")) return true;
  return !spelling.slot.empty() && example.opcode->has_slot(spelling.slot);
}

bool is_required(Assembler& assembler, const Example& example, const ModifierSpelling& spelling) {
  Line line = example.line;
  const auto place = place_in(line, spelling);
  if (place == line.modifiers.cend()) return false;
  line.modifiers.erase(place);
  return !assembler.encode_as(*example.opcode, line);
}

/// The words that control DPP take the same values on every instruction that takes them. So
/// their values are searched for once on each target, and after that only one of them is tried.
std::optional<TakenModifier> probe_or_recall(Assembler& assembler, const Example& example,
                                             const ModifierSpelling& spelling) {
  const bool is_uniform = spelling.group == "dpp_ctrl" || spelling.name == "dpp8" || spelling.name.ends_with("_mask");
  if (!is_uniform) return probe_values(assembler, example, spelling);
  static std::map<std::pair<const isa::Chip*, const ModifierSpelling*>, TakenModifier> known;
  const auto found = known.find({assembler.target().chip, &spelling});
  if (found == known.end()) {
    std::optional<TakenModifier> taken = probe_values(assembler, example, spelling);
    if (taken) known.insert({{assembler.target().chip, &spelling}, *taken});
    return taken;
  }
  TakenModifier taken = found->second;
  taken.line = with_modifier(example.line, taken.sample);
  if (!assembler.encode_as(*example.opcode, taken.line)) return std::nullopt;
  return taken;
}

/// Whether the example assembles with these modifiers in this order, and with the operands that they resize.
bool assemble_together(Assembler& assembler, const Example& example, const std::vector<const TakenModifier*>& chosen) {
  Line line = example.line;
  line.modifiers.clear();
  for (size_t place = 0; place < chosen.size(); ++place) {
    const TakenModifier& modifier = *chosen[place];
    if (place > 0 && are_alternatives(*chosen[place - 1]->spelling, *modifier.spelling)) continue;
    line.modifiers.push_back(modifier.sample);
    const std::optional<size_t> resized = resizable_operand(example, modifier.spelling->resizes);
    if (resized && modifier.spelling->kind == isa::ModifierKind::Flag)
      line.operands[*resized] = modifier.line.operands[*resized];
  }
  if (assembler.encode_as(*example.opcode, line)) return true;
  const std::optional<size_t> data = resizable_operand(example, "vdata");
  return data && fit_operand(assembler, example, line, *data, 64);
}

/// Settles the order of a form's modifiers, and which of them exclude each other.
class Ordering {
 public:
  Ordering(Assembler& assembler, const Example& example, const std::vector<TakenModifier>& taken)
      : assembler_(assembler), example_(example) {
    for (const TakenModifier& modifier : taken) order_.push_back(&modifier);
    if (assemble_together(assembler_, example_, order_)) return;
    const std::vector<const TakenModifier*> usual = std::exchange(order_, {});
    for (const TakenModifier* modifier : usual) insert(usual, modifier);
  }

  const std::vector<const TakenModifier*>& order() const { return order_; }
  const std::vector<std::string_view>& excluded_by(const TakenModifier* modifier) { return exclusions_[modifier]; }

 private:
  void insert(const std::vector<const TakenModifier*>& usual, const TakenModifier* added) {
    size_t place = order_.size();
    for (size_t index = order_.size(); index-- > 0;) {
      const TakenModifier* const earlier = order_[index];
      if (are_alternatives(*earlier->spelling, *added->spelling) || pair_assembles(usual, earlier, added, false))
        continue;
      if (pair_assembles(usual, earlier, added, true)) {
        place = index;
      } else {
        exclusions_[earlier].push_back(added->spelling->name);
        exclusions_[added].push_back(earlier->spelling->name);
      }
    }
    order_.insert(order_.begin() + static_cast<int>(place), added);
  }

  /// Tries the two beside the required modifiers, in their usual places or swapped.
  bool pair_assembles(const std::vector<const TakenModifier*>& usual, const TakenModifier* first,
                      const TakenModifier* second, bool is_swapped) {
    std::vector<const TakenModifier*> chosen;
    for (const TakenModifier* modifier : usual) {
      const ModifierSpelling& spelling = *modifier->spelling;
      if (modifier == first || modifier == second) {
        chosen.push_back((modifier == first) != is_swapped ? first : second);
      } else if (place_in(example_.line, spelling) != example_.line.modifiers.end() &&
                 !are_alternatives(spelling, *first->spelling) && !are_alternatives(spelling, *second->spelling)) {
        chosen.push_back(modifier);
      }
    }
    return assemble_together(assembler_, example_, chosen);
  }

  Assembler& assembler_;
  const Example& example_;
  std::vector<const TakenModifier*> order_;
  std::map<const TakenModifier*, std::vector<std::string_view>> exclusions_;
};

}  // namespace

std::vector<ProbedModifier> probe_modifiers(Assembler& assembler, const Example& example) {
  std::vector<TakenModifier> taken;
  for (const ModifierSpelling& spelling : modifier_spellings()) {
    if (!is_worth_trying(assembler.target().generation(), example, spelling)) continue;
    if (auto modifier = probe_or_recall(assembler, example, spelling)) taken.push_back(std::move(*modifier));
  }
  std::ranges::stable_sort(
      taken, {}, [&](const TakenModifier& modifier) { return goes_last(example.line.mnemonic, *modifier.spelling); });
  Ordering ordering(assembler, example, taken);
  std::vector<ProbedModifier> result;
  for (const TakenModifier* modifier : ordering.order()) {
    const ModifierSpelling& spelling = *modifier->spelling;
    std::string definition = modifier->fields;
    if (spelling.group == "dpp_ctrl" || is_required(assembler, example, spelling)) definition += " required";
    if (!spelling.group.empty()) definition += formatted(" group={}", spelling.group);
    const std::vector<std::string_view>& excluded = ordering.excluded_by(modifier);
    if (!excluded.empty()) definition += " excludes=" + joined(excluded, ",");
    result.push_back({spelling.name, definition + " | " + modifier->sample});
  }
  return result;
}

}  // namespace gfxasm::probe
