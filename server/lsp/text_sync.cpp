#include <nlohmann/json.hpp>

#include "lsp/edited_text.h"
#include "lsp/features.h"
#include "lsp/line_checks.h"
#include "lsp/save_checks.h"

namespace gfxasm::lsp {
namespace {

constexpr int incremental_sync = 2;

std::int64_t version_in(const Json& identifier, std::int64_t otherwise) {
  const Json version = identifier.contains("version") ? identifier["version"] : Json();
  return version.is_number_integer() ? version.get<std::int64_t>() : otherwise;
}

void apply_changes(Server& server, const Json& params) {
  const Document* const document = server.workspace.find(uri_in(params));
  if (document == nullptr) return;
  const ColumnUnit unit = server.protocol.column_unit();
  std::optional<EditedText> text;
  for (const Json& change : params.at("contentChanges")) {
    const auto& replacement = change.at("text").get_ref<const std::string&>();
    if (!change.contains("range") || change["range"].is_null()) {
      text.emplace(SourceFile("", replacement), unit);
      continue;
    }
    const Position start = Protocol::position_in(change["range"].at("start"));
    if (!text) text.emplace(*document->file, unit, start.line);
    text->replace(start, Protocol::position_in(change["range"].at("end")), replacement);
  }
  server.line_checks.edit(server, uri_in(params), version_in(params["textDocument"], document->version),
                          text ? std::move(*text).take() : document->file->text());
}

}  // namespace

void add_text_sync(Server& server, Json& capabilities) {
  capabilities["textDocumentSync"] = {
      {"openClose", true}, {"change", incremental_sync}, {"save", {{"includeText", false}}}};
  Connection& connection = server.connection;
  connection.on_notification("textDocument/didOpen", [&](const Json& params) {
    const Json& item = params.at("textDocument");
    server.workspace.update(item.at("uri"), version_in(item, 0), item.at("text"));
  });
  connection.on_notification("textDocument/didChange", [&](const Json& params) { apply_changes(server, params); });
  connection.on_notification("textDocument/didSave", [&](const Json& params) {
    server.workspace.check_again(uri_in(params));
    server.save_checks.start(uri_in(params));
  });
  connection.on_notification("textDocument/didClose",
                             [&](const Json& params) { server.workspace.close(uri_in(params)); });
  connection.on_notification("workspace/didChangeWatchedFiles", [&](const Json&) { server.workspace.look_at_disk(); });
}

}  // namespace gfxasm::lsp
