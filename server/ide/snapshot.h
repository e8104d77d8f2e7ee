#pragma once

#include <optional>

#include "lint/check.h"
#include "program/lookup.h"

namespace gfxasm {

class Trees;
namespace navigation {
class NameIndex;
}
namespace syntax {
class Document;
}

/// An analysis, with the indexes that editor features build on it as they need them. For one thread.
class Snapshot {
 public:
  explicit Snapshot(Analysis analysis) : analysis_(std::move(analysis)) {
    if (!analysis_.program) return;
    origins_.emplace(*analysis_.program);
    uses_.emplace(*analysis_.program);
  }

  const Analysis& analysis() const { return analysis_; }
  bool has_program() const { return analysis_.program != nullptr; }

  /// These three need `has_program`.
  const Program& program() const { return *analysis_.program; }
  Origins& origins() { return origins_.value(); }
  UseIndex& uses() { return uses_.value(); }

  /// The tree of the main file or of one that it includes, which lasts as long as the snapshot. It needs no program.
  /// Its `source` has the same text as `file`, but may be another object.
  const syntax::Document& syntax_of(const SourcePtr& file);
  /// Makes `syntax_of` take its trees from there, where they may be parsed already.
  void share_trees(std::shared_ptr<Trees> trees) { trees_ = std::move(trees); }

  /// Made when first asked for; from then on the snapshot must stay where it is. It needs no program.
  navigation::NameIndex& names();

 private:
  Analysis analysis_;
  std::optional<Origins> origins_;
  std::optional<UseIndex> uses_;
  std::shared_ptr<Trees> trees_;
  std::vector<std::pair<SourcePtr, std::shared_ptr<const syntax::Document>>> parsed_;
  std::shared_ptr<navigation::NameIndex> names_;
};

/// A place in the snapshot's main file, or in one that it includes.
struct Cursor {
  SourcePtr file;
  Offset offset = 0;
};

}  // namespace gfxasm
