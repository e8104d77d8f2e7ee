// The code lens on each kernel, and the commands about registers and occupancy.
#include <nlohmann/json.hpp>

#include "ide/navigation/readings.h"
#include "ide/pressure/free_registers.h"
#include "ide/pressure/stats_json.h"
#include "ide/pressure/stats_page.h"
#include "lsp/features.h"
#include "lsp/refresher.h"

namespace gfxasm::lsp {
namespace {

constexpr const char* show_peak_command = "gfxasm.showPeak";

Json kernel_lenses(const Protocol& protocol, const std::string& uri, Snapshot& snapshot, const SourcePtr& file) {
  Json lenses = Json::array();
  for (const KernelStats& stats : kernel_stats(snapshot)) {
    if (stats.place.file != file || stats.kind == flow::UnitKind::Fragment) continue;
    const Json range = protocol.range(*file, stats.place.range);
    const Json argument{{"textDocument", {{"uri", uri}}}, {"position", range["start"]}};
    lenses.push_back(
        {{"range", range},
         {"command",
          {{"title", stats_summary(stats)}, {"command", show_peak_command}, {"arguments", Json::array({argument})}}}});
  }
  return lenses;
}

Json show_peak(Server& server, const FileRange& peak, const SourcePtr& seen_from) {
  Json location = server.protocol.location(peak);
  if (server.protocol.client_has("/window/showDocument/support")) {
    server.connection.request("window/showDocument",
                              {{"uri", location["uri"]}, {"selection", location["range"]}, {"takeFocus", true}});
  } else {
    server.connection.show_message(MessageType::Info,
                                   "The most registers are live on " + navigation::line_and_file(peak, seen_from));
  }
  return location;
}

Server::SnapshotWork finding_peak(Server& server, const Json& position) {
  return [&server, &protocol = server.protocol, position](Snapshot& snapshot, const SourcePtr& file) -> Answerer {
    const std::vector<KernelStats> kernels = kernel_stats_at(snapshot, {file, protocol.offset_of(*file, position)});
    if (kernels.empty()) return answering(nullptr);
    return [&server, file, peak = kernels[0].peak_place](const Reply& reply) { reply(show_peak(server, peak, file)); };
  };
}

Answerer stats_answer(const Protocol& protocol, const Json& position, Snapshot& snapshot, const SourcePtr& file) {
  const std::vector<KernelStats> kernels = position.is_null()
                                               ? kernel_stats(snapshot)
                                               : kernel_stats_at(snapshot, {file, protocol.offset_of(*file, position)});
  Json list = Json::array();
  for (const KernelStats& stats : kernels) list.push_back(json_of_stats<Json>(snapshot, stats));
  return answering({{"markdown", to_markdown(stats_page(snapshot, kernels))}, {"kernels", std::move(list)}});
}

Json json_of_free(const FreeInFile& free) {
  Json runs = Json::array();
  for (const Register run : free.runs) runs.push_back(name_of(run));
  return {{"free", std::move(runs)}, {"count", free.count}, {"of", free.limit}};
}

Json free_registers_answer(Snapshot& snapshot, const Cursor& cursor) {
  const std::optional<FreeRegisters> free = free_registers_at(snapshot, cursor);
  if (!free) return nullptr;
  return {{"kernel", free->kernel.empty() ? Json() : Json(free->kernel)},
          {"markdown", to_markdown(free->page)},
          {"vgprs", json_of_free(free->vgprs)},
          {"agprs", json_of_free(free->agprs)},
          {"sgprs", json_of_free(free->sgprs)}};
}

}  // namespace

void add_pressure(Server& server, Json& capabilities) {
  capabilities["codeLensProvider"] = {{"resolveProvider", false}};
  const auto refresher = Refresher::add_to(server, "codeLens");
  server.connection.on_request("textDocument/codeLens", [&server, refresher](const Json& params, const Reply& reply) {
    server.work_aside(Reader::Survey, params, reply, [&server, refresher, params]() -> Server::SnapshotWork {
      refresher->note_answer(server.workspace, params);
      return [&protocol = server.protocol, uri = uri_in(params)](Snapshot& snapshot, const SourcePtr& file) {
        return answering(kernel_lenses(protocol, uri, snapshot, file));
      };
    });
  });
  server.add_command(show_peak_command, [&](const Json& argument, const Reply& reply) {
    server.work_aside(Reader::Survey, argument, reply,
                      [&server, position = argument.at("position")] { return finding_peak(server, position); });
  });
  server.add_command("gfxasm.stats", [&](const Json& argument, const Reply& reply) {
    server.work_aside(Reader::Survey, argument, reply, [&server, position = argument.value("position", Json())] {
      return std::bind_front(stats_answer, std::cref(server.protocol), position);
    });
  });
  server.add_command("gfxasm.freeRegisters", [&](const Json& argument, const Reply& reply) {
    server.answer_aside(Reader::Survey, argument, reply, free_registers_answer);
  });
}

}  // namespace gfxasm::lsp
