#pragma once

#include <map>

#include "lint/own_assembler/tool.h"

namespace gfxasm::own_assembler {

/// A temporary folder that mirrors the paths of a job's files, so that includes find the copies as they would the
/// files. It is removed with the object.
class Staging {
 public:
  Staging() = default;
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  Result<Done> stage(const Job& job);

  /// It is empty, so that nothing there can be taken for an include, a program or a file of options.
  std::string working_folder() const { return root_ + "/run"; }
  /// Its name is ours, since clang passes it on, and one that starts with `@` would name a file of options.
  std::string main_path() const { return root_ + "/source.s"; }
  std::string object_path() const { return root_ + "/source.o"; }
  /// In the order of our own search, each mirror before the real folder. All are absolute.
  const std::vector<std::string>& include_folders() const { return include_folders_; }

  /// `line` and `column` count from 1, the column in bytes.
  std::optional<Place> place_of(std::string_view path, std::uint32_t line, std::uint32_t column) const;

 private:
  Result<Done> copy(Index file, const std::string& path);
  void add_folder(const std::string& folder);

  std::string root_;
  std::vector<SourcePtr> files_;
  std::map<std::string, Index> index_by_path_;
  std::vector<std::string> include_folders_;
};

}  // namespace gfxasm::own_assembler
