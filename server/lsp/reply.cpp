#include "lsp/reply.h"

#include <nlohmann/json.hpp>

namespace gfxasm::lsp {

struct Reply::State {
  Sender send;
  /// Stopped once the answer is given.
  std::stop_source answered;

  explicit State(Sender sender) : send(std::move(sender)) {}
  ~State() { fail(ErrorCode::InternalError, "the server dropped this request"); }

  void fail(ErrorCode code, const std::string& message) {
    if (answered.request_stop()) send("error", json_text({{"code", static_cast<int>(code)}, {"message", message}}));
  }
};

Reply::Reply(Sender send) : state_(std::make_shared<State>(std::move(send))) {}

void Reply::operator()(const Json& result) const {
  send_text(json_text(result));
}

void Reply::send_text(std::string_view result) const {
  if (state_->answered.request_stop()) state_->send("result", result);
}

void Reply::fail(ErrorCode code, const std::string& message) const {
  state_->fail(code, message);
}

void Reply::fail_as_overtaken() const {
  fail(ErrorCode::ContentModified, "the document has changed");
}

bool Reply::is_awaited() const {
  return !state_->answered.stop_requested();
}

std::stop_token Reply::stop() const {
  return state_->answered.get_token();
}

void Reply::guard(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Json::exception& error) {
    // Its text starts with the library's own name for it, in brackets.
    const std::string text = error.what();
    fail(ErrorCode::InvalidParams, "wrong parameters:" + text.substr(text.find(']') + 1));
  } catch (const std::exception& bug) {
    fail(ErrorCode::InternalError, std::string("a bug in gfxasm: ") + bug.what());
  }
}

void Reply::answer_by(const Answerer& answer) const {
  if (is_awaited()) guard([&] { answer(*this); });
}

std::function<void(const std::string&)> Reply::canceller() const {
  return [weak = std::weak_ptr(state_)](const std::string& reason) {
    if (const std::shared_ptr<State> state = weak.lock()) state->fail(ErrorCode::RequestCancelled, reason);
  };
}

Answerer answering(const Json& result) {
  return answering_with_text(json_text(result));
}

Answerer answering_with_text(std::string result) {
  return [result = std::move(result)](const Reply& reply) { reply.send_text(result); };
}

Answerer failing(ErrorCode code, std::string message) {
  return [code, message = std::move(message)](const Reply& reply) { reply.fail(code, message); };
}

Answerer answerer_from(const std::function<Answerer()>& work) {
  try {
    return work();
  } catch (...) {
    return [failure = std::current_exception()](const Reply&) { std::rethrow_exception(failure); };
  }
}

}  // namespace gfxasm::lsp
