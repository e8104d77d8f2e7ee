#include <nlohmann/json.hpp>

#include "base/format.h"
#include "lsp/server.h"

namespace gfxasm::lsp {
namespace {

constexpr int error_message_type = 1;

/// Editors spell "not set" as null, as an empty string or as "auto".
std::vector<std::string> values_in(const Json& value) {
  std::vector<std::string> values;
  for (const Json& item : value.is_array() ? value : Json::array({value})) {
    if (!item.is_null() && item != "" && item != "auto")
      values.push_back(item.is_string() ? item.get<std::string>() : item.dump());
  }
  return values;
}

std::vector<Result<Done>> write_setting(SettingsWriter& writer, const std::string& key, const Json& value) {
  std::vector<Result<Done>> outcomes;
  if (value.is_object()) {
    for (const auto& [name, inner] : value.items()) {
      for (const std::string& text : values_in(inner)) {
        outcomes.push_back(key == "rules" ? writer.set_rule(name, text)
                                          : writer.set(key, formatted("{}={}", name, text)));
      }
    }
  } else {
    for (const std::string& text : values_in(value)) outcomes.push_back(writer.set(key, text));
  }
  return outcomes;
}

void pull_settings(Server& server) {
  if (!server.protocol.client_has("/workspace/configuration")) return;
  server.connection.request("workspace/configuration", {{"items", Json::array({{{"section", "gfxasm"}}})}},
                            [&](const Json& result) {
                              if (result.is_array() && !result.empty() && result[0].is_object() && !result[0].empty())
                                apply_settings(server, result[0]);
                            });
}

}  // namespace

void apply_settings(Server& server, const Json& settings) {
  const Json& own = settings.contains("gfxasm") ? settings["gfxasm"] : settings;
  Settings options;
  SettingsWriter writer{options, SettingSource::Option, server.root};
  // Any other key is the client's own business, such as the path of the server.
  for (const std::string key : {"target", "wave", "stepping", "true16", "include", "define", "rules"}) {
    for (const Result<Done>& outcome : write_setting(writer, key, own.contains(key) ? own[key] : Json())) {
      if (outcome) continue;
      server.connection.notify(
          "window/showMessage",
          {{"type", error_message_type},
           {"message", formatted("gfxasm ignores its setting '{}': {}", key, outcome.error().message)}});
    }
  }
  server.workspace.set_options(std::move(options));
}

void add_configuration(Server& server) {
  server.connection.on_notification("initialized", [&](const Json&) { pull_settings(server); });
  server.connection.on_notification("workspace/didChangeConfiguration", [&](const Json& params) {
    const Json settings = params.value("settings", Json());
    const bool can_pull = server.protocol.client_has("/workspace/configuration");
    if (settings.is_null() || (settings.empty() && can_pull)) return pull_settings(server);
    apply_settings(server, settings);
  });
}

}  // namespace gfxasm::lsp
