#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "isa/target_set.h"

namespace gfxasm::probe {

struct GeneratedFile {
  std::string name;
  std::string text;
};

/// A file that holds only its heading.
GeneratedFile start_file(std::string name, std::string_view subject);

/// Texts, each with the targets that it holds for, in the order in which they first came.
class Facts {
 public:
  struct Fact {
    std::string text;
    isa::TargetSet targets;
  };

  /// Returns the place of the text.
  size_t add(const std::string& text, const isa::TargetSet& targets);

  const std::vector<Fact>& facts() const { return facts_; }
  /// The targets that any of them holds for.
  const isa::TargetSet& targets() const { return all_; }

 private:
  std::vector<Fact> facts_;
  isa::TargetSet all_;
};

/// Builds a file whose rows are `NAME TARGETS ...`, joining the targets on which a row is the same.
class RowCollector {
 public:
  /// `rest` is empty or starts with a space.
  void add(std::string_view key, std::string_view name, std::string_view rest, const isa::Target& target);
  GeneratedFile file(std::string name, std::string_view subject) const;

 private:
  std::map<std::string, std::vector<std::pair<std::string, Facts>>> records_;
};

}  // namespace gfxasm::probe
