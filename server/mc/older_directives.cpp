#include "mc/older_directives.h"

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCSymbol.h>
#include <llvm/TargetParser/TargetParser.h>

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace gfxasm::mc {
namespace {

struct OlderDirective {
  std::string_view name;
  /// What closes its block, if it opens one.
  std::string_view closing;
};

constexpr std::array<OlderDirective, 14> version_2_directives{{
    {".hsa_code_object_version", ""},
    {".hsa_code_object_isa", ""},
    {".amd_amdgpu_isa", ""},
    {".amdgpu_hsa_kernel", ""},
    {".amdgpu_hsa_module_global", ""},
    {".amdgpu_hsa_program_global", ""},
    {".hsatext", ""},
    {".hsadata_global_agent", ""},
    {".hsadata_global_program", ""},
    {".hsarodata_readonly_agent", ""},
    {".amd_kernel_code_t", ".end_amd_kernel_code_t"},
    {".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"},
    {".amdgpu_code_object_metadata", ".end_amdgpu_code_object_metadata"},
    {".amdgpu_runtime_metadata", ".end_amdgpu_runtime_metadata"},
}};

std::optional<TextRange> dropped_chip_in(std::string_view text, TextRange statement) {
  for (const std::string_view chip : isa::dropped_chips) {
    const size_t at = statement.in(text).find(chip);
    if (at != std::string_view::npos) return TextRange::between(at, at + chip.size()).shifted(statement.begin);
  }
  return std::nullopt;
}

/// The names are equally long, and the buffer is a copy of our own, so the one can stand in the other's place.
llvm::ParseStatus parse_as_heir(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive,
                                TextRange chip) {
  const std::string written(chip.in(run.reader.text()));
  char* const place = const_cast<char*>(run.reader.text().data()) + chip.begin;
  std::ranges::copy(isa::heir_of_dropped_chips, place);
  const llvm::ParseStatus status = amdgpu.parseDirective(directive);
  std::ranges::copy(written, place);
  run.records.allowances.push_back({AllowanceKind::DroppedChip, {run.reader.buffer(), chip}});
  return status;
}

/// Under version 2, LLVM defined these in place of `.amdgcn.gfx_generation_number` and its kin.
void define_version_2_symbols(Run& run, llvm::MCAsmParser& parser) {
  const llvm::AMDGPU::IsaVersion version = llvm::AMDGPU::getIsaVersion(run.subtarget.getCPU());
  const std::array<std::pair<const char*, unsigned>, 6> symbols{{{".option.machine_version_major", version.Major},
                                                                 {".option.machine_version_minor", version.Minor},
                                                                 {".option.machine_version_stepping", version.Stepping},
                                                                 {".kernel.sgpr_count", 0},
                                                                 {".kernel.vgpr_count", 0},
                                                                 {".kernel.agpr_count", 0}}};
  llvm::MCContext& context = parser.getContext();
  for (const auto& [name, value] : symbols) {
    llvm::MCSymbol* const symbol = context.getOrCreateSymbol(name);
    if (symbol->isUndefined() && !symbol->isVariable())
      symbol->setVariableValue(llvm::MCConstantExpr::create(value, context));
  }
}

llvm::ParseStatus pass_over_version_2(Run& run, llvm::MCAsmParser& parser, std::string_view closing) {
  const std::string_view text = run.reader.text();
  std::optional<StatementExtent> last = run.reader.statement_extent();
  if (!closing.empty()) {
    for_each_statement(text, std::exchange(last, std::nullopt)->comment.end, [&](const StatementExtent& line) {
      if (word_from(text, line.range.begin).in(text) == closing) last = line;
      return !last;
    });
  }
  if (!last) run.faults.add_here(FaultKind::UnclosedBlock, "no matching '" + std::string(closing) + "'");
  run.records.allowances.push_back(
      {AllowanceKind::CodeObjectV2, {run.reader.buffer(), word_from(text, run.reader.statement_begin())}});
  define_version_2_symbols(run, parser);
  run.reader.seek(last.value_or(run.reader.statement_extent()).comment.end);
  return llvm::ParseStatus::Success;
}

bool asks_for_version_2(const Reader& reader) {
  const std::vector<TextRange> parts = split_statement(reader.text(), reader.statement_extent().range);
  return parts.size() == 2 && parse_integer(parts[1].in(reader.text())) == 2;
}

bool names_stepping(const Run& run) {
  const std::string_view statement = run.reader.statement_extent().range.in(run.reader.text());
  return run.job.options.target.chip->name == "gfx1250" &&
         (contains(statement, "-gfx1250-strict") || contains(statement, ":gfx1250-b0-specific"));
}

}  // namespace

llvm::ParseStatus parse_allowing_older(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive) {
  const std::string_view name = directive.getString();
  if (!name.starts_with(".amd") && !name.starts_with(".hsa")) return amdgpu.parseDirective(directive);
  if (name == ".amdgcn_target" && run.job.options.target.chip->name == isa::heir_of_dropped_chips) {
    const std::optional<TextRange> chip = dropped_chip_in(run.reader.text(), run.reader.statement_extent().range);
    if (chip) return parse_as_heir(run, amdgpu, directive, *chip);
  }
  if (name == ".amdgcn_target" && names_stepping(run)) {
    run.reader.seek(run.reader.statement_extent().comment.end);
    return llvm::ParseStatus::Success;
  }
  if (name == ".amdhsa_code_object_version" && asks_for_version_2(run.reader)) {
    return pass_over_version_2(run, amdgpu.getParser(), "");
  }
  const auto* const older = std::ranges::find(version_2_directives, name, &OlderDirective::name);
  if (older == version_2_directives.end()) return amdgpu.parseDirective(directive);
  // LLVM still knows some of them for systems other than HSA, but refuses this one with an error of its own.
  const llvm::ParseStatus status =
      name == ".amd_amdgpu_hsa_metadata" ? llvm::ParseStatus::NoMatch : amdgpu.parseDirective(directive);
  return status.isNoMatch() ? pass_over_version_2(run, amdgpu.getParser(), older->closing) : status;
}

}  // namespace gfxasm::mc
