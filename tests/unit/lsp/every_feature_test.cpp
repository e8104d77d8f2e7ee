// Asks for whatever the server advertises, everywhere in the examples. A new capability fails here until it is listed.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "base/lexical.h"
#include "base/source_file.h"
#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_every_feature {
namespace {

using Lines = std::vector<std::string>;

enum class Place : std::uint8_t { Document, Token };

struct Feature {
  /// A JSON pointer into the server's capabilities.
  std::string capability;
  std::string method;
  Place place = Place::Token;
};

const std::vector<Feature> features{
    {"/hoverProvider", "textDocument/hover"},
    {"/definitionProvider", "textDocument/definition"},
    {"/referencesProvider", "textDocument/references"},
    {"/documentHighlightProvider", "textDocument/documentHighlight"},
    {"/renameProvider/prepareProvider", "textDocument/prepareRename"},
    {"/renameProvider", "textDocument/rename"},
    {"/inlayHintProvider", "textDocument/inlayHint"},
    {"/completionProvider", "textDocument/completion"},
    {"/signatureHelpProvider", "textDocument/signatureHelp"},
    {"/codeActionProvider", "textDocument/codeAction"},
    {"/selectionRangeProvider", "textDocument/selectionRange"},
    {"/documentRangeFormattingProvider", "textDocument/rangeFormatting"},
    {"/semanticTokensProvider/range", "textDocument/semanticTokens/range"},
    {"/executeCommandProvider", "workspace/executeCommand"},
    {"/semanticTokensProvider/full", "textDocument/semanticTokens/full", Place::Document},
    {"/semanticTokensProvider/full/delta", "textDocument/semanticTokens/full/delta", Place::Document},
    {"/documentSymbolProvider", "textDocument/documentSymbol", Place::Document},
    {"/foldingRangeProvider", "textDocument/foldingRange", Place::Document},
    {"/documentLinkProvider", "textDocument/documentLink", Place::Document},
    {"/documentFormattingProvider", "textDocument/formatting", Place::Document},
    {"/codeLensProvider", "textDocument/codeLens", Place::Document},
    {"/workspaceSymbolProvider", "workspace/symbol", Place::Document},
};

const Lines examples{"gfx942/saxpy.s", "gfx1100/reduce_sum.s", "gfx1250/scaled_tile.s", "include/registers.inc",
                     "mistakes/mistakes.s"};

/// Each word, sign and comment.
std::vector<TextRange> tokens_of(std::string_view text) {
  std::vector<TextRange> tokens;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    for (Offset at = line.range.begin; at < line.range.end; at = skip_blanks(text, tokens.back().end))
      tokens.push_back({at, std::max(word_from(text, at).end, at + 1)});
    if (!line.comment.empty()) tokens.push_back(line.comment);
    return true;
  });
  tokens.push_back(TextRange::between(text.size(), text.size()));
  return tokens;
}

class Tour {
 public:
  Tour() {
    capabilities_ = client_.initialize(
        R"({"general": {"positionEncodings": ["utf-8"]}, "textDocument": {"rename": {"prepareSupport": true}}})"_json,
        {{"inlayHints", {{"addresses", true}}}}, source_path("examples"));
    for (const Feature& feature : features) {
      if (capabilities_.value(Json::json_pointer(feature.capability), Json(false)) != false)
        offered_.push_back(feature);
    }
  }

  const Json& capabilities() const { return capabilities_; }

  /// Asks at each token from `from` on.
  void visit(const std::string& path, const std::string& text, Offset from = 0) {
    const std::string uri = file_uri(path);
    const SourceFile file(path, text);
    client_.open(uri, text);
    ask_all(Place::Document, params_at(uri, file, TextRange::between(0, text.size())));
    for (const TextRange token : tokens_of(text)) {
      if (token.begin >= from) ask_all(Place::Token, params_at(uri, file, token));
    }
    client_.close(uri);
    client_.take_unclaimed();
  }

  /// The methods that never gave anything.
  Lines unproductive() const {
    Lines methods;
    for (const Feature& feature : offered_) {
      if (!productive_.contains(feature.method)) methods.push_back(feature.method);
    }
    return methods;
  }

 private:
  /// What any of the methods needs; each passes over the rest.
  static Json params_at(const std::string& uri, const SourceFile& file, TextRange range) {
    const auto position = [&](Offset offset) {
      const Position at = file.position_of(offset, ColumnUnit::Byte);
      return Json{{"line", at.line}, {"character", at.column}};
    };
    return {{"textDocument", {{"uri", uri}}},
            {"position", position(range.begin)},
            {"range", {{"start", position(range.begin)}, {"end", position(range.end)}}}};
  }

