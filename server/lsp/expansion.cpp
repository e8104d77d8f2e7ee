#include "ide/expansion.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

/// `Protocol::uri` looks at the open documents, which only the main thread may do.
using Uris = std::map<const SourceFile*, std::string>;

Json json_of(const Protocol& protocol, const Uris& uris, const std::vector<ExpandedLine>& lines) {
  const auto location = [&](const FileRange& place) -> Json {
    if (!place.file) return nullptr;
    return {{"uri", uris.at(place.file.get())}, {"range", protocol.range(*place.file, place.range)}};
  };
  Json list = Json::array();
  for (const ExpandedLine& line : lines) {
    Json steps = Json::array();
    for (const OriginStep& step : line.steps) {
      steps.push_back({{"kind", name_of_step(step.kind)}, {"name", step.name}, {"location", location(step.place)}});
      if (step.kind > BufferKind::Macro) steps.back()["round"] = step.iteration + 1;
    }
    list.push_back({{"text", line.text}, {"location", location(line.origin)}, {"from", std::move(steps)}});
  }
  return {{"text", text_of(lines)}, {"lines", std::move(list)}};
}

void expand(Server& server, const Json& argument, const Reply& reply, const Analysis& analysis, const SourcePtr& file) {
  std::optional<Offset> offset;
  if (!argument.value("position", Json()).is_null()) offset = server.protocol.offset_of(*file, argument["position"]);
  if (const std::optional<Error> obstacle = obstacle_to_expanding(analysis))
    return reply.fail(ErrorCode::RequestFailed, obstacle->message);
  Uris uris;
  for (const SourcePtr& each : analysis.program->files) uris[each.get()] = server.protocol.uri(*each);
  server.syntax.run(reply, [=, &protocol = server.protocol, own = with_own_flow(analysis)](const std::stop_token&) {
    const auto lines = offset ? expand_call(own, *file, *offset) : expand_file(own, *file);
    return answering(lines ? json_of(protocol, uris, *lines) : Json());
  });
}

}  // namespace

void add_expansion(Server& server) {
  server.add_command("gfxasm.expand", [&](const Json& argument, const Reply& reply) {
    server.when_checked(argument, reply, [&server, argument, reply](Snapshot& snapshot, const SourcePtr& file) {
      expand(server, argument, reply, snapshot.analysis(), file);
    });
  });
}

}  // namespace gfxasm::lsp
