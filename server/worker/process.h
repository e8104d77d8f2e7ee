#pragma once

#include <chrono>
#include <memory>

#include "base/result.h"
#include "worker/channel.h"

namespace gfxasm::worker {

/// A running worker. It is killed when this is destroyed, and also when the thread that started it ends.
class Process {
 public:
  static Result<std::unique_ptr<Process>> start(const std::string& executable);

  Process(int id, Descriptor socket, Progress* progress) : id_(id), channel_(std::move(socket)), progress_(progress) {}
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  Channel& channel() { return channel_; }
  Progress& progress() { return *progress_; }
  std::chrono::milliseconds processor_time() const;
  std::uint64_t resident_bytes() const;

  /// Kills it if it still runs. Returns the signal that ended it, or 0 if it exited.
  int stop();

 private:
  int id_;
  Channel channel_;
  Progress* progress_;
};

}  // namespace gfxasm::worker
