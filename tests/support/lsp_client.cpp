#include "support/lsp_client.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "base/descriptor.h"
#include "base/source_file.h"
#include "lsp/framing.h"
#include "lsp/uri.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test {
namespace {

using Clock = std::chrono::steady_clock;

/// Long enough for a busy machine and for the worker's own deadline.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr std::chrono::seconds patience{400};
#else
constexpr std::chrono::seconds patience{90};
#endif

struct Link {
  Descriptor reading;
  Descriptor writing;
};

Link make_link(Transport transport) {
  std::array<int, 2> ends{};
  const int failure = transport == Transport::Pipes ? pipe2(ends.data(), O_CLOEXEC)
                                                    : socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  if (failure != 0) throw std::runtime_error("cannot connect to the server");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor copy_of(const Descriptor& descriptor) {
  return Descriptor(fcntl(descriptor.get(), F_DUPFD_CLOEXEC, 0));
}

bool becomes_readable(int descriptor, Clock::time_point deadline) {
  const auto left = std::chrono::duration_cast<std::chrono::milliseconds>(deadline - Clock::now()).count();
  pollfd wanted{.fd = descriptor, .events = POLLIN};
  return left > 0 && poll(&wanted, 1, static_cast<int>(left)) > 0;
}

size_t place_of(std::string_view part, const std::string& text) {
  const size_t found = text.find(part);
  if (found == std::string::npos) throw std::runtime_error("the document has no '" + std::string(part) + "'");
  return found;
}

}  // namespace

struct LspClient::State {
  struct Document {
    std::string text;
    int version = 1;
  };

  Descriptor to_server;
  Descriptor from_server;
  /// 0 once it has been waited for.
  int process = 0;
  lsp::Framer framer;
  std::vector<Json> unclaimed;
  std::map<std::string, Document> documents;
  ColumnUnit unit = ColumnUnit::Utf16;
  int last_id = 0;

  /// False at the end of the server's output.
  bool read_more(Clock::time_point deadline, const std::string& awaited) {
    if (!becomes_readable(from_server.get(), deadline)) throw std::runtime_error("waited in vain for " + awaited);
    std::array<char, 1 << 16> bytes{};
    const ssize_t size = read(from_server.get(), bytes.data(), bytes.size());
    if (size <= 0) return false;
    framer.feed({bytes.data(), static_cast<size_t>(size)});
    while (const auto body = framer.next()) {
      if (!*body) throw std::runtime_error("from the server, " + body->error().message);
      unclaimed.push_back(Json::parse(**body));
    }
    return true;
  }

  Json take(const std::string& awaited, const std::function<bool(const Json&)>& is_wanted) {
    const Clock::time_point deadline = Clock::now() + patience;
    for (size_t index = 0;; ++index) {
      while (index == unclaimed.size()) {
        if (!read_more(deadline, awaited)) throw std::runtime_error("the server ended before " + awaited);
      }
      if (!is_wanted(unclaimed[index])) continue;
      Json message = std::move(unclaimed[index]);
      unclaimed.erase(unclaimed.begin() + static_cast<std::ptrdiff_t>(index));
      return message;
    }
  }

  Json position(const std::string& uri, size_t offset) const {
    const Position position = SourceFile("", documents.at(uri).text).position_of(offset, unit);
    return {{"line", position.line}, {"character", position.column}};
  }

