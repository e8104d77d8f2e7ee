#pragma once

#include <memory>
#include <mutex>

#include "base/files.h"
#include "project/settings.h"

namespace gfxasm {

constexpr std::string_view config_file_name = "gfxasm.toml";

/// One gfxasm.toml.
struct Config {
  struct Override {
    std::vector<std::string> files;
    Settings settings;
  };

  /// The identity of the folder that it is in, from which its patterns start.
  std::string folder;
  Settings settings;
  std::vector<std::string> exclude;
  /// As it is written, so from `folder`. Empty if there is none.
  std::string baseline;
  std::vector<Override> overrides;
  /// If there are any, the rest is not to be trusted.
  std::vector<Diagnostic> errors;

  /// With every override that matches, a later one winning over an earlier.
  Settings settings_for(const std::string& path) const;
  /// A folder is asked about with a `/` at its end.
  bool excludes(const std::string& path) const;
};

Config parse_config(const SourcePtr& file);

/// Finds the gfxasm.toml for a file, and reads each only once. Threads may share it.
class Configs {
 public:
  /// If `chosen_path` is not empty, that file serves for everything.
  Configs(const Files& files, std::string chosen_path) : files_(files), chosen_path_(std::move(chosen_path)) {}

  /// The nearest one in the file's folder or above; null if there is none.
  std::shared_ptr<const Config> config_for(const std::string& path);

 private:
  std::shared_ptr<const Config> load(const std::string& path);

  const Files& files_;
  std::string chosen_path_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Config>> by_path_;
};

}  // namespace gfxasm
