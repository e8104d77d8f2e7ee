#include "project/config_edit.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "project/paths.h"
#include "project/toml.h"
#include "project/wave_size.h"

namespace gfxasm {
namespace {

std::string toml_string(std::string_view text) {
  std::string result = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') result += '\\';
    const bool is_control = static_cast<unsigned char>(character) < ' ' || character == '\x7f';
    result += is_control ? formatted("\\u{:04x}", static_cast<int>(character)) : std::string(1, character);
  }
  return result + '"';
}

/// The pattern that matches that file alone.
std::string pattern_for_file(const std::string& path, const std::string& config_folder) {
  std::string pattern;
  for (const char character : path_from(config_folder, path))
    pattern.append(contains("\\*?[(", {&character, 1}) ? "\\" : "").push_back(character);
  return pattern;
}

using TomlEntries = std::vector<std::pair<std::string, std::string>>;

/// What must be said for `present` to give `choice`. A default goes unsaid, since it may not suit other files.
TomlEntries entries_to_give(const TargetChoice& choice, const Settings& present) {
  TomlEntries entries;
  if (!present.targets || !std::ranges::equal(present.targets->value, choice.targets, {}, id_as_asked, id_as_asked)) {
    std::vector<std::string> ids(choice.targets.size());
    std::ranges::transform(choice.targets, ids.begin(),
                           [](const auto& target) { return toml_string(id_as_asked(target)); });
    entries.emplace_back("target", ids.size() == 1 ? ids[0] : "[" + joined(ids, ", ") + "]");
  }
  const auto other_size = std::ranges::find_if(choice.targets, [&](const isa::Target& target) {
    const Result<isa::Target> sized = with_wave_size_of(isa::default_target(*target.chip), present);
    return !sized || sized->wave_size != target.wave_size;
  });
  if (other_size != choice.targets.end()) entries.emplace_back("wave", std::to_string(other_size->wave_size));
  if (std::ranges::any_of(choice.targets, [](const isa::Target& target) { return has_steppings(*target.chip); }) &&
      choice.stepping != (present.stepping ? present.stepping->value : Stepping::B0)) {
    entries.emplace_back("stepping", toml_string(name_of(choice.stepping)));
  }
  return entries;
}

/// Each change is made to the text, which is then parsed again.
class ConfigEditor {
 public:
  ConfigEditor(SourcePtr config, const std::string& path)
      : config_(std::move(config)),
        path_(path),
        pattern_(pattern_for_file(path, parse_config(config_).folder)),
        line_end_(contains(config_->text(), "\r\n") ? "\r\n" : "\n") {}

  const SourcePtr& config() const { return config_; }

  TomlEntries missing_for(const TargetChoice& choice) const {
    return entries_to_give(choice, parse_config(config_).settings_for(path_));
  }

  void set_at_top(const TargetChoice& choice) {
    for (const auto& [key, value] : entries_to_give(choice, parse_config(config_).settings)) {
      const toml::parse_result parsed = toml::parse(std::string_view(config_->text()));
      if (parsed) set(parsed.table(), key, value);
    }
  }

  /// Does nothing if the file has none.
  void set_in_own_override(const TargetChoice& choice) {
    for (const auto& [key, value] : missing_for(choice)) {
      const toml::parse_result parsed = toml::parse(std::string_view(config_->text()));
      if (const toml::table* const own = parsed ? own_override(parsed.table()) : nullptr) set(*own, key, value);
    }
  }

  /// It names the target even if the rest gives the same, so that it outlasts a change to the rest.
  void append_override(const TargetChoice& choice) {
    Settings inherited = parse_config(config_).settings_for(path_);
    inherited.targets.reset();
    std::string text = (config_->text().empty() ? "" : line_end_) + "[[override]]" + line_end_;
    text += "files = [" + toml_string(pattern_) + "]" + line_end_;
    for (const auto& [key, value] : entries_to_give(choice, inherited)) text += line_of(key, value);
    insert_lines(config_->text().size(), text);
  }

  bool has_own_override() const {
    const toml::parse_result parsed = toml::parse(std::string_view(config_->text()));
    return parsed && own_override(parsed.table()) != nullptr;
  }

 private:
  std::string line_of(const std::string& key, const std::string& value) const {
    return key + " = " + value + line_end_;
  }

  void replace(TextRange range, const std::string& text) {
    config_ = std::make_shared<SourceFile>(config_->path(),
                                           std::string(config_->text()).replace(range.begin, range.size(), text),
                                           config_->byte_order_mark());
  }

  void insert_lines(Offset offset, const std::string& lines) {
    replace({offset, offset}, offset == 0 || config_->text()[offset - 1] == '\n' ? lines : line_end_ + lines);
  }

  Offset start_of_line(std::uint32_t line) const { return config_->offset_of({line, 0}, ColumnUnit::Byte); }

  /// After the opening comments, but for those that stand right above a key or a table and so belong to it.
  Offset first_place_for_key() const {
    Offset place = 0;
    for (std::uint32_t line = 0; line < config_->line_count(); ++line) {
      const std::string_view text = trimmed(config_->line_range(line).in(config_->text()));
      if (!text.empty() && !text.starts_with('#')) return place;
      if (text.empty() || text.starts_with("#:schema")) place = start_of_line(line + 1);
    }
    return config_->text().size();
  }

  void set(const toml::table& table, const std::string& key, const std::string& value) {
    if (const toml::node* const present = table.get(key))
      return replace(place_in(config_, present->source()).range, value);
    const toml::node* const above = table.contains("target") ? table.get("target") : table.get("files");
    insert_lines(above != nullptr ? start_of_line(above->source().end.line) : first_place_for_key(),
                 line_of(key, value));
  }

  /// The last that names this file and no other.
  const toml::table* own_override(const toml::table& top) const {
    const toml::table* own = nullptr;
    if (const toml::array* const overrides = top["override"].as_array()) {
      for (const toml::node& node : *overrides) {
        const auto files = toml::node_view(node)["files"];
        const bool is_list_of_one = files.is_array() && files.as_array()->size() == 1;
        if ((is_list_of_one ? files[0] : files).value<std::string>() == pattern_) own = node.as_table();
      }
    }
    return own;
  }

  SourcePtr config_;
  std::string path_;
  std::string pattern_;
  std::string line_end_;
};

}  // namespace

bool has_steppings(const isa::Chip& chip) {
  return chip.name == "gfx1250";
}

std::string_view name_of(Stepping stepping) {
  return stepping == Stepping::A0 ? "a0" : "b0";
}

std::string id_as_asked(const isa::Target& target) {
  return target.dropped_name.empty() ? target.id()
                                     : target.id().replace(0, target.chip->name.size(), target.dropped_name);
}

Result<SourcePtr> with_choice_saved(const SourcePtr& config, const std::string& path, const TargetChoice& choice,
                                    SaveScope scope) {
  if (const std::vector<Diagnostic> errors = parse_config(config).errors; !errors.empty()) {
    return Error{formatted("first mend line {} of {}: {}", config->line_of(errors[0].place.range.begin) + 1,
                           config->path(), errors[0].message)};
  }
  ConfigEditor editor(config, path);
  if (scope == SaveScope::Project) editor.set_at_top(choice);
  editor.set_in_own_override(choice);
  if (!editor.missing_for(choice).empty() || (scope == SaveScope::File && !editor.has_own_override()))
    editor.append_override(choice);
  if (!parse_config(editor.config()).errors.empty() || !editor.missing_for(choice).empty())
    return Error{
        formatted("cannot add to {} as it is written; put each override under its own [[override]]", config->path())};
  return editor.config();
}

}  // namespace gfxasm
