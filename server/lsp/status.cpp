// A document's target: what it is and why, and the user's own choice of it.
#include <nlohmann/json.hpp>

#include "ide/target_status.h"
#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

Json chosen_in_editor(const Settings& chosen) {
  return {{"target", chosen.targets ? Json(chosen.targets->value.at(0).id()) : Json()},
          {"wave", chosen.wave_size ? Json(chosen.wave_size->value) : Json()},
          {"stepping", chosen.stepping ? Json(name_of(chosen.stepping->value)) : Json()}};
}

/// The document's owner must have been checked.
Json status_of(const Server& server, const Document& document) {
  const Document& owner = server.workspace.owner_of(document);
  const Analysis& analysis = owner.snapshots.at(0)->analysis();
  const TargetStatus status = target_status(analysis, owner.snapshots.size(), owner.chosen);
  Json json{{"uri", document.uri},
            {"text", status.text},
            {"target", analysis.target ? Json(analysis.target->id()) : Json()},
            {"targets", Json::array()},
            {"wave", analysis.target ? Json(analysis.target->wave_size) : Json()},
            {"stepping", nullptr},
            {"isGuess", status.is_guess},
            {"chosen", chosen_in_editor(owner.chosen)},
            {"checkedThrough",
             &owner == &document && !analysis.fragment ? Json() : Json(server.protocol.uri(*analysis.file))},
            {"reasons", Json::array()},
            {"markdown", to_markdown(status.page)}};
  for (const auto& snapshot : owner.snapshots) {
    if (const auto& target = snapshot->analysis().target) json["targets"].push_back(target->id());
  }
  for (const Choice& choice : status.reasons) {
    if (choice.setting == "stepping") json["stepping"] = choice.value;
    json["reasons"].push_back({{"setting", choice.setting},
                               {"value", choice.value},
                               {"source", name_of(choice.source)},
                               {"reason", choice.reason},
                               {"location", choice.place.file ? server.protocol.location(choice.place) : Json()}});
  }
  return json;
}

Json chips_to_choose_from() {
  Json list = Json::array();
  for (const isa::Chip& chip : isa::chips()) {
    list.push_back({{"target", chip.name},
                    {"architecture", chip.architecture},
                    {"waves", chip.wave_sizes()},
                    {"steppings", has_steppings(chip) ? Json::array({"b0", "a0"}) : Json::array()}});
  }
  return list;
}

/// An edit does not make the question obsolete, so this waits for whatever text is the newest.
void answer_with_status(Server& server, const std::string& uri, const Reply& reply) {
  server.workspace.when_checked(uri, [&server, uri, reply](Snapshot* snapshot, const SourcePtr&) {
    if (snapshot == nullptr) return reply(nullptr);
    reply.guard([&] {
      Json status = status_of(server, *server.workspace.find(uri));
      status["choices"] = chips_to_choose_from();
      reply(status);
    });
  });
}

/// The keys that the argument gives. "auto" stands for null too.
std::map<std::string, std::string> target_changes_in(const Json& argument) {
  std::map<std::string, std::string> changes;
  for (const char* const key : {"target", "wave", "stepping"}) {
    if (argument.value("reset", false)) changes[key] = "auto";
    if (!argument.contains(key)) continue;
    const Json& value = argument[key];
    changes[key] = value.is_null() ? "auto" : value.is_string() ? value.get<std::string>() : value.dump();
  }
  return changes;
}

void set_target(Server& server, const Json& argument, const Reply& reply) {
  const std::string uri = uri_in(argument);
  const auto changes = target_changes_in(argument);
  server.workspace.when_checked(uri, [&server, uri, changes, reply](Snapshot* snapshot, const SourcePtr&) {
    if (snapshot == nullptr) return reply(nullptr);
    const Document& owner = server.workspace.owner_of(*server.workspace.find(uri));
    Result<Settings> chosen = choose_target(owner.chosen, changes, snapshot->analysis());
    if (!chosen) return reply.fail(ErrorCode::InvalidParams, chosen.error().message);
    if (!changes.empty()) server.workspace.choose(owner.uri, std::move(*chosen));
    answer_with_status(server, uri, reply);
  });
}

/// `sent` holds each open document's last status, by URI.
void push_statuses(Server& server, std::map<std::string, Json>& sent) {
  std::erase_if(sent, [&](const auto& entry) { return server.workspace.find(entry.first) == nullptr; });
  for (const auto& [path, document] : server.workspace.documents()) {
    if (server.workspace.owner_of(document).is_stale()) continue;
    Json status = status_of(server, document);
    if (sent[document.uri] != status) server.connection.notify("gfxasm/status", status);
    sent[document.uri] = std::move(status);
  }
}

}  // namespace

void add_status(Server& server) {
  server.add_command("gfxasm.status", [&](const Json& argument, const Reply& reply) {
    answer_with_status(server, uri_in(argument), reply);
  });
  server.add_command("gfxasm.setTarget", std::bind_front(set_target, std::ref(server)));
  if (!server.protocol.client_has("/experimental/gfxasmStatus")) return;
  server.check_observers.emplace_back(
      [&server, sent = std::make_shared<std::map<std::string, Json>>()] { push_statuses(server, *sent); });
}

}  // namespace gfxasm::lsp
