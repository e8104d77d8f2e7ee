#include "ide/navigation/scope.h"

#include <algorithm>

#include "base/include_paths.h"
#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm::navigation {

std::vector<TextRange> include_names_in(std::string_view text) {
  std::vector<TextRange> names;
  const size_t last = last_place_of(text, {".include", ".INCLUDE"});
  if (last == std::string_view::npos) return names;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    const TextRange statement = without_labels(text, line.range);
    if (equal_ignoring_case(word_from(text, statement.begin).in(text), ".include")) {
      if (const std::optional<TextRange> name = quoted_part(text, statement)) names.push_back(*name);
    }
    return line.comment.end < last;
  });
  return names;
}

const std::vector<SourcePtr>& Scope::sources() {
  if (sources_.empty()) follow_includes();
  return sources_;
}

const std::vector<Inclusion>& Scope::inclusions() {
  if (sources_.empty()) follow_includes();
  return inclusions_;
}

void Scope::add_assembled_inclusions() {
  const Program& program = snapshot_.program();
  for (const Buffer& buffer : program.buffers) {
    if (buffer.kind != BufferKind::File || !buffer.call) continue;
    const std::optional<TextRange> name = quoted_part(program.buffer_text(buffer.call.buffer), buffer.call.range);
    if (!name) continue;
    inclusions_.push_back({snapshot_.origins().typed({buffer.call.buffer, *name}), program.files[buffer.source]});
    // The program's other files came by `.incbin`, and are no assembly.
    if (std::ranges::count(sources_, inclusions_.back().file) == 0) sources_.push_back(inclusions_.back().file);
  }
}

SourcePtr Scope::find_included(const FileRange& path) {
  for (const std::string& candidate :
       include_paths(std::string(path.text()), snapshot_.analysis().settings.include_folders, path.file->path(),
                     sources_[0]->path())) {
    const std::string identity = identity_of(candidate);
    for (const SourcePtr& known : sources_) {
      if (identity_of(known->path()) == identity) return known;
    }
    if (const auto file = files_.read(candidate)) return sources_.emplace_back(*file);
  }
  return nullptr;
}

void Scope::follow_includes() {
  sources_ = {snapshot_.has_program() ? snapshot_.program().files[0] : snapshot_.analysis().file};
  if (snapshot_.has_program()) add_assembled_inclusions();
  for (size_t index = 0; index < sources_.size(); ++index) {
    for (const TextRange name : include_names_in(sources_[index]->text())) {
      const FileRange path{sources_[index], name};
      if (std::ranges::count(inclusions_, path, &Inclusion::path) > 0) continue;
      if (SourcePtr file = find_included(path)) inclusions_.push_back({path, std::move(file)});
    }
  }
}

}  // namespace gfxasm::navigation
