#include "lint/guess_notices.h"

#include <algorithm>
#include <filesystem>

#include "base/format.h"
#include "base/layout.h"
#include "base/notice.h"
#include "base/strings.h"
#include "lint/fragments.h"
#include "project/discovery.h"

namespace gfxasm {
namespace {

constexpr std::string_view ways_to_name_target =
    "name one with --target, with a comment such as '// gfxasm: target=gfx942', with '.amdgcn_target', or in "
    "gfxasm.toml";

std::optional<Diagnostic> target_notice(const Analysis& analysis) {
  const Settings& settings = analysis.settings;
  const isa::Target& target = *analysis.target;
  const bool is_wave_guessed = settings.wave_size && settings.wave_size->source == SettingSource::Code;
  std::vector<std::string> reasons;
  if (settings.is_target_guessed()) reasons.push_back(settings.targets->reason);
  if (is_wave_guessed) reasons.push_back(settings.wave_size->reason);
  if (settings.xnack_origin) reasons.push_back(settings.xnack_origin->reason);
  if (reasons.empty()) return std::nullopt;
  const std::string name = target.id() + (is_wave_guessed ? " wave64" : "");
  Diagnostic notice =
      file_notice(analysis.file, "guessed-target",
                  formatted("this file was checked for {}, which is a guess: {}", name, joined(reasons, "; ")));
  if (settings.fitting_chips.size() > 1)
    notice.message +=
        "; only what holds on every chip that fits is reported, until you name one with --target or in gfxasm.toml";
  // A comment cannot add a feature to the target of an option, and must not drop the file's other targets.
  const bool names_target = settings.is_target_guessed() || settings.xnack_origin;
  if (names_target && (settings.targets->source <= SettingSource::Comment || settings.targets->value.size() > 1))
    return notice;
  const std::string words = (names_target ? " target=" + target.id() : "") + (is_wave_guessed ? " wave=64" : "");
  notice.fixes.push_back(comment_fix(analysis.file, formatted("name {} in a comment", name), trimmed(words)));
  return notice;
}

std::optional<Diagnostic> include_notice(const Analysis& analysis) {
  std::vector<std::string> findings;
  std::vector<std::string> words;
  for (const auto& [folder, origin] : analysis.settings.include_origins) {
    if (origin.source != SettingSource::Search ||
        !is_read_by(*analysis.program, SourceFile(path_in(folder, std::string(origin.place.text())), ""))) {
      continue;
    }
    findings.push_back(formatted("'{}' was taken from '{}'", origin.place.text(), folder));
    if (const auto path = path_for_comment(folder, *analysis.file)) words.push_back("include=" + *path);
  }
  if (findings.empty()) return std::nullopt;
  Diagnostic notice = file_notice(
      analysis.file, "guessed-include",
      listed(findings, "and") + ", which no setting names; name it with -I, or with 'include' in gfxasm.toml");
  if (words.size() == findings.size())
    notice.fixes.push_back(comment_fix(analysis.file, "name the folder in a comment", joined(words, " ")));
  return notice;
}

/// Who has set the target has described the build, and that build fails. Anyone else has yet to describe it.
Diagnostic parameter_notice(const Attempt& attempt) {
  const Analysis& analysis = attempt.analysis;
  std::vector<std::string> names;
  std::vector<std::string> definitions;
  for (const BuildParameter& parameter : attempt.parameters) {
    names.push_back(formatted("'{}'", parameter.name));
    definitions.push_back(formatted("{}={}", parameter.name, analysis.settings.defines.at(parameter.name)));
  }
  if (is_fragment(analysis.file->path())) {
    return unchecked_file(analysis.file, Severity::Info, "fragment",
                          formatted("this file uses {}, which it does not define, so only part of it was checked; "
                                    "check a file that includes it",
                                    listed(names, "and")));
  }
  const bool is_one = names.size() == 1;
  const std::string message =
      formatted("{} {} {} not defined; give {} with -D or 'define'; until then, {}", is_one ? "symbol" : "symbols",
                listed(names, "and"), is_one ? "is" : "are", is_one ? "it a value" : "them values",
                attempt.is_partial ? "only lines that no symbol affects are checked"
                                   : "the file is checked with " + listed(definitions, "and"));
  Diagnostic notice = unchecked_file(analysis.file, Severity::Info, "missing-define", message);
  const SettingSource source = analysis.settings.targets->source;
  if (source <= SettingSource::Config && source != SettingSource::Directive) {
    notice = {.place = attempt.parameters[0].place, .rule = "undefined-symbol", .message = message, .is_refusal = true};
  } else {
    notice.notes.push_back({attempt.parameters[0].place, names[0] + " is needed here"});
  }
  notice.fixes.push_back(comment_fix(analysis.file, formatted("define {} in a comment", is_one ? names[0] : "them"),
                                     "define=" + joined(definitions, " define=")));
  return notice;
}

}  // namespace

std::vector<Diagnostic> notices_about(const Attempt& attempt, Purpose purpose) {
  std::vector<Diagnostic> notices;
  if (!attempt.analysis.program || purpose == Purpose::Object) return notices;
  // `--fix` must not write a guess into every file of a tree.
  if (purpose != Purpose::Fix) {
    if (auto notice = target_notice(attempt.analysis)) notices.push_back(std::move(*notice));
    if (auto notice = include_notice(attempt.analysis)) notices.push_back(std::move(*notice));
  }
  if (!attempt.parameters.empty()) notices.push_back(parameter_notice(attempt));
  return notices;
}

Diagnostic unknown_target_notice(const SourcePtr& file) {
  return unchecked_file(file, Severity::Info, "unknown-target",
                        formatted("no target is known, so this file was not checked; {}", ways_to_name_target));
}

Diagnostic unfitting_target_notice(const SourcePtr& file, const isa::Target& target, const Diagnostic& refusal) {
  Diagnostic notice = unchecked_file(
      file, Severity::Info, "unknown-target",
      formatted("no chip takes all of this file, and they refuse different lines, so it needs a target; {}",
                ways_to_name_target));
  notice.notes.push_back({refusal.place, formatted("for {}: {}", target.chip->name, refusal.message)});
  return notice;
}

Fix comment_fix(const SourcePtr& file, std::string title, std::string_view settings) {
  return {std::move(title),
          FixSafety::Unsafe,
          {{{file, {}}, formatted("// gfxasm: {}{}", settings, line_end_at(*file, 0))}}};
}

std::optional<std::string> path_for_comment(const std::string& path, const SourceFile& file) {
  const std::string relative =
      std::filesystem::path(identity_of(path)).lexically_relative(identity_of(path_in(folder_of(file.path()), ".")));
  return split(relative, " \t\r\n").size() == 1 ? std::optional(relative) : std::nullopt;
}

}  // namespace gfxasm
