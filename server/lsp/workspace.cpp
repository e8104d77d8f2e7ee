#include "lsp/workspace.h"

#include <algorithm>

#include "base/format.h"
#include "flow/flow.h"
#include "lint/fragments.h"
#include "lsp/uri.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::lsp {
namespace {

std::vector<Analysis> left_unchecked(const SourcePtr& file, std::string rule, std::string message) {
  return {{.file = file, .diagnostics = {unchecked_file(file, Severity::Error, std::move(rule), std::move(message))}}};
}

std::vector<Analysis> check_document(const SourcePtr& file, const CheckContext& context) {
  if (file->text().size() > source_size_limit_bytes) {
    return left_unchecked(file, "unreadable-file",
                          formatted("this file is larger than the limit of {} MiB", source_size_limit_bytes >> 20));
  }
  try {
    if (is_settings_file(*file)) return {{.file = file, .diagnostics = parse_config(file).errors}};
    return check_as_used(file, context);
  } catch (const std::exception& bug) {
    return left_unchecked(file, "internal-error",
                          formatted("a bug in gfxasm kept this file from being checked: {}", bug.what()));
  }
}

/// The file of that identity among those that the document's last check included; null if there is none.
/// What a fragment's includer reads is not the fragment's.
SourcePtr included_file(const Document& document, const std::string& identity) {
  if (!document.reads.contains(identity) || document.snapshots.empty() || !document.snapshots[0]->has_program())
    return nullptr;
  if (document.snapshots[0]->analysis().fragment) return nullptr;
  const std::vector<SourcePtr>& files = document.snapshots[0]->program().files;
  const auto found = std::find_if(files.begin() + 1, files.end(),
                                  [&](const SourcePtr& file) { return identity_of(file->path()) == identity; });
  return found == files.end() ? nullptr : *found;
}

/// True if the user has named the file through which it is checked, which no open document then displaces.
bool has_chosen_includer(const Document& document) {
  if (document.chosen.includer) return true;
  if (document.snapshots.empty()) return false;
  const auto& includer = document.snapshots[0]->analysis().settings.includer;
  return includer && includer->source != SettingSource::Search;
}

}  // namespace

Analysis with_own_flow(Analysis analysis) {
  if (analysis.program) analysis.flow = std::make_shared<flow::Flow>(*analysis.program);
  return analysis;
}

bool is_settings_file(const SourceFile& file) {
  return file.path() == path_in(folder_of(file.path()), std::string(config_file_name));
}

bool Document::includes(const Document& other) const {
  return included_file(*this, other.identity) != nullptr;
}

Workspace::Workspace(EventLoop& loop, std::function<void()> on_checked)
    : loop_(loop), on_checked_(std::move(on_checked)) {
  loop_.post_to_background([this] { assembler_ = worker::make_supervised_assembler(); });
}

Workspace::~Workspace() {
  if (running_) running_->stop.request_stop();
  loop_.post_to_background([this] { assembler_.reset(); });
  loop_.join_background();
}

const Document* Workspace::find(const std::string& uri) const {
  const auto found = documents_.find(path_of_uri(uri));
  return found == documents_.end() ? nullptr : &found->second;
}

const Document* Workspace::find_by_identity(const std::string& identity) const {
  for (const auto& [path, document] : documents_) {
    if (document.identity == identity) return &document;
  }
  return nullptr;
}

const Document* Workspace::find_by_file(const SourceFile& file) const {
  const auto found = documents_.find(file.path());
  return found != documents_.end() ? &found->second : find_by_identity(identity_of(file.path()));
}

bool Workspace::has_other_text_than(const SourceFile& file) const {
  const Document* const document = find_by_file(file);
  return document != nullptr && document->file->text() != file.text();
}

std::shared_ptr<Snapshot> Workspace::copy_for(Reader reader, const Snapshot& snapshot) const {
  for (const auto& [path, document] : documents_) {
    if (!document.snapshots.empty() && document.snapshots[0].get() == &snapshot) return document.copies.at(reader);
  }
  return nullptr;
}

void Workspace::update(const std::string& uri, std::int64_t version, std::string text) {
  const std::string path = path_of_uri(uri);
  Document& document = documents_[path];
  document.uri = uri;
  document.identity = identity_of(path);
  document.version = version;
  document.file = make_source(path, std::move(text));
  mark_stale(document);
  mark_dependents_stale(document.identity);
}

void Workspace::close(const std::string& uri) {
  const auto closed = documents_.extract(path_of_uri(uri));
  if (!closed) return;
  loop_.post_to_background([this, path = closed.key()] { guesses_.forget(path); });
  mark_dependents_stale(closed.mapped().identity);
  on_checked_();
  answer_waiters();
}

void Workspace::check_again(const std::string& uri) {
  look_at_disk();
  if (const auto found = documents_.find(path_of_uri(uri)); found != documents_.end()) mark_stale(found->second);
}

void Workspace::set_options(Settings options) {
  options_ = std::move(options);
  for (auto& [path, document] : documents_) mark_stale(document);
}

