#include "ide/code_actions.h"

#include <nlohmann/json.hpp>

#include "base/utf8.h"
#include "ide/words/spell_out.h"
#include "lint/fixer.h"
#include "lsp/asked_text.h"
#include "lsp/features.h"
#include "lsp/publisher.h"
#include "lsp/workspace_edit.h"

namespace gfxasm::lsp {
namespace {

constexpr std::string_view quick_fix_kind = "quickfix";
constexpr std::string_view fix_all_kind = "source.fixAll";
constexpr std::string_view rewrite_kind = "refactor.rewrite";
constexpr const char* apply_edit_command = "gfxasm.applyEdit";
constexpr int automatic_trigger = 2;
constexpr std::chrono::seconds fix_all_deadline{10};

Json context_field(const Json& params, const std::string& name) {
  return params.value(Json::json_pointer("/context/" + name), Json());
}

bool asks_for(const Json& params, std::string_view kind) {
  const Json only = context_field(params, "only");
  if (!only.is_array() || only.empty()) return true;
  return std::ranges::any_of(only, [&](const Json& wanted) {
    const auto& name = wanted.get_ref<const std::string&>();
    return name.empty() || name == std::string(kind) + ".gfxasm" || (std::string(kind) + ".").starts_with(name + ".");
  });
}

std::vector<const Analysis*> analyses_of(const Document& owner) {
  std::vector<const Analysis*> analyses;
  analyses.reserve(owner.snapshots.size());
  for (const std::shared_ptr<Snapshot>& snapshot : owner.snapshots) analyses.push_back(&snapshot->analysis());
  return analyses;
}

Json quick_fixes(const Server& server, const Json& params, const SourcePtr& file) {
  const Document& owner = server.workspace.owner_of(*server.workspace.find(uri_in(params)));
  Json actions = Json::array();
  for (const CodeAction& action :
       code_actions_at(analyses_of(owner), {file, server.protocol.range_of(*file, params.at("range"))})) {
    actions.push_back({{"title", printable(action.title)},
                       {"kind", quick_fix_kind},
                       {"diagnostics", Json::array({json_of(*action.diagnostic, server.protocol, action.targets)})},
                       {"isPreferred", action.is_preferred},
                       {"edit", workspace_edit(server, action.edits)}});
  }
  return actions;
}

/// A client without code action literals takes only commands. One that cannot apply edits either has no use for those.
bool wants_commands(const Protocol& protocol) {
  return !protocol.client_has("/textDocument/codeAction/codeActionLiteralSupport") &&
         protocol.client_has("/workspace/applyEdit");
}

void send_actions(const Server& server, const Reply& reply, Json actions) {
  for (Json& action : actions) {
    if (!server.protocol.client_has("/textDocument/codeAction/isPreferredSupport")) action.erase("isPreferred");
    if (!wants_commands(server.protocol)) continue;
    const Json argument{{"label", action["title"]}, {"edit", action["edit"]}};
    action = {{"title", action["title"]}, {"command", apply_edit_command}, {"arguments", Json::array({argument})}};
  }
  reply(actions);
}

/// Answers with `actions`, and with one that spells out the words at `place` if the assembler confirms it.
void answer_with_words(Server& server, const Reply& reply, const Json& actions, Snapshot& snapshot,
                       const FileRange& place) {
  std::vector<WordRun> runs = word_runs_at(snapshot, place);
  if (runs.empty()) return send_actions(server, reply, actions);
  const auto finish = [&server, actions, file = place.file](const std::optional<SpelledOut>& words,
                                                            const Reply& waiting) {
    if (server.workspace.has_other_text_than(*file)) return waiting.fail_as_overtaken();
    Json all = actions;
    if (words)
      all.push_back({{"title", words->title}, {"kind", rewrite_kind}, {"edit", workspace_edit(server, words->edits)}});
    send_actions(server, waiting, std::move(all));
  };
  server.work_with_assembler(reply, [finish, runs = std::move(runs), file = place.file,
                                     analysis = with_own_flow(snapshot.analysis())](const CheckContext& context) {
    return Answerer(std::bind_front(finish, spell_out(runs, file, analysis, context)));
  });
}

/// `revision` is the document with all of its safe fixes, if that was worked out.
void answer(Server& server, const Json& params, const Reply& reply, const std::optional<Revision>& revision) {
  server.when_checked(params, reply, [&server, params, reply, revision](Snapshot& snapshot, const SourcePtr& file) {
    Json actions = asks_for(params, quick_fix_kind) ? quick_fixes(server, params, file) : Json::array();
    if (revision) {
      actions.push_back({{"title", "Fix all problems that have a safe fix"},
                         {"kind", fix_all_kind},
                         {"edit", workspace_edit(server, revision->edits())}});
    }
    if (!asks_for(params, rewrite_kind)) return send_actions(server, reply, std::move(actions));
    answer_with_words(server, reply, actions, snapshot, {file, server.protocol.range_of(*file, params.at("range"))});
  });
}

/// Fixing all takes several checks, so it is left out where an editor only looks whether to show its light bulb.
bool is_worth_fixing_all(const Json& params, const Document& owner) {
  if (!asks_for(params, fix_all_kind)) return false;
  if (context_field(params, "triggerKind") == automatic_trigger && asks_for(params, quick_fix_kind)) return false;
  const auto is_fixable = [](const Diagnostic& diagnostic) {
    return diagnostic.severity != Severity::Hint && preferred_fix(diagnostic, FixSafety::Safe) != nullptr;
  };
  return owner.is_stale() || std::ranges::any_of(analyses_of(owner), [&](const Analysis* analysis) {
           return std::ranges::any_of(analysis->diagnostics, is_fixable);
         });
}

std::optional<Revision> with_safe_fixes(const std::string& root, const std::string& path, const CheckContext& context,
                                        const std::stop_source& patience) {
  const std::stop_callback on_stop(context.stop, [&] { patience.request_stop(); });
  const JobRunner in_turn = [&](size_t count, const std::function<void(size_t, Assembler&)>& job) {
    for (size_t index = 0; index < count; ++index) job(index, context.assembler);
  };
  const Result<FixOutcome> outcome = fix_files(
      {{root}, path, FixSafety::Safe, context.options, context.configs, context.files, in_turn, patience.get_token()});
  if (!outcome || outcome->revisions.empty()) return std::nullopt;
  return outcome->revisions[0];
}

void fix_all_and_answer(Server& server, const Json& params, const Reply& reply, const Document& document) {
  // When this runs out, the other actions are still given.
  std::stop_source patience;
  server.loop.post_after(fix_all_deadline, [patience] { patience.request_stop(); });
  const auto work = [&server, params, patience, root = server.workspace.owner_of(document).file->path(),
                     path = document.file->path(),
                     asked = AskedText(document.file)](const CheckContext& context) -> Answerer {
    return [&server, params, asked, revision = with_safe_fixes(root, path, context, patience)](const Reply& waiting) {
      const Document* const now = server.document_in(params);
      if (now != nullptr && !asked.is_same_as(now->file)) return waiting.fail_as_overtaken();
      answer(server, params, waiting, revision);
    };
  };
  server.work_with_assembler(reply, work, server.workspace.owner_of(document).file->path());
}

}  // namespace

void add_code_actions(Server& server, Json& capabilities) {
  capabilities["codeActionProvider"] = {{"codeActionKinds", Json::array({quick_fix_kind, fix_all_kind, rewrite_kind})}};
  if (wants_commands(server.protocol)) {
    capabilities["codeActionProvider"] = true;
    server.add_command(apply_edit_command, [&](const Json& argument, const Reply& reply) {
      server.connection.request("workspace/applyEdit",
                                {{"label", argument.at("label")}, {"edit", argument.at("edit")}});
      reply(nullptr);
    });
  }
  server.connection.on_request("textDocument/codeAction", [&](const Json& params, const Reply& reply) {
    const Document* const document = server.document_in(params);
    if (document != nullptr && is_worth_fixing_all(params, server.workspace.owner_of(*document)))
      return fix_all_and_answer(server, params, reply, *document);
    answer(server, params, reply, std::nullopt);
  });
}

}  // namespace gfxasm::lsp
