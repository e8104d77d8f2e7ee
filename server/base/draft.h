// A file is replaced by writing a hidden one beside it and renaming that, so it is always whole, be it old or new.
#pragma once

#include <csignal>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace gfxasm {

/// Names the path, and the cause that `errno` holds.
Error write_failure(const std::string& path);

/// While one lives, the signals that ask the program to end are put off, so that none leaves a draft behind. Other
/// threads still take them.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

 private:
  sigset_t before_{};
};

/// Whether to wait until the bytes are on the disk. What can be made again need not outlast a power cut.
enum class Flush : std::uint8_t { No, Yes };

/// The next content of a regular file. It is removed unless it is put in place.
class Draft {
 public:
  /// It lies beside the file that symbolic links lead to, and has that file's mode, access list and, as far as the
  /// user may give them, its owner and group. Fails if that file is read-only.
  static Result<Draft> write(const std::string& path, std::string_view bytes, Flush flush);

  Draft(Draft&& other) noexcept
      : path_(std::move(other.path_)),
        destination_(std::move(other.destination_)),
        own_path_(std::exchange(other.own_path_, {})) {}
  Draft& operator=(Draft&&) = delete;
  ~Draft();

  Result<Done> put_in_place();

 private:
  explicit Draft(const std::string& path);

  std::string path_;
  std::string destination_;
  /// Empty while there is nothing to remove.
  std::string own_path_;
};

}  // namespace gfxasm
