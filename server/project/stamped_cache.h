#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/files.h"

namespace gfxasm {

/// Keeps what was made of files on disk until they change. Threads may share it.
template <typename T>
class StampedCache {
 public:
  /// `make` takes the file, and returns a `T`. A file that cannot be read gives an empty one.
  template <typename Maker>
  std::shared_ptr<const T> get(const std::string& path, const FileStamp& stamp, Maker make) {
    const std::scoped_lock lock(mutex_);
    auto& [known_stamp, value] = by_path_[path];
    if (!value || known_stamp != stamp) {
      const auto file = Files().read(path);
      value = std::make_shared<const T>(file ? make(*file) : T{});
      known_stamp = stamp;
    }
    return value;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::pair<FileStamp, std::shared_ptr<const T>>> by_path_;
};

}  // namespace gfxasm
