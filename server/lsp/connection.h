#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "lsp/event_loop.h"
#include "lsp/framing.h"
#include "lsp/reply.h"

namespace gfxasm::lsp {

enum class MessageType : std::uint8_t { Error = 1, Warning, Info };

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
  /// `on_result` is not called if the client answers with an error. Nothing is asked after `shutdown`.
  void request(const std::string& method, const Json& params, NotificationHandler on_result = {});
  void show_message(MessageType type, const std::string& message);
  void log_error(const std::string& message);

  void receive(std::string_view bytes);
  /// Answers every request that is still open with an error, and stops the loop.
  void close();
  /// 0 if the client asked for `shutdown` before it left.
  int exit_status() const { return has_shut_down_ ? 0 : 1; }

 private:
  using Canceller = std::function<void(const std::string& reason)>;

  void receive_body(Result<std::string> body);
  void dispatch(const Json& message);
  void dispatch_request(const std::string& method, const Json& id, const Json& params);
  void dispatch_notification(const std::string& method, const Json& params);
  void send(Json message);
  Reply reply_to(const Json& id);

  EventLoop& loop_;
  Framer framer_;
  std::map<std::string, RequestHandler> requests_;
  std::map<std::string, NotificationHandler> notifications_;
  /// Both by the id as JSON text, which a faulty client may give to several requests.
  std::multimap<std::string, Canceller> unanswered_;
  std::map<std::string, NotificationHandler> awaited_results_;
  int last_request_id_ = 0;
  bool is_initialized_ = false;
  bool has_shut_down_ = false;
  bool has_exited_ = false;
  bool has_told_of_loss_ = false;
  /// Replies may outlive this, in tasks that the loop never ran.
  std::shared_ptr<Connection*> self_ = std::make_shared<Connection*>(this);
};

}  // namespace gfxasm::lsp
