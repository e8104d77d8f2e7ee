// The hazard tables, row by row.
#include <doctest/doctest.h>

#include <map>

#include "base/format.h"
#include "base/strings.h"
#include "flow/hazards/gaps.h"
#include "isa/records.h"
#include "lint/hazard_edits.h"
#include "support/check.h"
#include "support/llvm_mc.h"
#include "support/mir_sequences.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::oracle_hazard_rows {
namespace {

using flow::hazards::Breach;
using flow::hazards::Remedy;
using isa::Cure;
using Lines = std::vector<std::string>;

/// For each sequence, the breaches of its last instruction. Each becomes a kernel, if `descriptor` has its lines.
std::vector<std::vector<Breach>> breaches_of(const isa::Target& target, const std::vector<Lines>& sequences,
                                             const isa::Hazards& hazards, std::string_view descriptor = {}) {
  std::string source;
  for (size_t index = 0; index < sequences.size(); ++index)
    source += formatted(".globl k{0}\nk{0}:\n{1}\ns_endpgm\n", index, joined(sequences[index], "\n"));
  for (size_t index = 0; index < sequences.size() && !descriptor.empty(); ++index)
    source += formatted(".rodata\n.p2align 6\n.amdhsa_kernel k{}\n{}.end_amdhsa_kernel\n", index, descriptor);
  const Analysis analysis =
      analyse(target.id(), "// gfxasm: off[missing-wait-states]\n" + source, {.wave_size = target.wave_size});
  for (const Diagnostic& each : analysis.diagnostics) {
    if (each.severity == Severity::Error) FAIL(target.id(), " ", describe(analysis, each));
  }
  const flow::Code& code = analysis.flow->code();
  std::map<Index, size_t> by_last_step;
  for (Index step = 0; step < code.size(); ++step) {
    if (code[step].is_known() && code.mnemonic(step) == "s_endpgm") by_last_step.emplace(step - 1, by_last_step.size());
  }
  std::vector<std::vector<Breach>> breaches(sequences.size());
  for (const Breach& breach : flow::hazards::find_breaches(*analysis.flow, analysis.flow->graph(), hazards)) {
    if (by_last_step.contains(breach.step)) breaches.at(by_last_step[breach.step]).push_back(breach);
  }
  return breaches;
}

/// How much of `cure` the lines hold. Of a wait, there is 1 or none.
int amount_in(const Lines& lines, Cure cure, isa::Generation generation) {
  const std::string spelled = spelled_cure(cure, generation);
  int amount = 0;
  for (const std::string& line : lines) {
    if (cure == Cure::SNop) {
      amount += line.starts_with("s_nop ") ? std::stoi(line.substr(6)) + 1 : 0;
    } else if (cure == Cure::VMov) {
      amount += line.starts_with("v_mov_b32") ? 1 : 0;
    } else if (contains(line, "depctr_va_vdst(0) depctr_va_sdst(0) depctr_va_ssrc(0)") || line == "s_wait_alu 0") {
      amount += cure == Cure::Idle ? 1 : 0;
    } else if (const size_t field = spelled.find(" depctr_"); field != std::string::npos) {
      amount += contains(line, spelled.substr(field, spelled.find('(') - field)) ? 1 : 0;
    } else {
      amount += line.starts_with(spelled) ? 1 : 0;
    }
  }
  return amount;
}

bool is_counted(Cure cure) {
  return cure == Cure::SNop || cure == Cure::VNop;
}

int amount_of(int missing, Cure cure) {
  return is_counted(cure) ? missing : std::min(missing, 1);
}

/// A sequence that breaks one row, and how much of its cure it lacks by the word of an oracle.
struct RowCase {
  isa::Target target;
  Lines lines;
  int missing = 0;
  std::string_view descriptor;
};

using RowCases = std::map<const isa::Hazard*, RowCase>;

isa::Hazards known_to_llvm(const isa::Silicon& silicon) {
  isa::Hazards hazards = isa::hazards_on(silicon);
  std::erase_if(hazards, [](const isa::Hazard* hazard) { return hazard->is_unlike_llvm; });
  return hazards;
}

std::vector<std::vector<Breach>> breaches_in(const MirBatch& batch, bool is_a0) {
  std::vector<Lines> sequences(batch.sequences.size());
  std::ranges::transform(batch.sequences, sequences.begin(), &MirSequence::lines);
  return breaches_of(batch.target, sequences, known_to_llvm({batch.target, is_a0}));
}

/// LLVM 22 has the counts of stepping A0.
const std::vector<std::vector<Breach>>& a0_breaches_in(const MirBatch& batch) {
  static std::map<const MirBatch*, std::vector<std::vector<Breach>>> known;
  if (!known.contains(&batch)) known[&batch] = breaches_in(batch, true);
  return known[&batch];
}

void add_cases_of_llc(const MirBatch& batch, const std::vector<std::vector<Breach>>& breaches, RowCases& cases) {
  for (size_t index = 0; index < breaches.size(); ++index) {
    const MirSequence& sequence = batch.sequences[index];
    for (const Breach& breach : breaches[index]) {
      const Cure cure = breach.hazard->cure;
      const int padding = amount_in(sequence.padding, cure, batch.target.generation());
      if (padding == amount_of(breach.missing(), cure))
        cases.try_emplace(breach.hazard, RowCase{batch.target, sequence.lines, padding});
    }
  }
}

void add_written_cases(RowCases& cases) {
  constexpr std::string_view sixteen_sgprs = ".amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 8\n";
  const std::string text = read_file(source_path("tests/oracle/hazard_cases.txt"));
  for (const isa::Record& record : isa::all_records(text)) {
    for (const isa::Row& row : record.rows()) {
      RowCase written{.target = target_named(row.word(0)), .descriptor = row.has("kernel") ? sixteen_sgprs : ""};
      for (const std::string_view line : split(row.text(), ";")) written.lines.emplace_back(trimmed(line));
      const std::vector<Breach> breaches = breaches_of(
          written.target, {written.lines}, isa::hazards_on({written.target, row.has("a0")}), written.descriptor)[0];
      const auto found = std::ranges::find_if(breaches, [&](const Breach& each) {
        return each.hazard->name == record.key() && each.hazard->is_unlike_llvm &&
               each.hazard->needed == parse_integer(row.word(1));
      });
      REQUIRE_MESSAGE(found != breaches.end(), row.text());
      written.missing = amount_of(found->missing(), found->hazard->cure);
      cases.try_emplace(found->hazard, written);
    }
  }
}

Lines cured_by(const RowCase& row_case, Cure cure, int amount) {
  std::string line = spelled_cure(cure, row_case.target.generation());
  if (line.empty()) line = cure == Cure::SNop ? "s_nop 0" : "v_mov_b32 v99, v99";
  Lines lines = row_case.lines;
  lines.insert(lines.end() - 1, amount, line);
  return lines;
}

std::string name_of_row(const isa::Hazard& hazard) {
  return formatted("{} on {}, {} passes, {}, needing {}", hazard.name, hazard.targets.text(), hazard.passes,
                   hazard.kind, hazard.needed);
}

void check_tables_ask_what_llc_pads() {
  size_t padded_count = 0;
  for (const MirBatch& batch : mir_batches()) {
    const std::vector<std::vector<Breach>>& breaches = a0_breaches_in(batch);
    for (size_t index = 0; index < breaches.size(); ++index) {
      const MirSequence& sequence = batch.sequences[index];
      Remedy remedy;
      for (const Breach& breach : breaches[index]) remedy.add(breach);
      for (int number = 0; number <= static_cast<int>(Cure::Idle); ++number) {
        const auto cure = static_cast<Cure>(number);
        if (amount_of(remedy[cure], cure) == amount_in(sequence.padding, cure, batch.target.generation())) continue;
        FAIL_CHECK(formatted("{}: '{}' is padded with '{}', and of cure {} we want {}", batch.target.id(),
                             joined(sequence.lines, "; "), joined(sequence.padding, "; "), number, remedy[cure]));
      }
      padded_count += sequence.padding.empty() ? 0 : 1;
    }
  }
  CHECK(padded_count > 1000);
}

void check_each_row_one_short_and_at_enough() {
  RowCases cases;
  for (const MirBatch& batch : mir_batches()) {
    add_cases_of_llc(batch, a0_breaches_in(batch), cases);
    if (batch.target.chip->name == "gfx1250") add_cases_of_llc(batch, breaches_in(batch, false), cases);
  }
  add_written_cases(cases);
  for (const isa::Hazard& hazard : isa::all_hazards()) {
    INFO(name_of_row(hazard));
    CHECK_FALSE(hazard.source.empty());
    const auto found = cases.find(&hazard);
    CHECK_MESSAGE(found != cases.end(), "no case shows this row");
    if (found == cases.end()) continue;
    const RowCase& row_case = found->second;
    const auto breaches = breaches_of(
        row_case.target,
        {cured_by(row_case, hazard.cure, row_case.missing - 1), cured_by(row_case, hazard.cure, row_case.missing)},
        {&hazard}, row_case.descriptor);
    REQUIRE_FALSE(breaches[0].empty());
    CHECK(amount_of(breaches[0][0].missing(), hazard.cure) == 1);
    CHECK(breaches[1].empty());
  }
}

}  // namespace

