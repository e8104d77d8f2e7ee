#include "ide/inlay_hints.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"
#include "lsp/refresher.h"

namespace gfxasm::lsp {
namespace {

constexpr int parameter_hint_kind = 2;

Json hints_in(const Protocol& protocol, const InlayHintOptions& options, const Json& range, Snapshot& snapshot,
              const SourcePtr& file) {
  Json hints = Json::array();
  for (const InlayHint& hint : inlay_hints(snapshot, file, protocol.range_of(*file, range), options)) {
    const bool is_parameter = hint.kind == HintKind::Parameter;
    Json& item = hints.emplace_back(Json::object());
    item["position"] = protocol.position(*file, hint.offset);
    item["label"] = hint.label;
    item[is_parameter ? "paddingRight" : "paddingLeft"] = true;
    if (is_parameter) item["kind"] = parameter_hint_kind;
  }
  return hints;
}

}  // namespace

void add_inlay_hints(Server& server, Json& capabilities) {
  capabilities["inlayHintProvider"] = true;
  const auto refresher = Refresher::add_to(server, "inlayHint");
  server.connection.on_request("textDocument/inlayHint", [&server, refresher](const Json& params, const Reply& reply) {
    server.work_aside(Reader::Survey, params, reply, [&server, refresher, params]() -> Server::SnapshotWork {
      refresher->note_answer(server.workspace, params);
      return [&protocol = server.protocol, options = server.hints, range = params.at("range")](Snapshot& snapshot,
                                                                                               const SourcePtr& file) {
        return answering(hints_in(protocol, options, range, snapshot, file));
      };
    });
  });
}

}  // namespace gfxasm::lsp
