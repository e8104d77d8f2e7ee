#include "program/include_search.h"

#include "base/format.h"
#include "base/include_paths.h"
#include "base/utf8.h"
#include "program/masks.h"

namespace gfxasm {

IncludeSearch::IncludeSearch(const AssemblyRequest& request, const Files& files) : request_(request), files_(files) {
  add(request.file);
}

void IncludeSearch::add(const SourcePtr& file) {
  found_.push_back(file);
  masked_.push_back(request_.options.wants_object ? file : with_masks(file));
}

IncludeAnswer IncludeSearch::find(const IncludeQuery& query) {
  if (index_by_identity_.empty()) index_by_identity_[identity_of(request_.file->path())] = 0;
  const std::string& including_path = found_.at(query.including_file)->path();
  std::string obstacle;
  for (const std::string& path :
       include_paths(query.name, request_.include_folders, including_path, request_.file->path())) {
    const std::string identity = identity_of(path);
    if (const auto known = index_by_identity_.find(identity); known != index_by_identity_.end()) {
      return answer_with(known->second, query);
    }
    const auto file = files_.read(path);
    if (file) {
      add(*file);
      return answer_with(index_by_identity_[identity] = found_.size() - 1, query);
    }
    if (!file.error().is_missing && obstacle.empty()) {
      obstacle = formatted("cannot include '{}': {}", path, file.error().reason);
    }
  }
  if (!obstacle.empty()) return {.text = obstacle};
  return {.text = formatted("cannot find the file '{}'; name its folder with -I, or with 'include' in gfxasm.toml",
                            query.name)};
}

IncludeAnswer IncludeSearch::answer_with(Index file, const IncludeQuery& query) const {
  const SourceFile& source = *found_[file];
  if (query.is_binary) return {file, source.stored_bytes()};
  if (is_utf16(source.text())) {
    return {.text = formatted("cannot include '{}': it is saved as UTF-16; save it as UTF-8", source.path())};
  }
  return {file, masked_[file]->text()};
}

}  // namespace gfxasm
