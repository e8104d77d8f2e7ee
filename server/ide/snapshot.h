#pragma once

#include <optional>

#include "lint/check.h"
#include "program/lookup.h"

namespace gfxasm {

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

 private:
  Analysis analysis_;
  std::optional<Origins> origins_;
  std::optional<UseIndex> uses_;
};

/// A place in the snapshot's main file, or in one that it includes.
struct Cursor {
  SourcePtr file;
  Offset offset = 0;
};

}  // namespace gfxasm
