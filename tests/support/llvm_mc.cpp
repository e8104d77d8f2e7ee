#include "support/llvm_mc.h"

#include <stdexcept>

#include "base/strings.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test {

isa::Target target_named(std::string_view id, int wave_size) {
  Result<isa::Target> target = isa::parse_target(id);
  if (target && wave_size != 0) target = isa::with_wave_size(*target, wave_size);
  if (!target) throw std::invalid_argument(target.error().message);
  return *target;
}

std::vector<std::string> llvm_mc_command(const isa::Target& target) {
  std::vector<std::string> command{llvm_program("llvm-mc"), "-triple=amdgcn-amd-amdhsa",
                                   "-mcpu=" + std::string(target.chip->name)};
  if (target.wave_size != target.chip->default_wave_size()) command.emplace_back("-mattr=+wavefrontsize64");
  for (const auto& [name, setting] : {std::pair{"xnack", target.xnack}, std::pair{"sramecc", target.sramecc}}) {
    if (setting == isa::FeatureSetting::Any) continue;
    command.push_back(std::string(setting == isa::FeatureSetting::On ? "-mattr=+" : "-mattr=-") + name);
  }
  return command;
}

std::vector<OracleLine> llvm_mc_encode(const isa::Target& target, const std::vector<std::string>& lines) {
  // Blank lines follow each line, because a bad token makes LLVM pass over the lines after it.
  constexpr size_t lines_per_case = 5;
  std::string source;
  for (const std::string& line : lines) source += ".text\n.byte 0\n" + line + "\n\n\n";
  std::vector<std::string> command = llvm_mc_command(target);
  command.emplace_back("-show-encoding");
  if (target.generation() >= isa::Generation::Gfx11) command.emplace_back("-mattr=+real-true16");
  const Outcome outcome = run(command, {.input = source});
  if (outcome.status > 1) throw std::runtime_error("llvm-mc died: " + outcome.errors.substr(0, 2000));

  std::vector<OracleLine> results(lines.size());
  size_t marks_seen = 0;
  for (const std::string_view line : split(outcome.output, "\n")) {
    if (trimmed(line).starts_with(".byte")) ++marks_seen;
    const size_t comment = line.find("; encoding: [");
    if (comment == std::string_view::npos) continue;
    OracleLine& result = results.at(marks_seen - 1);
    result.text = trimmed(line.substr(0, comment));
    for (const std::string_view byte : split(line.substr(line.find('[', comment)), "[],")) {
      result.bytes.push_back(parse_integer(byte).value_or(0));
    }
  }
  for (const std::string_view line : split(outcome.errors, "\n")) {
    const size_t message = line.find(" error: ");
    if (!line.starts_with("<stdin>:") || message == std::string_view::npos) continue;
    results.at((parse_integer(split(line, ":")[1]).value() - 1) /
               lines_per_case) = {.text = std::string(line.substr(message + 8))};
  }
  return results;
}

std::optional<std::string> llvm_mc_object(const isa::Target& target, const std::string& path,
                                          const std::vector<std::string>& options) {
  std::vector<std::string> command = llvm_mc_command(target);
  command.insert(command.end(), options.begin(), options.end());
  command.insert(command.end(), {"-filetype=obj", "-o", "-", path});
  Outcome outcome = run(command);
  if (outcome.status != 0) return std::nullopt;
  return std::move(outcome.output);
}

}  // namespace gfxasm::test
