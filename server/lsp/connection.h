#pragma once

#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "lsp/event_loop.h"
#include "lsp/framing.h"

namespace gfxasm::lsp {

using Json = nlohmann::json;

enum class ErrorCode : std::int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

class Connection;

/// The one answer that a request gets. Copies share it: the first answer counts, and if all are dropped unanswered, the
/// client gets an error.
class Reply {
 public:
  void operator()(const Json& result) const;
  /// For a large result that is JSON text already.
  void send_text(std::string_view result) const;
  void fail(ErrorCode code, const std::string& message) const;
  /// False once it is answered or cancelled, when work on it is in vain.
  bool is_awaited() const;

  /// Runs `work`, and answers with an error if that throws.
  void guard(const std::function<void()>& work) const;

 private:
  friend class Connection;
  struct State;
  std::shared_ptr<State> state_;
};

/// JSON-RPC 2.0, with LSP's cancellation and its rules on what may come before `initialize` and after `shutdown`.
class Connection {
 public:
  using RequestHandler = std::function<void(const Json& params, const Reply&)>;
  using NotificationHandler = std::function<void(const Json& params)>;

  explicit Connection(EventLoop& loop) : loop_(loop) {}

  void on_request(const std::string& method, RequestHandler handler) { requests_[method] = std::move(handler); }
  void on_notification(const std::string& method, NotificationHandler handler) {
    notifications_[method] = std::move(handler);
  }

  void notify(const std::string& method, const Json& params);
  /// `on_result` is not called if the client answers with an error.
  void request(const std::string& method, const Json& params, NotificationHandler on_result);

  void receive(std::string_view bytes);
  /// Answers every request that is still open with an error, and stops the loop.
  void close();
  /// 0 if the client asked for `shutdown` before it left.
  int exit_status() const { return has_shut_down_ ? 0 : 1; }

 private:
  friend class Reply;

  void dispatch(const Json& message);
  void dispatch_request(const std::string& method, const Json& id, const Json& params);
  void dispatch_notification(const std::string& method, const Json& params);
  void send(Json message);
  void send_error(const Json& id, ErrorCode code, const std::string& message);

  EventLoop& loop_;
  Framer framer_;
  std::map<std::string, RequestHandler> requests_;
  std::map<std::string, NotificationHandler> notifications_;
  /// Both by the id as JSON text.
  std::map<std::string, std::weak_ptr<Reply::State>> unanswered_;
  std::map<std::string, NotificationHandler> awaited_results_;
  int last_request_id_ = 0;
  bool is_initialized_ = false;
  bool has_shut_down_ = false;
  bool has_exited_ = false;
  /// Replies may outlive this, in tasks that the loop never ran.
  std::shared_ptr<Connection*> self_ = std::make_shared<Connection*>(this);
};

}  // namespace gfxasm::lsp
