#include "ide/navigation/rename_project.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/include_paths.h"
#include "ide/navigation/rename.h"
#include "lint/revision.h"
#include "project/discovery.h"
#include "project/file_settings.h"

namespace gfxasm::navigation {
namespace {

constexpr size_t most_includers = 200;

bool has_same_code(const Program& before, const Program& after) {
  const auto is_same = [&](const Instruction& left, const Instruction& right) {
    return std::ranges::equal(before.form_of(left).bytes(), after.form_of(right).bytes());
  };
  const auto errors = [](const Program& program) { return std::ranges::count_if(program.faults, &Fault::is_error); };
  const auto values = [](const SymbolUse& use) { return std::pair(use.state, use.value); };
  // The values stand for what is no code, such as descriptors and data.
  return errors(after) <= errors(before) && before.data_bytes == after.data_bytes &&
         std::ranges::equal(before.instructions, after.instructions, is_same) &&
         std::ranges::equal(before.uses, after.uses, {}, values, values);
}

class ProjectRename {
 public:
  ProjectRename(const std::string& new_name, const CheckContext& context) : new_name_(new_name), context_(context) {}

  Result<Done> start(const Analysis& analysis, const Cursor& cursor) {
    Snapshot snapshot(analysis);
    Scope scope(snapshot, context_.files);
    const Result<Subject> subject = prepare_rename(scope, cursor);
    if (!subject) return subject.error();
    subject_ = *subject;
    return add(scope, subject_);
  }

  /// An includer's edits may reach yet another shared file, so this goes on until none is left.
  Result<Done> spread(const Project& project) {
    if (edited_.empty()) return Done{};
    std::map<std::string, std::set<std::string>> others = included_by_each(project);
    const auto is_affected = [&](const auto& other) {
      return std::ranges::any_of(other.second, [&](const std::string& identity) { return edited_.contains(identity); });
    };
    for (auto other = others.begin(); (other = std::ranges::find_if(others, is_affected)) != others.end();) {
      if (context_.stop.stop_requested()) return Error{"the rename was stopped"};
      if (analyses_.size() > most_includers)
        return Error{formatted("more than {} files include what would change, too many to check", most_includers)};
      if (const Result<Done> added = add_includer(other->first); !added) return added.error();
      others.erase(other);
    }
    return Done{};
  }

  Result<Done> verify() const {
    Files renamed = context_.files;
    for (const auto& [identity, file] : edited_) renamed.set_unsaved(after_renaming(file));
    const CheckContext context{context_.options, context_.configs, renamed,         context_.assembler,
                               Purpose::Lint,    context_.stop,    context_.guesses};
    for (const Analysis& before : analyses_) {
      if (!before.program) continue;
      const auto edited = edited_.find(identity_of(before.file->path()));
      const Analysis after =
          check_file(edited == edited_.end() ? before.file : after_renaming(edited->second), context)[0];
      if (!after.program || !has_same_code(*before.program, *after.program)) {
        return Error{formatted("with '{}' called '{}', {} would no longer assemble to the same code",
                               subject_.place.text(), new_name_, before.file->path())};
      }
    }
    return Done{};
  }

  std::vector<FileRange> places() const {
    std::vector<FileRange> all;
    for (const auto& [identity, file] : edited_) {
      for (const TextRange range : file.ranges) all.push_back({file.source, range});
    }
    return all;
  }

 private:
  struct EditedFile {
    SourcePtr source;
    std::set<TextRange> ranges;
  };

  Result<Done> add(Scope& scope, const Subject& subject) {
    const Result<std::vector<FileRange>> places = places_to_rename(scope, subject, new_name_);
    if (!places) return places.error();
    analyses_.push_back(scope.snapshot().analysis());
    for (const SourcePtr& source : scope.sources()) {
      std::set<TextRange> ranges;
      for (const FileRange& place : *places) {
        if (place.file == source) ranges.insert(place.range);
      }
      if (ranges.empty()) continue;
      EditedFile& file = edited_.try_emplace(identity_of(source->path()), EditedFile{source}).first->second;
      if (file.source->text() != source->text()) return Error{formatted("{} has just changed", source->path())};
      file.ranges.merge(ranges);
    }
    return Done{};
  }

