#include "worker/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <system_error>

#include "base/format.h"
#include "worker/serve.h"

namespace gfxasm::worker {
namespace {

Error start_failure(int code) {
  return {formatted("cannot start the assembler's process: {}", std::generic_category().message(code))};
}

/// Returns an `errno` value.
int spawn(pid_t& id, const std::string& executable, int socket, int progress) {
  // Copies at high numbers, so that placing one at its number in the child cannot overwrite the other.
  const Descriptor socket_copy(fcntl(socket, F_DUPFD_CLOEXEC, progress_descriptor + 1));
  const Descriptor progress_copy(fcntl(progress, F_DUPFD_CLOEXEC, progress_descriptor + 1));
  if (!socket_copy || !progress_copy) return errno;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket_copy.get(), socket_descriptor);
  posix_spawn_file_actions_adddup2(&actions, progress_copy.get(), progress_descriptor);
  // `.print` writes to standard output, and LLVM's YAML reader to standard error.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  std::string program = "gfxasm";
  std::string command(command_name);
  const std::array<char*, 3> arguments{program.data(), command.data(), nullptr};
  // A tenth of a large job's time goes to page faults, unless glibc asks for huge pages.
  std::string huge_pages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
  std::vector<char*> environment{huge_pages.data()};
  for (char** variable = environ; *variable != nullptr; ++variable) environment.push_back(*variable);
  environment.push_back(nullptr);
  const int failure = posix_spawn(&id, executable.c_str(), &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::string& executable) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return start_failure(errno);
  Descriptor own_end(ends[0]);
  const Descriptor worker_end(ends[1]);
  const Descriptor memory(memfd_create("gfxasm-progress", MFD_CLOEXEC));
  if (!memory || ftruncate(memory.get(), sizeof(Progress)) != 0) return start_failure(errno);
  void* const shared = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  if (shared == MAP_FAILED) return start_failure(errno);
  pid_t id = 0;
  if (const int failure = spawn(id, executable, worker_end.get(), memory.get()); failure != 0) {
    munmap(shared, sizeof(Progress));
    return start_failure(failure);
  }
  return std::make_unique<Process>(id, std::move(own_end), static_cast<Progress*>(shared));
}

Process::~Process() {
  stop();
  munmap(progress_, sizeof(Progress));
}

std::chrono::milliseconds Process::processor_time() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(id_, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::milliseconds(time.tv_sec * 1000 + time.tv_nsec / 1'000'000);
}

std::uint64_t Process::resident_bytes() const {
  std::uint64_t total_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream(formatted("/proc/{}/statm", id_)) >> total_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

int Process::stop() {
  if (id_ == 0) return 0;
  kill(id_, SIGKILL);
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

}  // namespace gfxasm::worker
