#include <nlohmann/json.hpp>

#include "base/format.h"
#include "lint/registry.h"
#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

/// Editors spell "not set" as null, as an empty string or as "auto".
std::vector<std::string> values_in(const Json& value) {
  std::vector<std::string> values;
  for (const Json& item : value.is_array() ? value : Json::array({value})) {
    std::string text = item.is_string() ? item.get<std::string>() : item.dump();
    if (!item.is_null() && !text.empty() && text != "auto") values.push_back(std::move(text));
  }
  return values;
}

/// A relative path would run whatever each workspace has there.
Result<Done> set_own_assembler(Settings& settings, const Json& value) {
  if (values_in(value).empty()) return Done{};
  const std::string program = value.is_string() ? value.get<std::string>() : "./";
  if (program.find('/') != std::string::npos && !program.starts_with('/'))
    return Error{"it takes the name of a program on PATH, or an absolute path"};
  settings.assembler = program;
  return Done{};
}

std::vector<Result<Done>> write_setting(SettingsWriter& writer, const std::string& key, const Json& value) {
  if (key == "assembler") return {set_own_assembler(writer.settings, value)};
  std::vector<Result<Done>> outcomes;
  if (value.is_object()) {
    for (const auto& [name, inner] : value.items()) {
      if (key == "rules") outcomes.push_back(check_rule_id(name));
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

/// Returns the keys in `switches` that are no switches.
std::vector<std::string> set_inlay_hints(InlayHintOptions& hints, const Json& switches) {
  static const std::map<std::string, bool InlayHintOptions::*> fields{
      {"registers", &InlayHintOptions::registers},
      {"constants", &InlayHintOptions::constants},
      {"parameterNames", &InlayHintOptions::parameter_names},
      {"branchTargets", &InlayHintOptions::branch_targets},
      {"instructions", &InlayHintOptions::instructions},
      {"waits", &InlayHintOptions::waits},
      {"liveRegisters", &InlayHintOptions::live_registers},
      {"addresses", &InlayHintOptions::addresses}};
  hints = {};
  std::vector<std::string> refused;
  // Lua has no empty object, so Neovim sends an empty list.
  if (switches.empty()) return refused;
  for (const auto& [name, value] : switches.items()) {
    if (fields.contains(name) && value.is_boolean()) {
      hints.*fields.at(name) = value.get<bool>();
    } else if (!value.is_null()) {
      refused.push_back(name);
    }
  }
  return refused;
}

/// Takes the editor's settings with or without the `gfxasm` key around them. Any other key is the client's own
/// business, such as the path of the server.
Json own_settings(const Json& settings) {
  const Json& section = settings.contains("gfxasm") ? settings["gfxasm"] : settings;
  Json own = Json::object();
  for (const char* const key :
       {"target", "wave", "stepping", "true16", "include", "define", "rules", "assembler", "inlayHints"}) {
    if (section.contains(key)) own[key] = section[key];
  }
  return own;
}

/// The editor's latest settings, over its `initializationOptions` for the keys that they leave out.
class EditorSettings {
 public:
  EditorSettings(Server& server, const Json& initial) : server_(server), initial_(own_settings(initial)) {}

  void take(const Json& latest) {
    Json settings = initial_;
    settings.update(own_settings(latest));
    // Editors send the same settings again for many reasons, and each time would repeat the checks and the complaints.
    if (settings == applied_) return;
    applied_ = settings;
    for (const std::string& name : set_inlay_hints(server_.hints, settings.value("inlayHints", Json())))
      complain(
          formatted("gfxasm ignores its setting 'inlayHints.{}': each of registers, constants, parameterNames, "
                    "branchTargets, instructions, waits, liveRegisters and addresses takes true or false",
                    name));
    settings.erase("inlayHints");
    Settings options;
    SettingsWriter writer{options, SettingSource::Option, server_.folders.root()};
    for (const auto& [key, value] : settings.items()) {
      for (const Result<Done>& outcome : write_setting(writer, key, value)) {
        if (!outcome) complain(formatted("gfxasm ignores its setting '{}': {}", key, outcome.error().message));
      }
    }
    server_.workspace.set_options(std::move(options));
  }

  bool can_pull() const { return server_.protocol.client_has("/workspace/configuration"); }

  void pull() {
    if (!can_pull()) return;
    server_.connection.request("workspace/configuration", {{"items", Json::array({{{"section", "gfxasm"}}})}},
                               [this](const Json& result) {
                                 if (result.is_array() && !result.empty() && result[0].is_object()) take(result[0]);
                               });
  }

 private:
  void complain(const std::string& message) { server_.connection.show_message(MessageType::Error, message); }

  Server& server_;
  Json initial_;
  Json applied_;
};

/// A client that can be asked for settings need not tell of changes otherwise. No section is named, so that it only
/// tells that there is one, and the values come through `workspace/configuration`.
void register_for_changes(Server& server) {
  if (!server.protocol.client_has("/workspace/didChangeConfiguration/dynamicRegistration")) return;
  const Json registration{
      {"id", "settings"}, {"method", "workspace/didChangeConfiguration"}, {"registerOptions", Json::object()}};
  server.connection.request("client/registerCapability", {{"registrations", Json::array({registration})}});
}

}  // namespace

void add_configuration(Server& server, const Json& initialization_options) {
  const auto settings = std::make_shared<EditorSettings>(server, initialization_options);
  settings->take(nullptr);
  server.connection.on_notification("initialized", [&server, settings](const Json&) {
    register_for_changes(server);
    settings->pull();
  });
  server.connection.on_notification("workspace/didChangeConfiguration", [settings](const Json& params) {
    const Json latest = params.value("settings", Json());
    if (latest.is_null() || (own_settings(latest).empty() && settings->can_pull())) return settings->pull();
    settings->take(latest);
  });
}

}  // namespace gfxasm::lsp
