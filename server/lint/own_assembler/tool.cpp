#include "lint/own_assembler/tool.h"

#include <algorithm>
#include <filesystem>

#include "base/child_process.h"
#include "base/format.h"
#include "base/strings.h"
#include "lint/own_assembler/remarks.h"
#include "lint/own_assembler/staging.h"
#include "project/config_edit.h"

namespace gfxasm::own_assembler {
namespace {

using Words = std::vector<std::string>;

std::chrono::milliseconds deadline_for(const Job& job) {
  return std::chrono::seconds(10 + job.size / 20'000);
}

/// clang looks for a file of options that is named after the triple, so a triple must not be a path.
std::string safe_triple(const std::string& triple) {
  const bool is_plain = triple.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
  return is_plain ? triple : std::string(default_triple);
}

std::string chip_name(const isa::Target& target) {
  return std::string(target.dropped_name.empty() ? target.chip->name : target.dropped_name);
}

bool has_other_wave_size(const isa::Target& target) {
  return target.wave_size != target.chip->default_wave_size();
}

Words llvm_mc_options(const AssemblyOptions& options) {
  const isa::Target& target = options.target;
  Words words{"-triple=" + safe_triple(options.triple), "-mcpu=" + chip_name(target), "-filetype=obj"};
  if (has_other_wave_size(target)) words.emplace_back("-mattr=-wavefrontsize32,+wavefrontsize64");
  const std::string id = target.id();
  for (const std::string_view feature : split(std::string_view(id).substr(target.chip->name.size()), ":"))
    words.push_back(formatted("-mattr={}{}", feature.back(), feature.substr(0, feature.size() - 1)));
  if (options.has_cu_mode) words.emplace_back("-mattr=+cumode");
  if (options.code_object_version != 0)
    words.push_back(formatted("--amdhsa-code-object-version={}", options.code_object_version));
  for (const auto& [name, value] : options.defines) words.push_back(formatted("--defsym={}={}", name, value));
  return words;
}

Words clang_options(const Job& job) {
  const AssemblyOptions& options = job.options;
  const isa::Target& target = options.target;
  Words words{"-x",
              job.needs_preprocessor ? "assembler-with-cpp" : "assembler",
              "-c",
              "--target=" + safe_triple(options.triple),
              "-mcpu=" + id_as_asked(target),
              "-nogpulib",
              "-fintegrated-as",
              "-fno-crash-diagnostics",
              "-fno-color-diagnostics",
              "-Qunused-arguments"};
  if (has_other_wave_size(target)) words.emplace_back("-mwavefrontsize64");
  if (options.has_cu_mode) words.emplace_back("-mcumode");
  if (options.code_object_version != 0)
    words.push_back(formatted("-mcode-object-version={}", options.code_object_version));
  for (const auto& [name, value] : options.defines)
    words.push_back(formatted("{}{}={}", job.needs_preprocessor ? "-D" : "-Wa,-defsym,", name, value));
  return words;
}

/// llvm-mc says so in passing, and then assembles for some other generation.
bool says_target_is_unknown(std::string_view output, const isa::Target& target) {
  const std::string quoted = "'" + chip_name(target);
  return contains(output, quoted + "' is not a recognized processor") ||
         contains(output, "invalid target ID " + quoted) || contains(output, "unknown target CPU " + quoted);
}

std::string first_words_of(std::string_view output) {
  const std::vector<std::string_view> lines = split(output, "\r\n");
  const auto error =
      std::ranges::find_if(lines, [](std::string_view line) { return contains(lower_case(line), "error"); });
  return lines.empty() ? "" : formatted(": {}", (error == lines.end() ? lines[0] : *error).substr(0, 300));
}

}  // namespace

Tool::Tool(const std::string& program) : name_(std::filesystem::path(program).filename()) {
  std::error_code ignored;
  program_ = contains(program, "/") ? std::filesystem::absolute(program, ignored).string() : program;
  if (contains(name_, "llvm-mc") || contains(name_, "clang")) is_llvm_mc_ = contains(name_, "llvm-mc");
}

Result<Verdict> Tool::assemble(const Job& job) {
  const auto failure = [&](const std::string& what) { return Error{formatted("'{}' {}", name_, what)}; };
  Staging staging;
  if (const Result<Done> staged = staging.stage(job); !staged) return failure("was not run: " + staged.error().message);
  ChildCommand command{{program_, "--version"}, staging.working_folder(), deadline_for(job), job.stop};
  if (!is_llvm_mc_) {
    const Result<ChildOutcome> version = run_child(command);
    if (!version) return failure(version.error().message);
    is_llvm_mc_ = contains(version->output, "LLVM version") && !contains(version->output, "clang version");
  }
  command.words = is_llvm_mc_.value() ? llvm_mc_options(job.options) : clang_options(job);
  command.words.insert(command.words.begin(), program_);
  for (const std::string& folder : staging.include_folders()) command.words.insert(command.words.end(), {"-I", folder});
  command.words.insert(command.words.end(), {"-o", staging.object_path(), staging.main_path()});

  const Result<ChildOutcome> outcome = run_child(command);
  if (!outcome) return failure(outcome.error().message);
  if (says_target_is_unknown(outcome->output, job.options.target)) return Verdict{.knows_target = false};
  Verdict verdict{.remarks = read_remarks(outcome->output, staging)};
  if (outcome->exit_status == 0) {
    const auto object = Files().read(staging.object_path());
    if (!object || (*object)->text().empty()) return failure("wrote no object; is it clang or llvm-mc?");
    verdict.object = (*object)->text();
  } else if (std::ranges::count(verdict.remarks, Severity::Error, &Remark::severity) == 0) {
    return failure(formatted("failed with status {}{}", outcome->exit_status, first_words_of(outcome->output)));
  }
  return verdict;
}

}  // namespace gfxasm::own_assembler
