#include "lsp/event_loop.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>
#include <asio/write.hpp>
#include <csignal>
#include <deque>

namespace gfxasm::lsp {
namespace {

/// How long a client that has stopped reading may keep the server from ending.
constexpr std::chrono::seconds last_write_deadline{2};

}  // namespace

struct EventLoop::State {
  /// asio leaves descriptors non-blocking, which would last in whatever else shares them.
  int input_flags = fcntl(STDIN_FILENO, F_GETFL);
  int output_flags = fcntl(STDOUT_FILENO, F_GETFL);
  asio::io_context context{1};
  asio::posix::stream_descriptor input{context, fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)};
  asio::posix::stream_descriptor output{context, fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
  asio::thread_pool background{1};
  std::array<char, 1 << 16> incoming{};
  std::deque<std::string> outgoing;
  std::function<void(std::string_view)> receive;
  Task on_end_of_input;
  bool is_stopping = false;

  void read_next() {
    input.async_read_some(asio::buffer(incoming), [this](std::error_code failure, size_t size) {
      if (failure) return on_end_of_input();
      receive({incoming.data(), size});
      if (!is_stopping) read_next();
    });
  }

  void write_next() {
    asio::async_write(output, asio::buffer(outgoing.front()), [this](std::error_code failure, size_t) {
      outgoing.pop_front();
      if (failure || (is_stopping && outgoing.empty())) return context.stop();
      if (!outgoing.empty()) write_next();
    });
  }
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {
  std::signal(SIGPIPE, SIG_IGN);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

EventLoop::~EventLoop() {
  fcntl(state_->input.native_handle(), F_SETFL, state_->input_flags);
  fcntl(state_->output.native_handle(), F_SETFL, state_->output_flags);
}

void EventLoop::run(std::function<void(std::string_view)> receive, Task on_end_of_input) {
  state_->on_end_of_input = std::move(on_end_of_input);
  state_->receive = std::move(receive);
  state_->read_next();
  state_->context.run();
}

void EventLoop::stop() {
  state_->is_stopping = true;
  if (state_->outgoing.empty()) state_->context.stop();
  post_after(last_write_deadline, [this] { state_->context.stop(); });
}

void EventLoop::write(std::string bytes) {
  state_->outgoing.push_back(std::move(bytes));
  if (state_->outgoing.size() == 1) state_->write_next();
}

void EventLoop::post(Task task) {
  asio::post(state_->context, std::move(task));
}

void EventLoop::post_after(std::chrono::milliseconds delay, Task task) {
  auto timer = std::make_shared<asio::steady_timer>(state_->context, delay);
  timer->async_wait([timer, task = std::move(task)](std::error_code) { task(); });
}

void EventLoop::post_to_background(Task task) {
  asio::post(state_->background, std::move(task));
}

void EventLoop::join_background() {
  state_->background.join();
}

}  // namespace gfxasm::lsp
