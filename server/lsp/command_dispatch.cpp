#include <nlohmann/json.hpp>

#include "lsp/features.h"

namespace gfxasm::lsp {

void add_command_dispatch(Server& server, Json& capabilities) {
  for (const auto& command : server.commands)
    capabilities["executeCommandProvider"]["commands"].push_back(command.first);
  server.connection.on_request("workspace/executeCommand", [&](const Json& params, const Reply& reply) {
    const auto command = server.commands.find(params.at("command").get<std::string>());
    if (command == server.commands.end())
      return reply.fail(ErrorCode::InvalidParams, "unknown command " + params["command"].dump());
    command->second(params.at("arguments").at(0), reply);
  });
}

}  // namespace gfxasm::lsp
