// Checks the replacements against the instruction database, the descriptions and llvm-mc.
#include "isa/renames.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/descriptions.h"
#include "isa/instructions.h"
#include "isa/pattern_book.h"
#include "support/llvm_mc.h"

namespace gfxasm::isa::oracle_renames {
namespace {

/// One chip of each architecture, and gfx906 for what GCN5 gained later.
std::vector<Target> sample_targets() {
  std::vector<Target> targets;
  for (const Chip& chip : chips()) {
    const bool is_first = targets.empty() || targets.back().chip->architecture != chip.architecture;
    if (!chip.is_generic() && (is_first || chip.name == "gfx906")) targets.push_back(default_target(chip));
  }
  return targets;
}

/// The operands of each example of `mnemonic`, from every architecture that has it.
std::vector<std::vector<std::string_view>> example_operands(std::string_view mnemonic) {
  std::vector<std::vector<std::string_view>> lists;
  for (const Target& target : sample_targets()) {
    const Instruction* instruction = find_instruction(target, mnemonic);
    if (instruction == nullptr) continue;
    const std::string& example = instruction->forms.front().example;
    std::vector<std::string_view>& operands = lists.emplace_back();
    for (const TextRange part : split_statement(example, TextRange::between(0, example.size()))) {
      if (part.begin > 0) operands.push_back(part.in(example));
    }
  }
  return lists;
}

void check_offer(const Replacement& offer, const Target& target) {
  CHECK((offer.is_exact || offer.note.ends_with('.')));
  CHECK(offer.code.empty() == (offer.kind == ReplacementKind::Remove));
  for (const std::string& line : offer.code) CHECK(find_instruction(target, split(line, " ").at(0)) != nullptr);
}

/// Rewrites to try on one target. Each must assemble with the operands of at least one example.
class RewriteTrial {
 public:
  void add(std::string_view mnemonic, const Replacement& offer) {
    for (const std::vector<std::string_view>& operands : example_operands(mnemonic)) {
      const std::optional<std::vector<std::string>> lines = rewritten_lines(offer, operands);
      for (size_t index = 0; index < offer.code.size(); ++index) {
        owners_.push_back(std::string(mnemonic) + " -> " + offer.code[index]);
        lines_.push_back(lines ? lines->at(index) : "too_few_operands");
      }
    }
  }

  void check_on(const Target& target) const {
    const std::vector<test::OracleLine> results = test::llvm_mc_encode(target, lines_);
    std::set<std::string> failed(owners_.begin(), owners_.end());
    for (size_t index = 0; index < results.size(); ++index) {
      if (!results[index].bytes.empty()) failed.erase(owners_[index]);
    }
    CHECK_MESSAGE(failed.empty(), target.id(), ": ", joined(failed, "\n"));
  }

