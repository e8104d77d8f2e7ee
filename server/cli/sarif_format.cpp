// Sections cited are those of OASIS's SARIF specification.
#include "cli/sarif_format.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/percent_encoding.h"
#include "base/utf8.h"
#include "cli/fingerprint.h"
#include "cli/terminal.h"
#include "lint/registry.h"
#include "project/paths.h"

namespace gfxasm::cli {
namespace {

constexpr const char* sarif_schema_uri =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
constexpr const char* sarif_root_id = "%SRCROOT%";

/// A brace would start a placeholder (3.11.5), and `[a](b)` would be a link (3.11.6).
std::string sarif_escaped(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (character == '{' || character == '}') escaped += character;
    if (character == '(' && escaped.ends_with(']')) escaped += ' ';
    escaped += character;
  }
  return escaped;
}

/// The text may not be empty (3.11.8), as that of `.error ""` is.
Json sarif_message(std::string_view text) {
  return {{"text", text.empty() ? "(no message)" : sarif_escaped(printable(text))}};
}

/// A rule's prose as plain text, which may hold no formatting (3.11.3).
Json sarif_prose(std::string_view markdown) {
  std::string text = sarif_escaped(markdown);
  std::ranges::replace(text, '`', '\'');
  return {{"text", text}};
}

/// GitHub takes each path to start from the checkout, whatever base the log gives it.
std::string sarif_root() {
  const char* const checkout = std::getenv("GITHUB_WORKSPACE");
  return checkout != nullptr && path_inside(checkout, identity_of(".")) ? checkout : ".";
}

std::string_view sarif_level(Severity severity) {
  return severity <= Severity::Warning ? name_of(severity) : "note";
}

Json sarif_artifact(const std::string& path) {
  if (const std::optional<std::string> inside = path_inside(sarif_root(), path))
    return {{"uri", percent_encoded(*inside)}, {"uriBaseId", sarif_root_id}};
  return {{"uri", "file://" + percent_encoded(identity_of(path))}};
}

Json sarif_region(const FileRange& place) {
  const auto [begin, end] = positions_of(place);
  return {{"startLine", begin.line}, {"startColumn", begin.column}, {"endLine", end.line}, {"endColumn", end.column}};
}

Json sarif_location(const FileRange& place) {
  return {{"physicalLocation",
           {{"artifactLocation", sarif_artifact(place.file->path())}, {"region", sarif_region(place)}}}};
}

/// One change for each file (3.55.3). The edits go from the last to the first, so that they give the same text whether
/// a reader takes their places in the original or applies them in turn.
Json sarif_fix(Fix fix) {
  std::ranges::stable_sort(fix.edits, {}, [](const Edit& edit) { return edit.place.range; });
  std::ranges::reverse(fix.edits);
  std::map<std::string, Json> by_path;
  for (const Edit& edit : fix.edits) {
    by_path[edit.place.file->path()].push_back(
        {{"deletedRegion", sarif_region(edit.place)}, {"insertedContent", {{"text", edit.text}}}});
  }
  Json changes = Json::array();
  for (const auto& [path, replacements] : by_path)
    changes.push_back({{"artifactLocation", sarif_artifact(path)}, {"replacements", replacements}});
  return {{"description", sarif_message(fix.title)},
          {"artifactChanges", std::move(changes)},
          {"properties", {{"safe", fix.safety == FixSafety::Safe}}}};
}

Json sarif_rule(const Rule& rule) {
  std::string help(rule.why);
  if (!rule.example.bad.empty()) {
    help +=
        formatted("\n\nReported:\n\n```\n{}```\n\nNot reported:\n\n```\n{}```", rule.example.bad, rule.example.good);
  }
  Json both = sarif_prose(rule.why);
  both["markdown"] = sarif_escaped(help);
  return {{"id", rule.id},
          {"shortDescription", sarif_prose(rule.summary)},
          {"fullDescription", sarif_prose(rule.why.substr(0, rule.why.find("\n\n")))},
          {"help", std::move(both)},
          {"defaultConfiguration", {{"level", sarif_level(rule.severity)}}}};
}

/// An id alone may not refer to a rule that the log describes (3.52.2).
Json sarif_rule_reference(std::string_view id) {
  Json reference{{"id", id}};
  const std::span<const Rule* const> rules = all_rules();
  if (const auto rule = std::ranges::find(rules, id, &Rule::id); rule != rules.end())
    reference["index"] = rule - rules.begin();
  return reference;
}

/// FNV-1a, since the value must be the same in every build.
std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

Json sarif_result(const MergedDiagnostic& merged, const std::string& fingerprint) {
  const Diagnostic& diagnostic = *merged.diagnostic;
  Json result{{"ruleId", diagnostic.rule}};
  if (const Json rule = sarif_rule_reference(diagnostic.rule); rule.contains("index"))
    result["ruleIndex"] = rule["index"];
  result["level"] = sarif_level(diagnostic.severity);
  result["message"] = sarif_message(merged.message);
  result["locations"].push_back(sarif_location(diagnostic.place));
  result["partialFingerprints"] = {{"gfxasmFinding/v1", fingerprint}};
  result["occurrenceCount"] = diagnostic.count;
  size_t id = 0;
  for (const Note& note : diagnostic.notes) {
    Json& related = result["relatedLocations"].emplace_back(sarif_location(note.place));
    related["id"] = id++;
    related["message"] = sarif_message(note.message);
  }
  for (const Fix& fix : diagnostic.fixes) {
    if (!fix.edits.empty()) result["fixes"].push_back(sarif_fix(fix));
  }
  result["properties"] = {{"targets", merged.targets}};
  return result;
}

Json sarif_results(const std::vector<MergedDiagnostic>& diagnostics) {
  Json results = Json::array();
  std::map<std::uint64_t, size_t> twins_seen;
  for (const MergedDiagnostic& each : diagnostics) {
    const std::uint64_t hash = stable_hash(fingerprint_of(*each.diagnostic, sarif_root()).key());
    results.push_back(sarif_result(each, formatted("{:016x}:{}", hash, ++twins_seen[hash])));
  }
  return results;
}

/// What went unchecked is a result as well, since many viewers show nothing else.
Json sarif_invocation(const std::vector<MergedDiagnostic>& diagnostics, const std::optional<Error>& failure) {
  Json notifications = Json::array();
  if (failure) notifications.push_back({{"level", "error"}, {"message", sarif_message(failure->message)}});
  for (const MergedDiagnostic& each : diagnostics) {
    if (!each.diagnostic->leaves_code_unchecked) continue;
    notifications.push_back({{"level", "error"},
                             {"message", sarif_message(each.message)},
                             {"locations", Json::array({sarif_location(each.diagnostic->place)})},
                             {"associatedRule", sarif_rule_reference(each.diagnostic->rule)}});
  }
  return {{"executionSuccessful", notifications.empty()}, {"toolExecutionNotifications", notifications}};
}

}  // namespace

void print_as_sarif(const std::vector<FileReport>& reports, const std::optional<Error>& failure) {
  const std::vector<MergedDiagnostic> diagnostics = merged(reports, SharedNotices::ForEachFile);
  Json rules = Json::array();
  for (const Rule* const rule : all_rules()) rules.push_back(sarif_rule(*rule));
  Json run;
  run["tool"]["driver"] = {{"name", "gfxasm"}, {"semanticVersion", GFXASM_VERSION}, {"rules", std::move(rules)}};
  run["invocations"].push_back(sarif_invocation(diagnostics, failure));
  run["originalUriBaseIds"][sarif_root_id]["uri"] =
      "file://" + percent_encoded(path_in(identity_of(path_in(sarif_root(), ".")), ""));
  run["defaultEncoding"] = "utf-8";
  run["columnKind"] = "unicodeCodePoints";
  run["newlineSequences"] = Json::array({"\r\n", "\r", "\n"});
  run["results"] = sarif_results(diagnostics);
  Json log{{"$schema", sarif_schema_uri}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  print_json(log);
}

}  // namespace gfxasm::cli
