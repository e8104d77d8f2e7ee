// Finds names across a workspace by scanning its files, a little at a time, so that a caller can give up between steps.
#pragma once

#include <deque>
#include <set>

#include "ide/source_scan.h"
#include "project/config_file.h"

namespace gfxasm {

struct IndexedName {
  std::string name;
  ScannedKind kind = ScannedKind::Label;
  /// Names are ASCII, so each ends `name.size()` columns further in any unit.
  Position position;
};

/// What earlier searches have read from disk.
struct FolderIndex {
  struct File {
    FileStamp stamp;
    std::string identity;
    std::vector<IndexedName> names;
  };

  /// By path.
  std::map<std::string, File> files;
  size_t name_count = 0;
};

struct FoundName {
  std::string path;
  IndexedName name;
  /// Lower for a closer match.
  int rank = 0;
};

/// Searches the open files and their includes, and then the assembly files below some folders. A name matches if it
/// has the query's letters in order, in any case.
class SymbolSearch {
 public:
  static constexpr size_t most_results = 500;
  static constexpr int no_match = 4;

  SymbolSearch(FolderIndex& index, std::string_view query, std::vector<IncludeScope> open,
               std::vector<std::string> folders, ColumnUnit unit);

  bool is_done() const { return open_.empty() && files_.empty() && folders_.empty(); }
  /// Reads one file or lists one folder.
  void advance();
  /// The best so far. Of equal matches, that which was found first comes first.
  const std::vector<FoundName>& results();

 private:
  void search_open_file();
  void search_disk_file(const std::string& path);
  void match(const std::string& path, const std::string& identity, const std::vector<IndexedName>& names);

  FolderIndex& index_;
  std::string query_;
  ColumnUnit unit_;
  std::deque<IncludeScope> open_;
  std::deque<std::string> files_;
  std::deque<std::string> folders_;
  Files disk_;
  Configs configs_{disk_, ""};
  std::set<std::string> identities_searched_;
  std::vector<FoundName> results_;
  int rank_to_beat_ = no_match;
};

}  // namespace gfxasm
