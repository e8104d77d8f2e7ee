#include "ide/formatting.h"

#include <nlohmann/json.hpp>

#include "lsp/server.h"
#include "lsp/syntax_thread.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::lsp {
namespace {

/// It has an assembler of its own, so that the checks need not wait for it.
Result<Json> edits_for(const Protocol& protocol, const syntax::Document& document, std::optional<TextRange> range,
                       const Settings& options, const Files& files, const std::stop_token& stop) {
  Configs configs(files, "");
  const std::unique_ptr<Assembler> assembler = worker::make_supervised_assembler();
  const auto edits = format_checked(document, range, {options, configs, files, *assembler, Purpose::Object, stop});
  if (!edits) return edits.error();
  Json result = Json::array();
  for (const syntax::TextEdit& edit : *edits)
    result.push_back({{"range", protocol.range(*document.source(), edit.range)}, {"newText", edit.text}});
  return result;
}

void format_document(Server& server, const Json& params, const Reply& reply) {
  const std::string uri = params.at("textDocument").at("uri");
  const Document* const document = server.workspace.find(uri);
  if (document == nullptr) return reply(nullptr);
  const SourcePtr file = document->file;
  if (file->path() == path_in(folder_of(file->path()), std::string(config_file_name))) return reply(nullptr);
  const std::optional<TextRange> range =
      params.contains("range") ? std::optional(server.protocol.range_of(*file, params["range"])) : std::nullopt;
  const Settings options = server.workspace.options();
  const Files files = server.workspace.unsaved_files();
  server.syntax.run(reply, [=, &server](const std::stop_token& stop) -> SyntaxThread::Task {
    const Result<Json> edits = edits_for(server.protocol, *server.syntax.trees().of(file), range, options, files, stop);
    if (!edits) {
      return [reply, error = edits.error()] {
        reply.fail(ErrorCode::RequestFailed, "gfxasm left this file alone: " + error.message);
      };
    }
    return [=, &server, answer = SyntaxThread::answering(reply, *edits)] {
      const Document* const now = server.workspace.find(uri);
      if (now != nullptr && now->file->text() == file->text()) return answer();
      reply.fail(ErrorCode::ContentModified, "the document has changed");
    };
  });
}

}  // namespace

void add_formatting(Server& server, Json& capabilities) {
  capabilities["documentFormattingProvider"] = true;
  capabilities["documentRangeFormattingProvider"] = true;
  for (const char* const method : {"textDocument/formatting", "textDocument/rangeFormatting"})
    server.connection.on_request(
        method, [&](const Json& params, const Reply& reply) { format_document(server, params, reply); });
}

}  // namespace gfxasm::lsp
