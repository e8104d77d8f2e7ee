// The code lens on each kernel, and the commands about registers and occupancy.
#include <nlohmann/json.hpp>

#include "ide/navigation/readings.h"
#include "ide/pressure/free_registers.h"
#include "ide/pressure/stats_json.h"
#include "ide/pressure/stats_page.h"
#include "lsp/server.h"

namespace gfxasm::lsp {
namespace {

constexpr const char* show_peak_command = "gfxasm.showPeak";

Json kernel_lenses(const Protocol& protocol, Snapshot& snapshot, const SourcePtr& file) {
  Json lenses = Json::array();
  for (const KernelStats& stats : kernel_stats(snapshot)) {
    if (stats.place.file != file || stats.kind == flow::UnitKind::Fragment) continue;
    const Json range = protocol.range(*file, stats.place.range);
    const Json argument{{"textDocument", {{"uri", protocol.uri(*file)}}}, {"position", range["start"]}};
    lenses.push_back(
        {{"range", range},
         {"command",
          {{"title", stats_summary(stats)}, {"command", show_peak_command}, {"arguments", Json::array({argument})}}}});
  }
  return lenses;
}

Json show_peak(Server& server, Snapshot& snapshot, const Cursor& cursor) {
  const std::vector<KernelStats> kernels = kernel_stats_at(snapshot, cursor);
  if (kernels.empty()) return nullptr;
  const FileRange& peak = kernels[0].peak_place;
  Json location = server.protocol.location(peak);
  if (server.protocol.client_has("/window/showDocument/support")) {
    server.connection.request("window/showDocument",
                              {{"uri", location["uri"]}, {"selection", location["range"]}, {"takeFocus", true}},
                              [](const Json&) {});
  } else {
    constexpr int information = 3;
    const std::string message = "The most registers are live on " + navigation::line_and_file(peak, cursor.file);
    server.connection.notify("window/showMessage", {{"type", information}, {"message", message}});
  }
  return location;
}

Json stats_answer(const Protocol& protocol, const Json& position, Snapshot& snapshot, const SourcePtr& file) {
  const std::vector<KernelStats> kernels = position.is_null()
                                               ? kernel_stats(snapshot)
                                               : kernel_stats_at(snapshot, {file, protocol.offset_of(*file, position)});
  Json list = Json::array();
  for (const KernelStats& stats : kernels) list.push_back(json_of_stats<Json>(snapshot, stats));
  return {{"markdown", to_markdown(stats_page(snapshot, kernels))}, {"kernels", std::move(list)}};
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
  // By URI.
  const auto lensed = std::make_shared<std::map<std::string, Hinted>>();
  server.connection.on_request("textDocument/codeLens", [&server, lensed](const Json& params, const Reply& reply) {
    server.answer_when_checked(params, reply, [&server, lensed, params](Snapshot& snapshot, const SourcePtr& file) {
      note_answered(server, params, *lensed);
      return kernel_lenses(server.protocol, snapshot, file);
    });
  });
  server.check_observers.emplace_back([&server, lensed] {
    if (forget_outdated(server, *lensed) && server.protocol.client_has("/workspace/codeLens/refreshSupport"))
      server.connection.request("workspace/codeLens/refresh", nullptr, [](const Json&) {});
  });
  server.add_command(show_peak_command, [&](const Json& argument, const Reply& reply) {
    server.answer_at_cursor(argument, reply, std::bind_front(show_peak, std::ref(server)));
  });
  server.add_command("gfxasm.stats", [&](const Json& argument, const Reply& reply) {
    server.answer_when_checked(
        argument, reply, std::bind_front(stats_answer, std::cref(server.protocol), argument.value("position", Json())));
  });
  server.add_command("gfxasm.freeRegisters", [&](const Json& argument, const Reply& reply) {
    server.answer_at_cursor(argument, reply, free_registers_answer);
  });
}

}  // namespace gfxasm::lsp
