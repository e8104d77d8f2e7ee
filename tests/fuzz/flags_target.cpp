#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"
#include "fuzz/properties.h"
#include "fuzz/targets.h"
#include "project/compile_database.h"
#include "project/compiler_flags.h"
#include "project/config_edit.h"
#include "project/gitignore.h"
#include "support/scratch.h"

namespace gfxasm::fuzz {
namespace {

std::string reading_of_command(std::string_view command) {
  Settings settings;
  SettingsWriter writer{settings, SettingSource::Option};
  const Result<Done> outcome = read_compiler_flags(command, writer, {});
  return values_of(settings) + (outcome ? "" : outcome.error().message);
}

void check_command(std::string_view command) {
  const std::vector<std::string> words = shell_words(command);
  std::string quoted;
  for (const std::string& word : words) {
    quoted += " '";
    for (const char character : word) quoted += character == '\'' ? "'\\''" : std::string(1, character);
    quoted += '\'';
  }
  require(shell_words(quoted) == words, "words come back from their quotes");
  require(reading_of_command("clang -c" + quoted) == reading_of_command(command), "other words change no setting");
}

std::string values_besides_choice(Settings settings) {
  settings.targets.reset();
  settings.wave_size.reset();
  settings.stepping.reset();
  return values_of(settings);
}

void check_saving(const SourcePtr& file, const Config& before, SaveScope scope) {
  const TargetChoice choice{{*isa::with_wave_size(*isa::parse_target("gfx1100"), 64)}};
  const Result<SourcePtr> saved = with_choice_saved(file, "/a/k.s", choice, scope);
  // Overrides may be written as one array, which takes no more tables.
  require(saved || !before.overrides.empty(), "a choice can be saved in sound settings");
  if (!saved) return;
  const Config after = parse_config(*saved);
  const Settings given = after.settings_for("/a/k.s");
  require(after.errors.empty() && given.targets && given.targets->value.at(0).id() == "gfx1100" && given.wave_size &&
              given.wave_size->value == 64,
          "saved settings give the choice");
  require(values_besides_choice(given) == values_besides_choice(before.settings_for("/a/k.s")) &&
              after.exclude == before.exclude && after.baseline == before.baseline,
          "saving a choice changes no other setting");
  require(scope == SaveScope::Project ||
              values_of(after.settings_for("/a/other.s")) == values_of(before.settings_for("/a/other.s")),
          "saving a choice for one file changes no other file");
  const Result<SourcePtr> again = with_choice_saved(*saved, "/a/k.s", choice, scope);
  require(again && (*again)->text() == (*saved)->text(), "saving a choice again changes nothing");
}

void check_config(std::string_view text) {
  // Reading a file takes its mark away.
  if (text.starts_with(utf8_byte_order_mark)) text.remove_prefix(utf8_byte_order_mark.size());
  const SourcePtr file = make_source("/gfxasm.toml", std::string(text));
  const Config config = parse_config(file);
  require_sound(config.errors);
  if (!config.errors.empty()) return;
  require(!config.excludes("/"), "settings do not exclude their own folder");
  require(!config.excludes("/kernels/conv/winograd_f3x2_stride1_gfx90a.s") || !config.exclude.empty(),
          "only a pattern excludes a file");
  check_saving(file, config, text.size() % 2 == 0 ? SaveScope::File : SaveScope::Project);
}

void check_ignore_file(const test::Scratch& scratch, const std::string& text) {
  const auto ignored_under = [&](const std::string& patterns) {
    scratch.write(".gitignore", patterns);
    const GitIgnore top(scratch.folder());
    return std::array{top.ignores("k.s"), top.ignores("a/"), GitIgnore(scratch.path("a/b")).ignores("k.s")};
  };
  const auto ignored = ignored_under(text);
  const auto undone = ignored_under(with_line_ends(text, "\r\n") + (ignored[0] ? "\n!/k.s" : "\n/k.s"));
  require(undone == std::array{!ignored[0], ignored[1], ignored[2]}, "the last pattern decides for its file alone");
}

void check_database(const test::Scratch& scratch, const std::string& text) {
  scratch.write("compile_commands.json", text);
  for (const Settings& command : commands_in_database(scratch.path("k.s"), Files()).commands) values_of(command);
}

}  // namespace

void fuzz_flags(std::string_view input) {
  static const test::Scratch scratch;
  const std::string_view first_line = input.substr(0, input.find('\n') + 1);
  const std::string rest(input.substr(first_line.size()));
  if (first_line == "gfxasm.toml\n") return check_config(rest);
  if (first_line == ".gitignore\n") return check_ignore_file(scratch, rest);
  if (first_line == "compile_commands.json\n") return check_database(scratch, rest);
  check_command(input);
}

}  // namespace gfxasm::fuzz
