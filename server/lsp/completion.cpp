#include "ide/completion/completion.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "lsp/features.h"
#include "lsp/typing.h"

namespace gfxasm::lsp {
namespace {

using completion::Item;
using completion::Kind;

constexpr int snippet_format = 2;

/// LSP's `CompletionItemKind`, which chooses the icon. A client that lists no kinds knows only those up to `Reference`.
int icon_of(Kind kind, bool has_newer_icons) {
  enum Icon : std::uint8_t {
    Method = 2,
    Function = 3,
    Field = 5,
    Variable = 6,
    Property = 10,
    Value = 12,
    Keyword = 14,
    Reference = 18,
    EnumMember = 20,
    Constant = 21,
    TypeParameter = 25,
  };
  switch (kind) {
    case Kind::Instruction:
    case Kind::Function: return Function;
    case Kind::Register: return Variable;
    case Kind::Modifier: return Property;
    case Kind::ModifierValue:
    case Kind::BuiltInName: return has_newer_icons ? EnumMember : Value;
    case Kind::Directive: return Keyword;
    case Kind::DescriptorField:
    case Kind::MetadataKey: return Field;
    case Kind::Word: return Value;
    case Kind::Label: return Reference;
    case Kind::Symbol: return has_newer_icons ? Constant : Value;
    case Kind::Macro: return Method;
    case Kind::Parameter: return has_newer_icons ? TypeParameter : Variable;
  }
  return Value;
}

std::string snippet_syntax(const completion::Snippet& snippet) {
  std::string text;
  int count = 0;
  for (const completion::Snippet::Piece& piece : snippet.pieces) {
    if (piece.is_placeholder) text += formatted("${{{}:", ++count);
    for (const char character : piece.text) {
      if (character == '$' || character == '\\' || (character == '}' && piece.is_placeholder)) text += '\\';
      text += character;
    }
    if (piece.is_placeholder) text += '}';
  }
  return text;
}

struct ItemStyle {
  bool has_snippets = false;
  bool has_newer_icons = false;
  /// Null if the list gives the range for all its items.
  Json range;
};

Json json_of(const Item& item, size_t place, const ItemStyle& style) {
  Json json = Json::object();
  json["label"] = item.label;
  json["kind"] = icon_of(item.kind, style.has_newer_icons);
  json["sortText"] = formatted("{:03}", place);
  if (!item.detail.empty()) json["detail"] = item.detail;
  if (!item.filter.empty()) json["filterText"] = item.filter;
  if (!item.subject.name.empty()) {
    json["data"] = Json::array({static_cast<int>(item.kind), item.subject.name, item.subject.mnemonic,
                                item.target.chip->name, item.target.wave_size});
  }
  const bool is_snippet = style.has_snippets && !item.snippet.pieces.empty();
  if (is_snippet) json["insertTextFormat"] = snippet_format;
  const std::string text = is_snippet ? snippet_syntax(item.snippet) : item.text.empty() ? item.label : item.text;
  if (!style.range.is_null()) {
    json["textEdit"]["range"] = style.range;
    json["textEdit"]["newText"] = text;
  } else if (text != item.label) {
    json["textEditText"] = text;
  }
  return json;
}

Json json_of(const completion::List& list, const SourceFile& file, const Protocol& protocol) {
  Json json{{"isIncomplete", list.is_incomplete}, {"items", Json::array()}};
  ItemStyle style{.has_snippets = protocol.client_has("/textDocument/completion/completionItem/snippetSupport"),
                  .has_newer_icons = protocol.client_has("/textDocument/completion/completionItemKind/valueSet")};
  const bool has_defaults = protocol.client_lists("/textDocument/completion/completionList/itemDefaults", "editRange");
  (has_defaults ? json["itemDefaults"]["editRange"] : style.range) = protocol.range(file, list.replaced);
  Json& items = json["items"];
  for (const Item& item : list.items) items.push_back(json_of(item, items.size(), style));
  return json;
}

Json resolved(Json item, const Protocol& protocol) {
  const Json data = item.value("data", Json());
  if (!data.is_array()) return item;
  const isa::Chip* const chip = isa::find_chip(data.at(3).get<std::string>());
  if (chip == nullptr) return item;
  const Result<isa::Target> target = isa::with_wave_size(isa::default_target(*chip), data.at(4));
  if (!target) return item;
  if (const std::optional<Page> page = completion::documentation_of(data.at(0), {data.at(1), data.at(2)}, *target))
    item["documentation"] = protocol.markup(*page, "/textDocument/completion/completionItem/documentationFormat");
  return item;
}

}  // namespace

void add_completion(Server& server, Json& capabilities) {
  capabilities["completionProvider"] = {{"resolveProvider", true}, {"triggerCharacters", {".", ":", "[", "(", "\\"}}};
  server.connection.on_request("textDocument/completion", [&](const Json& params, const Reply& reply) {
    answer_while_typing(server, params, reply, [&](typing::Snapshots snapshots, const Cursor& cursor) {
      return json_of(completion::complete(snapshots, cursor), *cursor.file, server.protocol);
    });
  });
  server.connection.on_request("completionItem/resolve",
                               [&](const Json& item, const Reply& reply) { reply(resolved(item, server.protocol)); });
}

}  // namespace gfxasm::lsp
