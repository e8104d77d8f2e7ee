#pragma once

#include <chrono>
#include <optional>
#include <stop_token>

#include "worker/process.h"

namespace gfxasm::worker {

/// Decides when a worker has had its chance at one job.
///
/// The deadline is for one statement, and is mainly in processor time. So neither a large file nor a busy machine meets
/// it. The job as a whole is stopped only if its statements take many times longer than real ones do.
class Watchdog {
 public:
  Watchdog(Process& process, size_t input_bytes, std::stop_token stop);

  /// To be asked every few milliseconds.
  bool may_go_on();

  /// Stops the worker, and says why the job failed. Nothing if the job was not at fault: it was cancelled, or someone
  /// else killed or stopped the worker.
  std::optional<Casualty> post_mortem();

  /// The processor time that the job had taken when it was last looked at.
  std::chrono::milliseconds time_spent() const { return time_spent_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::chrono::milliseconds allowance() const;
  std::chrono::milliseconds allowance_for_job() const;

  Process& process_;
  size_t input_bytes_;
  std::stop_token stop_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
  std::optional<Clock::time_point> stopped_at_;
  std::uint64_t statement_ = Progress::before_first_statement;
  std::uint64_t statements_run_ = 0;
  Clock::time_point statement_started_;
  std::chrono::milliseconds processor_time_at_start_;
  std::chrono::milliseconds processor_time_before_job_;
  std::chrono::milliseconds time_spent_{};
  std::optional<Casualty> verdict_;
};

}  // namespace gfxasm::worker
