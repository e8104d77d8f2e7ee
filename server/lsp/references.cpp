#include "ide/navigation/references.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "ide/waits.h"
#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

using navigation::Occurrence;
using navigation::Usage;

/// They are asked for at each move of the cursor, and an alias in a generated kernel has tens of thousands.
constexpr size_t most_highlights = 2000;

std::span<const Occurrence> nearest(std::span<const Occurrence> all, Offset offset) {
  if (all.size() <= most_highlights) return all;
  const size_t here =
      std::ranges::partition_point(all, [&](const Occurrence& each) { return each.place.range.end < offset; }) -
      all.begin();
  return all.subspan(std::min(here - std::min(here, most_highlights / 2), all.size() - most_highlights),
                     most_highlights);
}

int highlight_kind(Usage usage) {
  constexpr int text = 1;
  constexpr int read = 2;
  constexpr int write = 3;
  return usage == Usage::Text ? text : usage == Usage::Read ? read : write;
}

Json references(Server& server, Snapshot& snapshot, const Cursor& cursor, bool wants_definitions) {
  std::vector<Snapshot*> others;
  for (const auto& [path, document] : server.workspace.documents()) {
    if (!document.is_stale() && document.snapshots[0]->analysis().file->path() != snapshot.analysis().file->path())
      others.push_back(document.snapshots[0].get());
  }
  Json locations = Json::array();
  std::map<const SourceFile*, std::string> uris;
  for (const auto& [place, usage] :
       navigation::references_among(snapshot, others, server.workspace.unsaved_files(), cursor)) {
    if (usage == Usage::Definition && !wants_definitions) continue;
    std::string& uri = uris[place.file.get()];
    if (uri.empty()) uri = server.protocol.uri(*place.file);
    locations.push_back({{"uri", uri}, {"range", server.protocol.range(*place.file, place.range)}});
  }
  return locations;
}

Json highlights(const Protocol& protocol, const Files& files, Snapshot& snapshot, const Cursor& cursor) {
  navigation::Scope scope(snapshot, files);
  std::vector<Occurrence> all = navigation::references_at(scope, cursor, navigation::Reach::CursorFile);
  if (all.empty()) all = wait_partners_at(snapshot, cursor);
  Json list = Json::array();
  for (const Occurrence& each : nearest(all, cursor.offset))
    list.push_back({{"range", protocol.range(*cursor.file, each.place.range)}, {"kind", highlight_kind(each.usage)}});
  return list;
}

}  // namespace

void add_references(Server& server, Json& capabilities) {
  capabilities["referencesProvider"] = true;
  capabilities["documentHighlightProvider"] = true;
  server.connection.on_request("textDocument/references", [&](const Json& params, const Reply& reply) {
    const bool wants_definitions = params.value(Json::json_pointer("/context/includeDeclaration"), true);
    const auto query = [&server, wants_definitions](Snapshot& snapshot, const Cursor& cursor) {
      return references(server, snapshot, cursor, wants_definitions);
    };
    server.answer_at_cursor(params, reply, query, IfOvertaken::Answer);
  });
  server.connection.on_request("textDocument/documentHighlight", [&](const Json& params, const Reply& reply) {
    server.work_aside(
        Reader::Survey, params, reply, [&server, position = params.at("position")]() -> Server::SnapshotWork {
          return [&protocol = server.protocol, files = server.workspace.unsaved_files(), position](
                     Snapshot& snapshot, const SourcePtr& file) {
            return answering(highlights(protocol, files, snapshot, {file, protocol.offset_of(*file, position)}));
          };
        });
  });
}

}  // namespace gfxasm::lsp