 private:
  std::vector<std::string> owners_;
  std::vector<std::string> lines_;
};

TEST_CASE("every replacement exists on its target and every rewrite assembles") {
  std::set<const PatternBook::Pattern*> used;
  for (const Target& target : sample_targets()) {
    RewriteTrial trial;
    for (const std::string_view mnemonic : all_mnemonics()) {
      INFO(mnemonic, " on ", target.id());
      const std::vector<Replacement> offers = replacements_on(mnemonic, target);
      for (const Replacement& offer : offers) {
        check_offer(offer, target);
        if (offer.kind == ReplacementKind::Rewrite) trial.add(mnemonic, offer);
      }
      if (offers.empty()) continue;
      const std::string_view kind = find_instruction(target, mnemonic) != nullptr ? "changed" : "instead";
      for (const auto& match : description_book().matches(kind, mnemonic, *target.chip)) used.insert(match.pattern);
    }
    trial.check_on(target);
  }
  for (const std::string_view kind : {"instead", "changed"}) {
    for (const PatternBook::Pattern& pattern : description_book().patterns().at(kind)) {
      CHECK_MESSAGE(used.contains(&pattern), "unused: ", pattern.source);
    }
  }
}

TEST_CASE("instructions that are described alike on two chips replace each other") {
  std::map<std::string, std::set<std::string_view>> names_by_meaning;
  std::vector<std::tuple<Target, std::string_view, std::string>> instructions;
  for (const Target& target : sample_targets()) {
    for (const std::string_view mnemonic : mnemonics(target)) {
      const Description description = describe_instruction(mnemonic, target).value();
      instructions.emplace_back(target, mnemonic, description.summary + description.formula);
      names_by_meaning[description.summary + description.formula].insert(mnemonic);
    }
  }
  for (const auto& [target, mnemonic, meaning] : instructions) {
    for (const std::string_view foreign : names_by_meaning[meaning]) {
      if (find_instruction(target, foreign) != nullptr) continue;
      const std::vector<std::string> code{std::string(mnemonic)};
      const std::string where = std::string(foreign) + " on " + target.id();
      CHECK_MESSAGE(std::ranges::count(replacements_on(foreign, target), code, &Replacement::code) > 0, where);
    }
  }
}

TEST_CASE("every modifier rule is used and what it offers assembles") {
  const std::vector<std::pair<std::string_view, std::string_view>> instructions{
      {"load", "buffer_load_dword v0, off, s[0:3], s4"},
      {"store", "buffer_store_dword v0, off, s[0:3], s4"},
      {"atomic", "buffer_atomic_add v0, off, s[0:3], s4"},
      {"other", "v_mov_b32 v0, v1"},
      {"load", "lds_param_load v0, attr0.x"},
      {"load", "ds_param_load v0, attr0.x"},
      {"load", "image_load"},
      {"other", "exp"}};
  const std::vector<std::string_view> modifiers = split(
      "glc slc dlc scc sc0 sc1 nt th th:TH_ATOMIC_RETURN th:TH_ATOMIC_NT_RETURN th:TH_LOAD_NT th:TH_STORE_NT "
      "th:TH_ATOMIC_NT scope:SCOPE_CU scope:SCOPE_SE scope:SCOPE_DEV scope:SCOPE_SYS addr64 gds lds da dim row_share "
      "row_share:3 row_newbcast row_newbcast:3 row_xmask row_xmask:0 row_xmask:1 row_xmask:2 row_xmask:3 row_xmask:7 "
      "row_xmask:8 row_xmask:15 dpp8 wave_shl wave_shr wave_rol wave_ror row_bcast:15 row_bcast:31 fi dst_sel "
      "dst_unused src0_sel src1_sel wait_vdst:1 wait_va_vdst:1 vm compr glc+slc nt+sc0 sc0+sc1 glc+scc",
      " ");
  std::set<const PatternBook::Pattern*> used;
  for (const Target& target : sample_targets()) {
    std::vector<std::string> lines;
    for (const auto& [access, line] : instructions) {
      const std::string_view mnemonic = split(line, " ").at(0);
      if (find_instruction(target, mnemonic) == nullptr) continue;
      for (const std::string_view modifier : modifiers) {
        for (const Replacement& offer : modifier_replacements_on(modifier, mnemonic, target)) {
          const std::string key = std::string(access) + "/" + std::string(modifier);
          for (const auto& match : description_book().matches("modifier", key, *target.chip))
            used.insert(match.pattern);
          if (!offer.code.empty() && contains(line, " ")) lines.push_back(std::string(line) + " " + offer.code.at(0));
        }
      }
    }
    const std::vector<test::OracleLine> results = test::llvm_mc_encode(target, lines);
    for (size_t index = 0; index < lines.size(); ++index) {
      CHECK_MESSAGE(!results.at(index).bytes.empty(), lines[index], " on ", target.id(), ": ", results[index].text);
    }
  }
  for (const PatternBook::Pattern& pattern : description_book().patterns().at("modifier")) {
    CHECK_MESSAGE(used.contains(&pattern), "unused: ", pattern.source);
  }
}

}  // namespace
}  // namespace gfxasm::isa::oracle_renames
