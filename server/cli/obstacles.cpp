#include "cli/obstacles.h"

#include <unistd.h>

#include "cli/terminal.h"
#include "cli/text_format.h"

namespace gfxasm::cli {

ExitStatus show_obstacles(FileReport report, const Invocation& invocation) {
  std::erase_if(report.diagnostics,
                [](const Diagnostic& each) { return each.severity != Severity::Error && !each.leaves_code_unchecked; });
  print_error(format_as_text({report}, {.has_colour = wants_colour(invocation.colour, STDERR_FILENO)}));
  return status_of({report}, Severity::Error);
}

}  // namespace gfxasm::cli
