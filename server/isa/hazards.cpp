#include "isa/hazards.h"

#include "base/strings.h"
#include "isa/data_files.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

constexpr auto cure_names =
    std::to_array<std::string_view>({"", "v_nop", "v_mov", "s_mov", "vscnt", "depctr_va_vdst", "depctr_vm_vsrc",
                                     "depctr_sa_sdst", "depctr_va_sdst", "depctr_va_vcc", "idle"});
constexpr auto hazard_link_names =
    std::to_array<std::string_view>({"", "same-range", "other-range", "same-mnemonic", "other-mnemonic", "same-hwreg",
                                     "vcc-alias", "pairs", "once", "both"});

/// A row, which takes from its record's head whatever it does not say itself.
struct HazardRow {
  const Row& head;
  const Row& row;

  std::string_view field(std::string_view name) const {
    return row.field(name).empty() ? head.field(name) : row.field(name);
  }
  bool has(std::string_view flag) const { return row.has(flag) || head.has(flag); }

  HazardPart part(std::string_view name) const {
    const std::string_view text = field(name);
    const size_t colon = text.find(':');
    return {text.substr(0, colon), colon == std::string_view::npos ? "" : text.substr(colon + 1)};
  }

  HazardLevel level() const {
    if (has("quiet")) return HazardLevel::Quiet;
    return has("info") ? HazardLevel::Info : HazardLevel::Warning;
  }
};

Hazard hazard_in(const HazardRow& text) {
  Hazard hazard{.name = text.head.word(0),
                .reason = text.head.text(),
                .source = text.row.text(),
                .targets = text.row.targets(0),
                .before = text.part("before"),
                .within = static_cast<int>(text.head.number("within").value_or(0)),
                .through = text.field("through"),
                .before_ends = text.field("before-ends"),
                .first = text.part("first"),
                .kind = text.field("kind"),
                .second = text.part("second"),
                .link = enumerator_named<HazardLink>(hazard_link_names, text.field("when")),
                .counts = text.field("counts"),
                .ends = text.field("ends"),
                .waits = text.head.list("waits"),
                .doubt = text.field("doubt"),
                .level = text.level(),
                .cure = enumerator_named<Cure>(cure_names, text.field("cure")),
                .needs_expert_mode = text.has("expert"),
                .is_unlike_llvm = text.has("unlike-llvm")};
  if (const std::vector<std::string_view> unless = split(text.field("unless"), "*"); !unless.empty()) {
    hazard.unless_count = static_cast<int>(parse_integer(unless.at(0)).value_or(0));
    hazard.unless = unless.at(1);
  }
  if (text.has("xnack-on")) hazard.xnack = FeatureSetting::On;
  if (text.has("xnack-any")) hazard.xnack = FeatureSetting::Any;
  if (text.has("a0") || text.has("b0")) hazard.is_for_b0 = text.has("b0");
  return hazard;
}

std::vector<Hazard> read_hazards() {
  std::vector<Hazard> hazards;
  for (const DataFile& file : data_files("data/hazards/")) {
    for (const Record& record : all_records(file.text)) {
      for (const Row& row : record.rows()) {
        const std::vector<int> passes = row.numbers("passes");
        const std::vector<int> counts = row.numbers("need");
        for (size_t index = 0; index < counts.size(); ++index) {
          Hazard& hazard = hazards.emplace_back(hazard_in({record.head, row}));
          hazard.needed = counts[index];
          hazard.passes = passes.empty() ? 0 : passes.at(index);
        }
      }
    }
  }
  return hazards;
}

struct PassRule {
  TargetSet targets;
  std::string_view part;
  int wide = 0;
  int narrow = 0;
};

std::vector<PassRule> read_pass_rules() {
  std::vector<PassRule> rules;
  for (const Record& record : all_records(data_file("data/mfma-passes.txt"))) {
    for (const Row& row : record.rows()) {
      const int passes = row.numbers("passes").at(0);
      rules.push_back(
          {record.head.targets(0), row.word(0), passes, static_cast<int>(row.number("narrow").value_or(passes))});
    }
  }
  return rules;
}

}  // namespace

std::span<const Hazard> all_hazards() {
  static const std::vector<Hazard> hazards = read_hazards();
  return hazards;
}

Hazards hazards_on(const Silicon& silicon) {
  const Target& target = silicon.target;
  const bool is_b0 = target.chip->name == "gfx1250" && !silicon.is_a0;
  const FeatureSetting xnack = target.chip->has_xnack ? target.xnack : FeatureSetting::Off;
  Hazards hazards;
  for (const Hazard& hazard : all_hazards()) {
    if (hazard.targets.contains(target) && hazard.xnack.value_or(xnack) == xnack &&
        hazard.is_for_b0.value_or(is_b0) == is_b0) {
      hazards.push_back(&hazard);
    }
  }
  return hazards;
}

int mfma_passes(const Target& target, std::string_view mnemonic, MatrixInputs inputs) {
  static const std::vector<PassRule> rules = read_pass_rules();
  for (const PassRule& rule : rules) {
    if (contains(mnemonic, rule.part) && rule.targets.contains(target))
      return inputs == MatrixInputs::Wide ? rule.wide : rule.narrow;
  }
  return 0;
}

}  // namespace gfxasm::isa
