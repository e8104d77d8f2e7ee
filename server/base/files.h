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

/// Where text comes from: an editor's unsaved buffers first, then the disk. Copies are cheap and independent.
class Files {
 public:
  void set_unsaved(const SourcePtr& file);

  /// Reads regular files only, since a pipe or a device may never end.
  Result<SourcePtr, ReadError> read(const std::string& path) const;

 private:
  std::map<std::string, SourcePtr> unsaved_;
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
