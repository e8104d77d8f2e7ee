#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/input.h"
#include "cli/obstacles.h"
#include "cli/terminal.h"
#include "ide/expansion.h"
#include "lint/assemble.h"

namespace gfxasm::cli {
namespace {

Json json_of_origin(const FileRange& place) {
  if (!place.file) return {{"path", nullptr}, {"line", nullptr}};
  return {{"path", place.file->path()}, {"line", place.file->line_of(place.range.begin) + 1}};
}

Json json_of(const Analysis& analysis, const std::vector<ExpandedLine>& lines) {
  Json list = Json::array();
  for (const ExpandedLine& line : lines) {
    Json& entry = list.emplace_back(Json{{"text", line.text}});
    entry.update(json_of_origin(line.origin));
    Json& steps = entry["from"] = Json::array();
    for (const OriginStep& step : line.steps) {
      steps.push_back({{"kind", name_of_step(step.kind)}, {"name", step.name}});
      steps.back().update(json_of_origin(step.place));
      if (step.kind > BufferKind::Macro) steps.back()["round"] = step.iteration + 1;
    }
  }
  const isa::Target& target = analysis.program->target;
  return {{"version", 1},
          {"path", analysis.file->path()},
          {"target", target.id()},
          {"wave", target.wave_size},
          {"lines", std::move(list)}};
}

/// A listing, or a file for an older LLVM, gives no object, and can be expanded all the same.
Analysis as_lint_reads_it(const Analysis& for_object, OneFile& input) {
  if (!for_object.program || !for_object.program->has_errors()) return for_object;
  const std::optional<Analysis> linted = input.check(for_object.file, Purpose::Lint);
  const bool is_whole = linted && linted->program && !linted->program->has_errors() &&
                        std::ranges::none_of(linted->diagnostics, &Diagnostic::is_refusal);
  return is_whole ? *linted : for_object;
}

bool gives_same_object(const Analysis& analysis, std::string text, const CheckContext& context) {
  Analysis expanded{.file = make_source(analysis.file->path(), std::move(text)),
                    .settings = analysis.settings,
                    .target = analysis.target};
  expanded.settings.defines.clear();
  const Result<Program> program = assemble_as_set(expanded, context);
  return program && program->object == analysis.program->object;
}

}  // namespace

ExitStatus run_expand(const Invocation& invocation) {
  if (invocation.arguments.size() != 1) return fail("'expand' takes one file");
  OneFile input(invocation);
  const auto file = input.read();
  if (!file) return show_obstacles(file.error(), invocation);

  const std::optional<Analysis> for_object = input.check(*file, Purpose::Object);
  if (!for_object) return fail("an expansion is for one target; choose it with --target");
  const Analysis analysis = as_lint_reads_it(*for_object, input);
  const ExitStatus status = show_obstacles(report_of(analysis), invocation);
  if (obstacle_to_expanding(analysis)) return ExitStatus::Unchecked;

  const std::vector<ExpandedLine> lines = expand_file(analysis, *analysis.program->files[0]);
  std::string text = text_of(lines);
  if (invocation.format == Format::Json) {
    print_json(json_of(analysis, lines));
  } else {
    print(text);
  }
  if (!analysis.program->object.empty() &&
      !gives_same_object(analysis, std::move(text), input.context(Purpose::Object)))
    return fail("this expansion does not assemble to the same object as its source, so do not rely on it");
  return status;
}

}  // namespace gfxasm::cli
