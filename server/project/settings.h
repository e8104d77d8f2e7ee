// project/ works out how each file is to be assembled. It runs no assembler and knows no editor.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/result.h"
#include "isa/target.h"

namespace gfxasm {

constexpr std::string_view invalid_settings_rule = "invalid-settings";

enum class Stepping : std::uint8_t { A0, B0 };
enum class True16 : std::uint8_t { Any, Required, Forbidden };

/// From the strongest.
enum class SettingSource : std::uint8_t {
  Option,
  Comment,
  Directive,
  Config,
  CompileCommands,
  Metadata,
  /// A `RUN:` line or a build command in a comment.
  BuildLine,
  /// The name of the file or of a folder.
  Name,
  /// What the code assembles under.
  Code,
  /// A look at the files and folders nearby.
  Search,
  Default,
};

/// As JSON has it in `targetSource`.
std::string_view name_of(SettingSource source);

template <typename T>
struct Chosen {
  T value;
  SettingSource source = SettingSource::Default;
  /// Where it is written. Without a file for an option or a default.
  FileRange place;
  /// In plain words, where the source and the place do not tell all.
  std::string reason;
};

/// Where one include folder or symbol came from. The members are those of `Chosen`.
struct SettingOrigin {
  SettingSource source = SettingSource::Default;
  FileRange place;
  std::string reason;
};

/// What one source says. Whatever it leaves open is taken from a weaker one.
struct Settings {
  std::optional<Chosen<std::vector<isa::Target>>> targets;
  /// Empty unless the target is a guess. Then `targets` holds one, and the file may be meant for any of these.
  std::vector<const isa::Chip*> fitting_chips;
  /// Where `xnack` came from, if not with the target's name.
  std::optional<SettingOrigin> xnack_origin;
  std::optional<Chosen<int>> wave_size;
  std::optional<Chosen<Stepping>> stepping;
  std::optional<Chosen<True16>> true16;
  std::optional<std::string> triple;
  /// As `-mcumode` sets it.
  std::optional<Chosen<bool>> cu_mode;
  std::optional<Chosen<int>> code_object_version;
  /// The path of the file through which a fragment is checked.
  std::optional<Chosen<std::string>> includer;
  /// The user's own assembler. It is a program to run, so only options and the editor's settings may set it, never a
  /// file: `SettingsWriter` has no key for it.
  std::optional<std::string> assembler;
  std::vector<std::string> include_folders;
  /// By folder.
  std::map<std::string, SettingOrigin> include_origins;
  std::map<std::string, std::int64_t> defines;
  /// Their names as they were given, since an object lists its symbols in that order.
  std::vector<std::string> define_order;
  /// By name.
  std::map<std::string, SettingOrigin> define_origins;
  /// By rule id. No severity means that the rule is off.
  std::map<std::string, Chosen<std::optional<Severity>>> rules;
  /// The ids that `--select` names; empty for all.
  std::vector<std::string> selected_rules;

  bool is_target_guessed() const { return !fitting_chips.empty(); }
  void fill_from(const Settings& weaker);
};

/// Puts `key=value` pairs into settings. Options, comments, gfxasm.toml and editors all spell their values alike.
struct SettingsWriter {
  Settings& settings;
  SettingSource source;
  /// What relative include folders start from.
  std::string folder;

  /// Fails for a wrong key or value. `target`, `include` and `define` add to what is there.
  Result<Done> set(std::string_view key, std::string_view value, const FileRange& place = {});
  Result<Done> set_rule(std::string_view rule, std::string_view level, const FileRange& place = {});
};

Diagnostic settings_error(FileRange place, std::string message);

}  // namespace gfxasm
