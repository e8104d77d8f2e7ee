// An editor's side of the protocol, talking to the real `gfxasm lsp`. Include <nlohmann/json.hpp> beside this.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gfxasm::test {

using Json = nlohmann::json;

enum class Transport : std::uint8_t { Pipes, Socket };

/// Nothing here sleeps. Whatever waits for the server throws, and so fails the test, if the server ends or stays
/// silent past a generous deadline.
///
///     LspClient client;
///     client.initialize(R"({"general": {"positionEncodings": ["utf-8"]}})"_json, {{"target", "gfx942"}});
///     client.open(uri, "s_nop 0\n");
///     CHECK(client.diagnostics(uri).empty());
///     const Json hover = client.request("textDocument/hover", client.at(uri, "s_<|>nop"));
class LspClient {
 public:
  explicit LspClient(Transport transport = Transport::Pipes, const std::vector<std::string>& arguments = {});
  /// Closes the connection, and waits for the server to end.
  ~LspClient();

  /// Sends `initialize` and `initialized`, and returns the server's capabilities. `settings` are the
  /// `initializationOptions`, and `root` is the path of the workspace, if there is one.
  Json initialize(const Json& capabilities, const Json& settings, const std::string& root = {});

  /// Versions count from 1, and each change adds one.
  void open(const std::string& uri, const std::string& text);
  /// Replaces the whole text.
  void change(const std::string& uri, const std::string& text);
  /// Replaces the first `old_text`, as an incremental change.
  void replace(const std::string& uri, std::string_view old_text, const std::string& new_text);
  void save(const std::string& uri);
  void close(const std::string& uri);
  const std::string& text(const std::string& uri) const;

  /// `textDocument` and `position` for the first place that reads `context`: at its start, or at a mark `<|>` in it.
  Json at(const std::string& uri, std::string context) const;
  /// The range of the first `part`, in the encoding that was agreed.
  Json range_of(const std::string& uri, std::string_view part) const;

  /// The result. Throws if the answer is an error.
  Json request(const std::string& method, const Json& params);
  /// Returns the id, without waiting.
  Json send_request(const std::string& method, const Json& params);
  /// The whole answer to that request, with its `result` or `error`.
  Json response(const Json& id);
  void notify(const std::string& method, const Json& params);
  /// Adds the version of JSON-RPC and the header.
  void send(Json message);
  void send_bytes(std::string_view bytes);

  /// The list in the next push for the open document's present version, dropping pushes for older ones. For a file
  /// that is not open, the list in its next push.
  Json diagnostics(const std::string& uri);
  /// The server's next notification or request of that method, whole.
  Json next(const std::string& method);
  /// Takes every message that has been read and not yet asked for.
  std::vector<Json> take_unclaimed();

  int process() const;
  /// Ends the server's input, as an editor does that dies.
  void close_input();
  /// Reads to the end of the server's output, and returns its exit status.
  int wait_for_exit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The `file:` URI of an absolute path.
std::string file_uri(const std::string& path);

}  // namespace gfxasm::test
