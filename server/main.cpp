// The only place that joins LLVM to the worker, and the language server to the command line.
#include <exception>

#include "cli/invocation.h"
#include "cli/terminal.h"
#include "lsp/serve.h"
#include "mc/engine.h"
#include "worker/serve.h"

int main(int count, char** words) {
  using namespace gfxasm;
  if (count == 2 && words[1] == worker::command_name) return worker::serve(mc::make_engine);
  try {
    const auto request = cli::read_command_line(count, words, mc::llvm_version());
    const auto* const invocation = std::get_if<cli::Invocation>(&request);
    if (invocation == nullptr) return static_cast<int>(std::get<cli::ExitStatus>(request));
    if (invocation->command == nullptr) return lsp::serve();
    return static_cast<int>(cli::finish_output(invocation->command(*invocation)));
  } catch (const std::exception& bug) {
    return static_cast<int>(cli::fail(std::string("a bug in gfxasm: ") + bug.what()));
  }
}
