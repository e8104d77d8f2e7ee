// The only place that joins LLVM to the worker, and the language server to the command line.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include "cli/invocation.h"
#include "cli/terminal.h"
#include "lsp/serve.h"
#include "mc/engine.h"
#include "worker/heap.h"
#include "worker/serve.h"

namespace {

/// Fills each standard descriptor that is closed with one that fails in the same way. Otherwise the next one opened,
/// such as the worker's socket, would be taken for standard input or output.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

#ifdef __SANITIZE_ADDRESS__
/// LLVM's inline allocators poison their slabs in our code, and its uninstrumented libraries never undo that. The
/// parent tells a division by zero in LLVM by its signal.
extern "C" const char* __asan_default_options() {
  return "allow_user_poisoning=0:handle_sigfpe=0";
}
#endif

int main(int count, char** words) {
  using namespace gfxasm;
  if (count == 2 && words[1] == worker::command_name) return worker::serve(mc::make_engine);
  reserve_standard_streams();
  // A write past `ulimit -f` then fails as on a full disk, and is cleaned up and reported.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const auto request = cli::read_command_line(count, words, mc::llvm_version());
    const auto* const invocation = std::get_if<cli::Invocation>(&request);
    if (invocation == nullptr) return static_cast<int>(std::get<cli::ExitStatus>(request));
    if (invocation->command == nullptr) {
      worker::return_freed_memory();
      return lsp::serve();
    }
    worker::prepare_heap_for_checks();
    return static_cast<int>(cli::finish_output(invocation->command(*invocation)));
  } catch (const std::exception& bug) {
    return static_cast<int>(cli::fail(std::string("a bug in gfxasm: ") + bug.what()));
  }
}
