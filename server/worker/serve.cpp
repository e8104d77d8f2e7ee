#include "worker/serve.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "worker/channel.h"
#include "worker/heap.h"

namespace gfxasm::worker {
namespace {

void prepare_process() {
  // A worker that spins inside LLVM would never notice its socket close.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "gfxasm-worker");
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  keep_freed_memory();
  // The parent may have sent a job and died before we asked for that signal.
  pollfd socket{.fd = socket_descriptor};
  if (poll(&socket, 1, 0) > 0) std::_Exit(0);
}

bool answer_assembly(Channel& channel, Engine& engine) {
  AssemblyJob job;
  if (!channel.receive(job)) return false;
  const auto read_include = [&](const IncludeQuery& query) {
    MessageKind kind{};
    IncludeAnswer answer;
    if (!channel.send(MessageKind::IncludeQuery, query) || !channel.receive(kind) || !channel.receive(answer)) {
      std::_Exit(0);
    }
    return answer;
  };
  return channel.send(MessageKind::Result, engine.assemble(job, read_include));
}

bool answer_disassembly(Channel& channel, Engine& engine) {
  DisassemblyJob job;
  return channel.receive(job) && channel.send(MessageKind::Result, engine.disassemble(job));
}

}  // namespace

int serve(const std::function<std::unique_ptr<Engine>(Progress&)>& make_engine) {
  void* const shared = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED, progress_descriptor, 0);
  if (shared == MAP_FAILED) {
    std::fputs("gfxasm: error: only gfxasm itself starts a worker\n", stderr);
    return 2;
  }
  prepare_process();
  const std::unique_ptr<Engine> engine = make_engine(*static_cast<Progress*>(shared));
  Channel channel{Descriptor(socket_descriptor)};
  MessageKind kind{};
  while (channel.receive(kind) &&
         (kind == MessageKind::Assemble ? answer_assembly(channel, *engine) : answer_disassembly(channel, *engine))) {
  }
  return 0;
}

}  // namespace gfxasm::worker
