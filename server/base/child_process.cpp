#include "base/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "base/descriptor.h"
#include "base/format.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr size_t most_child_output_bytes = size_t{8} << 20;

std::vector<char*> as_c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& each : strings) pointers.push_back(each.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Returns an `errno` value.
int spawn_in_group(pid_t& id, const ChildCommand& command, int output) {
  std::vector<std::string> words = command.words;
  std::vector<std::string> environment{"TMPDIR=" + command.folder};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("TMPDIR=")) environment.emplace_back(*entry);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int failure = posix_spawnp(&id, words[0].c_str(), &actions, &attributes, as_c_strings(words).data(),
                                   as_c_strings(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

/// A process that kills the child's group if we die first, as its pipe then closes. Neither Ctrl-C nor the kernel's
/// signal on a parent's death would reach all of the group.
class GroupGuard {
 public:
  explicit GroupGuard(pid_t group) {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
    const Descriptor watched(ends[0]);
    lifeline_ = Descriptor(ends[1]);
    id_ = fork();
    if (id_ != 0) return;
    // Other threads may have held locks, so only system calls may follow.
    setpgid(0, 0);
    dup2(ends[0], STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) == 0) kill(-group, SIGKILL);
    _exit(0);
  }

  ~GroupGuard() {
    if (id_ > 0 && kill(id_, SIGKILL) == 0) waitpid(id_, nullptr, 0);
  }

 private:
  Descriptor lifeline_;
  pid_t id_ = -1;
};

/// It stays a zombie, so that no other group can get its number before it is killed.
bool has_child_ended(pid_t id) {
  siginfo_t info{};
  return waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// False if there was nothing to read within the time.
bool read_some(Descriptor& pipe, int wait_ms, std::string& output) {
  pollfd watched{.fd = pipe.get(), .events = POLLIN};
  if (poll(&watched, 1, pipe ? wait_ms : 1) <= 0) return false;
  std::array<char, 16384> bytes{};
  const ssize_t count = read(pipe.get(), bytes.data(), bytes.size());
  if (count == 0) pipe = Descriptor();
  if (count > 0 && output.size() < most_child_output_bytes) output.append(bytes.data(), count);
  return count > 0;
}

}  // namespace

Result<ChildOutcome> run_child(const ChildCommand& command) {
  std::array<int, 2> ends{-1, -1};
  int failure = pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
  Descriptor pipe(ends[0]);
  pid_t id = 0;
  if (failure == 0) failure = spawn_in_group(id, command, Descriptor(ends[1]).get());
  if (failure != 0) return Error{"cannot be started: " + lower_case(std::generic_category().message(failure))};
  const GroupGuard guard(id);

  const auto due = std::chrono::steady_clock::now() + command.deadline;
  const auto has_time = [&] { return std::chrono::steady_clock::now() < due && !command.stop.stop_requested(); };
  ChildOutcome outcome;
  while (!has_child_ended(id) && has_time()) read_some(pipe, 20, outcome.output);
  const bool has_ended = has_child_ended(id);
  kill(-id, SIGKILL);
  while (has_time() && read_some(pipe, 0, outcome.output)) {
  }
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  if (!has_ended) {
    return Error{formatted("did not finish within {:.3g} s, and was stopped",
                           std::chrono::duration<double>(command.deadline).count())};
  }
  if (WIFSIGNALED(status)) return Error{formatted("crashed with signal {}", WTERMSIG(status))};
  outcome.exit_status = WEXITSTATUS(status);
  return outcome;
}

}  // namespace gfxasm
