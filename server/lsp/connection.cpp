#include "lsp/connection.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/utf8.h"

namespace gfxasm::lsp {
namespace {

/// Copying and printing JSON recurse, so deeper messages could overflow the stack. No real one comes close.
constexpr int deepest_message = 64;

std::string text_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// An editor may hold half of a UTF-16 pair, which JSON can spell and the parser refuses. It becomes U+FFFD, which is
/// as long in UTF-16, so that the edit is not lost.
std::string without_lone_surrogates(std::string body) {
  const auto is_half = [&](size_t at, std::string_view second_digits) {
    return at + 5 < body.size() && body.compare(at, 2, "\\u") == 0 && (body[at + 2] | 0x20) == 'd' &&
           second_digits.find(static_cast<char>(body[at + 3] | 0x20)) != std::string_view::npos;
  };
  for (size_t at = body.find('\\'); at != std::string::npos; at = body.find('\\', at + 2)) {
    if (is_half(at, "89ab") && is_half(at + 6, "cdef")) {
      at += 6;
    } else if (is_half(at, "89abcdef")) {
      body.replace(at + 2, 4, "fffd");
    }
  }
  return body;
}

/// Neovim passes on the bytes of a Latin-1 comment as they are. Each becomes `?`, which is as long in every encoding.
std::string without_stray_bytes(std::string body) {
  for (size_t at = 0; at < body.size(); ++at) {
    if (static_cast<unsigned char>(body[at]) < 0x80) continue;
    const auto [code_point, size] = character_at(body, at);
    const bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    if (size == 1 || is_surrogate) body.replace(at, size, size, '?');
    at += size - 1;
  }
  return body;
}

Json parse(std::string body) {
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < deepest_message; };
  return Json::parse(without_lone_surrogates(without_stray_bytes(std::move(body))), is_shallow,
                     /*allow_exceptions=*/false);
}

}  // namespace

struct Reply::State {
  std::weak_ptr<Connection*> connection;
  Json id;
  bool is_answered = false;

  /// Null if there is nobody to answer, or the answer has been given.
  Connection* take_turn() {
    const std::shared_ptr<Connection*> alive = connection.lock();
    if (!alive || std::exchange(is_answered, true)) return nullptr;
    (*alive)->unanswered_.erase(text_of(id));
    return *alive;
  }

  void fail(ErrorCode code, const std::string& message) {
    if (Connection* const peer = take_turn()) peer->send_error(id, code, message);
  }

  ~State() { fail(ErrorCode::InternalError, "the server dropped this request"); }
};

void Reply::operator()(const Json& result) const {
  if (Connection* const peer = state_->take_turn()) peer->send({{"id", state_->id}, {"result", result}});
}

void Reply::send_text(std::string_view result) const {
  if (Connection* const peer = state_->take_turn())
    peer->loop_.write(framed(formatted(R"({{"id":{},"jsonrpc":"2.0","result":{}}})", text_of(state_->id), result)));
}

void Reply::fail(ErrorCode code, const std::string& message) const {
  state_->fail(code, message);
}

bool Reply::is_awaited() const {
  return !state_->is_answered;
}

void Reply::guard(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Json::exception& error) {
    fail(ErrorCode::InvalidParams, error.what());
  } catch (const std::exception& bug) {
    fail(ErrorCode::InternalError, bug.what());
  }
}

void Connection::send(Json message) {
  message["jsonrpc"] = "2.0";
  loop_.write(framed(text_of(message)));
}

void Connection::send_error(const Json& id, ErrorCode code, const std::string& message) {
  send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}});
}

void Connection::notify(const std::string& method, const Json& params) {
  send({{"method", method}, {"params", params}});
}

void Connection::request(const std::string& method, const Json& params, NotificationHandler on_result) {
  const Json id = ++last_request_id_;
  awaited_results_[text_of(id)] = std::move(on_result);
  Json message{{"id", id}, {"method", method}};
  if (!params.is_null()) message["params"] = params;
  send(std::move(message));
}

void Connection::receive(std::string_view bytes) {
  framer_.feed(bytes);
  while (!has_exited_) {
    std::optional<Result<std::string>> body = framer_.next();
    if (!body) return;
    const Json message = *body ? parse(std::move(**body)) : Json();
    if (!*body || message.is_discarded()) {
      send_error(nullptr, ErrorCode::ParseError, *body ? "a message is not valid JSON" : body->error().message);
      continue;
    }
    try {
      dispatch(message);
    } catch (const std::exception& error) {
      notify("window/logMessage",
             {{"type", 1}, {"message", formatted("a notification was dropped: {}", error.what())}});
    }
  }
}

void Connection::close() {
  has_exited_ = true;
  while (!unanswered_.empty())
    unanswered_.begin()->second.lock()->fail(ErrorCode::RequestCancelled, "the server is exiting");
  loop_.stop();
}

void Connection::dispatch(const Json& message) {
  static const Json no_params = Json::object();
  const Json id = message.is_object() ? message.value("id", Json()) : Json();
  const bool has_id = id.is_string() || id.is_number();
  if (message.contains("result") || message.contains("error")) {
    auto awaited = awaited_results_.extract(text_of(id));
    if (awaited && message.contains("result")) awaited.mapped()(message["result"]);
    return;
  }
  if (!message.contains("method") || !message["method"].is_string() || (!has_id && !id.is_null())) {
    return send_error(has_id ? id : Json(), ErrorCode::InvalidRequest, "this is no request, notification or response");
  }
  const Json& params = message.contains("params") && !message["params"].is_null() ? message["params"] : no_params;
  has_id ? dispatch_request(message["method"], id, params) : dispatch_notification(message["method"], params);
}

void Connection::dispatch_request(const std::string& method, const Json& id, const Json& params) {
  Reply reply;
  reply.state_ = std::make_shared<Reply::State>();
  reply.state_->connection = self_;
  reply.state_->id = id;
  unanswered_[text_of(id)] = reply.state_;
  if (has_shut_down_) return reply.fail(ErrorCode::InvalidRequest, "the server has been shut down");
  if (method == "initialize" && is_initialized_)
    return reply.fail(ErrorCode::InvalidRequest, "the server is initialized already");
  if (method != "initialize" && !is_initialized_)
    return reply.fail(ErrorCode::ServerNotInitialized, "send 'initialize' first");
  const auto handler = requests_.find(method);
  if (handler == requests_.end())
    return reply.fail(ErrorCode::MethodNotFound, formatted("there is no method '{}'", method));
  reply.guard([&] {
    handler->second(params, reply);
    is_initialized_ = true;
    has_shut_down_ = method == "shutdown";
  });
}

void Connection::dispatch_notification(const std::string& method, const Json& params) {
  if (method == "exit") return close();
  if (method == "$/cancelRequest") {
    const auto request = unanswered_.find(text_of(params.at("id")));
    if (request != unanswered_.end()) request->second.lock()->fail(ErrorCode::RequestCancelled, "cancelled");
    return;
  }
  const auto handler = notifications_.find(method);
  if (is_initialized_ && !has_shut_down_ && handler != notifications_.end()) handler->second(params);
}

}  // namespace gfxasm::lsp
