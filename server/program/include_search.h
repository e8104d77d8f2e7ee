#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "program/engine.h"

namespace gfxasm {

/// Finds the includes of one run, and reads each file once.
class IncludeSearch {
 public:
  IncludeSearch(const AssemblyRequest& request, const Files& files);

  IncludeAnswer find(const IncludeQuery& query);

  /// For `Program::files`.
  const std::vector<SourcePtr>& found() const { return found_; }
  /// For `Program::masked_files`.
  const std::vector<SourcePtr>& masked() const { return masked_; }

 private:
  void add(const SourcePtr& file);
  IncludeAnswer answer_with(Index file, const IncludeQuery& query) const;

  const AssemblyRequest& request_;
  const Files& files_;
  std::vector<SourcePtr> found_;
  std::vector<SourcePtr> masked_;
  std::map<std::string, Index> index_by_identity_;
};

}  // namespace gfxasm
