#include "worker/watchdog.h"

#include <csignal>
#include <cstring>

#include "base/format.h"

namespace gfxasm::worker {
namespace {

using namespace std::chrono_literals;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr int sanitizer_overhead = 8;
#else
constexpr int sanitizer_overhead = 1;
#endif

/// A worker that is stopped or blocked uses no processor time, so the clock has its own, longer deadline.
/// That is no fault of the statement: the user may have suspended us.
constexpr int clock_allowance_factor = 20;
/// A worker that is killed loses what it remembers, so one that is cancelled may first come to its next statement.
constexpr std::chrono::milliseconds time_to_give_up = 100ms;

std::string_view subject_of(std::uint64_t statement) {
  return statement == Progress::in_layout ? "laying out this file" : "this statement";
}

std::string cause_of_crash(int signal) {
  if (signal == SIGFPE) return "a division by zero, or one that overflows";
  if (signal == SIGSEGV || signal == SIGBUS) return "a segmentation fault";
  return signal == 0 || signal == SIGABRT ? "an internal error" : formatted("signal {}", signal);
}

}  // namespace

Watchdog::Watchdog(Process& process, size_t input_bytes, std::stop_token stop)
    : process_(process),
      input_bytes_(input_bytes),
      stop_(std::move(stop)),
      statement_started_(Clock::now()),
      processor_time_at_start_(process.processor_time()),
      processor_time_before_job_(processor_time_at_start_) {
  process.progress().statement = Progress::before_first_statement;
  process.progress().last_words[0] = '\0';
  process.progress().is_cancelled = false;
  process.progress().is_out_of_time = false;
  process.progress().has_met_limit = false;
  process.progress().bulk_bytes = 0;
  on_stop_.emplace(stop_, [&progress = process.progress()] { progress.is_cancelled = true; });
}

std::chrono::milliseconds Watchdog::allowance() const {
  // One statement can be as long as the file, as a macro's definition is, and layout takes time in step with them all.
  const std::uint64_t layout_ms = statement_ == Progress::in_layout ? statements_run_ / 200 : 0;
  const std::uint64_t reading_ms = (input_bytes_ + process_.progress().bulk_bytes) / 5000;
  return (1200ms + std::chrono::milliseconds(reading_ms + layout_ms)) * sanitizer_overhead;
}

std::chrono::milliseconds Watchdog::allowance_for_job() const {
  return allowance() + (2s + std::chrono::milliseconds(statements_run_ / 10)) * sanitizer_overhead;
}

bool Watchdog::may_go_on() {
  if (stop_.stop_requested()) {
    if (!stopped_at_) stopped_at_ = Clock::now();
    return Clock::now() - *stopped_at_ < time_to_give_up;
  }
  if (const std::uint64_t statement = process_.progress().statement; statement != statement_) {
    statement_ = statement;
    if (statement < Progress::after_layout) statements_run_ = std::max(statements_run_, statement);
    statement_started_ = Clock::now();
    processor_time_at_start_ = process_.processor_time();
  }
  time_spent_ = process_.processor_time() - processor_time_before_job_;
  if (time_spent_ > allowance_for_job()) process_.progress().is_out_of_time = true;
  if (process_.resident_bytes() > limits::worker_memory_bytes * std::min(sanitizer_overhead, 3)) {
    verdict_ = {.kind = FaultKind::Limit,
                .message = formatted("assembling this takes more than the limit of {} MiB of memory",
                                     limits::worker_memory_bytes >> 20)};
  } else if (process_.processor_time() - processor_time_at_start_ > allowance()) {
    verdict_ = {.kind = FaultKind::Timeout,
                .message = formatted("LLVM's assembler does not finish {}", subject_of(statement_))};
  }
  return !verdict_ && Clock::now() - statement_started_ <= allowance() * clock_allowance_factor;
}

std::optional<Casualty> Watchdog::post_mortem() {
  on_stop_.reset();
  const int signal = process_.stop();
  const Progress& progress = process_.progress();
  if (!verdict_ && signal != SIGKILL && signal != SIGTERM && signal != SIGINT && signal != SIGHUP) {
    const std::string_view last_words(progress.last_words.data(),
                                      strnlen(progress.last_words.data(), progress.last_words.size()));
    verdict_ = {.kind = FaultKind::Crash,
                .message = last_words.empty() ? formatted("{} crashes LLVM's assembler, with {}",
                                                          subject_of(progress.statement), cause_of_crash(signal))
                                              : formatted("LLVM's assembler gives up here: {}", last_words)};
    if (progress.has_met_limit) verdict_ = {.kind = FaultKind::Limit, .message = std::string(last_words)};
  }
  if (verdict_) verdict_->statement = progress.statement;
  return verdict_;
}

}  // namespace gfxasm::worker