  Result<Done> add_includer(const std::string& path) {
    const auto file = context_.files.read(path);
    if (!file) return Error{formatted("cannot read {}: {}", path, file.error().reason)};
    Snapshot snapshot(check_file(*file, context_)[0]);
    Scope scope(snapshot, context_.files);
    Subject subject = subject_;
    if (subject.kind == SubjectKind::Parameter) {
      // Each scope has its own copy of the file that declares it.
      const auto own = std::ranges::find(scope.sources(), identity_of(subject.parameter.file->path()),
                                         [](const SourcePtr& source) { return identity_of(source->path()); });
      if (own == scope.sources().end() || (*own)->text() != subject.parameter.file->text()) return Done{};
      subject.parameter.file = *own;
    }
    return add(scope, subject);
  }

  const std::vector<std::string>& names_included_by(const std::string& path) {
    const auto [entry, is_new] = include_names_.try_emplace(path);
    if (!is_new) return entry->second;
    if (const auto file = context_.files.read(path)) {
      for (const TextRange name : include_names_in((*file)->text()))
        entry->second.emplace_back(name.in((*file)->text()));
    }
    return entry->second;
  }

  /// The identities of the file and of all that it may include.
  std::set<std::string> closure_of(const std::string& main_path) {
    std::set<std::string> identities{identity_of(main_path)};
    if (names_included_by(main_path).empty()) return identities;
    const auto main = context_.files.read(main_path);
    if (!main) return identities;
    const Settings settings = settings_for(*main, context_.options, context_.configs, context_.files).settings;
    for (std::vector<std::string> waiting{main_path}; !waiting.empty();) {
      const std::string path = std::move(waiting.back());
      waiting.pop_back();
      for (const std::string& name : names_included_by(path)) {
        const std::vector<std::string> candidates = include_paths(name, settings.include_folders, path, main_path);
        const auto found = std::ranges::find_if(candidates, [&](const std::string& candidate) {
          return stamp_of(candidate) != FileStamp{} || context_.files.read(candidate);
        });
        if (found != candidates.end() && identities.insert(identity_of(*found)).second) waiting.push_back(*found);
      }
    }
    return identities;
  }

  /// By path, for each file of the project that is assembled on its own, other than the first.
  std::map<std::string, std::set<std::string>> included_by_each(const Project& project) {
    std::vector<std::string> paths = project.open_paths;
    std::erase_if(paths, is_fragment);
    if (!project.folder.empty()) {
      for (std::string& path : find_assembly_files(project.folder, context_.configs)) paths.push_back(std::move(path));
    }
    std::set<std::string> seen{identity_of(analyses_[0].file->path())};
    std::map<std::string, std::set<std::string>> closures;
    for (const std::string& path : paths) {
      if (!context_.stop.stop_requested() && seen.insert(identity_of(path)).second) closures[path] = closure_of(path);
    }
    return closures;
  }

  SourcePtr after_renaming(const EditedFile& file) const {
    std::vector<Edit> edits;
    edits.reserve(file.ranges.size());
    for (const TextRange range : file.ranges) edits.push_back({{file.source, range}, new_name_});
    Revision revision(file.source);
    revision.apply(std::move(edits));
    return revision.current;
  }

  const std::string& new_name_;
  const CheckContext& context_;
  Subject subject_;
  std::vector<Analysis> analyses_;
  /// By identity.
  std::map<std::string, EditedFile> edited_;
  std::map<std::string, std::vector<std::string>> include_names_;
};

}  // namespace

Result<std::vector<FileRange>> rename_in_project(const Analysis& analysis, const Cursor& cursor,
                                                 const std::string& new_name, const Project& project,
                                                 const CheckContext& context) {
  ProjectRename rename(new_name, context);
  Result<Done> outcome = rename.start(analysis, cursor);
  if (outcome) outcome = rename.spread(project);
  if (outcome) outcome = rename.verify();
  if (context.stop.stop_requested()) return Error{"the rename was stopped"};
  if (!outcome) return outcome.error();
  return rename.places();
}

}  // namespace gfxasm::navigation
