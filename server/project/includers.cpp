#include "project/includers.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "project/discovery.h"
#include "project/include_tree.h"
#include "project/paths.h"
#include "project/stamped_cache.h"

namespace gfxasm {
namespace {

constexpr size_t most_levels_to_an_includer = 2;
constexpr size_t most_folders_searched = 100;
constexpr size_t most_files_searched = 2000;
/// For a file that is not named as a fragment, and so is seldom one.
constexpr size_t most_files_searched_in_doubt = 300;
constexpr size_t most_fragments_between = 8;

std::string base_name_of(const std::string& path) {
  return std::filesystem::path(path).filename();
}

/// Include folders are not known here, so a name counts if the path ends in it and it means no other file nearer by.
bool may_mean(const std::string& name, const std::string& including, const std::string& identity) {
  if (base_name_of(name) != base_name_of(identity)) return false;
  const std::string beside = path_in(folder_of(including), name);
  return stamp_of(beside) != FileStamp{} ? identity_of(beside) == identity : identity.ends_with("/" + name);
}

bool includes_directly(const std::string& including, const std::string& identity) {
  static StampedCache<std::vector<std::string>> names_by_file;
  const auto names = names_by_file.get(including, stamp_of(including), included_names);
  return std::ranges::any_of(*names, [&](const std::string& name) { return may_mean(name, including, identity); });
}

/// The folders around a file, the nearest first, each listed when it is first needed.
class Neighbourhood {
 public:
  explicit Neighbourhood(const std::string& path)
      : name_(base_name_of(path)), most_files_(is_fragment(path) ? most_files_searched : most_files_searched_in_doubt) {
    const std::string folder = folder_of(path);
    waiting_.push_back(folder.empty() ? "." : folder);
    std::ranges::move(folders_above(folder, most_levels_to_an_includer), std::back_inserter(waiting_));
  }

  /// Null past the last one. Files whose names start as the fragment's does come first in their folder.
  const std::string* file(size_t index) {
    if (index >= most_files_) return nullptr;
    while (index >= files_.size() && !waiting_.empty() && listed_.size() < most_folders_searched) list_next();
    return index < files_.size() ? &files_[index] : nullptr;
  }

 private:
  void list_next() {
    const std::string folder = std::move(waiting_.front());
    waiting_.pop_front();
    if (!listed_.insert(identity_of(folder)).second) return;
    FolderListing listing = list_folder(folder, configs_, Fragments::Listed);
    std::ranges::stable_sort(listing.files, std::greater(), [&](const std::string& path) {
      const std::string name = base_name_of(path);
      return std::ranges::mismatch(name, name_).in1 - name.begin();
    });
    std::ranges::move(listing.files, std::back_inserter(files_));
    std::ranges::move(listing.folders, std::back_inserter(waiting_));
  }

  std::string name_;
  size_t most_files_;
  Files disk_;
  Configs configs_{disk_, ""};
  std::deque<std::string> waiting_;
  std::set<std::string> listed_;
  std::deque<std::string> files_;
};

}  // namespace

std::vector<std::string> find_includers(const std::string& path, size_t most, const std::stop_token& stop) {
  Neighbourhood nearby(path);
  std::vector<std::string> includers;
  std::vector<std::string> fragments{identity_of(path)};
  std::set<std::string> seen{fragments[0]};
  for (size_t index = 0; includers.size() < most && !stop.stop_requested();) {
    const std::string* const file = nearby.file(index++);
    if (file == nullptr) break;
    const auto is_included = [&](const std::string& fragment) { return includes_directly(*file, fragment); };
    if (std::ranges::none_of(fragments, is_included) || !seen.insert(identity_of(*file)).second) continue;
    if (!is_fragment(*file)) {
      includers.push_back(*file);
    } else if (fragments.size() <= most_fragments_between) {
      // A file that was passed already may include this one.
      fragments.push_back(identity_of(*file));
      index = 0;
    }
  }
  return includers;
}

}  // namespace gfxasm
