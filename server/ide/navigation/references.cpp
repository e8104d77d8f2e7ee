#include "ide/navigation/references.h"

#include <algorithm>
#include <set>

#include "ide/navigation/branches.h"
#include "ide/navigation/mentions.h"
#include "ide/navigation/parameters.h"
#include "ide/navigation/readings.h"
#include "ide/navigation/register_references.h"

namespace gfxasm::navigation {
namespace {

using References = std::vector<Occurrence>;

References to_name(Scope& scope, const Subject& subject, const SourcePtr& only) {
  References references;
  for (const std::string& name : subject.names) {
    for (Mention& mention : mentions_of(scope, subject.name_kind(), name, only))
      references.push_back(
          {std::move(mention.place), mention.role == Role::Definition ? Usage::Definition : Usage::Read});
  }
  return references;
}

References to_parameter(Scope& scope, const FileRange& parameter) {
  References references;
  for (const FileRange& place : mentions_of_parameter(scope, parameter))
    references.push_back({place, place == parameter ? Usage::Definition : Usage::Read});
  return references;
}

References to_numeric_labels(Scope& scope, const std::vector<FileRange>& labels) {
  References references;
  for (const FileRange& label : labels) {
    references.push_back({label, Usage::Definition});
    for (const SourcePtr& file : scope.sources()) {
      for (const char direction : {'b', 'f'}) {
        for (const FileRange& place : tokens_spelled(scope.snapshot(), file, std::string(label.text()) + direction,
                                                     syntax::TokenKind::NumericLabelReference)) {
          if (std::ranges::count(numeric_labels_of(scope.snapshot(), place), label) > 0) references.push_back({place});
        }
      }
    }
  }
  return references;
}

References to_branch_target(Snapshot& snapshot, const Cursor& cursor) {
  const AddressIndex addresses(snapshot.program());
  References references;
  std::set<Address> targets;
  for (const Branch& branch : numeric_branches_at(snapshot, cursor)) {
    targets.insert(branch.target);
    if (const Span target = addresses.statement_at(branch.target))
      references.push_back({snapshot.origins().written(target), Usage::Definition});
  }
  for (const Instruction& instruction : snapshot.program().instructions) {
    const std::optional<Branch> branch = branch_of(snapshot.program(), instruction);
    if (branch && targets.contains(branch->target)) references.push_back({snapshot.origins().typed(branch->operand)});
  }
  return references;
}

References to_included_file(Scope& scope, const FileRange& path) {
  const std::vector<Inclusion>& inclusions = scope.inclusions();
  const auto here = std::ranges::find(inclusions, path, &Inclusion::path);
  References references;
  for (const Inclusion& inclusion : inclusions) {
    if (here != inclusions.end() && inclusion.file == here->file) references.push_back({inclusion.path, Usage::Text});
  }
  return references;
}

References unsorted_references(Scope& scope, const Subject& subject, const Cursor& cursor, const SourcePtr& only) {
  switch (subject.kind) {
    case SubjectKind::Symbol:
    case SubjectKind::Macro: return to_name(scope, subject, only);
    case SubjectKind::Parameter: return to_parameter(scope, subject.parameter);
    case SubjectKind::NumericLabel: return to_numeric_labels(scope, {subject.place});
    case SubjectKind::NumericLabelReference:
      return to_numeric_labels(scope, numeric_labels_of(scope.snapshot(), subject.place));
    case SubjectKind::BranchOffset: return to_branch_target(scope.snapshot(), cursor);
    case SubjectKind::Register: return references_to_register(scope, subject.place);
    case SubjectKind::Include: return to_included_file(scope, subject.place);
  }
  return {};
}

}  // namespace

References references_at(Scope& scope, const Cursor& cursor, Reach reach) {
  const std::optional<Subject> subject = subject_at(scope, cursor);
  if (!subject) return {};
  const SourcePtr only = reach == Reach::CursorFile ? cursor.file : nullptr;
  References references = unsorted_references(scope, *subject, cursor, only);
  if (only) std::erase_if(references, [&](const Occurrence& each) { return each.place.file != only; });
  std::ranges::sort(references, [](const Occurrence& left, const Occurrence& right) {
    return left.place == right.place ? left.usage < right.usage : is_earlier(left.place, right.place);
  });
  references.erase(std::ranges::unique(references, {}, &Occurrence::place).begin(), references.end());
  return references;
}

References references_among(Snapshot& snapshot, std::span<Snapshot* const> others, const Files& files,
                            const Cursor& cursor) {
  Scope scope(snapshot, files);
  References references = references_at(scope, cursor, Reach::AllFiles);
  const auto definition = std::ranges::find(references, Usage::Definition, &Occurrence::usage);
  if (others.empty() || definition == references.end()) return references;
  const FileRange anchor = definition->place;
  const std::string identity = identity_of(anchor.file->path());
  std::set<std::pair<std::string, TextRange>> seen;
  std::map<SourcePtr, std::string> identities;
  const auto is_new = [&](const FileRange& place) {
    const auto [entry, is_new_file] = identities.try_emplace(place.file);
    if (is_new_file) entry->second = identity_of(place.file->path());
    return seen.emplace(entry->second, place.range).second;
  };
  for (Snapshot* const other : others) {
    Scope other_scope(*other, files);
    const auto shared = std::ranges::find_if(other_scope.sources(), [&](const SourcePtr& file) {
      return file->text() == anchor.file->text() && identity_of(file->path()) == identity;
    });
    if (shared == other_scope.sources().end()) continue;
    if (seen.empty()) {
      for (const Occurrence& reference : references) is_new(reference.place);
    }
    for (const Occurrence& reference : references_at(other_scope, {*shared, anchor.range.begin}, Reach::AllFiles)) {
      if (is_new(reference.place)) references.push_back(reference);
    }
  }
  return references;
}

}  // namespace gfxasm::navigation
