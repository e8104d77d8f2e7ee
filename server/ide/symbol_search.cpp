#include "ide/symbol_search.h"

#include <algorithm>

#include "base/strings.h"
#include "project/discovery.h"

namespace gfxasm {
namespace {

/// Past this, files are scanned afresh for each search.
constexpr size_t most_indexed_names = 2'000'000;

std::vector<IndexedName> names_in(const SourceFile& file, const SourceScan& scan, ColumnUnit unit) {
  std::vector<IndexedName> names;
  names.reserve(scan.names.size());
  for (const auto& [kind, range] : scan.names)
    names.push_back({std::string(range.in(file.text())), kind, file.position_of(range.begin, unit)});
  return names;
}

/// `query` is in lower case.
int rank_of(std::string_view name, std::string_view query) {
  size_t matched = 0;
  for (const char letter : name) {
    const char lower = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    if (matched < query.size() && lower == query[matched]) ++matched;
  }
  if (matched < query.size()) return SymbolSearch::no_match;
  if (name.size() == query.size()) return 0;
  const size_t place = lower_case(name).find(query);
  return place == 0 ? 1 : place != std::string::npos ? 2 : 3;
}

}  // namespace

SymbolSearch::SymbolSearch(FolderIndex& index, std::string_view query, std::vector<IncludeScope> open,
                           std::vector<std::string> folders, ColumnUnit unit)
    : index_(index),
      query_(lower_case(trimmed(query))),
      unit_(unit),
      open_(open.begin(), open.end()),
      folders_(folders.begin(), folders.end()) {}

void SymbolSearch::advance() {
  if (!open_.empty()) {
    search_open_file();
    open_.pop_front();
  } else if (!files_.empty()) {
    search_disk_file(files_.front());
    files_.pop_front();
  } else if (!folders_.empty()) {
    const FolderListing listing = list_folder(folders_.front(), configs_, Fragments::Listed);
    folders_.pop_front();
    files_.assign(listing.files.begin(), listing.files.end());
    folders_.insert(folders_.end(), listing.folders.begin(), listing.folders.end());
  }
}

void SymbolSearch::search_open_file() {
  for (const auto& [file, scan] : scan_with_includes(open_.front()).all) {
    match(file->path(), identity_of(file->path()), names_in(*file, scan, unit_));
  }
}

void SymbolSearch::search_disk_file(const std::string& path) {
  const FileStamp stamp = stamp_of(path);
  if (const auto known = index_.files.find(path); known != index_.files.end()) {
    if (known->second.stamp == stamp) return match(path, known->second.identity, known->second.names);
    index_.name_count -= known->second.names.size();
    index_.files.erase(known);
  }
  const auto file = disk_.read(path);
  if (!file) return;
  const SourceScan scan = scan_source((*file)->text());
  std::vector<IndexedName> names = scan.is_foreign ? std::vector<IndexedName>() : names_in(**file, scan, unit_);
  std::string identity = identity_of(path);
  match(path, identity, names);
  if (index_.name_count + names.size() > most_indexed_names) return;
  index_.name_count += names.size();
  index_.files[path] = {stamp, std::move(identity), std::move(names)};
}

void SymbolSearch::match(const std::string& path, const std::string& identity, const std::vector<IndexedName>& names) {
  if (!identities_searched_.insert(identity).second) return;
  for (const IndexedName& name : names) {
    if (const int rank = rank_of(name.name, query_); rank < rank_to_beat_) results_.push_back({path, name, rank});
  }
  if (results_.size() > 4 * most_results) results();
}

const std::vector<FoundName>& SymbolSearch::results() {
  std::ranges::stable_sort(results_, {}, &FoundName::rank);
  if (results_.size() >= most_results) {
    results_.resize(most_results);
    rank_to_beat_ = results_.back().rank;
  }
  return results_;
}

}  // namespace gfxasm
