#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "base/source_file.h"

namespace gfxasm {

namespace syntax {
class Document;
}

using TreePtr = std::shared_ptr<const syntax::Document>;

/// The last tree of each recently used file, from which that of its next version is derived. Threads may share it.
class Trees {
 public:
  /// A tree of that text; its `source` may be another copy of it. If another thread is parsing the same file, this
  /// waits for it, since that is sooner done than starting afresh.
  TreePtr of(const SourcePtr& file);
  void forget(const std::string& path);

 private:
  struct Entry {
    std::string path;
    std::mutex parsing;
    TreePtr tree;
  };

  std::shared_ptr<Entry> entry_for(const std::string& path);

  std::mutex mutex_;
  /// The most recently used comes first.
  std::list<std::shared_ptr<Entry>> entries_;
};

}  // namespace gfxasm
