#include "ide/snapshot.h"

#include "ide/navigation/name_index.h"
#include "ide/trees.h"

namespace gfxasm {

const syntax::Document& Snapshot::syntax_of(const SourcePtr& file) {
  for (const auto& [source, tree] : parsed_) {
    if (source == file) return *tree;
  }
  if (!trees_) trees_ = std::make_shared<Trees>();
  return *parsed_.emplace_back(file, trees_->of(file)).second;
}

navigation::NameIndex& Snapshot::names() {
  if (!names_) names_ = std::make_shared<navigation::NameIndex>(*this);
  return *names_;
}

}  // namespace gfxasm
