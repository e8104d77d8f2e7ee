#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace gfxasm::lsp {

/// Standard input and output, timers and one background thread, on asio. All but `post` is for the main thread.
class EventLoop {
 public:
  using Task = std::function<void()>;

  /// Takes standard output for itself, and points descriptor 1 at standard error, so that nothing else can write there.
  EventLoop();
  ~EventLoop();

  struct Handlers {
    /// Gets the bytes as they come.
    std::function<void(std::string_view)> receive;
    Task on_end_of_input;
    /// Gets what a task on the main thread threw. The loop goes on.
    std::function<void(const std::exception&)> on_bug;
  };

  /// Runs until `stop`, until output closes, or until the client leaves too much of it unread.
  void run(Handlers handlers);
  /// What was written before is still delivered.
  void stop();

  void write(std::string bytes);
  /// Runs `task` on the main thread. Any thread may call it.
  void post(Task task);
  void post_after(std::chrono::milliseconds delay, Task task);
  /// Does nothing if no such process can be seen, as from another container.
  void post_when_process_ends(int process, Task task);
  /// Runs `task` on the background thread, after those before it.
  void post_to_background(Task task);
  /// Waits for the background thread's tasks, and ends it.
  void join_background();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gfxasm::lsp
