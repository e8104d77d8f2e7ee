#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "lsp/json_text.h"

namespace gfxasm::lsp {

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

class Reply;

/// What work on another thread leaves for the main thread to do.
using Answerer = std::function<void(const Reply&)>;

/// The one answer that a request gets. Copies share it: the first answer counts, and if all are dropped unanswered, the
/// client gets an error. It is for the main thread alone, even to destroy.
class Reply {
 public:
  /// Gets "result" or "error", and its value as JSON text.
  using Sender = std::function<void(std::string_view key, std::string_view value)>;

  explicit Reply(Sender send);

  void operator()(const Json& result) const;
  /// For a result that is JSON text already.
  void send_text(std::string_view result) const;
  void fail(ErrorCode code, const std::string& message) const;
  /// Says that the text which the request is about has been edited since.
  void fail_as_overtaken() const;

  /// False once it is answered or cancelled, when work on it is in vain.
  bool is_awaited() const;
  /// Tells other threads the same.
  std::stop_token stop() const;

  /// Runs `work`, and answers with an error if that throws.
  void guard(const std::function<void()>& work) const;
  /// The same, if the answer is still awaited.
  void answer_by(const Answerer& answer) const;

  /// Answers with `RequestCancelled` when called, unless it is too late. It does not count as a copy.
  std::function<void(const std::string& reason)> canceller() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Turns `result` into text at once, to spare the main thread.
Answerer answering(const Json& result);
Answerer answering_with_text(std::string result);
Answerer failing(ErrorCode code, std::string message);
/// What `work` gives; or if it throws, an answerer that throws the same.
Answerer answerer_from(const std::function<Answerer()>& work);

}  // namespace gfxasm::lsp
