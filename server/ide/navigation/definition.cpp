#include "ide/navigation/definition.h"

#include <algorithm>
#include <set>

#include "base/lexical.h"
#include "ide/navigation/branches.h"
#include "ide/navigation/mentions.h"
#include "ide/navigation/parameters.h"
#include "ide/navigation/readings.h"

namespace gfxasm::navigation {
namespace {

using Places = std::vector<FileRange>;

Places without_repeats(Places places) {
  std::set<std::pair<const SourceFile*, TextRange>> seen;
  std::erase_if(places, [&](const FileRange& place) { return !seen.emplace(place.file.get(), place.range).second; });
  return places;
}

/// Of a name that is pasted together, that is the first argument that went into it.
FileRange place_that_names(Snapshot& snapshot, Span name) {
  const TypedName typed = typed_name(snapshot.program(), snapshot.origins(), name);
  if (!typed.pasted) return typed.place;
  for (const Substitution& substitution : snapshot.origins().substitutions_in(typed.pasted)) {
    if (!substitution.argument.range.empty()) return snapshot.origins().typed(substitution.argument);
  }
  return typed.place;
}

Places written_definitions(Scope& scope, const Subject& subject) {
  if (subject.kind == SubjectKind::Macro) return macro_definitions(scope, subject.names[0]);
  const std::vector<Mention> mentions = mentions_of(scope, NameKind::Symbol, subject.names[0]);
  Places all;
  Places last_above;
  for (const Mention& mention : mentions) {
    if (mention.role != Role::Definition) continue;
    all.push_back(mention.place);
    const SourceFile& file = *subject.place.file;
    const bool is_above = mention.place.file.get() == &file &&
                          file.line_of(mention.place.range.begin) < file.line_of(subject.place.range.begin);
    if (is_above || mention.place == subject.place) last_above = {mention.place};
  }
  if (!all.empty()) return last_above.empty() ? all : last_above;
  for (const Mention& mention : mentions) {
    if (mention.span) continue;
    if (const auto assignment = definition_through_call(scope, mention.place)) return {mention.place, *assignment};
  }
  return {};
}

/// Empty unless the subject is one of a kernel's three parts, and another is written elsewhere.
Places other_parts_of_kernel(Scope& scope, const Subject& subject) {
  const std::string_view name = subject.names[0];
  const bool has_suffix = !word_from(subject.place.file->text(), subject.place.range.end).empty();
  const std::vector<Mention> here = scope.names().assembled_at(NameKind::Symbol, name, subject.place);
  const bool is_part = here.empty()
                           ? written_role(scope, NameKind::Symbol, subject.place) != Role::Use
                           : std::ranges::any_of(here, [](const Mention& each) { return each.role != Role::Use; });
  if (!is_part && !has_suffix) return {};
  std::vector<Mention> parts = mentions_of(scope, NameKind::Symbol, name);
  std::erase_if(parts, [](const Mention& each) { return each.role == Role::Use; });
  if (std::ranges::all_of(parts, [](const Mention& each) { return each.role == Role::Definition; })) return {};
  std::ranges::stable_sort(parts, {}, [&](const Mention& each) {
    return std::pair(!has_suffix || each.role != Role::Descriptor, each.role);
  });
  const bool is_in_metadata = std::ranges::any_of(
      parts, [&](const Mention& each) { return each.place == subject.place && each.role == Role::Metadata; });
  Places places;
  for (const Mention& part : parts) {
    if (part.place != subject.place && (part.role != Role::Metadata || !is_in_metadata)) places.push_back(part.place);
    // `.name` and `.symbol` are one entry.
    if (part.role == Role::Metadata) break;
  }
  return places;
}

Places targets_of_branch(Scope& scope, const Cursor& cursor) {
  const AddressIndex addresses(scope.snapshot().program());
  Places places;
  for (const Branch& branch : numeric_branches_at(scope.snapshot(), cursor)) {
    if (const Span target = addresses.statement_at(branch.target))
      places.push_back(scope.snapshot().origins().written(target));
  }
  return without_repeats(std::move(places));
}

Places included_files(Scope& scope, const FileRange& path) {
  Places places;
  for (const Inclusion& inclusion : scope.inclusions()) {
    if (inclusion.path.file == path.file && inclusion.path.range.overlaps(path.range))
      places.push_back({inclusion.file, {}});
  }
  return without_repeats(std::move(places));
}

}  // namespace

std::vector<Index> definitions_seen(Scope& scope, const Subject& subject) {
  NameIndex& names = scope.names();
  std::set<Index> seen;
  for (const std::string& name : subject.names) {
    const std::vector<Mention> here = names.assembled_at(subject.name_kind(), name, subject.place);
    const bool defines = std::ranges::count(here, Role::Definition, &Mention::role) > 0;
    std::set<Index> own;
    for (const Mention& mention : here) {
      if (!defines || mention.role == Role::Definition) own.insert(mention.definition);
    }
    const Index symbol = subject.kind == SubjectKind::Symbol ? names.find_symbol(name).value_or(no_index) : no_index;
    if (symbol != no_index && here.empty() &&
        written_role(scope, NameKind::Symbol, subject.place) != Role::Definition) {
      for (const Span reading : names.readings(subject.place)) own.insert(names.definition_in_force(symbol, reading));
    }
    if (own.erase(no_index) > 0 && symbol != no_index && own.empty() && !names.definitions_of(symbol).empty())
      own.insert(names.definitions_of(symbol).front());
    seen.merge(own);
  }
  return {seen.begin(), seen.end()};
}

Places definitions_of_name(Scope& scope, const Subject& subject) {
  Snapshot& snapshot = scope.snapshot();
  Places places;
  Places assignments;
  for (const Index index : definitions_seen(scope, subject)) {
    const Program& program = snapshot.program();
    const Span name = subject.kind == SubjectKind::Macro ? program.macros[index].name : program.definitions[index].span;
    if (!name) continue;
    places.push_back(place_that_names(snapshot, name));
    assignments.push_back(snapshot.origins().written(name));
  }
  if (places.empty()) return written_definitions(scope, subject);
  places.insert(places.end(), assignments.begin(), assignments.end());
  return without_repeats(std::move(places));
}

Places definitions_at(Scope& scope, const Cursor& cursor) {
  const std::optional<Subject> subject = subject_at(scope, cursor);
  if (!subject) return {};
  switch (subject->kind) {
    case SubjectKind::Symbol:
      if (Places parts = other_parts_of_kernel(scope, *subject); !parts.empty()) return parts;
      return definitions_of_name(scope, *subject);
    case SubjectKind::Macro: return definitions_of_name(scope, *subject);
    case SubjectKind::Parameter: return {subject->parameter};
    case SubjectKind::NumericLabel: return {subject->place};
    case SubjectKind::NumericLabelReference: return numeric_labels_of(scope.snapshot(), subject->place);
    case SubjectKind::BranchOffset: return targets_of_branch(scope, cursor);
    case SubjectKind::Include: return included_files(scope, subject->place);
    case SubjectKind::Register: break;
  }
  return {};
}

}  // namespace gfxasm::navigation
