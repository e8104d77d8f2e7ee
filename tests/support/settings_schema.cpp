#include "support/settings_schema.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "lint/registry.h"
#include "project/config_file.h"
#include "project/config_keys.h"

namespace gfxasm::test {
namespace {

using Schema = nlohmann::json;

struct SchemaKey {
  /// A value that the parser takes, as TOML.
  std::string example;
  std::string description;
  Schema values;
};

Schema schema_named(const std::string& name) {
  return {{"$ref", "#/definitions/" + name}};
}

Schema one_or_list_of(const Schema& item) {
  return {{"anyOf", {item, {{"type", "array"}, {"items", item}}}}};
}

/// JSON Schema's patterns have no flag for that.
std::string pattern_in_any_case(std::string_view pattern) {
  std::string result;
  for (const char character : pattern) {
    const char upper = static_cast<char>(std::toupper(character));
    result += upper == character ? std::string(1, character) : std::string{'[', character, upper, ']'};
  }
  return result;
}

/// The list is what an editor offers, and the pattern is all that the parser takes.
Schema schema_of_words(const std::vector<std::string>& offered, const std::string& pattern = {}) {
  const std::string taken = pattern_in_any_case(pattern.empty() ? joined(offered, "|") : pattern);
  return {{"anyOf", {{{"enum", offered}}, {{"type", "string"}, {"pattern", "^(" + taken + ")$"}}}}};
}

Schema schema_of_target() {
  std::vector<std::string> names;
  std::vector<std::string_view> spellings(isa::dropped_chips.begin(), isa::dropped_chips.end());
  for (const isa::Chip& chip : isa::chips()) {
    names.emplace_back(chip.name);
    spellings.push_back(chip.name);
    for (const std::string_view alias : split(chip.aliases, " ")) spellings.push_back(alias);
  }
  return schema_of_words(names, "( *(" + joined(spellings, "|") + ")(:(xnack|sramecc)[+-])* *(,|$))+");
}

Schema schema_of_rules() {
  Schema rules;
  for (const Rule* const rule : all_rules())
    rules[std::string(rule->id)] = {{"description", rule->summary}, {"$ref", "#/definitions/level"}};
  return {{"type", "object"}, {"properties", rules}, {"additionalProperties", false}};
}

std::map<std::string_view, SchemaKey> schema_keys() {
  const Schema text{{"type", "string"}};
  const Schema texts = one_or_list_of(text);
  const Schema symbols{{"type", "object"}, {"additionalProperties", {{"type", {"integer", "string"}}}}};
  return {
      {"target",
       {"'gfx942'", "The chip, with any features, as in gfx942 or gfx90a:xnack-. A list checks each file for each.",
        one_or_list_of(schema_named("chip"))}},
      {"wave", {"64", "The wave size. The default is 32 from gfx10 on.", {{"enum", {32, 64, "32", "64"}}}}},
      {"stepping", {"'a0'", "The stepping of gfx1250. The default is b0.", schema_of_words({"b0", "a0"})}},
      {"true16",
       {"'any'", "Whether 16-bit operands take .l and .h.", schema_of_words({"any", "required", "forbidden"})}},
      {"include", {"['inc']", "Folders to search for includes, from the folder of this file.", texts}},
      {"define",
       {"{N = 4}",
        "Symbols to define, with integer values: a table, or a list of NAME=VALUE.",
        {{"anyOf", {symbols, texts}}}}},
      {"rules", {"{undefined-symbol = 'off'}", "A severity for each rule named, or off.", schema_of_rules()}},
      {"flags",
       {"'-mcpu=gfx942'", "Words from a clang or llvm-mc command, from which settings are read. Nothing is run.",
        texts}},
      {"includer", {"'k.s'", "The file through which a fragment is checked, or none to check it alone.", text}},
      {"exclude", {"['third_party']", "Patterns for files to pass over when a folder is searched.", texts}},
      {"baseline", {"'baseline.json'", "The file of known findings, which lint does not report.", text}},
      {"files", {"['rdna/**']", "Patterns for the files that this override is for.", texts}},
      {"override",
       {"[{files = 'k.s'}]",
        "Settings for some files. A later override wins over an earlier one.",
        {{"type", "array"}, {"items", schema_named("overrideTable")}}}},
  };
}

bool is_valid_config(const std::string& text) {
  return parse_config(make_source("gfxasm.toml", text)).errors.empty();
}

}  // namespace

std::string settings_schema() {
  const std::map<std::string_view, SchemaKey> described = schema_keys();
  Schema top{{"type", "object"}, {"additionalProperties", false}};
  Schema in_override = top;
  Schema definitions{{"chip", schema_of_target()},
                     {"level", schema_of_words({"error", "warning", "info", "hint", "off"})}};
  for (const std::string_view name : known_config_keys()) {
    const std::string key(name);
    const auto found = described.find(name);
    const std::string line = found == described.end() ? "?" : formatted("{} = {}\n", key, found->second.example);
    // The parser says where each key may stand.
    const bool fits_top = is_valid_config(line);
    const bool fits_override = is_valid_config("[[override]]\n" + line + (key == "files" ? "" : "files = 'k.s'\n"));
    if (!fits_top && !fits_override) {
      throw std::runtime_error(
          formatted("give '{}' a row with a valid example in schema_keys() in tests/support/settings_schema.cpp, then "
                    "run ./dev docs",
                    key));
    }
    definitions[key] = found->second.values;
    definitions[key]["description"] = found->second.description;
    if (fits_top) top["properties"][key] = schema_named(key);
    if (fits_override) in_override["properties"][key] = schema_named(key);
  }
  in_override["required"] = Schema::array({"files"});
  definitions["overrideTable"] = in_override;
  top.update({{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"$comment", "Generated by ./dev docs, from tests/support/settings_schema.cpp."},
              {"title", "gfxasm.toml"},
              {"definitions", definitions}});
  return top.dump(2) + "\n";
}

}  // namespace gfxasm::test
