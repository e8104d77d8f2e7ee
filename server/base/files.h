#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/result.h"
#include "base/source_file.h"

namespace gfxasm {

constexpr size_t source_size_limit_bytes = size_t{128} << 20;

struct ReadError {
  /// True if nothing has that name, so that a search may go on elsewhere.
  bool is_missing = false;
  /// The cause alone, without the path.
  std::string reason;
};

/// Changes whenever the file on disk does. All zeros if there is none.
struct FileStamp {
  std::int64_t changed_ns = 0;
  std::uint64_t size_bytes = 0;
  std::uint64_t inode = 0;

  bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::string& path);

/// Every file that was asked for, found or not, by its identity.
using ReadLog = std::map<std::string, FileStamp>;

/// Where text comes from: an editor's unsaved buffers first, then the disk. Copies are cheap and independent.
class Files {
 public:
  void set_unsaved(const SourcePtr& file);
  /// `log` must outlive this and its copies, and only one thread may then use them.
  void log_reads_in(ReadLog& log) { log_ = &log; }

  /// Reads regular files only, since a pipe or a device may never end.
  Result<SourcePtr, ReadError> read(const std::string& path) const;
  /// Logs the file on disk as `read` does, for a caller that keeps what it made of the text.
  FileStamp watch(const std::string& path) const;

 private:
  std::map<std::string, SourcePtr> unsaved_;
  ReadLog* log_ = nullptr;
};

/// Reads `descriptor` to its end, as the file `path`.
Result<SourcePtr, ReadError> read_descriptor(int descriptor, const std::string& path);

/// Replaces the file's content all at once or not at all, keeping its mode, and writing through a symbolic link.
/// What is not a regular file, such as /dev/null, is written in place.
Result<Done> write_atomically(const std::string& path, std::string_view bytes);

/// The same string for every way to name one file, whether it exists or not.
std::string identity_of(const std::string& path);

/// The folder that holds `path`; empty for a bare name.
std::string folder_of(const std::string& path);

/// `name` itself if it is absolute or `folder` is empty.
std::string path_in(const std::string& folder, const std::string& name);

}  // namespace gfxasm
