#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "project/compiler_flags.h"
#include "project/config_file.h"
#include "project/config_keys.h"
#include "project/toml.h"

namespace gfxasm {
namespace {

constexpr std::array<std::string_view, 13> config_keys{"target", "wave",     "stepping", "true16",  "include",
                                                       "define", "rules",    "flags",    "exclude", "override",
                                                       "files",  "includer", "baseline"};

/// Each dot of a key nests a table, and toml++ recurses through those without a limit of its own.
constexpr std::ptrdiff_t most_config_dots = 10'000;

class ConfigParser {
 public:
  explicit ConfigParser(const SourcePtr& file) : file_(file) { config_.folder = folder_of(identity_of(file->path())); }

  Config parse() {
    if (is_utf16(file_->text()))
      return {.errors = {settings_error({file_, {}}, "this file is saved as UTF-16; save it as UTF-8")}};
    if (std::ranges::count(file_->text(), '.') > most_config_dots) {
      return {.errors = {settings_error(
                  {file_, {}},
                  formatted("this file has more than the limit of {} dots; use patterns in place of lists of files",
                            most_config_dots))}};
    }
    const toml::parse_result parsed = toml::parse(std::string_view(file_->text()));
    if (!parsed) {
      std::string cause(parsed.error().description());
      cause[0] = lower_case(cause)[0];
      fail(parsed.error().source(), "this is not valid TOML: " + cause);
    } else {
      read_table(parsed.table(), config_.settings, nullptr);
    }
    sort_diagnostics(config_.errors);
    return std::move(config_);
  }

 private:
  FileRange place_of(const toml::source_region& region) const { return place_in(file_, region); }

  void fail(const toml::source_region& region, std::string message) {
    config_.errors.push_back(settings_error(place_of(region), std::move(message)));
  }

  void check(const toml::node& node, const Result<Done>& outcome) {
    if (!outcome) fail(node.source(), outcome.error().message);
  }

  /// Calls `take(text, node)` for a string or an integer, or for each of those in a list.
  template <typename Taker>
  void for_each_value(std::string_view key, const toml::node& node, Taker take) {
    const auto take_one = [&](const toml::node& value) {
      if (value.is_string()) return take(value.as_string()->get(), value);
      if (value.is_integer()) return take(std::to_string(value.as_integer()->get()), value);
      fail(value.source(), formatted("the value of '{}' must be a string or an integer", key));
    };
    if (!node.is_array()) return take_one(node);
    for (const toml::node& value : *node.as_array()) take_one(value);
  }

  void read_named_values(std::string_view key, const toml::table& table, SettingsWriter& writer) {
    for (const auto& entry : table) {
      const toml::key& name = entry.first;
      for_each_value(name.str(), entry.second, [&](const std::string& text, const toml::node& value) {
        check(value, key == "rules" ? writer.set_rule(name.str(), text, place_of(name.source()))
                                    : writer.set(key, formatted("{}={}", name.str(), text), place_of(name.source())));
      });
    }
  }

  void read_overrides(const toml::node& node) {
    if (!node.is_array_of_tables()) return fail(node.source(), "write each override under its own [[override]]");
    for (const toml::node& table : *node.as_array()) {
      Config::Override entry;
      read_table(*table.as_table(), entry.settings, &entry.files);
      if (!table.as_table()->contains("files")) fail(table.source(), "an override needs 'files', a list of patterns");
      config_.overrides.push_back(std::move(entry));
    }
  }

  /// `files` is null at the top level.
  void read_table(const toml::table& table, Settings& settings, std::vector<std::string>* files) {
    Settings from_flags;
    SettingsWriter writer{settings, SettingSource::Config, folder_of(file_->path())};
    SettingsWriter flag_writer{from_flags, writer.source, writer.folder};
    for (const auto& [name, node] : table) {
      const std::string_view key = name.str();
      if (std::ranges::count(config_keys, key) == 0) {
        fail(name.source(), formatted("unknown setting '{}'{}", key, did_you_mean(nearest_name(key, config_keys))));
      } else if (files == nullptr ? key == "files" : key == "exclude" || key == "override" || key == "baseline") {
        fail(name.source(),
             formatted("'{}' belongs {} [[override]]", key, files == nullptr ? "under an" : "above the first"));
      } else if (key == "override") {
        read_overrides(node);
      } else if (key == "files" || key == "exclude") {
        std::vector<std::string>& patterns = key == "files" ? *files : config_.exclude;
        for_each_value(key, node, [&](const std::string& text, const toml::node&) { patterns.push_back(text); });
      } else if (key == "baseline") {
        config_.baseline = node.value_or(std::string());
        if (config_.baseline.empty()) fail(node.source(), "'baseline' is the path of one file");
      } else if (key == "flags") {
        std::string command;
        for_each_value(key, node, [&](const std::string& text, const toml::node&) { command += text + " "; });
        check(node, read_compiler_flags(command, flag_writer, place_of(node.source())));
      } else if (node.is_table() && (key == "rules" || key == "define")) {
        read_named_values(key, *node.as_table(), writer);
      } else if (key == "rules") {
        fail(node.source(), "'rules' is a table, as in rules = { missing-wait = \"error\" }");
      } else {
        for_each_value(key, node, [&](const std::string& text, const toml::node& value) {
          check(value, writer.set(key, text, place_of(value.source())));
        });
      }
    }
    settings.fill_from(from_flags);
  }

  const SourcePtr& file_;
  Config config_;
};

}  // namespace

std::span<const std::string_view> known_config_keys() {
  return config_keys;
}

Config parse_config(const SourcePtr& file) {
  return ConfigParser(file).parse();
}

}  // namespace gfxasm