// One test, since both parts need the same runs of llc.
TEST_CASE("hazards: the tables agree with llc and each row fails one short of enough") {
  check_tables_ask_what_llc_pads();
  check_each_row_one_short_and_at_enough();
}

TEST_CASE("hazards: a generic target asks for no more than any of its chips") {
  const std::map<std::string, std::string> members{
      {"gfx9-generic", "gfx900..gfx90c"},      {"gfx9-4-generic", "gfx942..gfx950"},
      {"gfx10-1-generic", "gfx1010..gfx1013"}, {"gfx10-3-generic", "gfx1030..gfx1036"},
      {"gfx11-generic", "gfx1100..gfx1153"},   {"gfx12-generic", "gfx1200..gfx1201"}};
  for (const isa::Target& generic : isa::all_targets()) {
    if (!generic.chip->is_generic()) continue;
    CHECK_FALSE(isa::hazards_on({generic}).empty());
    for (const isa::Chip* chip : isa::TargetSet::parse(members.at(std::string(generic.chip->name))).chips()) {
      for (const isa::Hazard* shared : isa::hazards_on({generic})) {
        const auto is_as_strict = [&](const isa::Hazard& own) {
          return own.targets.contains({chip, generic.wave_size}) && own.name == shared->name &&
                 own.passes == shared->passes && own.needed >= shared->needed && own.level <= shared->level;
        };
        CHECK_MESSAGE(std::ranges::any_of(isa::all_hazards(), is_as_strict), name_of_row(*shared));
      }
    }
  }
}

