#include "project/compile_database.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "project/compiler_flags.h"
#include "project/paths.h"
#include "project/stamped_cache.h"

namespace gfxasm {
namespace {

constexpr size_t most_levels_to_a_database = 16;

struct CompileDatabase {
  /// By the identity of the file that they build.
  std::map<std::string, DatabaseCommands> by_file;
  /// Why it says nothing, if it is broken. The cache gives this default for a file that it cannot read.
  std::string fault = "it cannot be read";
};

std::string string_at(const nlohmann::json& entry, const char* key) {
  const auto found = entry.find(key);
  return found != entry.end() && found->is_string() ? found->get<std::string>() : "";
}

std::vector<std::string> words_of_entry(const nlohmann::json& entry) {
  const auto arguments = entry.find("arguments");
  if (arguments == entry.end()) return shell_words(string_at(entry, "command"));
  std::vector<std::string> words;
  for (const nlohmann::json& word : *arguments) {
    if (word.is_string()) words.push_back(word.get<std::string>());
  }
  return words;
}

bool is_compiled_language(const std::string& path) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  return ending == ".c" || ending == ".cc" || ending == ".cpp" || ending == ".cxx" || ending == ".hip";
}

void add_entry(const nlohmann::json& entry, const SourcePtr& source, CompileDatabase& database) {
  const std::string folder = path_in(folder_of(source->path()), string_at(entry, "directory"));
  const std::string file = string_at(entry, "file");
  if (file.empty() || is_compiled_language(file)) return;
  DatabaseCommands& known = database.by_file[identity_of(path_in(folder, file))];
  SettingsWriter writer{known.commands.emplace_back(), SettingSource::CompileCommands, folder};
  const std::vector<std::string> words = words_of_entry(entry);
  const Result<Done> outcome =
      words.empty() ? Error{"it has no command"} : read_compiler_words(words, writer, {source, {}});
  if (!outcome && known.complaint.empty()) {
    known.complaint =
        formatted("this file's entry in '{}' was not used in full: {}", source->path(), outcome.error().message);
  }
}

CompileDatabase parse_database(const SourcePtr& source) {
  const auto entries = nlohmann::json::parse(source->text(), nullptr, /*allow_exceptions=*/false);
  if (!entries.is_array())
    return {.fault = entries.is_discarded() ? "it is not valid JSON" : "it is no list of commands"};
  CompileDatabase database{.fault = ""};
  for (const nlohmann::json& entry : entries) add_entry(entry, source, database);
  return database;
}

}  // namespace

DatabaseCommands commands_in_database(const std::string& path, const Files& files) {
  static StampedCache<CompileDatabase> databases;
  const std::string identity = identity_of(path);
  std::vector<std::string> folders = folders_above(folder_of(identity), most_levels_to_a_database);
  folders.insert(folders.begin(), folder_of(identity));
  DatabaseCommands found;
  for (const std::string& folder : folders) {
    for (const char* const name : {"compile_commands.json", "build/compile_commands.json"}) {
      const std::string place = path_in(folder, name);
      const FileStamp stamp = files.watch(place);
      if (stamp == FileStamp{}) continue;
      const std::shared_ptr<const CompileDatabase> database = databases.get(place, stamp, parse_database);
      if (!database->fault.empty() && found.complaint.empty())
        found.complaint = formatted("'{}' was passed over, since {}", place, database->fault);
      if (const auto entry = database->by_file.find(identity); entry != database->by_file.end())
        return {entry->second.commands, found.complaint.empty() ? entry->second.complaint : found.complaint};
    }
  }
  return found;
}

}  // namespace gfxasm
