#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "base/descriptor.h"
#include "support/scratch.h"

namespace gfxasm::test {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

int start(const std::vector<std::string>& command, const RunOptions& options, int input, int output, int errors) {
  std::vector<std::string> environment = options.environment;
  for (char* const* entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  if (!options.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  pid_t process = 0;
  const int failure = posix_spawnp(&process, command.at(0).c_str(), &actions, nullptr, pointers_to(command).data(),
                                   pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::runtime_error("cannot run " + command[0]);
  return process;
}

int wait_for(int process) {
  int status = 0;
  waitpid(process, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Outcome run(const std::vector<std::string>& command, const RunOptions& options) {
  const Scratch streams;
  const Descriptor input(open(streams.write("input", options.input).c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor output(open(streams.write("output", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Descriptor errors(open(streams.write("errors", "").c_str(), O_WRONLY | O_CLOEXEC));
  const int status = wait_for(start(command, options, input.get(), output.get(), errors.get()));
  return {status, read_file(streams.path("output")), read_file(streams.path("errors"))};
}

}  // namespace gfxasm::test
