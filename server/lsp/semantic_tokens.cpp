#include "ide/semantic_tokens.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "lsp/features.h"
#include "lsp/refresher.h"

namespace gfxasm::lsp {
namespace {

using Numbers = std::vector<std::uint32_t>;
constexpr size_t numbers_per_token = 5;

Numbers encoded(const std::vector<SemanticToken>& tokens, const SourceFile& file, const Protocol& protocol) {
  Numbers numbers;
  numbers.reserve(tokens.size() * numbers_per_token);
  const auto width_of = [&](TextRange range) { return protocol.columns_in(range.in(file.text())); };
  std::uint32_t last_line = 0;
  Offset last_begin = 0;
  for (const auto& [range, type, modifier] : tokens) {
    const std::uint32_t line = file.line_of(range.begin);
    if (line != last_line) last_begin = file.line_range(line).begin;
    numbers.insert(numbers.end(), {line - last_line, width_of({last_begin, range.begin}), width_of(range),
                                   static_cast<std::uint32_t>(type), (1U << static_cast<unsigned>(modifier)) >> 1});
    last_line = line;
    last_begin = range.begin;
  }
  return numbers;
}

/// A large file has millions, for which a tree of JSON values would take longer than finding the tokens.
std::string json_text_of(std::span<const std::uint32_t> numbers) {
  std::string text = "[";
  for (const std::uint32_t number : numbers) text.append(std::to_string(number)).push_back(',');
  if (!numbers.empty()) text.pop_back();
  return text + "]";
}

/// At most one edit, of whole tokens, as JSON text.
std::string edits_between(const Numbers& before, const Numbers& after) {
  if (before == after) return "[]";
  const auto in_whole_tokens = [](std::ptrdiff_t count) { return count - count % std::ptrdiff_t{numbers_per_token}; };
  const std::ptrdiff_t prefix = in_whole_tokens(std::ranges::mismatch(before, after).in1 - before.begin());
  const std::ptrdiff_t suffix = in_whole_tokens(
      std::mismatch(before.rbegin(), before.rend() - prefix, after.rbegin(), after.rend() - prefix).first -
      before.rbegin());
  return formatted(R"([{{"start":{},"deleteCount":{},"data":{}}}])", prefix, std::ssize(before) - prefix - suffix,
                   json_text_of({after.begin() + prefix, after.end() - suffix}));
}

enum class Scope : std::uint8_t { Whole, Delta, Range };

/// A document's last tokens. Only the syntax thread touches it.
class LastTokens {
 public:
  /// A delta against any result but the last is answered with all the tokens, as the protocol allows.
  std::string replace(Numbers numbers, std::string id, const Json& base_id) {
    const bool is_delta = !id_.empty() && base_id == id_;
    const std::string content = is_delta ? edits_between(numbers_, numbers) : json_text_of(numbers);
    id_ = std::move(id);
    numbers_ = std::move(numbers);
    return formatted(R"({{"resultId":"{}","{}":{}}})", id_, is_delta ? "edits" : "data", content);
  }

 private:
  std::string id_;
  Numbers numbers_;
};

class TokenRequests {
 public:
  explicit TokenRequests(Server& server) : server_(server), refresher_(Refresher::add_to(server, "semanticTokens")) {}

  void answer(const Json& params, const Reply& reply, Scope scope) {
    server_.when_checked(params, reply, [=, this](Snapshot& snapshot, const SourcePtr& file) {
      refresher_->note_answer(server_.workspace, params);
      server_.syntax.run_on_tree(reply, file, work_for(params, scope, snapshot.analysis(), file));
    });
  }

  void forget_closed() {
    std::erase_if(last_by_uri_, [&](const auto& entry) { return server_.workspace.find(entry.first) == nullptr; });
  }

 private:
  SyntaxThread::TreeWork work_for(const Json& params, Scope scope, const Analysis& analysis, const SourcePtr& file) {
    const TextRange range = scope == Scope::Range ? server_.protocol.range_of(*file, params.at("range"))
                                                  : TextRange::between(0, file->text().size());
    std::shared_ptr<LastTokens>& slot = last_by_uri_[uri_in(params)];
    if (!slot) slot = std::make_shared<LastTokens>();
    return [&protocol = server_.protocol, own = with_own_flow(analysis), files = server_.workspace.unsaved_files(),
            file, range, scope, last = slot, id = std::to_string(++result_count_),
            base = scope == Scope::Delta ? params.value("previousResultId", Json()) : Json()](
               const syntax::Document& tree, const std::stop_token&) {
      Numbers numbers = encoded(semantic_tokens(own, files, *file, tree, range), *file, protocol);
      return answering_with_text(scope == Scope::Range ? formatted(R"({{"data":{}}})", json_text_of(numbers))
                                                       : last->replace(std::move(numbers), id, base));
    };
  }

  Server& server_;
  std::shared_ptr<Refresher> refresher_;
  std::map<std::string, std::shared_ptr<LastTokens>> last_by_uri_;
  std::uint64_t result_count_ = 0;
};

}  // namespace

void add_semantic_tokens(Server& server, Json& capabilities) {
  capabilities["semanticTokensProvider"] = {
      {"legend", {{"tokenTypes", semantic_type_names}, {"tokenModifiers", semantic_modifier_names}}},
      {"range", true},
      {"full", {{"delta", true}}}};
  const auto requests = std::make_shared<TokenRequests>(server);
  const auto add = [&](const std::string& method, Scope scope) {
    server.connection.on_request("textDocument/semanticTokens/" + method, [=](const Json& params, const Reply& reply) {
      requests->answer(params, reply, scope);
    });
  };
  add("full", Scope::Whole);
  add("full/delta", Scope::Delta);
  add("range", Scope::Range);
  server.check_observers.emplace_back([requests] { requests->forget_closed(); });
}

}  // namespace gfxasm::lsp
