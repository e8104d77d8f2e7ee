#include "lsp/connection.h"

#include <nlohmann/json.hpp>

#include "base/format.h"

namespace gfxasm::lsp {

void Connection::send(Json message) {
  message["jsonrpc"] = "2.0";
  loop_.write(framed(json_text(message)));
}

Reply Connection::reply_to(const Json& id) {
  const auto entry = unanswered_.emplace(json_text(id), Canceller());
  Reply reply([self = std::weak_ptr(self_), entry](std::string_view key, std::string_view value) {
    const std::shared_ptr<Connection*> alive = self.lock();
    if (!alive) return;
    const auto request = (*alive)->unanswered_.extract(entry);
    (*alive)->loop_.write(framed(formatted(R"({{"id":{},"jsonrpc":"2.0","{}":{}}})", request.key(), key, value)));
  });
  entry->second = reply.canceller();
  return reply;
}

void Connection::notify(const std::string& method, const Json& params) {
  send({{"method", method}, {"params", params}});
}

void Connection::request(const std::string& method, const Json& params, NotificationHandler on_result) {
  if (has_shut_down_) return;
  const Json id = ++last_request_id_;
  if (on_result) awaited_results_[json_text(id)] = std::move(on_result);
  Json message{{"id", id}, {"method", method}};
  if (!params.is_null()) message["params"] = params;
  send(std::move(message));
}

void Connection::show_message(MessageType type, const std::string& message) {
  notify("window/showMessage", {{"type", type}, {"message", message}});
}

void Connection::log_error(const std::string& message) {
  notify("window/logMessage", {{"type", MessageType::Error}, {"message", message}});
}

void Connection::receive(std::string_view bytes) {
  framer_.feed(bytes);
  while (!has_exited_) {
    std::optional<Result<std::string>> body = framer_.next();
    if (!body) return;
    try {
      receive_body(std::move(*body));
    } catch (const std::exception& error) {
      log_error(formatted("a notification was dropped: {}", error.what()));
    }
  }
}

void Connection::receive_body(Result<std::string> body) {
  const Result<Json> message = body ? parse_message(std::move(*body)) : Result<Json>(body.error());
  if (message) return dispatch(*message);
  reply_to(nullptr).fail(ErrorCode::ParseError, message.error().message);
  // Editors do not show that answer, and the message may have been an edit, whose loss makes the diagnostics wrong.
  if (is_initialized_ && !std::exchange(has_told_of_loss_, true))
    show_message(MessageType::Warning, formatted("gfxasm may have missed an edit, since {}", message.error().message));
}

void Connection::close() {
  has_exited_ = true;
  while (!unanswered_.empty()) {
    const Canceller cancel = std::move(unanswered_.begin()->second);
    cancel("the server is exiting");
  }
  loop_.stop();
}

void Connection::dispatch(const Json& message) {
  static const Json no_params = Json::object();
  const Json id = message.is_object() ? message.value("id", Json()) : Json();
  const bool has_id = id.is_string() || id.is_number();
  if (!message.contains("method") && (message.contains("result") || message.contains("error"))) {
    auto awaited = awaited_results_.extract(json_text(id));
    if (awaited && message.contains("result")) awaited.mapped()(message["result"]);
    return;
  }
  if (!message.contains("method") || !message["method"].is_string() || has_id != message.contains("id"))
    return reply_to(has_id ? id : Json())
        .fail(ErrorCode::InvalidRequest, "this is no request, notification or response");
  const Json& params = message.contains("params") && !message["params"].is_null() ? message["params"] : no_params;
  has_id ? dispatch_request(message["method"], id, params) : dispatch_notification(message["method"], params);
}

void Connection::dispatch_request(const std::string& method, const Json& id, const Json& params) {
  const Reply reply = reply_to(id);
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
    const auto request = unanswered_.find(json_text(params.at("id")));
    if (request == unanswered_.end()) return;
    const Canceller cancel = std::move(request->second);
    return cancel("cancelled");
  }
  const auto handler = notifications_.find(method);
  if (is_initialized_ && !has_shut_down_ && handler != notifications_.end()) handler->second(params);
}

}  // namespace gfxasm::lsp
