#include "lsp/event_loop.h"

#include <fcntl.h>
#include <sys/syscall.h>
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
constexpr size_t most_unread_bytes = size_t{256} << 20;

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
  size_t outgoing_bytes = 0;
  Handlers handlers;
  bool is_stopping = false;
  bool has_ended = false;

  void read_next() {
    input.async_read_some(asio::buffer(incoming), [this](std::error_code failure, size_t size) {
      if (failure) return handlers.on_end_of_input();
      handlers.receive({incoming.data(), size});
      if (!is_stopping) read_next();
    });
  }

  void write_next() {
    asio::async_write(output, asio::buffer(outgoing.front()), [this](std::error_code failure, size_t) {
      outgoing_bytes -= outgoing.front().size();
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

EventLoop::~EventLoop() = default;

void EventLoop::run(Handlers handlers) {
  state_->handlers = std::move(handlers);
  state_->read_next();
  // The wait itself fails for what cannot close, such as a file.
  state_->output.async_wait(asio::posix::descriptor_base::wait_error, [this](std::error_code failure) {
    if (!failure) state_->context.stop();
  });
  while (!state_->context.stopped()) {
    try {
      state_->context.run();
    } catch (const std::exception& bug) {
      state_->handlers.on_bug(bug);
    }
  }
  state_->has_ended = true;
  fcntl(state_->input.native_handle(), F_SETFL, state_->input_flags);
  fcntl(state_->output.native_handle(), F_SETFL, state_->output_flags);
}

void EventLoop::stop() {
  state_->is_stopping = true;
  if (state_->outgoing.empty()) state_->context.stop();
  post_after(last_write_deadline, [this] { state_->context.stop(); });
}

void EventLoop::write(std::string bytes) {
  if (state_->has_ended) return;
  if (state_->outgoing_bytes > most_unread_bytes) return state_->context.stop();
  state_->outgoing_bytes += bytes.size();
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

void EventLoop::post_when_process_ends(int process, Task task) {
  // glibc 2.36 declares no `pidfd_open` that C++ can link to.
  const auto descriptor = static_cast<int>(syscall(SYS_pidfd_open, process, 0));
  if (descriptor < 0) return;
  auto watched = std::make_shared<asio::posix::stream_descriptor>(state_->context, descriptor);
  watched->async_wait(asio::posix::descriptor_base::wait_read,
                      [watched, task = std::move(task)](std::error_code failure) {
                        if (!failure) task();
                      });
}

void EventLoop::post_to_background(Task task) {
  asio::post(state_->background, std::move(task));
}

void EventLoop::join_background() {
  state_->background.join();
}

}  // namespace gfxasm::lsp
