#pragma once

#include "base/files.h"
#include "ide/navigation/name_index.h"

namespace gfxasm::navigation {

struct Inclusion {
  /// Without its quotes.
  FileRange path;
  SourcePtr file;
};

/// The name in each `.include` of `text`, whether it is carried out or not.
std::vector<TextRange> include_names_in(std::string_view text);

/// A snapshot with all that its main file may include, also from inactive branches. It serves one question.
class Scope {
 public:
  /// `files` gives what the assembler did not read.
  Scope(Snapshot& snapshot, const Files& files) : snapshot_(snapshot), files_(files) {}

  Snapshot& snapshot() { return snapshot_; }
  NameIndex& names() { return snapshot_.names(); }

  /// The main file first.
  const std::vector<SourcePtr>& sources();
  const std::vector<Inclusion>& inclusions();

 private:
  void follow_includes();
  void add_assembled_inclusions();
  SourcePtr find_included(const FileRange& path);

  Snapshot& snapshot_;
  const Files& files_;
  std::vector<SourcePtr> sources_;
  std::vector<Inclusion> inclusions_;
};

}  // namespace gfxasm::navigation
