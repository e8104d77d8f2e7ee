#include "probe/instruction_files.h"

#include <map>

#include "base/format.h"
#include "probe/forms.h"
#include "probe/names.h"

namespace gfxasm::probe {
namespace {

struct TargetGroup {
  isa::Target first;
  isa::TargetSet members;
};

/// Targets that take the same lines are probed once.
std::vector<TargetGroup> target_groups() {
  std::vector<TargetGroup> groups;
  std::map<std::string, size_t> places;
  for (const isa::Target& target : isa::all_targets()) {
    const auto [place, is_new] = places.emplace(Assembler(target).fingerprint(), groups.size());
    if (is_new) groups.push_back({target, {}});
    groups[place->second].members.add(target);
  }
  return groups;
}

/// Gathers what the targets have, keeping each form and each modifier once.
class Database {
 public:
  void add(const TargetGroup& group, const ProbedTarget& probed) {
    for (const auto& [mnemonic, forms] : probed.instructions) {
      for (const ProbedForm& form : forms) {
        const std::string name = name_form(mnemonic, form, group);
        names_[mnemonic].forms[place_of(form)].add(name, group.members);
        names_[mnemonic].targets.add(group.members);
      }
    }
    for (const auto& [alias, mnemonic] : probed.aliases) {
      names_[alias].meanings.add(mnemonic, group.members);
      if (!is_internal_name(alias)) names_[mnemonic].aliases.add(alias, group.members);
    }
  }

  std::vector<GeneratedFile> files() const { return {instructions_file(), forms_file(), modifiers_file()}; }

 private:
  struct Name {
    isa::TargetSet targets;
    std::map<FormPlace, Facts> forms;
    Facts aliases;
    Facts meanings;
  };

  /// A form is named after the first instruction and chip that have it, which an upgrade of LLVM seldom changes.
  std::string name_form(const std::string& mnemonic, const ProbedForm& form, const TargetGroup& group) {
    std::string text = formatted("{} {}\n", name_of(form.kind), form.head);
    for (const std::string& operand : form.operands) text += formatted("  {}\n", operand);
    if (!form.modifiers.empty()) text += "  modifiers";
    for (const ProbedModifier& modifier : form.modifiers) {
      text += formatted(" {}.{}", modifier.name, modifiers_[modifier.name].add(modifier.definition, group.members) + 1);
    }
    if (!form.modifiers.empty()) text += '\n';
    std::string& name = form_names_[text];
    if (!name.empty()) return name;
    const std::string kind = form.kind == isa::FormKind::Plain ? "" : formatted(".{}", name_of(form.kind));
    const std::string stem = formatted("{}{}@{}", mnemonic, kind, group.first.chip->name);
    name = stem;
    for (int count = 2; !forms_.emplace(name, text).second; ++count) name = formatted("{}.{}", stem, count);
    return name;
  }

  static std::string rows_of(std::string_view verb, const Facts& facts) {
    std::string rows;
    for (const Facts::Fact& fact : facts.facts())
      rows += formatted("  {} {} {}\n", verb, fact.text, fact.targets.text());
    return rows;
  }

  GeneratedFile instructions_file() const {
    GeneratedFile file = start_file("instructions.txt", "Each mnemonic, with its forms and aliases on each target.");
    for (const auto& [key, name] : names_) {
      file.text += key;
      if (!name.targets.empty()) file.text += " on=" + name.targets.text();
      if (!name.meanings.targets().empty()) file.text += " alias=" + name.meanings.targets().text();
      file.text += name.targets.empty() && is_internal_name(key) ? " internal\n" : "\n";
      for (const auto& [place, forms] : name.forms) file.text += rows_of("form", forms);
      file.text += rows_of("also", name.aliases) + rows_of("means", name.meanings);
    }
    return file;
  }

  GeneratedFile forms_file() const {
    GeneratedFile file = start_file("forms.txt", "The forms that instructions share. `$` stands for the mnemonic.");
    for (const auto& [name, text] : forms_) file.text += formatted("{} {}", name, text);
    return file;
  }

  GeneratedFile modifiers_file() const {
    GeneratedFile file = start_file("modifiers.txt", "Each modifier, with the definitions that forms refer to.");
    for (const auto& [name, definitions] : modifiers_) {
      file.text += formatted("{} {}\n", name, definitions.targets().text());
      int count = 0;
      for (const Facts::Fact& fact : definitions.facts())
        file.text += formatted("  {}.{} {}\n", name, ++count, fact.text);
    }
    return file;
  }

  std::map<std::string, Name> names_;
  std::map<std::string, std::string> forms_;
  /// The reverse of `forms_`.
  std::map<std::string, std::string> form_names_;
  std::map<std::string_view, Facts> modifiers_;
};

}  // namespace

std::vector<GeneratedFile> instruction_files() {
  Database database;
  FormFinder finder;
  for (const TargetGroup& group : target_groups()) {
    Assembler assembler(group.first);
    database.add(group, finder.probe(assembler));
  }
  return database.files();
}

}  // namespace gfxasm::probe
