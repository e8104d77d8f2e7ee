#pragma once

#include "flow/waits/in_flight.h"

namespace gfxasm::flow::waits {

/// The surest first.
enum class Danger : std::uint8_t {
  Read,
  Overwrite,
  /// A function returns, and its caller takes the counters to be drained.
  Return,
  /// The rest may be meant. This is a read or an overwrite that a loop covers if it runs long enough.
  AfterShortLoop,
  LdsAtBarrier,
  LdsBeforeFill,
};

constexpr bool is_sure(Danger danger) {
  return danger <= Danger::Return;
}

/// A step that must not run yet, and the operation that it is too early for.
struct Clash {
  Index step = no_index;
  Danger danger = Danger::Read;
  Pending pending;
  /// Its file is `None` unless the danger is a read or an overwrite.
  RegisterAccess access;
};

struct MissingWait {
  /// The one that needs the lowest count.
  Clash clash;
  /// The weakest wait before the step that is enough for the step.
  Counts needed;
  /// The weakest that is also enough for later steps, as far as they touch what is in flight here.
  Counts enough;
  /// The later clash that makes `enough` differ from `needed`.
  std::optional<Clash> later;
};

/// Share it through `Flow::shared`.
class MissingWaits {
 public:
  explicit MissingWaits(Flow& flow);

  /// By step. With a wait for `enough` before each of their steps, no more is missing.
  std::span<const MissingWait> all() const { return all_; }
  /// The least precise graph that gives these.
  const Graph& graph() const { return *graph_; }
  /// The first step where there were too many paths or findings; `no_index` if there is none.
  Index first_unchecked() const { return first_unchecked_; }

 private:
  std::vector<MissingWait> all_;
  const Graph* graph_ = nullptr;
  Index first_unchecked_ = no_index;
};

}  // namespace gfxasm::flow::waits
