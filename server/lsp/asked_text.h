#pragma once

#include "base/source_file.h"

namespace gfxasm::lsp {

/// The version of a document that a waiting request is about. It does not keep a large one alive, of which a burst of
/// edits and requests would hold a copy for each edit.
class AskedText {
 public:
  explicit AskedText(const SourcePtr& file)
      : file_(file), kept_(file->text().size() <= largest_kept_bytes ? file : nullptr) {}

  /// Null if it is large and has been replaced.
  SourcePtr file() const { return file_.lock(); }
  bool is_small() const { return kept_ != nullptr; }
  bool is_same_as(const SourcePtr& other) const {
    const SourcePtr own = file();
    return own && (own == other || own->text() == other->text());
  }

 private:
  static constexpr size_t largest_kept_bytes = 128 << 10;

  std::weak_ptr<const SourceFile> file_;
  SourcePtr kept_;
};

}  // namespace gfxasm::lsp
