// Finds every instruction of one target, with its forms and aliases.
#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "isa/instructions.h"
#include "probe/assembler.h"
#include "probe/examples.h"
#include "probe/modifiers.h"

namespace gfxasm::probe {

struct ProbedForm {
  isa::FormKind kind = isa::FormKind::Plain;
  /// The head of the record in forms.txt, after the name and the kind.
  std::string head;
  std::vector<std::string> operands;
  std::vector<ProbedModifier> modifiers;
  Line example;
};

using FormPlace = std::tuple<isa::FormKind, bool, bool, size_t>;

/// Sorts the forms of an instruction by kind, and within a kind puts the plainest first.
FormPlace place_of(const ProbedForm& form);

struct ProbedTarget {
  /// By mnemonic.
  std::map<std::string, std::vector<ProbedForm>> instructions;
  /// The mnemonic that each alias stands for.
  std::map<std::string, std::string> aliases;
};

/// Reuses what it has found on one target for the others of the same dialect.
class FormFinder {
 public:
  /// Throws if LLVM's tables give the target a mnemonic for which no line is found.
  ProbedTarget probe(Assembler& assembler);

 private:
  struct Dialect {
    /// By opcode, half of a pair, and example. A lane mask makes the examples of the two wave sizes differ.
    std::map<std::tuple<unsigned, bool, std::string>, ProbedForm> forms;
    /// Those that had no example although the target had their mnemonic.
    std::set<unsigned> failed_images;
  };

  static const ProbedForm& form_of(Assembler& assembler, Dialect& dialect, const Example& example);
  bool resolve_alias(Assembler& assembler, const std::string& name, ProbedTarget& result);

  std::map<std::string, Dialect> dialects_;
  std::map<std::string, std::string> earlier_aliases_;
};

}  // namespace gfxasm::probe
