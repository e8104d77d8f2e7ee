#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>

#include "ide/snapshot.h"
#include "ide/trees.h"
#include "lint/guess_memory.h"
#include "lsp/event_loop.h"

namespace gfxasm::lsp {

/// Who reads snapshots beside the main thread.
enum class Reader : std::uint8_t {
  /// What the user is waiting for.
  Hover,
  /// What editors ask for by themselves, and whatever else goes over a whole kernel.
  Survey,
};

/// The same analysis with a `Flow` of its own, so that another thread may use it.
Analysis with_own_flow(Analysis analysis);

/// An editor may open the settings with this server too, and they are no assembly.
bool is_settings_file(const SourceFile& file);

struct Document {
  /// As the client spells it.
  std::string uri;
  /// Of its file. Two documents share it if one was opened through a link.
  std::string identity;
  std::int64_t version = 0;
  SourcePtr file;
  /// What the user chose for this document alone. It wins over the editor's settings.
  Settings chosen;
  /// One for each target, from the last check; none before the first.
  std::vector<std::shared_ptr<Snapshot>> snapshots;
  /// A copy of the first for each `Reader`, which only its lane may use.
  std::map<Reader, std::shared_ptr<Snapshot>> copies;
  /// What that check read, or looked for.
  ReadLog reads;
  /// When it last changed, on the workspace's own count.
  std::uint64_t changed_at = 0;
  /// When the change came that the last check answers.
  std::uint64_t checked_at = 0;

  bool is_stale() const { return checked_at != changed_at; }
  /// Its text is then kept, for the edits that may shorten it, and no more is done with it.
  bool is_too_large() const { return file->text().size() > source_size_limit_bytes; }
  /// As of its last check.
  bool includes(const Document& other) const;
};

/// The open documents, and the checks that keep up with them. The newest change is checked first, and a check that a
/// change has overtaken is stopped and its result dropped. For the main thread.
class Workspace {
 public:
  /// Gets the snapshot that serves a document, and the document's file in it. Both are null if it has been closed.
  using SnapshotHandler = std::function<void(Snapshot*, const SourcePtr&)>;

  /// `on_checked` is called when the diagnostics may have changed.
  Workspace(EventLoop& loop, std::function<void()> on_checked);
  ~Workspace();

  /// Null if it is not open.
  const Document* find(const std::string& uri) const;
  const Document* find_by_identity(const std::string& identity) const;
  /// By its path, or else by its identity.
  const Document* find_by_file(const SourceFile& file) const;
  /// True if that file is open, and has been edited since.
  bool has_other_text_than(const SourceFile& file) const;
  /// By path.
  const std::map<std::string, Document>& documents() const { return documents_; }
  /// The open documents, and the disk behind them.
  Files unsaved_files() const;
  const Settings& options() const { return options_; }
  /// With what was chosen for the document at `path`.
  Settings options_for(const std::string& path) const;
  /// Any thread may use them.
  const std::shared_ptr<Trees>& trees() const { return trees_; }
  /// Null unless `snapshot` is the first of a document.
  std::shared_ptr<Snapshot> copy_for(Reader reader, const Snapshot& snapshot) const;

  /// Opens the document, or replaces its text.
  void update(const std::string& uri, std::int64_t version, std::string text);
  void close(const std::string& uri);
  /// Checks the document again, and whatever else depends on a file that has changed on disk.
  void check_again(const std::string& uri);
  void set_options(Settings options);
  /// Replaces `Document::chosen`.
  void choose(const std::string& uri, Settings chosen);
  /// Checks again what depends on a file that has changed on disk.
  void look_at_disk();

  /// The open document through which `document` is checked: one that includes it, or else itself. The check of a
  /// fragment that is its own owner may still be of an includer on disk, as `Analysis::fragment` then says.
  const Document& owner_of(const Document& document) const;

  /// Calls `handler` once every edit so far has been checked: at once, or later.
  void when_checked(const std::string& uri, SnapshotHandler handler);

  /// Runs `job` on the background thread, after the check that is running, with the text and the settings of now. They
  /// include what was chosen for the document at `path`, if one is named. It is dropped if `stop` comes first.
  void check_in_background(std::stop_token stop, std::function<void(const CheckContext&)> job,
                           const std::string& path = {});

 private:
  struct Check {
    std::string path;
    std::stop_source stop;
  };

  void mark_stale(Document& document);
  void mark_dependents_stale(const std::string& identity);
  void schedule();
  void start_next_check();
  void finish_check(std::vector<Analysis> analyses, ReadLog reads);
  void answer_waiters();

  EventLoop& loop_;
  std::function<void()> on_checked_;
  std::map<std::string, Document> documents_;
  Settings options_;
  std::shared_ptr<Trees> trees_ = std::make_shared<Trees>();
  std::optional<Check> running_;
  bool is_scheduled_ = false;
  std::uint64_t change_count_ = 0;
  std::vector<std::pair<std::string, SnapshotHandler>> waiters_;
  /// Only the background thread touches these.
  std::unique_ptr<Assembler> assembler_;
  GuessMemory guesses_;
};

}  // namespace gfxasm::lsp
