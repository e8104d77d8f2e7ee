#include "cli/json_format.h"

#include <nlohmann/json.hpp>

#include "cli/terminal.h"

namespace gfxasm::cli {
namespace {

constexpr int format_version = 1;

Json json_of(const FileRange& place) {
  const auto [begin, end] = positions_of(place);
  return {{"path", place.file->path()},
          {"line", begin.line},
          {"column", begin.column},
          {"endLine", end.line},
          {"endColumn", end.column}};
}

Json json_of(const Fix& fix) {
  Json edits = Json::array();
  for (const Edit& edit : fix.edits) edits.emplace_back(json_of(edit.place))["text"] = edit.text;
  return {{"title", fix.title}, {"safe", fix.safety == FixSafety::Safe}, {"edits", std::move(edits)}};
}

Json json_of(const Diagnostic& diagnostic) {
  Json json = json_of(diagnostic.place);
  json["severity"] = name_of(diagnostic.severity);
  json["rule"] = diagnostic.rule;
  json["message"] = diagnostic.message;
  json["count"] = diagnostic.count;
  json["notes"] = Json::array();
  for (const Note& note : diagnostic.notes) json["notes"].emplace_back(json_of(note.place))["message"] = note.message;
  json["fixes"] = Json::array();
  for (const Fix& fix : diagnostic.fixes) json["fixes"].push_back(json_of(fix));
  return json;
}

Json json_of(const FileReport& report) {
  Json json{{"path", report.path},
            {"target", nullptr},
            {"wave", nullptr},
            {"targetSource", nullptr},
            {"diagnostics", json_of_diagnostics(report.diagnostics)}};
  if (report.target) {
    json["target"] = report.target->id();
    json["wave"] = report.target->wave_size;
    json["targetSource"] = name_of(report.target_source);
  }
  if (!report.symbols.empty()) json["defines"] = report.symbols;
  return json;
}

}  // namespace

Json json_of_diagnostics(const std::vector<Diagnostic>& diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) list.push_back(json_of(diagnostic));
  return list;
}

void print_as_json(const std::vector<FileReport>& reports) {
  Json files = Json::array();
  for (const FileReport& report : reports) files.push_back(json_of(report));
  print_json({{"version", format_version}, {"files", std::move(files)}});
}

}  // namespace gfxasm::cli
