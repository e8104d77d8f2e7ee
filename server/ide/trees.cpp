#include "ide/trees.h"

#include <algorithm>

#include "syntax/document.h"

namespace gfxasm {
namespace {

constexpr size_t max_kept_files = 64;

}  // namespace

TreePtr Trees::of(const SourcePtr& file) {
  const std::shared_ptr<Entry> entry = entry_for(file->path());
  const std::scoped_lock lock(entry->parsing);
  if (!entry->tree) {
    entry->tree = std::make_shared<syntax::Document>(file);
  } else if (entry->tree->source() != file && entry->tree->text() != file->text()) {
    entry->tree = std::make_shared<syntax::Document>(entry->tree->updated(file));
  }
  return entry->tree;
}

void Trees::forget(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  entries_.remove_if([&](const auto& entry) { return entry->path == path; });
}

std::shared_ptr<Trees::Entry> Trees::entry_for(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(entries_, path, &Entry::path);
  if (found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
    return entries_.front();
  }
  if (entries_.size() == max_kept_files) entries_.pop_back();
  entries_.push_front(std::make_shared<Entry>());
  entries_.front()->path = path;
  return entries_.front();
}

}  // namespace gfxasm