TEST_CASE("hazards: each MFMA has as many passes as LLVM's scheduling model gives it") {
  for (const char* const chip : {"gfx908", "gfx90a", "gfx942", "gfx950"}) {
    const Outcome listing = run({built_program("gfxasm"), "isa", "--target", chip, "--format", "json"});
    Lines examples;
    for (const std::string_view text : split(listing.output, "\"")) {
      // The f8f6f4 forms depend on their operands, and hazard_pieces.txt has them.
      const bool is_matrix = text.starts_with("v_mfma_") || text.starts_with("v_smfmac_");
      if (is_matrix && contains(text, ", ") && !contains(text, "f64") && !contains(text, "f8f6f4") &&
          !contains(text, "ld_scale")) {
        examples.emplace_back(text);
      }
    }
    REQUIRE(examples.size() >= 20);
    const Outcome model = run({llvm_program("llvm-mca"), "-mtriple=amdgcn", formatted("-mcpu={}", chip),
                               "-instruction-tables", "-resource-pressure=false"},
                              {.input = joined(examples, "\n")});
    // The third column is how long it keeps the matrix unit busy.
    size_t count = 0;
    for (const std::string_view line : split(model.output, "\n")) {
      const size_t start = line.find("v_");
      if (start == std::string_view::npos) continue;
      const std::string_view mnemonic = split(line.substr(start), " \t")[0];
      CHECK_MESSAGE(isa::mfma_passes(target_named(chip), mnemonic, isa::MatrixInputs::Wide) ==
                        std::stoi(std::string(split(line, " ").at(2))),
                    line);
      ++count;
    }
    CHECK(count == examples.size());
  }
}

}  // namespace gfxasm::test::oracle_hazard_rows
