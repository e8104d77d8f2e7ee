#include "syntax/document.h"

#include <algorithm>

namespace gfxasm::syntax {
namespace {

Change change_between(std::string_view before, std::string_view after) {
  const size_t prefix = std::ranges::mismatch(before, after).in1 - before.begin();
  before.remove_prefix(prefix);
  after.remove_prefix(prefix);
  const size_t suffix =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
  return {TextRange::between(prefix, prefix + before.size() - suffix), static_cast<Offset>(after.size() - suffix)};
}

}  // namespace

std::string apply_in_turn(std::string text, std::span<const TextEdit> edits) {
  for (const TextEdit& edit : edits)
    text.replace(std::min<size_t>(edit.range.begin, text.size()), edit.range.size(), edit.text);
  return text;
}

Document::Document(SourcePtr source, Tree tree)
    : source_(std::move(source)), tree_(std::move(tree)), blocks_(tree_, source_->text().size()) {}

Document Document::updated(const SourcePtr& source) const {
  return {source, Tree(tree_, text(), change_between(text(), source->text()), source->text())};
}

Document Document::edited(std::span<const TextEdit> edits) const {
  return updated(
      std::make_shared<SourceFile>(source_->path(), apply_in_turn(source_->text(), edits), source_->byte_order_mark()));
}

size_t Document::statement_from(Offset offset) const {
  const std::vector<Statement>& statements = tree_.statements();
  return std::ranges::partition_point(statements, [&](const Statement& each) { return each.range.end < offset; }) -
         statements.begin();
}

Nodes Document::nodes_at(Offset offset) const {
  const std::vector<Statement>& statements = tree_.statements();
  size_t index = statement_from(offset);
  if (index + 1 < statements.size() && statements[index + 1].range.contains(offset)) ++index;
  return index < statements.size() && statements[index].range.touches(offset) ? tree_.nodes_of(index) : Nodes();
}

}  // namespace gfxasm::syntax
