#include "lsp/publisher.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "ide/navigation/readings.h"
#include "lsp/save_checks.h"

namespace gfxasm::lsp {
namespace {

struct Push {
  Json diagnostics = Json::array();
  std::set<std::string> seen;
  std::uint64_t checked_at = 0;
  /// True if a check that is still to come has a say, so that what is here may be about text that is gone.
  bool is_pending = false;
};

void collect(const Document& document, const Server& server, std::map<std::string, Push>& pushes) {
  const Protocol& protocol = server.protocol;
  using Key = std::tuple<std::string_view, TextRange, std::string_view, std::string_view>;
  std::map<Key, std::pair<const Diagnostic*, std::vector<std::string>>> merged;
  for (const std::shared_ptr<Snapshot>& snapshot : document.snapshots) {
    const Analysis& analysis = snapshot->analysis();
    const auto add = [&](const Diagnostic& each) {
      auto& [first, targets] = merged[{each.place.file->path(), each.place.range, each.rule, each.message}];
      first = &each;
      if (analysis.target) targets.push_back(analysis.target->id());
    };
    std::ranges::for_each(analysis.diagnostics, add);
    std::ranges::for_each(server.save_checks.findings_for(analysis), add);
  }
  for (const auto& [key, entry] : merged) {
    const auto& [diagnostic, targets] = entry;
    Push& push = pushes[protocol.uri(*diagnostic->place.file)];
    push.is_pending = push.is_pending || document.is_stale();
    Json json = json_of(*diagnostic, protocol, document.snapshots.size() > 1 ? joined(targets, ", ") : "");
    if (push.seen.insert(json["range"].dump() + json["message"].get<std::string>()).second)
      push.diagnostics.push_back(std::move(json));
  }
}

}  // namespace

Json json_of(const Diagnostic& diagnostic, const Protocol& protocol, const std::string& targets) {
  const FileRange& place = diagnostic.place;
  // A notice about the whole file is easier to see on its first line than on no text at all.
  const TextRange range = place.range == TextRange{} ? place.file->line_range(0) : place.range;
  Json json{{"range", protocol.range(*place.file, range)},
            {"severity", static_cast<int>(diagnostic.severity) + 1},
            {"code", diagnostic.rule},
            {"source", "gfxasm"},
            {"message", printable(diagnostic.message) + (targets.empty() ? "" : formatted(" (for {})", targets)) +
                            (diagnostic.count > 1 ? formatted(" ({} times)", diagnostic.count) : "")}};
  for (const Note& note : diagnostic.notes) {
    if (!protocol.client_has("/textDocument/publishDiagnostics/relatedInformation")) {
      json["message"].get_ref<std::string&>() +=
          "\n" + printable(navigation::line_and_file(note.place, place.file) + ": " + note.message);
      continue;
    }
    json["relatedInformation"].push_back(
        {{"location", protocol.location(note.place)}, {"message", printable(note.message)}});
  }
  return json;
}

void Publisher::publish(Server& server) {
  std::map<std::string, Push> pushes;
  for (const auto& [uri, sent] : sent_by_uri_) pushes[uri];
  for (const auto& [path, document] : server.workspace.documents()) {
    const Document& owner = server.workspace.owner_of(document);
    Push& push = pushes[document.uri];
    push.is_pending = push.is_pending || owner.is_stale() || document.is_stale();
    push.checked_at = std::max(owner.checked_at, document.checked_at);
    if (&owner == &document) collect(document, server, pushes);
  }
  for (const auto& [uri, push] : pushes) {
    if (!push.is_pending) send(server, uri, push.diagnostics, push.checked_at);
  }
}

void Publisher::replace_line(Server& server, const std::string& uri, std::uint32_t line, const Json& errors) {
  const auto sent = sent_by_uri_.find(uri);
  if (sent == sent_by_uri_.end()) return;
  Json list = errors;
  bool has_error = !errors.empty();
  for (Json& diagnostic : Json::parse(sent->second.diagnostics)) {
    const bool is_on_line = diagnostic["range"]["start"]["line"] == line;
    has_error = has_error || (is_on_line && diagnostic["severity"] == 1);
    if (!is_on_line) list.push_back(std::move(diagnostic));
  }
  if (has_error) send(server, uri, list, 0);
}

void Publisher::send(Server& server, const std::string& uri, const Json& diagnostics, std::uint64_t checked_at) {
  const Sent now{json_text(diagnostics), checked_at};
  if (std::exchange(sent_by_uri_[uri], now) == now) return;
  Json params{{"uri", uri}, {"diagnostics", diagnostics}};
  if (const Document* const document = server.workspace.find(uri); document != nullptr && document->uri == uri) {
    params["version"] = document->version;
  } else if (diagnostics.empty()) {
    sent_by_uri_.erase(uri);
  }
  server.connection.notify("textDocument/publishDiagnostics", params);
}

}  // namespace gfxasm::lsp
