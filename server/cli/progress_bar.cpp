#include "cli/progress_bar.h"

#include <unistd.h>

#include "base/format.h"
#include "cli/terminal.h"

namespace gfxasm::cli {
namespace {

constexpr size_t bar_cells = 24;
constexpr std::chrono::milliseconds time_between_draws{50};

}  // namespace

ProgressBar::ProgressBar(size_t total) : total_(total), is_shown_(total > 1 && is_capable_terminal(STDERR_FILENO)) {
  if (is_shown_) draw();
}

ProgressBar::~ProgressBar() {
  if (is_shown_) print_error("\r\x1b[K");
}

void ProgressBar::advance() {
  const std::scoped_lock lock(mutex_);
  ++done_;
  if (is_shown_ && (done_ == total_ || std::chrono::steady_clock::now() - drawn_at_ >= time_between_draws)) draw();
}

void ProgressBar::draw() {
  drawn_at_ = std::chrono::steady_clock::now();
  // Wrapping is off meanwhile, since `\r` could not get back to the start of a line that a narrow window has wrapped.
  print_error(formatted("\r\x1b[?7l[{:<{}}] {}/{} files\x1b[?7h", std::string(bar_cells * done_ / total_, '='),
                        bar_cells, done_, total_));
}

}  // namespace gfxasm::cli
