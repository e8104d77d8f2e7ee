#include "flow/waits/queues.h"

namespace gfxasm::flow::waits {

isa::Counter counter_of(Queue queue, isa::Generation generation) {
  using isa::Counter;
  const bool is_split = generation >= isa::Generation::Gfx12;
  switch (queue) {
    case Queue::VectorLoad:
    case Queue::FlatMemory: return is_split ? Counter::Load : Counter::Vm;
    case Queue::VectorStore: return is_split ? Counter::Store : Counter::Vs;
    case Queue::Sample: return is_split ? Counter::Sample : Counter::Vm;
    case Queue::Bvh: return is_split ? Counter::Bvh : Counter::Vm;
    case Queue::FlatLds:
    case Queue::Lds:
    case Queue::Gds: return is_split ? Counter::Ds : Counter::Lgkm;
    case Queue::Scalar: return is_split ? Counter::Km : Counter::Lgkm;
    case Queue::AsyncLoad:
    case Queue::AsyncStore: return Counter::Async;
    case Queue::Tensor: return Counter::Tensor;
    case Queue::VectorAddress:
    case Queue::ScalarAddress: return Counter::X;
    default: return Counter::Exp;
  }
}

void Counts::lower(const Counts& other) {
  for (size_t index = 0; index < counter_count; ++index)
    counts_[index] = std::min(counts_[index], other.counts_[index]);
}

std::vector<isa::Wait> Counts::waits() const {
  std::vector<isa::Wait> waits;
  for (size_t index = 0; index < counter_count; ++index) {
    if (counts_[index] != none) waits.push_back({static_cast<isa::Counter>(index), counts_[index]});
  }
  return waits;
}

}  // namespace gfxasm::flow::waits
