#include "base/draft.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <tuple>

#include "base/descriptor.h"
#include "base/files.h"
#include "base/format.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr int most_links_followed = 40;
constexpr const char* access_list_name = "system.posix_acl_access";

/// The last link may lead to a file that is yet to be made.
std::string end_of_links(std::string path) {
  std::error_code not_a_link;
  for (int count = 0; count < most_links_followed; ++count) {
    const std::string target = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path_in(folder_of(path), target);
  }
  return path;
}

/// The owner goes first, since a change of owner clears bits of the mode.
bool copy_permissions(const std::string& path, const struct stat& status, int draft) {
  // Only root may give a file away, and only a member to a group. For anyone else it becomes their own.
  if (fchown(draft, status.st_uid, status.st_gid) != 0) std::ignore = fchown(draft, -1, status.st_gid);
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(path.c_str(), access_list_name, list.data(), list.size());
  // The folder may have handed down a list that the file does not have.
  if (size <= 0) fremovexattr(draft, access_list_name);
  if (size > 0 && fsetxattr(draft, access_list_name, list.data(), size, 0) != 0) return false;
  return fchmod(draft, status.st_mode & 07777) == 0;
}

/// A network file system may tell of a full disk only when a descriptor is closed.
bool has_reached_disk(int draft, Flush flush) {
  return flush == Flush::Yes ? fsync(draft) == 0 : close(fcntl(draft, F_DUPFD_CLOEXEC, 0)) == 0;
}

}  // namespace

Error write_failure(const std::string& path) {
  return {formatted("cannot write '{}': {}", path, lower_case(std::generic_category().message(errno)))};
}

HeldSignals::HeldSignals() {
  sigset_t held;
  sigemptyset(&held);
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&held, number);
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

HeldSignals::~HeldSignals() {
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

Draft::Draft(const std::string& path) : path_(path), destination_(end_of_links(path)) {}

Draft::~Draft() {
  if (!own_path_.empty()) unlink(own_path_.c_str());
}

Result<Draft> Draft::write(const std::string& path, std::string_view bytes, Flush flush) {
  Draft draft(path);
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) return write_failure(path);
  // A process id would not do: in a container it is the same each time, and a killed run may have left its draft.
  std::random_device random;
  const std::string own_path =
      path_in(folder_of(draft.destination_), formatted(".gfxasm-{:08x}{:08x}.tmp", random(), random()));
  const Descriptor file(open(own_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666));
  if (!file && errno == EACCES) return Error{formatted("cannot write '{}': its folder is read-only", path)};
  if (!file) return write_failure(path);
  draft.own_path_ = own_path;
  if (!write_all(file.get(), bytes) || (exists && !copy_permissions(path, status, file.get())) ||
      !has_reached_disk(file.get(), flush))
    return write_failure(path);
  return draft;
}

Result<Done> Draft::put_in_place() {
  if (rename(own_path_.c_str(), destination_.c_str()) != 0) return write_failure(path_);
  own_path_.clear();
  return Done{};
}

}  // namespace gfxasm