  std::vector<Json> requests_for(const std::string& method, const Json& place) {
    Json params = place;
    if (method.ends_with("/rename")) params["newName"] = "fresh";
    if (method.ends_with("/references")) params["context"]["includeDeclaration"] = true;
    if (method.ends_with("/codeAction")) params["context"]["diagnostics"] = Json::array();
    if (method.ends_with("/selectionRange")) params["positions"] = Json::array({place["position"]});
    if (method.ends_with("ormatting")) params["options"] = {{"tabSize", 4}, {"insertSpaces", true}};
    if (method.ends_with("/delta")) params["previousResultId"] = result_id_;
    if (method == "workspace/symbol") params["query"] = "";
    if (method != "workspace/executeCommand") return {params};
    std::vector<Json> commands;
    const int line = place["position"]["line"];
    for (const Json& command : capabilities_["executeCommandProvider"]["commands"]) {
      // These choose for a whole document, and ask nothing about a place. A probe assembles for every chip, which is
      // slow.
      if (command == "gfxasm.saveTarget" || command == "gfxasm.setTarget" || command == "gfxasm.setIncluder") continue;
      if (command == "gfxasm.includers" && line > 0) continue;
      if (command == "gfxasm.probe" && (line % 10 != 0 || std::exchange(probed_line_, line) == line)) continue;
      commands.push_back({{"command", command}, {"arguments", Json::array({place})}});
    }
    return commands;
  }

  void ask_all(Place place, const Json& params) {
    for (const Feature& feature : offered_) {
      if (feature.place != place) continue;
      for (const Json& request : requests_for(feature.method, params)) ask(feature.method, request);
    }
  }

  void ask(const std::string& method, const Json& params) {
    const Json response = client_.response(client_.send_request(method, params));
    if (response.contains("error")) {
      constexpr int request_failed = -32803;
      const std::string reason = response["error"]["message"];
      const bool may_refuse = contains(method, "ename") || contains(method, "ormatting") || contains(method, "Command");
      const bool is_refusal = may_refuse && response["error"]["code"] == request_failed && !contains(reason, "a bug") &&
                              !contains(reason, "not finished") && !contains(reason, "too long");
      REQUIRE_MESSAGE(is_refusal, method, " ", params.dump(), ": ", reason);
      return;
    }
    const Json& result = response.at("result");
    if (!result.empty()) productive_.insert(method);
    if (result.contains("resultId")) result_id_ = result["resultId"];
    const Json& items = result.contains("items") ? result["items"] : result;
    if (method.ends_with("/completion") && !items.empty() &&
        capabilities_["completionProvider"].value("resolveProvider", false)) {
      ask("completionItem/resolve", items[0]);
    }
  }

  LspClient client_;
  Json capabilities_;
  std::vector<Feature> offered_;
  std::set<std::string> productive_;
  std::string result_id_;
  int probed_line_ = -1;
};

TEST_CASE("every feature answers at every token of the examples") {
  Tour tour;
  for (const auto& [name, value] : tour.capabilities().items()) {
    const auto is_for = [&, prefix = "/" + name](const Feature& each) { return each.capability.starts_with(prefix); };
    CHECK_MESSAGE((!name.ends_with("Provider") || std::ranges::any_of(features, is_for)), name, " is not asked for");
  }
  for (const std::string& example : examples) {
    const std::string path = source_path("examples/" + example);
    tour.visit(path, read_file(path));
  }
  // The examples may well be formatted already.
  Lines unproductive = tour.unproductive();
  std::erase_if(unproductive, [](const std::string& method) { return contains(method, "ormatting"); });
  CHECK(joined(unproductive, " ") == "");
}

TEST_CASE("every feature answers at every token of cut-off examples") {
  Tour tour;
  std::mt19937 random(5);
  for (const std::string& example : examples) {
    const std::string path = source_path("examples/" + example);
    const std::string text = read_file(path);
    const std::vector<TextRange> tokens = tokens_of(text);
    // One copy is toured whole. The others differ from the example only in their last line, so only that is toured.
    for (int copy = 0; copy < 16; ++copy) {
      const TextRange token = tokens[random() % (tokens.size() - 1)];
      const Offset end = token.begin + 1 + random() % token.size();
      INFO(example, " cut at ", end);
      tour.visit(path, text.substr(0, end), copy == 0 ? 0 : text.rfind('\n', token.begin) + 1);
    }
  }
}

}  // namespace
}  // namespace gfxasm::test::lsp_every_feature
