#include "syntax/outline.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"
#include "lsp/symbol_kinds.h"

namespace gfxasm::lsp {
namespace {

using syntax::OutlineItem;

SymbolKind kind_of(const OutlineItem& item) {
  using enum syntax::OutlineKind;
  switch (item.kind) {
    case Kernel:
    case Function: return SymbolKind::Function;
    case Label: return SymbolKind::Field;
    case Macro: return SymbolKind::Method;
    case Symbol: return SymbolKind::Constant;
    case Descriptor: return SymbolKind::Class;
    case Metadata: return SymbolKind::Module;
    case MetadataKernel: return SymbolKind::Property;
  }
  return SymbolKind::Constant;
}

struct OutlineWriter {
  const Protocol& protocol;
  const SourceFile& file;
  const std::string& uri;

  Json nested(const std::vector<OutlineItem>& items) const {
    Json symbols = Json::array();
    for (const OutlineItem& item : items) {
      Json& symbol = symbols.emplace_back();
      symbol["name"] = item.name;
      symbol["kind"] = kind_of(item);
      symbol["range"] = protocol.range(file, item.range);
      symbol["selectionRange"] = protocol.range(file, item.name_range);
      if (!item.detail.empty()) symbol["detail"] = item.detail;
      if (!item.children.empty()) symbol["children"] = nested(item.children);
    }
    return symbols;
  }

  void add_flat(const std::vector<OutlineItem>& items, const std::string& container, Json& symbols) const {
    for (const OutlineItem& item : items) {
      Json& symbol = symbols.emplace_back();
      symbol["name"] = item.name;
      symbol["kind"] = kind_of(item);
      symbol["location"] = {{"uri", uri}, {"range", protocol.range(file, item.range)}};
      if (!container.empty()) symbol["containerName"] = container;
      add_flat(item.children, item.name, symbols);
    }
  }
};

}  // namespace

void add_outline(Server& server, Json& capabilities) {
  capabilities["documentSymbolProvider"] = true;
  const bool may_nest = server.protocol.client_has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
  server.connection.on_request(
      "textDocument/documentSymbol", [&server, may_nest](const Json& params, const Reply& reply) {
        const std::string uri = uri_in(params);
        server.answer_from_tree(params, reply,
                                [&protocol = server.protocol, may_nest, uri](const syntax::Document& document) {
                                  const OutlineWriter writer{protocol, *document.source(), uri};
                                  if (may_nest) return writer.nested(syntax::outline(document));
                                  Json symbols = Json::array();
                                  writer.add_flat(syntax::outline(document), "", symbols);
                                  return symbols;
                                });
      });
}

}  // namespace gfxasm::lsp
