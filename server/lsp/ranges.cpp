#include "syntax/ranges.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

Json folds_of(const syntax::Document& document) {
  Json folds = Json::array();
  for (const syntax::Fold& fold : syntax::folding_ranges(document)) {
    folds.push_back({{"startLine", fold.first_line}, {"endLine", fold.last_line}});
    if (fold.kind == syntax::FoldKind::Comment) folds.back()["kind"] = "comment";
  }
  return folds;
}

Json selection_at(const Protocol& protocol, const syntax::Document& document, const Json& position) {
  const SourceFile& file = *document.source();
  const std::vector<TextRange> ranges = syntax::selection_ranges(document, protocol.offset_of(file, position));
  Json selection;
  for (const TextRange range : std::views::reverse(ranges)) {
    Json inner{{"range", protocol.range(file, range)}};
    if (!selection.is_null()) inner["parent"] = std::move(selection);
    selection = std::move(inner);
  }
  return selection;
}

}  // namespace

void add_folding_and_selection(Server& server, Json& capabilities) {
  capabilities["foldingRangeProvider"] = true;
  capabilities["selectionRangeProvider"] = true;
  server.connection.on_request("textDocument/foldingRange", [&](const Json& params, const Reply& reply) {
    server.answer_from_tree(params, reply, folds_of);
  });
  server.connection.on_request("textDocument/selectionRange", [&](const Json& params, const Reply& reply) {
    server.answer_from_tree(
        params, reply,
        [&protocol = server.protocol, positions = params.at("positions")](const syntax::Document& document) {
          Json selections = Json::array();
          for (const Json& position : positions) selections.push_back(selection_at(protocol, document, position));
          return selections;
        });
  });
}

}  // namespace gfxasm::lsp