  Json next_version(const std::string& uri) { return {{"uri", uri}, {"version", ++documents.at(uri).version}}; }
};

LspClient::LspClient(Transport transport, const std::vector<std::string>& arguments)
    : state_(std::make_unique<State>()) {
  // A handler, unlike SIG_IGN, does not pass to the programs that tests start.
  std::signal(SIGPIPE, [](int) {});
  Link input = make_link(transport);
  Link output =
      transport == Transport::Pipes ? make_link(transport) : Link{copy_of(input.writing), copy_of(input.reading)};
  std::vector<std::string> command{built_program("gfxasm"), "lsp"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  state_->process = start(command, {}, input.reading.get(), output.writing.get(), STDERR_FILENO);
  state_->to_server = std::move(input.writing);
  state_->from_server = std::move(output.reading);
}

LspClient::~LspClient() {
  if (state_->process == 0) return;
  try {
    close_input();
    wait_for_exit();
  } catch (const std::exception&) {
    kill(state_->process, SIGKILL);
    wait_for(state_->process);
  }
}

Json LspClient::initialize(const Json& capabilities, const Json& settings, const std::string& root) {
  const Json result = request("initialize", {{"processId", getpid()},
                                             {"rootUri", root.empty() ? Json() : Json(file_uri(root))},
                                             {"capabilities", capabilities.is_null() ? Json::object() : capabilities},
                                             {"initializationOptions", settings}});
  if (result.at("capabilities").value("positionEncoding", "") == "utf-8") state_->unit = ColumnUnit::Byte;
  notify("initialized", Json::object());
  return result.at("capabilities");
}

void LspClient::open(const std::string& uri, const std::string& text) {
  state_->documents[uri] = {.text = text};
  notify("textDocument/didOpen",
         {{"textDocument", {{"uri", uri}, {"languageId", "amdgpu"}, {"version", 1}, {"text", text}}}});
}

void LspClient::change(const std::string& uri, const std::string& text) {
  state_->documents.at(uri).text = text;
  notify("textDocument/didChange",
         {{"textDocument", state_->next_version(uri)}, {"contentChanges", Json::array({{{"text", text}}})}});
}

void LspClient::replace(const std::string& uri, std::string_view old_text, const std::string& new_text) {
  const Json change{{"range", range_of(uri, old_text)}, {"text", new_text}};
  std::string& text = state_->documents.at(uri).text;
  text.replace(place_of(old_text, text), old_text.size(), new_text);
  notify("textDocument/didChange",
         {{"textDocument", state_->next_version(uri)}, {"contentChanges", Json::array({change})}});
}

void LspClient::save(const std::string& uri) {
  notify("textDocument/didSave", {{"textDocument", {{"uri", uri}}}});
}

void LspClient::close(const std::string& uri) {
  state_->documents.erase(uri);
  notify("textDocument/didClose", {{"textDocument", {{"uri", uri}}}});
}

const std::string& LspClient::text(const std::string& uri) const {
  return state_->documents.at(uri).text;
}

Json LspClient::at(const std::string& uri, std::string context) const {
  constexpr std::string_view mark = "<|>";
  const size_t marked = context.find(mark);
  if (marked != std::string::npos) context.erase(marked, mark.size());
  const size_t offset = place_of(context, text(uri)) + (marked == std::string::npos ? 0 : marked);
  return {{"textDocument", {{"uri", uri}}}, {"position", state_->position(uri, offset)}};
}

Json LspClient::range_of(const std::string& uri, std::string_view part) const {
  const size_t begin = place_of(part, text(uri));
  return {{"start", state_->position(uri, begin)}, {"end", state_->position(uri, begin + part.size())}};
}

Json LspClient::request(const std::string& method, const Json& params) {
  const Json answer = response(send_request(method, params));
  if (!answer.contains("result")) throw std::runtime_error(method + " failed: " + answer.dump());
  return answer["result"];
}

Json LspClient::send_request(const std::string& method, const Json& params) {
  Json message{{"id", ++state_->last_id}, {"method", method}};
  if (!params.is_null()) message["params"] = params;
  send(std::move(message));
  return state_->last_id;
}

Json LspClient::response(const Json& id) {
  return state_->take("the answer to request " + id.dump(),
                      [&](const Json& message) { return !message.contains("method") && message.at("id") == id; });
}

void LspClient::notify(const std::string& method, const Json& params) {
  Json message{{"method", method}};
  if (!params.is_null()) message["params"] = params;
  send(std::move(message));
}

void LspClient::send(Json message) {
  message["jsonrpc"] = "2.0";
  send_bytes(lsp::framed(message.dump()));
}

void LspClient::send_bytes(std::string_view bytes) {
  if (!write_all(state_->to_server.get(), bytes)) throw std::runtime_error("the server has closed its input");
}

Json LspClient::diagnostics(const std::string& uri) {
  const auto is_push = [&](const Json& message) {
    return message.value("method", "") == "textDocument/publishDiagnostics" && message.at("params").at("uri") == uri;
  };
  const auto open = state_->documents.find(uri);
  while (true) {
    const Json push = state_->take("the diagnostics of " + uri, is_push).at("params");
    if (push.value("version", 0) == (open == state_->documents.end() ? 0 : open->second.version))
      return push.at("diagnostics");
  }
}

Json LspClient::next(const std::string& method) {
  return state_->take(method, [&](const Json& message) { return message.value("method", "") == method; });
}

std::vector<Json> LspClient::take_unclaimed() {
  return std::exchange(state_->unclaimed, {});
}

int LspClient::process() const {
  return state_->process;
}

void LspClient::close_input() {
  // Closing is not enough for a socket, whose other half stays open for reading.
  shutdown(state_->to_server.get(), SHUT_WR);
  state_->to_server = Descriptor();
}

int LspClient::wait_for_exit() {
  const Clock::time_point deadline = Clock::now() + patience;
  while (state_->read_more(deadline, "the end of its output")) {
  }
  return wait_for(std::exchange(state_->process, 0));
}

std::string file_uri(const std::string& path) {
  return lsp::uri_of_path(path);
}

}  // namespace gfxasm::test
