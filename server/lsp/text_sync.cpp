#include <nlohmann/json.hpp>

#include "lsp/edited_text.h"
#include "lsp/line_checks.h"
#include "lsp/save_checks.h"
#include "lsp/server.h"

namespace gfxasm::lsp {
namespace {

constexpr int incremental_sync = 2;

void apply_changes(Server& server, const Json& params) {
  const Json& identifier = params.at("textDocument");
  const Document* const document = server.workspace.find(identifier.at("uri"));
  if (document == nullptr) return;
  EditedText text(document->file->text(), server.protocol.column_unit());
  for (const Json& change : params.at("contentChanges")) {
    const auto& replacement = change.at("text").get_ref<const std::string&>();
    if (!change.contains("range") || change["range"].is_null()) {
      text = EditedText(replacement, server.protocol.column_unit());
    } else {
      const Json& range = change["range"];
      text.replace(Protocol::position_in(range.at("start")), Protocol::position_in(range.at("end")), replacement);
    }
  }
  const bool has_version = identifier.contains("version") && identifier["version"].is_number();
  server.line_checks.edit(server, identifier["uri"],
                          has_version ? identifier["version"].get<std::int64_t>() : document->version,
                          std::move(text).take());
}

}  // namespace

void add_text_sync(Server& server, Json& capabilities) {
  capabilities["textDocumentSync"] = {
      {"openClose", true}, {"change", incremental_sync}, {"save", {{"includeText", false}}}};
  Connection& connection = server.connection;
  connection.on_notification("textDocument/didOpen", [&](const Json& params) {
    const Json& item = params.at("textDocument");
    server.workspace.update(item.at("uri"), item.value("version", std::int64_t{0}), item.at("text"));
  });
  connection.on_notification("textDocument/didChange", [&](const Json& params) { apply_changes(server, params); });
  connection.on_notification("textDocument/didSave", [&](const Json& params) {
    server.workspace.check_again(params.at("textDocument").at("uri"));
    server.save_checks.start(params["textDocument"]["uri"]);
  });
  connection.on_notification("textDocument/didClose",
                             [&](const Json& params) { server.workspace.close(params.at("textDocument").at("uri")); });
  connection.on_notification("workspace/didChangeWatchedFiles", [&](const Json&) { server.workspace.look_at_disk(); });
}

}  // namespace gfxasm::lsp
