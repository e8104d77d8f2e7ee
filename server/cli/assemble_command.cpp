#include <unistd.h>

#include "cli/commands.h"
#include "cli/input.h"
#include "cli/json_format.h"
#include "cli/terminal.h"
#include "cli/text_format.h"
#include "lint/fragments.h"

namespace gfxasm::cli {
namespace {

ExitStatus show(const std::vector<FileReport>& reports, const Invocation& invocation) {
  if (invocation.format == Format::Json) {
    print_as_json(reports);
  } else {
    print_error(format_as_text(reports, {.has_colour = wants_colour(invocation.colour, STDERR_FILENO)}));
  }
  // As with any assembler, a warning does not fail the build.
  return status_of(reports, Severity::Error);
}

}  // namespace

ExitStatus run_assemble(const Invocation& invocation) {
  if (invocation.arguments.size() != 1) return fail("'assemble' takes one file");
  const std::string& path = invocation.arguments[0];
  const std::string& output = invocation.output_path;
  if (output == "-" && invocation.format == Format::Json)
    return fail("the object and the JSON cannot both go to standard output");
  if (output != "-" && identity_of(output) == identity_of(path))
    return fail("the object would overwrite its own source");
  OneFile input(invocation);
  const auto file = input.read();
  if (!file) return show({file.error()}, invocation);

  const std::optional<Analysis> analysis = input.check(*file, Purpose::Object);
  if (!analysis) return fail("an object is for one target; choose it with --target");
  const ExitStatus status = show({report_of(*analysis)}, invocation);
  if (status != ExitStatus::Clean) return status;
  const std::string& object = analysis->program->object;
  if (object.empty()) return fail("the assembler wrote no object", ExitStatus::Findings);
  if (output == "-") {
    print(object);
  } else if (is_read_by(*analysis->program, SourceFile(output, ""))) {
    return fail("the object would overwrite a file that its source includes");
  } else if (const Result<Done> written = write_atomically(output, object); !written) {
    return fail(written.error().message);
  }
  return ExitStatus::Clean;
}

}  // namespace gfxasm::cli
