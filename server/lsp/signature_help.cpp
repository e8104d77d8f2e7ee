#include "ide/signature_help.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"
#include "lsp/typing.h"

namespace gfxasm::lsp {
namespace {

const std::string signature_capabilities = "/textDocument/signatureHelp/signatureInformation";

void add_documentation(Json& json, const Text& text, const Protocol& protocol) {
  if (!text.runs().empty())
    json["documentation"] = protocol.markup(Page{{text}}, signature_capabilities + "/documentationFormat");
}

/// The protocol cannot say "none", but editors mark nothing for a place past the last.
size_t active_parameter_of(const Signature& signature) {
  return signature.active_parameter.value_or(signature.parameters.size());
}

Json json_of(const Signature& signature, const Protocol& protocol) {
  const bool has_offsets = protocol.client_has(signature_capabilities + "/parameterInformation/labelOffsetSupport");
  const auto column = [&](Offset offset) { return protocol.columns_in(TextRange{0, offset}.in(signature.label)); };
  Json json{{"label", signature.label}, {"parameters", Json::array()}};
  if (protocol.client_has(signature_capabilities + "/activeParameterSupport"))
    json["activeParameter"] = active_parameter_of(signature);
  add_documentation(json, signature.documentation, protocol);
  for (const auto& [range, documentation] : signature.parameters) {
    Json& parameter = json["parameters"].emplace_back();
    parameter["label"] =
        has_offsets ? Json::array({column(range.begin), column(range.end)}) : Json(range.in(signature.label));
    add_documentation(parameter, documentation, protocol);
  }
  return json;
}

}  // namespace

void add_signature_help(Server& server, Json& capabilities) {
  capabilities["signatureHelpProvider"] = {{"triggerCharacters", {" ", ",", "("}},
                                           {"retriggerCharacters", {")", ":", "="}}};
  server.connection.on_request("textDocument/signatureHelp", [&](const Json& params, const Reply& reply) {
    answer_while_typing(server, params, reply, [&](typing::Snapshots snapshots, const Cursor& cursor) -> Json {
      const std::optional<SignatureHelp> help = signature_help(snapshots, cursor);
      if (!help) return nullptr;
      Json json{{"activeSignature", help->active},
                {"activeParameter", active_parameter_of(help->signatures[help->active])}};
      for (const Signature& signature : help->signatures)
        json["signatures"].push_back(json_of(signature, server.protocol));
      return json;
    });
  });
}

}  // namespace gfxasm::lsp
