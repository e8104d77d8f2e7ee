// Hazards in what clang makes.
#include <doctest/doctest.h>

#include <random>

#include "base/format.h"
#include "base/strings.h"
#include "rules/wait_state_findings.h"
#include "support/clang_output.h"
#include "support/llvm_mc.h"

namespace gfxasm::test::oracle_compiled_hazards {
namespace {

using Lines = std::vector<std::string_view>;

std::string warnings_in(const isa::Target& target, const std::string& assembly) {
  const Analysis analysis = analyse(target.id(), assembly, {.wave_size = target.wave_size});
  std::string text;
  for (const Diagnostic& each : analysis.diagnostics) {
    if (each.severity == Severity::Error || (each.rule == "missing-wait-states" && each.severity == Severity::Warning))
      text += describe(analysis, each) + "\n";
  }
  return text;
}

std::string_view code_of(std::string_view line) {
  return trimmed(line.substr(0, line.find(';')));
}

/// The instructions and labels of each function, which is quicker to check than the whole file.
std::vector<Lines> functions_in(std::string_view assembly) {
  std::vector<Lines> functions(1);
  for (const std::string_view line : split(assembly.substr(0, assembly.find(".amdgpu_metadata")), "\n")) {
    const std::string_view code = code_of(line);
    if (code.starts_with(".Lfunc_end")) functions.emplace_back();
    const bool is_instruction = line.starts_with('\t') && !code.empty() && !code.starts_with('.');
    if (code.starts_with("s_delay_alu")) continue;
    if (is_instruction || code.starts_with(".LBB")) functions.back().push_back(code);
  }
  return functions;
}

bool is_padding(std::string_view line) {
  return line.starts_with("s_nop") || line == "v_nop";
}

bool starts_with_any(std::string_view line, std::initializer_list<std::string_view> stems) {
  return std::ranges::any_of(stems, [&](std::string_view stem) { return line.starts_with(stem); });
}

/// LLVM put each of them there for the instruction that follows. This leaves out, by the text alone, those for which
/// AMD's manuals ask less: before a carry or a load, after packed arithmetic, and between two writes of AGPRs.
/// So it does a `v_nop` at the head of a loop, which LLVM adds before it has padded the rest of the loop.
bool is_needed(const Lines& lines, size_t index, size_t next) {
  const auto starts_shadow = [](std::string_view line) {
    return starts_with_any(line, {"v_wmma", "v_exp", "v_rcp", "v_rsq", "v_sqrt", "v_log", "v_sin"});
  };
  if (lines[index] == "v_nop") return std::ranges::any_of(std::span(lines).first(index), starts_shadow);
  return !starts_with_any(lines[next], {"v_addc_", "v_subb", "global_load", "s_sendmsg", "s_load"}) &&
         !(lines[index - 1].starts_with("v_accvgpr_write") && lines[next].starts_with("v_accvgpr_write")) &&
         !(lines[index] == "s_nop 0" && lines[index - 1].starts_with("v_pk_"));
}

struct Mutant {
  isa::Target target;
  std::string text;
  /// Of the instruction that the padding stood before, counting from 0.
  size_t line = 0;
};

void add_mutants(const isa::Target& target, const Lines& lines, std::vector<Mutant>& mutants) {
  for (size_t index = 1; index < lines.size(); ++index) {
    if (!is_padding(lines[index])) continue;
    const size_t next =
        std::find_if_not(lines.begin() + static_cast<std::ptrdiff_t>(index), lines.end(), is_padding) - lines.begin();
    if (next == lines.size() || !is_needed(lines, index, next)) continue;
    Lines left = lines;
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(index));
    mutants.push_back({target, joined(left, "\n") + "\n", next - 1});
  }
}

}  // namespace

TEST_CASE("hazards: compiled kernels draw no warning") {
  std::vector<isa::Target> targets = targets_of_each_generation();
  targets.push_back(target_named("gfx1100", 64));
  for (const isa::Target& target : targets) {
    INFO(target.id());
    for (const std::string file : {"lanes.cl", "memory.cl"})
      CHECK_MESSAGE(warnings_in(target, clang_output_of(file, target, {})) == "", file);
  }
}

TEST_CASE("hazards: kernels compiled for XNACK or expert scheduling are clean only with their padding") {
  for (const std::string_view name : {"gfx942:xnack+", "gfx1200", "gfx1250"}) {
    const isa::Target target = target_named(name);
    const bool is_expert = !contains(name, "xnack");
    for (const std::string file : {"lanes.cl", "memory.cl"}) {
      INFO(name, " ", file);
      const std::string assembly =
          clang_output_of(file, target, {"-mllvm", formatted("-amdgpu-expert-scheduling-mode={}", is_expert)});
      CHECK(warnings_in(target, assembly) == "");
      Lines lines = split(assembly, "\n");
      std::erase_if(lines,
                    [](std::string_view line) { return contains(line, "s_wait_alu") || contains(line, "s_nop"); });
      const Analysis stripped = analyse(name, joined(lines, "\n"));
      CHECK(gaps_in(stripped).size() >= 3);
      // Nothing can be put between `s_getpc_b64` and the sum that counts from it.
      for (const Diagnostic& gap : gaps_in(analyse(name, with_gaps_filled(stripped))))
        CHECK_MESSAGE((gap.fixes.empty() && gap.message.starts_with("'s_")), gap.message);
    }
  }
}

TEST_CASE("hazards: the gaps that LLVM 22 leaves after a WMMA on gfx1250 are found") {
  const isa::Target target = target_named("gfx1250");
  const Analysis analysis = analyse("gfx1250", clang_output_of("wmma_gaps.cl", target, {}));
  const auto has_warning = [&](std::string_view start, std::string_view reason) {
    return std::ranges::any_of(gaps_in(analysis), [&](const Diagnostic& gap) {
      return gap.severity == Severity::Warning && gap.message.starts_with(start) &&
             contains(gap.notes.at(0).message, reason);
    });
  };
  CHECK(has_warning("'v_dual_", "still reading its inputs"));
  CHECK(has_warning("'v_", "still reading C"));
  CHECK(warnings_in(target, with_gaps_filled(analysis)) == "");
}

TEST_CASE("hazards: deleting one needed nop is reported on the line that needed it") {
  std::vector<Mutant> mutants;
  for (const char* const name : {"gfx700", "gfx803", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1250"}) {
    const isa::Target target = target_named(name);
    const std::string assembly = clang_output_of("lanes.cl", target, {});
    for (const Lines& function : functions_in(assembly)) add_mutants(target, function, mutants);
  }
  std::shuffle(mutants.begin(), mutants.end(), std::mt19937(8));
  REQUIRE(mutants.size() >= 200);
  mutants.resize(200);
  std::string missed;
  size_t missed_count = 0;
  for (const Mutant& mutant : mutants) {
    const Analysis analysis = analyse(mutant.target.id(), mutant.text);
    const auto is_there = [&](const Diagnostic& gap) {
      return analysis.file->line_of(gap.place.range.begin) == mutant.line;
    };
    if (std::ranges::none_of(gaps_in(analysis), is_there)) {
      const Lines lines = split(mutant.text, "\n");
      missed += formatted("{}: {}; {}\n", mutant.target.id(), lines[mutant.line - 1], lines[mutant.line]);
      ++missed_count;
    }
    CHECK(gaps_in(analyse(mutant.target.id(), with_gaps_filled(analysis))).empty());
  }
  CHECK_MESSAGE(missed_count * 100 <= mutants.size(), missed);
}

}  // namespace gfxasm::test::oracle_compiled_hazards
