#include "support/process_tree.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace gfxasm::test {
namespace {

std::uint64_t status_field(int process, const std::string& name) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(name)) return std::stoull(line.substr(name.size()));
  }
  return 0;
}

}  // namespace

std::vector<int> children_of(int process) {
  std::vector<int> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const auto id = static_cast<int>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (id > 0 && static_cast<int>(status_field(id, "PPid:")) == process) children.push_back(id);
  }
  return children;
}

std::uint64_t peak_memory_bytes(int process) {
  return status_field(process, "VmHWM:") << 10;
}

}  // namespace gfxasm::test
