#include "flow/needed_values.h"

#include <algorithm>

#include "base/strings.h"

namespace gfxasm::flow {
namespace {

constexpr std::int64_t selects_high_destination = 8;

/// The first type in a mnemonic is its result's: 32 for `v_cvt_f32_f16`. Zero if it names none.
std::int64_t result_bits_of(std::string_view mnemonic) {
  for (const std::string_view word : split(mnemonic, "_")) {
    const size_t digits = word.find_first_of("0123456789");
    if (digits == std::string_view::npos) continue;
    const std::string_view letters = word.substr(0, digits);
    if (letters == "f" || letters == "i" || letters == "u" || letters == "b" || letters == "bf" || letters == "fp")
      return parse_integer(word.substr(digits)).value_or(0);
  }
  return 0;
}

bool crosses_lanes(const Form& form, std::string_view name) {
  const auto has_any = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(name, part); });
  };
  return form.has(Trait::Dpp) || form.has(Trait::Wmma) || form.has(Trait::Swmmac) || form.has(Trait::Vinterp) ||
         has_any({"mfma", "readlane", "writelane", "permlane", "permute", "swizzle", "image_sample", "image_gather",
                  "image_get_lod", "_read_b64_tr", "_read_b96_tr", "_load_tr", "v_cvt_scale_"});
}

}  // namespace

RegisterSet NeededValues::all() const {
  RegisterSet both = in_active_lanes;
  both.unite(in_any_lane);
  return both;
}

bool NeededValues::unite(const NeededValues& other) {
  const bool has_grown = in_active_lanes.unite(other.in_active_lanes);
  return in_any_lane.unite(other.in_any_lane) || has_grown;
}

ValueEffects::ValueEffects(Flow& flow) : flow_(flow), code_(flow.code()), lanes_(flow.shared<ActiveLanes>()) {
  by_form_.reserve(flow.program().forms.size());
  for (const Form& form : flow.program().forms) by_form_.push_back(effects_of(flow.program(), form));
}

/// LLVM's tables show many writes of a part of a register as writes of all of it.
ValueEffects::OfForm ValueEffects::effects_of(const Program& program, const Form& form) {
  const std::string_view name = program.mnemonic_of(form);
  OfForm effects{.reads_other_lanes = crosses_lanes(form, name)};
  const isa::Generation generation = program.target.generation();
  if (!form.has(Trait::Valu) || form.has(Trait::Sdwa) || generation < isa::Generation::Gfx9) return effects;
  const std::int64_t bits = result_bits_of(name);
  if (bits == 0 || bits > 16 || form.has(Trait::Mai)) return effects;
  if (bits < 16 || form.has(Trait::Wmma) || contains(name, "_mix")) {
    effects.keeps_bits = name.starts_with("v_cvt") || bits == 16;
  } else if (!contains(name, "_pk") && (generation > isa::Generation::Gfx9 || form.has(Trait::Vop3))) {
    // On gfx9, the 16-bit instructions with a short encoding clear the high half.
    const std::int64_t modifiers = value_in(program, form, FieldRole::Source0Modifiers).value_or(0);
    effects.written_half = (modifiers & selects_high_destination) != 0 ? RegisterHalf::High : RegisterHalf::Low;
  }
  return effects;
}

void ValueEffects::undo_writes(NeededValues& needed, Index step) const {
  if (lanes_.may_grow_at(step)) needed.in_any_lane.unite(needed.in_active_lanes);
  const OfForm& effects = by_form_[code_[step].form];
  for (const RegisterAccess& access : flow_.accesses(step)) {
    Register ended = access.registers;
    if (access.access != Access::Write || (ended.is_vector() && effects.keeps_bits)) continue;
    if (ended.is_vector() && ended.half == RegisterHalf::Whole) ended.half = effects.written_half;
    needed.in_active_lanes.remove(ended);
    if (!ended.is_vector() || lanes_.are_all_at(step)) needed.in_any_lane.remove(ended);
  }
}

void ValueEffects::add_read(NeededValues& needed, Index step, Register registers) const {
  (by_form_[code_[step].form].reads_other_lanes ? needed.in_any_lane : needed.in_active_lanes).add(registers);
}

}  // namespace gfxasm::flow
