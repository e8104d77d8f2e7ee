#include "base/rewriting.h"

#include "base/draft.h"
#include "base/files.h"
#include "base/format.h"

namespace gfxasm {
namespace {

bool is_still_stored(const SourceFile& file) {
  const auto stored = Files().read(file.path());
  return stored ? (*stored)->stored_bytes() == file.stored_bytes() : stored.error().is_missing && file.text().empty();
}

}  // namespace

Result<Done> rewrite_files(const std::vector<Rewrite>& rewrites) {
  size_t changed = 0;
  const auto failure = [&](const std::string& cause) {
    return Error{rewrites.size() == 1 ? cause
                                      : formatted("{}; {} of {} files were changed", cause, changed, rewrites.size())};
  };
  const HeldSignals held;
  std::vector<Draft> drafts;
  for (const auto& [before, after] : rewrites) {
    Result<Draft> draft = Draft::write(before->path(), after->stored_bytes(), Flush::Yes);
    if (!draft) return failure(draft.error().message);
    drafts.push_back(std::move(*draft));
  }
  for (const auto& [before, after] : rewrites) {
    if (!is_still_stored(*before)) return failure(formatted("'{}' changed while gfxasm worked on it", before->path()));
  }
  for (Draft& draft : drafts) {
    if (const Result<Done> placed = draft.put_in_place(); !placed) return failure(placed.error().message);
    ++changed;
  }
  return Done{};
}

}  // namespace gfxasm
