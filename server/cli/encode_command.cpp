#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/commands.h"
#include "cli/json_format.h"
#include "cli/one_line.h"
#include "cli/text_format.h"
#include "lint/check_line.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::cli {

ExitStatus run_encode(const Invocation& invocation) {
  const Result<isa::Target> target = sole_target(invocation);
  if (!target) return fail(target.error().message);
  const Result<Settings> settings = chosen_settings(invocation);
  if (!settings) return fail(settings.error().message);
  const auto& true16 = settings->true16;
  const std::string line(trimmed(joined(invocation.arguments, " ")));
  const Result<LineCheck> check =
      check_line(line, *target, invocation.settings.defines, *worker::make_supervised_assembler(),
                 true16 ? true16->value : True16::Any);
  if (!check) return fail(check.error().message);
  print_error(format_as_text({{.diagnostics = check->diagnostics}},
                             {.has_colour = wants_colour(invocation.colour, STDERR_FILENO)}));
  if (check->bytes.empty()) {
    if (invocation.format == Format::Json)
      print_json({{"target", target->id()}, {"text", line}, {"diagnostics", json_of_diagnostics(check->diagnostics)}});
    return ExitStatus::Findings;
  }
  const EncodedInstruction encoded{*target, line, check->canonical, check->bytes, check->awaits_address};
  if (invocation.format == Format::Json) {
    print_json(json_of(encoded));
  } else {
    print(text_of(encoded));
  }
  return ExitStatus::Clean;
}

}  // namespace gfxasm::cli