void Workspace::choose(const std::string& uri, Settings chosen) {
  const auto found = documents_.find(path_of_uri(uri));
  if (found == documents_.end()) return;
  found->second.chosen = std::move(chosen);
  mark_stale(found->second);
}

Settings Workspace::options_for(const std::string& path) const {
  const auto found = documents_.find(path);
  Settings options = found == documents_.end() ? Settings{} : found->second.chosen;
  options.fill_from(options_);
  return options;
}

void Workspace::mark_stale(Document& document) {
  document.changed_at = ++change_count_;
  if (running_ && running_->path == document.file->path()) running_->stop.request_stop();
  schedule();
}

void Workspace::mark_dependents_stale(const std::string& identity) {
  for (auto& [path, document] : documents_) {
    if (document.identity != identity && document.reads.contains(identity)) mark_stale(document);
  }
  // What the running check reads is not known yet, and it may have the text from before.
  if (running_) running_->stop.request_stop();
}

void Workspace::look_at_disk() {
  const auto has_changed = [&](const auto& read) {
    return find_by_identity(read.first) == nullptr && stamp_of(read.first) != read.second;
  };
  for (auto& [path, document] : documents_) {
    if (!document.is_stale() && std::ranges::any_of(document.reads, has_changed)) mark_stale(document);
  }
}

/// Through the loop, so that edits which arrive together cause one check.
void Workspace::schedule() {
  if (std::exchange(is_scheduled_, true)) return;
  loop_.post([this] {
    is_scheduled_ = false;
    if (!running_) start_next_check();
  });
}

Files Workspace::unsaved_files() const {
  Files files;
  for (const auto& [path, document] : documents_) files.set_unsaved(document.file);
  return files;
}

void Workspace::start_next_check() {
  const auto next = std::ranges::max_element(
      documents_, {}, [](const auto& entry) { return entry.second.is_stale() ? entry.second.changed_at : 0; });
  if (next == documents_.end() || !next->second.is_stale()) return;
  running_ = {.path = next->first};
  loop_.post_to_background([this, file = next->second.file, files = unsaved_files(), options = options_for(next->first),
                            stop = running_->stop.get_token()]() mutable {
    ReadLog reads;
    files.log_reads_in(reads);
    Configs configs(files, "");
    std::vector<Analysis> analyses =
        check_document(file, {options, configs, files, *assembler_, Purpose::Editor, stop, &guesses_});
    loop_.post([this, analyses = std::move(analyses), reads = std::move(reads)]() mutable {
      finish_check(std::move(analyses), std::move(reads));
    });
  });
}

void Workspace::check_in_background(std::stop_token stop, std::function<void(const CheckContext&)> job,
                                    const std::string& path) {
  loop_.post_to_background(
      [this, files = unsaved_files(), options = options_for(path), stop = std::move(stop), job = std::move(job)] {
        if (stop.stop_requested()) return;
        Configs configs(files, "");
        job({options, configs, files, *assembler_, Purpose::Editor, stop, &guesses_});
      });
}

void Workspace::finish_check(std::vector<Analysis> analyses, ReadLog reads) {
  const Check check = *std::exchange(running_, std::nullopt);
  schedule();
  if (check.stop.stop_requested()) return;
  Document& document = documents_.at(check.path);
  const auto snapshot_of = [&](Analysis analysis) {
    auto snapshot = std::make_shared<Snapshot>(std::move(analysis));
    snapshot->share_trees(trees_);
    return snapshot;
  };
  // Hover gains most from what the rules have already worked out.
  document.copies[Reader::Hover] = snapshot_of(analyses[0]);
  analyses[0] = with_own_flow(std::move(analyses[0]));
  document.copies[Reader::Survey] = snapshot_of(with_own_flow(analyses[0]));
  document.snapshots.clear();
  for (Analysis& analysis : analyses) document.snapshots.push_back(snapshot_of(std::move(analysis)));
  document.reads = std::move(reads);
  document.checked_at = document.changed_at;
  on_checked_();
  answer_waiters();
}

const Document& Workspace::owner_of(const Document& document) const {
  const Document* owner = &document;
  if (has_chosen_includer(document)) return *owner;
  for (const auto& [path, other] : documents_) {
    // The outermost includer wins, and files that include each other stand alone.
    if (included_file(other, document.identity) && !included_file(*owner, other.identity) &&
        (owner == &document || included_file(other, owner->identity))) {
      owner = &other;
    }
  }
  return *owner;
}

void Workspace::when_checked(const std::string& uri, SnapshotHandler handler) {
  waiters_.emplace_back(path_of_uri(uri), std::move(handler));
  answer_waiters();
}

void Workspace::answer_waiters() {
  for (auto& [path, handler] : std::exchange(waiters_, {})) {
    const auto found = documents_.find(path);
    if (found == documents_.end()) {
      handler(nullptr, nullptr);
    } else if (const Document& owner = owner_of(found->second); owner.is_stale()) {
      waiters_.emplace_back(std::move(path), std::move(handler));
    } else {
      handler(owner.snapshots[0].get(),
              &owner == &found->second ? owner.file : included_file(owner, found->second.identity));
    }
  }
}

}  // namespace gfxasm::lsp
