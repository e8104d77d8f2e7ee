#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/descriptor.h"
#include "base/draft.h"
#include "base/format.h"
#include "base/utf8.h"

namespace gfxasm {
namespace {

std::string last_error() {
  std::string reason = std::generic_category().message(errno);
  reason[0] = static_cast<char>(std::tolower(reason[0]));
  return reason;
}

ReadError too_large() {
  return {.reason = formatted("it is larger than the limit of {} MiB", source_size_limit_bytes >> 20)};
}

}  // namespace

FileStamp stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return {status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec, static_cast<std::uint64_t>(status.st_size),
          status.st_ino};
}

void Files::set_unsaved(const SourcePtr& file) {
  unsaved_[identity_of(file->path())] = file;
}

Result<SourcePtr, ReadError> Files::read(const std::string& path) const {
  if (log_ != nullptr) log_->try_emplace(identity_of(path), stamp_of(path));
  if (!unsaved_.empty()) {
    if (const auto found = unsaved_.find(identity_of(path)); found != unsaved_.end()) return found->second;
  }
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    return ReadError{.is_missing = errno == ENOENT || errno == ENOTDIR, .reason = last_error()};
  }
  if (S_ISDIR(status.st_mode)) return ReadError{.reason = "it is a folder"};
  if (!S_ISREG(status.st_mode)) return ReadError{.reason = "it is a pipe or a device, not a regular file"};
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file) return ReadError{.reason = last_error()};
  return read_descriptor(file.get(), path);
}

FileStamp Files::watch(const std::string& path) const {
  const FileStamp stamp = stamp_of(path);
  if (log_ != nullptr) log_->try_emplace(identity_of(path), stamp);
  return stamp;
}

Result<SourcePtr, ReadError> read_descriptor(int descriptor, const std::string& path) {
  struct stat status{};
  const size_t expected_size = fstat(descriptor, &status) == 0 ? status.st_size : 0;
  if (expected_size > source_size_limit_bytes) return too_large();
  std::string text(expected_size + 1, '\0');
  size_t size = 0;
  while (true) {
    if (size == text.size()) text.resize(size + size / 2 + 4096);
    const ssize_t count = ::read(descriptor, text.data() + size, text.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return ReadError{.reason = last_error()};
    if (count > 0) size += count;
    if (size > source_size_limit_bytes) return too_large();
  }
  text.resize(size);
  if (!text.starts_with(utf8_byte_order_mark)) return make_source(path, std::move(text));
  text.erase(0, utf8_byte_order_mark.size());
  return std::make_shared<const SourceFile>(path, std::move(text), ByteOrderMark::Removed);
}

Result<Done> write_atomically(const std::string& path, std::string_view bytes) {
  struct stat status{};
  // /dev/stdout may lead to a file that has no name left.
  if (stat(path.c_str(), &status) == 0 && (!S_ISREG(status.st_mode) || status.st_nlink == 0)) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (!file || !write_all(file.get(), bytes)) return write_failure(path);
    return Done{};
  }
  const HeldSignals held;
  Result<Draft> draft = Draft::write(path, bytes, Flush::No);
  return draft ? draft->put_in_place() : draft.error();
}

std::string identity_of(const std::string& path) {
  std::error_code failure;
  const std::filesystem::path absolute = std::filesystem::absolute(path, failure);
  const std::filesystem::path resolved = std::filesystem::weakly_canonical(absolute, failure);
  return failure ? absolute.lexically_normal() : resolved;
}

std::string folder_of(const std::string& path) {
  return std::filesystem::path(path).parent_path();
}

std::string path_in(const std::string& folder, const std::string& name) {
  return std::filesystem::path(folder) / name;
}

}  // namespace gfxasm
