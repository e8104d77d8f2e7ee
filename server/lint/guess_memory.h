#pragma once

#include <map>
#include <string>
#include <vector>

#include "isa/target.h"

namespace gfxasm {

/// The last guess at each file's target, so that a slip in an edit does not change it. For one thread.
class GuessMemory {
 public:
  struct Guess {
    isa::Target target;
    std::vector<const isa::Chip*> fitting_chips;
  };

  /// Null if there is none.
  const Guess* find(const std::string& path) const {
    const auto found = by_path_.find(path);
    return found == by_path_.end() ? nullptr : &found->second;
  }
  void keep(const std::string& path, Guess guess) { by_path_[path] = std::move(guess); }
  void forget(const std::string& path) { by_path_.erase(path); }

 private:
  std::map<std::string, Guess> by_path_;
};

}  // namespace gfxasm
