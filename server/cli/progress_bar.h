#pragma once

#include <chrono>
#include <mutex>

namespace gfxasm::cli {

/// A line on standard error that counts files, and is wiped at the end. It is drawn only on a terminal, and only for
/// several files. Threads may share it.
class ProgressBar {
 public:
  explicit ProgressBar(size_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance();

 private:
  void draw();

  size_t total_;
  bool is_shown_;
  std::mutex mutex_;
  size_t done_ = 0;
  std::chrono::steady_clock::time_point drawn_at_;
};

}  // namespace gfxasm::cli
