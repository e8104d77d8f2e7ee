#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "project/build_commands.h"
#include "project/compiler_flags.h"
#include "project/include_tree.h"
#include "project/stamped_cache.h"

namespace gfxasm {
namespace {

constexpr size_t most_levels_to_a_database = 16;

/// By the identity of the file that they build.
using CommandsByFile = std::map<std::string, std::vector<Settings>>;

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

/// A build tool writes the file, so one that is broken or half written just says nothing.
CommandsByFile parse_database(const SourcePtr& database) {
  CommandsByFile commands;
  const auto entries = nlohmann::json::parse(database->text(), nullptr, /*allow_exceptions=*/false);
  if (!entries.is_array()) return commands;
  for (const nlohmann::json& entry : entries) {
    const std::string folder = path_in(folder_of(database->path()), string_at(entry, "directory"));
    const std::string file = string_at(entry, "file");
    if (file.empty() || is_compiled_language(file)) continue;
    Settings settings;
    SettingsWriter writer{settings, SettingSource::CompileCommands, folder};
    static_cast<void>(read_compiler_words(words_of_entry(entry), writer, {database, {}}));
    commands[identity_of(path_in(folder, file))].push_back(std::move(settings));
  }
  return commands;
}

}  // namespace

std::vector<Settings> commands_in_database(const std::string& path, const Files& files) {
  static StampedCache<CommandsByFile> databases;
  const std::string identity = identity_of(path);
  std::vector<std::string> folders = folders_above(folder_of(identity), most_levels_to_a_database);
  folders.insert(folders.begin(), folder_of(identity));
  for (const std::string& folder : folders) {
    for (const char* const name : {"compile_commands.json", "build/compile_commands.json"}) {
      const std::string database = path_in(folder, name);
      const FileStamp stamp = files.watch(database);
      if (stamp == FileStamp{}) continue;
      const std::shared_ptr<const CommandsByFile> commands = databases.get(database, stamp, parse_database);
      if (const auto found = commands->find(identity); found != commands->end()) return found->second;
    }
  }
  return {};
}

}  // namespace gfxasm
