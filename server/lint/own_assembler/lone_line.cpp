#include "lint/own_assembler/lone_line.h"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "base/format.h"

namespace gfxasm::own_assembler {
namespace {

/// Zeros where the object is too short.
template <typename Record>
Record record_at(std::string_view object, std::uint64_t offset) {
  Record record{};
  if (offset <= object.size() && sizeof record <= object.size() - offset)
    std::memcpy(&record, object.data() + offset, sizeof record);
  return record;
}

std::string_view code_section_of(std::string_view object) {
  const auto header = record_at<Elf64_Ehdr>(object, 0);
  for (size_t index = 0; index < header.e_shnum; ++index) {
    const auto section = record_at<Elf64_Shdr>(object, header.e_shoff + index * sizeof(Elf64_Shdr));
    if ((section.sh_flags & SHF_EXECINSTR) != 0 && section.sh_offset <= object.size())
      return object.substr(section.sh_offset, section.sh_size);
  }
  return {};
}

}  // namespace

Result<TrialResult> try_line(Tool& tool, const Trial& trial, const isa::Target& target) {
  if (!is_lone_instruction(trial.text)) return Error{"expected one instruction, such as 'v_mov_b32 v0, v1'"};
  const Result<Verdict> verdict = tool.assemble(
      {.files = {make_source("line.s", trial.text)}, .options = {.target = target, .defines = trial.symbols}});
  if (!verdict) return Error{"could not check: " + verdict.error().message};
  if (!verdict->knows_target)
    return TrialResult{.refusal = formatted("{} does not know {}", tool.name(), target.chip->name)};
  const auto error = std::ranges::find(verdict->remarks, Severity::Error, &Remark::severity);
  if (error != verdict->remarks.end()) return TrialResult{.refusal = formatted("{}: {}", tool.name(), error->message)};
  const std::string_view code = code_section_of(verdict->object);
  if (code.empty()) return Error{formatted("could not check: '{}' wrote an object with no code", tool.name())};
  return TrialResult{.bytes = {code.begin(), code.end()}};
}

}  // namespace gfxasm::own_assembler
