// The hardware counts operations in flight, and a wait names a count. What that proves about one operation depends on
// which others must finish after it. So each counter is split here into queues, and order is known only within one.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "isa/wait_counts.h"

namespace gfxasm::flow::waits {

enum class Queue : std::uint8_t {
  /// Up to gfx9, the stores too.
  VectorLoad,
  VectorStore,
  Sample,
  Bvh,
  /// The two halves of `flat_*` on gfx9, where the half that has nothing to do is counted off early.
  FlatMemory,
  FlatLds,
  Lds,
  Gds,
  /// Scalar memory and messages.
  Scalar,
  /// `lds_param_load` and its kin.
  Parameter,
  AsyncLoad,
  AsyncStore,
  Tensor,
  // In the rest, an operation has yet to read its sources, or may read them again.
  ColorExport,
  PositionExport,
  ParameterExport,
  GdsSource,
  StoreSource,
  VectorAddress,
  ScalarAddress,
};

constexpr bool holds_sources(Queue queue) {
  return queue >= Queue::ColorExport;
}

constexpr bool is_translation(Queue queue) {
  return queue == Queue::VectorAddress || queue == Queue::ScalarAddress;
}

/// If not, only a count of zero proves anything.
constexpr bool completes_in_order(Queue queue) {
  return queue != Queue::FlatMemory && queue != Queue::FlatLds && queue != Queue::Scalar &&
         queue != Queue::ScalarAddress;
}

isa::Counter counter_of(Queue queue, isa::Generation generation);

/// The counters of memory operations come first in `isa::Counter`.
constexpr size_t counter_count = static_cast<size_t>(isa::Counter::X) + 1;

/// What a wait asks of each counter.
class Counts {
 public:
  static constexpr std::uint8_t none = 0xff;

  Counts() { counts_.fill(none); }

  int operator[](isa::Counter counter) const { return counts_[static_cast<size_t>(counter)]; }
  bool has(isa::Counter counter) const { return (*this)[counter] != none; }
  bool empty() const { return *this == Counts(); }
  void set(isa::Counter counter, int count) { counts_[static_cast<size_t>(counter)] = count; }
  void lower(isa::Counter counter, int count) { set(counter, std::min(count, (*this)[counter])); }
  void lower(const Counts& other);
  std::vector<isa::Wait> waits() const;

  bool operator==(const Counts&) const = default;

 private:
  std::array<std::uint8_t, counter_count> counts_{};
};

}  // namespace gfxasm::flow::waits
