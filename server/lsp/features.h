// Each feature has a file with an `add_` function, which sets its handlers and adds its capabilities to the answer to
// `initialize`.
#pragma once

#include "lsp/server.h"

namespace gfxasm::lsp {

void add_text_sync(Server& server, Json& capabilities);
void add_configuration(Server& server, const Json& initialization_options);
void add_code_actions(Server& server, Json& capabilities);
void add_hover(Server& server, Json& capabilities);
void add_definition(Server& server, Json& capabilities);
void add_references(Server& server, Json& capabilities);
void add_rename(Server& server, Json& capabilities);
void add_inlay_hints(Server& server, Json& capabilities);
void add_completion(Server& server, Json& capabilities);
void add_signature_help(Server& server, Json& capabilities);
void add_outline(Server& server, Json& capabilities);
void add_folding_and_selection(Server& server, Json& capabilities);
void add_include_links(Server& server, Json& capabilities);
void add_workspace_symbols(Server& server, Json& capabilities);
void add_semantic_tokens(Server& server, Json& capabilities);
void add_formatting(Server& server, Json& capabilities);
void add_expansion(Server& server);
void add_status(Server& server);
void add_includer_commands(Server& server);
void add_target_saving(Server& server);
void add_line_commands(Server& server);
void add_pressure(Server& server, Json& capabilities);
/// Serves the commands that were added before it.
void add_command_dispatch(Server& server, Json& capabilities);

}  // namespace gfxasm::lsp
