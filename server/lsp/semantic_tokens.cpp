#include "ide/semantic_tokens.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/utf8.h"
#include "lsp/server.h"
#include "lsp/syntax_thread.h"

namespace gfxasm::lsp {
namespace {

using Numbers = std::vector<std::uint32_t>;
constexpr size_t numbers_per_token = 5;

std::uint32_t column_count(std::string_view text, ColumnUnit unit) {
  if (unit == ColumnUnit::Byte) return text.size();
  std::uint32_t count = 0;
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    count += character.code_point > 0xFFFF ? 2 : 1;
    at += character.size_bytes;
  }
  return count;
}

Numbers encoded(const std::vector<SemanticToken>& tokens, const SourceFile& file, ColumnUnit unit) {
  Numbers numbers;
  numbers.reserve(tokens.size() * numbers_per_token);
  const auto width_of = [&](TextRange range) { return column_count(range.in(file.text()), unit); };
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

class TokenRequests {
 public:
  explicit TokenRequests(Server& server) : server_(server) {}

  void answer(const Json& params, const Reply& reply, Scope scope) {
    server_.when_checked(params, reply, [=, this](Snapshot& snapshot, const SourcePtr& file) {
      const TextRange range = scope == Scope::Range ? server_.protocol.range_of(*file, params.at("range"))
                                                    : TextRange::between(0, file->text().size());
      const auto find = [=, this, analysis = snapshot.analysis(), files = server_.workspace.unsaved_files()] {
        const auto tokens = semantic_tokens(analysis, files, *file, *server_.syntax.trees().of(file), range);
        return encoded(tokens, *file, server_.protocol.column_unit());
      };
      const Json base = scope == Scope::Delta ? params.value("previousResultId", Json()) : Json();
      const std::shared_ptr<LastResult> last = note_request(params.at("textDocument").at("uri"));
      server_.syntax.run(reply, [=, this](const std::stop_token&) -> SyntaxThread::Task {
        std::string text = scope == Scope::Range ? formatted(R"({{"data":{}}})", json_text_of(find()))
                                                 : next_result(*last, base, find());
        return [reply, text = std::move(text)] { reply.send_text(text); };
      });
    });
  }

  /// A client asks again after its own edits, and cannot know that a setting or an included file has changed.
  void refresh_if_outdated() {
    bool is_outdated = false;
    for (auto& [uri, sent] : sent_) {
      const Document* const document = server_.workspace.find(uri);
      if (document == nullptr || document->version != sent.version) continue;
      const std::uint64_t check = server_.workspace.owner_of(*document).checked_at;
      is_outdated = std::exchange(sent.check, check) != check || is_outdated;
    }
    if (is_outdated) server_.connection.request("workspace/semanticTokens/refresh", nullptr, [](const Json&) {});
  }

 private:
  /// Only the syntax thread touches it.
  struct LastResult {
    std::string id;
    Numbers numbers;
  };

  struct Sent {
    /// The document's version, and the check of it, that the client last asked about.
    std::int64_t version = 0;
    std::uint64_t check = 0;
    std::shared_ptr<LastResult> last = std::make_shared<LastResult>();
  };

  std::shared_ptr<LastResult> note_request(const std::string& uri) {
    std::erase_if(sent_, [&](const auto& entry) { return server_.workspace.find(entry.first) == nullptr; });
    const Document& document = *server_.workspace.find(uri);
    sent_[uri].version = document.version;
    sent_[uri].check = server_.workspace.owner_of(document).checked_at;
    return sent_[uri].last;
  }

  /// A delta against any result but the last is answered with all the tokens, as the protocol allows.
  std::string next_result(LastResult& last, const Json& base_id, Numbers numbers) {
    const bool is_delta = !last.id.empty() && base_id == last.id;
    const std::string content = is_delta ? edits_between(last.numbers, numbers) : json_text_of(numbers);
    last = {std::to_string(++result_count_), std::move(numbers)};
    return formatted(R"({{"resultId":"{}","{}":{}}})", last.id, is_delta ? "edits" : "data", content);
  }

  Server& server_;
  /// By URI.
  std::map<std::string, Sent> sent_;
  /// The syntax thread's.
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
  if (server.protocol.client_has("/workspace/semanticTokens/refreshSupport"))
    server.check_observers.emplace_back([requests] { requests->refresh_if_outdated(); });
}

}  // namespace gfxasm::lsp
