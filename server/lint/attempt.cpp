#include "lint/attempt.h"

#include <algorithm>
#include <set>

#include "base/lexical.h"
#include "base/strings.h"
#include "lint/assemble.h"
#include "lint/conditional_text.h"
#include "lint/registry.h"
#include "project/include_tree.h"

namespace gfxasm {
namespace {

constexpr int most_runs_for_parameters = 24;

size_t count_refusals(const Program& program) {
  std::set<Span> statements;
  for (const Fault& fault : program.faults) {
    if (fault.is_error()) statements.insert(fault.statement);
  }
  return statements.size();
}

ConditionalText text_steered_by(const Program& program, std::span<const BuildParameter> parameters) {
  return {program, [parameters](std::string_view condition) {
            return std::ranges::any_of(parameters, [&](const auto& each) { return holds_word(condition, each.name); });
          }};
}

/// LLVM takes a 0 there only if the target says `xnack-`.
std::optional<FileRange> line_that_needs_xnack_off(const Program& program) {
  if (!program.target.chip->has_xnack || program.target.xnack != isa::FeatureSetting::Any) return std::nullopt;
  for (const Fault& fault : program.faults) {
    if (fault.statement && program.text(fault.statement).starts_with(".amdhsa_reserve_xnack_mask"))
      return Origins(program).written(fault.statement);
  }
  return std::nullopt;
}

class Attempter {
 public:
  Attempter(Attempt& attempt, const CheckContext& context)
      : attempt_(attempt), analysis_(attempt.analysis), context_(context) {}

  void run() {
    if (!assemble() || context_.purpose == Purpose::Object) return;
    for (int runs = 1; runs < most_runs_for_parameters && attempt_.refusal_count > 0 && !attempt_.is_exhausting;
         ++runs) {
      try_xnack_off();
      if (attempt_.refusal_count == 0 || !(add_parameters() || take_next_value())) break;
      if (!assemble()) return;
    }
    if (!attempt_.is_exhausting) try_wave64();
    if (!attempt_.parameters.empty()) judge_parameters();
  }

 private:
  bool assemble() {
    for (const BuildParameter& parameter : attempt_.parameters) {
      analysis_.settings.defines[parameter.name] = parameter.values[0];
      analysis_.settings.define_origins[parameter.name] = {SettingSource::Code, parameter.place,
                                                           "nothing defines it, so this value was tried"};
    }
    Result<Program> program = assemble_as_set(analysis_, context_);
    if (program) {
      take(std::move(*program));
    } else {
      analysis_.program = nullptr;
      analysis_.diagnostics.push_back(
          unchecked_file(analysis_.file, Severity::Error, "assembler-crash", program.error().message));
    }
    return analysis_.program != nullptr;
  }

  void take(Program program) {
    attempt_.refusal_count = count_refusals(program);
    attempt_.is_exhausting = std::ranges::any_of(program.faults, [](const Fault& fault) {
      return fault.kind == FaultKind::Limit || fault.kind == FaultKind::Timeout;
    });
    analysis_.target = program.target;
    analysis_.program = std::make_shared<const Program>(std::move(program));
  }

  /// Takes `target` if it leaves no more than `most_refusals`.
  bool try_target(const isa::Target& target, size_t most_refusals) {
    Result<Program> program = assemble_as_set({analysis_.file, analysis_.settings, target}, context_);
    if (!program || program->target != target || count_refusals(*program) > most_refusals) return false;
    take(std::move(*program));
    return true;
  }

  void try_xnack_off() {
    const std::optional<FileRange> line = line_that_needs_xnack_off(*analysis_.program);
    isa::Target target = *analysis_.target;
    target.xnack = isa::FeatureSetting::Off;
    if (line && try_target(target, attempt_.refusal_count - 1))
      analysis_.settings.xnack_origin = {SettingSource::Code, *line, "'.amdhsa_reserve_xnack_mask' is 0"};
  }

  /// One `vcc` in code for wave32 is a slip, and is reported as one. A guess tries each size by itself.
  void try_wave64() {
    Settings& settings = analysis_.settings;
    const Result<isa::Target> wide = isa::with_wave_size(*analysis_.target, 64);
    if (!settings.targets || settings.wave_size || !wide || *wide == *analysis_.target || attempt_.refusal_count < 2)
      return;
    if (try_target(*wide, attempt_.refusal_count / 4))
      settings.wave_size = {64, SettingSource::Code, {}, "the code's lane masks are 64 bits wide"};
  }

  bool add_parameters() {
    std::vector<BuildParameter> more = missing_parameters(*analysis_.program, attempt_.parameters);
    if (more.empty()) return false;
    // The assembler may have stopped before the include that tells the values.
    std::vector<SourcePtr> files = analysis_.program->files;
    Settings searched = analysis_.settings;
    for (const TreeFile& part : read_include_tree(analysis_.file, searched, context_.files)) files.push_back(part.file);
    for (BuildParameter& parameter : more) {
      parameter.values = values_to_try(files, parameter.name);
      attempt_.parameters.push_back(std::move(parameter));
    }
    return true;
  }

  /// If the first error lies in a branch that a value chose. While the target is open, that is the likelier cause of
  /// anything but an `.error`.
  bool take_next_value() {
    const Program& program = *analysis_.program;
    const Fault& first = *std::ranges::find_if(program.faults, &Fault::is_error);
    if (first.kind != FaultKind::RequestedError && !analysis_.settings.targets) return false;
    for (BuildParameter& parameter : attempt_.parameters) {
      if (parameter.values.size() == 1 || !text_steered_by(program, {&parameter, 1}).holds(first.statement)) continue;
      parameter.values.erase(parameter.values.begin());
      return true;
    }
    return false;
  }

  void judge_parameters() {
    const Program& program = *analysis_.program;
    std::set<std::string_view> used;
    for (const SymbolUse& use : program.uses) used.insert(program.symbol_name(use.symbol));
    std::erase_if(attempt_.parameters, [&](const BuildParameter& parameter) {
      return !used.contains(parameter.name) && analysis_.settings.defines.erase(parameter.name) > 0;
    });
    ConditionalText steered = text_steered_by(program, attempt_.parameters);
    attempt_.is_partial =
        computes_with(program, attempt_.parameters) || std::ranges::any_of(program.faults, [&](const Fault& fault) {
          return fault.is_error() && steered.holds(fault.statement);
        });
  }

  Attempt& attempt_;
  Analysis& analysis_;
  const CheckContext& context_;
};

}  // namespace

Attempt make_attempt(Analysis analysis, const CheckContext& context, std::vector<BuildParameter> expected) {
  Attempt attempt{std::move(analysis), std::move(expected)};
  Attempter(attempt, context).run();
  return attempt;
}

void drop_doubtful(const Attempt& attempt, Inquiry& inquiry, std::vector<Finding>& findings) {
  if (!attempt.is_partial) return;
  const Program& program = inquiry.program;
  ConditionalText conditional(program, [](std::string_view) { return true; });
  std::erase_if(findings, [&](const Finding& finding) {
    if (!finding.statement || inquiry.origins.is_expanded(finding.statement)) return true;
    const std::string_view statement = program.text(finding.statement);
    const std::string_view name = word_from(statement, 0).in(statement);
    const Rule* const rule = find_rule(finding.rule);
    return name.empty() || name.starts_with('.') || (rule != nullptr && rule->check_flow != nullptr) ||
           !inquiry.uses.uses_in(finding.statement).empty() || conditional.holds(finding.statement) ||
           is_defined_in_text(program, name);
  });
}

}  // namespace gfxasm
