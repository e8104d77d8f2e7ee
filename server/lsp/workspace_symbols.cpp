#include <nlohmann/json.hpp>

#include "ide/symbol_search.h"
#include "lsp/features.h"
#include "lsp/symbol_kinds.h"

namespace gfxasm::lsp {
namespace {

using Clock = std::chrono::steady_clock;

/// Between slices, other requests get their turn and a cancelled search ends.
constexpr std::chrono::milliseconds slice{20};
constexpr std::chrono::seconds search_deadline{5};

SymbolKind kind_of(const IndexedName& name) {
  switch (name.kind) {
    case ScannedKind::Kernel: return SymbolKind::Function;
    case ScannedKind::Label: return SymbolKind::Field;
    case ScannedKind::Macro: return SymbolKind::Method;
    case ScannedKind::Symbol: break;
  }
  return SymbolKind::Constant;
}

Json json_of(const Protocol& protocol, const std::vector<FoundName>& results) {
  Json symbols = Json::array();
  for (const auto& [path, name, rank] : results) {
    const auto [line, column] = name.position;
    const Json range{{"start", {{"line", line}, {"character", column}}},
                     {"end", {{"line", line}, {"character", column + protocol.columns_in(name.name)}}}};
    symbols.push_back({{"name", name.name},
                       {"kind", kind_of(name)},
                       {"location", {{"uri", protocol.uri(SourceFile(path, ""))}, {"range", range}}}});
  }
  return symbols;
}

std::vector<IncludeScope> open_files(const Workspace& workspace) {
  const Files files = workspace.unsaved_files();
  std::vector<IncludeScope> scopes;
  for (const auto& [path, document] : workspace.documents()) {
    const Settings& settings =
        document.snapshots.empty() ? workspace.options() : document.snapshots[0]->analysis().settings;
    scopes.push_back({document.file, settings.include_folders, files});
  }
  return scopes;
}

void go_on(Server& server, const Reply& reply, const std::shared_ptr<SymbolSearch>& search,
           Clock::time_point deadline) {
  server.syntax.run(reply, [=, &server](const std::stop_token&) -> Answerer {
    for (const Clock::time_point end = Clock::now() + slice; !search->is_done() && Clock::now() < end;)
      search->advance();
    return [=, &server](const Reply& waiting) {
      if (!search->is_done() && Clock::now() < deadline) return go_on(server, waiting, search, deadline);
      if (!search->is_done()) {
        server.connection.show_message(MessageType::Warning,
                                       "gfxasm has not read the whole workspace yet; search again for more symbols");
      }
      waiting(json_of(server.protocol, search->results()));
    };
  });
}

}  // namespace

void add_workspace_symbols(Server& server, Json& capabilities) {
  capabilities["workspaceSymbolProvider"] = true;
  const auto index = std::make_shared<FolderIndex>();
  server.connection.on_request("workspace/symbol", [&server, index](const Json& params, const Reply& reply) {
    const auto search =
        std::make_shared<SymbolSearch>(*index, params.at("query").get<std::string>(), open_files(server.workspace),
                                       server.folders.all(), server.protocol.column_unit());
    go_on(server, reply, search, Clock::now() + search_deadline);
  });
}

}  // namespace gfxasm::lsp
