#include "ide/formatting.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"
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
  const Document* const document = server.document_in(params);
  if (document == nullptr || is_settings_file(*document->file)) return reply(nullptr);
  const SourcePtr& file = document->file;
  const std::optional<TextRange> range =
      params.contains("range") ? std::optional(server.protocol.range_of(*file, params["range"])) : std::nullopt;
  const auto work = [&server, &protocol = server.protocol, range, options = server.workspace.options_for(file->path()),
                     files = server.workspace.unsaved_files(),
                     file](const syntax::Document& tree, const std::stop_token& stop) -> Answerer {
    const Result<Json> edits = edits_for(protocol, tree, range, options, files, stop);
    if (!edits) return failing(ErrorCode::RequestFailed, "gfxasm left this file alone: " + edits.error().message);
    return [&server, file, answer = answering(*edits)](const Reply& waiting) {
      server.workspace.has_other_text_than(*file) ? waiting.fail_as_overtaken() : answer(waiting);
    };
  };
  server.syntax.run_on_tree(reply, file, work);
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
