#pragma once

#include <map>
#include <mutex>

namespace gfxasm::isa {

/// Keeps what has been parsed once, for any thread and for as long as it lives.
template <typename Key, typename Value>
class Memo {
 public:
  /// Calls `make()` if the key is new. `make` must not use this memo.
  template <typename Make>
  const Value& get(const Key& key, Make make) {
    const std::scoped_lock lock(mutex_);
    auto found = values_.find(key);
    if (found == values_.end()) found = values_.emplace(key, make()).first;
    return found->second;
  }

 private:
  std::mutex mutex_;
  std::map<Key, Value> values_;
};

}  // namespace gfxasm::isa
