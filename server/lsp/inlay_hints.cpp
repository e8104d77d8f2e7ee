#include "ide/inlay_hints.h"

#include <nlohmann/json.hpp>

#include "lsp/server.h"

namespace gfxasm::lsp {
namespace {

constexpr int parameter_hint_kind = 2;

Json hints_in(Server& server, const Json& range, Snapshot& snapshot, const SourcePtr& file) {
  Json hints = Json::array();
  for (const InlayHint& hint : inlay_hints(snapshot, file, server.protocol.range_of(*file, range), server.hints)) {
    const bool is_parameter = hint.kind == HintKind::Parameter;
    Json& item = hints.emplace_back(Json::object());
    item["position"] = server.protocol.position(*file, hint.offset);
    item["label"] = hint.label;
    item[is_parameter ? "paddingRight" : "paddingLeft"] = true;
    if (is_parameter) item["kind"] = parameter_hint_kind;
  }
  return hints;
}

}  // namespace

void note_answered(Server& server, const Json& params, std::map<std::string, Hinted>& answered) {
  if (const Document* const document = server.workspace.find(params["textDocument"]["uri"]))
    answered[document->uri] = {document->version, server.workspace.owner_of(*document).checked_at};
}

bool forget_outdated(Server& server, std::map<std::string, Hinted>& answered) {
  const size_t outdated = std::erase_if(answered, [&](const auto& entry) {
    const auto& [uri, hinted] = entry;
    const Document* const document = server.workspace.find(uri);
    if (document == nullptr || document->version != hinted.version) return false;
    const Document& owner = server.workspace.owner_of(*document);
    return !owner.is_stale() && owner.checked_at != hinted.checked_at;
  });
  return outdated > 0;
}

void refresh_inlay_hints(Server& server) {
  if (forget_outdated(server, server.hinted) && server.protocol.client_has("/workspace/inlayHint/refreshSupport"))
    server.connection.request("workspace/inlayHint/refresh", nullptr, [](const Json&) {});
}

std::vector<std::string> set_inlay_hints(Server& server, const Json& switches) {
  static const std::map<std::string, bool InlayHintOptions::*> fields{
      {"registers", &InlayHintOptions::registers},
      {"constants", &InlayHintOptions::constants},
      {"parameterNames", &InlayHintOptions::parameter_names},
      {"branchTargets", &InlayHintOptions::branch_targets},
      {"instructions", &InlayHintOptions::instructions},
      {"waits", &InlayHintOptions::waits},
      {"liveRegisters", &InlayHintOptions::live_registers},
      {"addresses", &InlayHintOptions::addresses}};
  server.hints = {};
  std::vector<std::string> refused;
  // Lua has no empty object, so Neovim sends an empty list.
  if (switches.empty()) return refused;
  for (const auto& [name, value] : switches.items()) {
    if (fields.contains(name) && value.is_boolean()) {
      server.hints.*fields.at(name) = value.get<bool>();
    } else if (!value.is_null()) {
      refused.push_back(name);
    }
  }
  return refused;
}

void add_inlay_hints(Server& server, Json& capabilities) {
  capabilities["inlayHintProvider"] = true;
  server.connection.on_request("textDocument/inlayHint", [&](const Json& params, const Reply& reply) {
    server.answer_when_checked(params, reply, [&server, params](Snapshot& snapshot, const SourcePtr& file) {
      note_answered(server, params, server.hinted);
      return hints_in(server, params.at("range"), snapshot, file);
    });
  });
}

}  // namespace gfxasm::lsp
