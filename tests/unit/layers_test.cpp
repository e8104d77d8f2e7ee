#include <doctest/doctest.h>

#include <filesystem>
#include <map>
#include <set>

#include "base/strings.h"
#include "support/paths.h"
#include "support/scratch.h"

namespace gfxasm::test::unit_layers {
namespace {

/// docs/architecture.md has the same table. A layer may also use whatever those that it names may use.
const std::map<std::string_view, std::string_view> layers{{"base", ""},           {"isa", "base"},
                                                          {"syntax", "base"},     {"project", "isa"},
                                                          {"program", "isa"},     {"mc", "program"},
                                                          {"worker", "program"},  {"diagnose", "program"},
                                                          {"flow", "program"},    {"lint", "diagnose flow project"},
                                                          {"ide", "lint syntax"}, {"lsp", "ide worker"},
                                                          {"cli", "ide worker"},  {"main.cpp", "cli lsp mc"}};

const std::map<std::string_view, std::string_view> users_of_libraries{
    {"llvm", "mc"}, {"tree_sitter", "syntax"}, {"asio", "lsp"}, {"nlohmann", "project lsp cli"},
    {"CLI", "cli"}, {"toml++", "project"},     {"fmt", "base"}};

bool may_use(std::string_view layer, std::string_view other) {
  if (layer == other) return true;
  for (const std::string_view used : split(layers.at(layer), " ")) {
    if (may_use(used, other)) return true;
  }
  return false;
}

/// The `#include` lines of a file below server/ that point the wrong way.
std::vector<std::string> wrong_includes(const std::string& path, std::string_view text) {
  const std::string_view layer = split(path, "/")[0];
  std::vector<std::string> wrong;
  for (const std::string_view line : split(text, "\n")) {
    if (!line.starts_with("#include ")) continue;
    const std::string_view header = split(line.substr(9), "<>\"")[0];
    const std::string_view first = split(header, "/.")[0];
    const auto library = users_of_libraries.find(first);
    const bool is_allowed = line[9] == '"' ? layers.contains(first) && header[0] != '.' && may_use(layer, first)
                                           : library == users_of_libraries.end() || contains(library->second, layer);
    if (!is_allowed) wrong.push_back(path + ": " + std::string(line));
  }
  return wrong;
}

}  // namespace

TEST_CASE("each layer includes only those below it and the libraries that it wraps") {
  const std::filesystem::path root = source_path("server");
  std::set<std::string> layers_seen;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
    const std::string path = entry.path().lexically_relative(root);
    layers_seen.emplace(split(path, "/")[0]);
    CHECK(joined(wrong_includes(path, read_file(entry.path())), "\n") == "");
  }
  CHECK(layers_seen.size() == layers.size());
}

TEST_CASE("the check of the layers notices an include that points the wrong way") {
  CHECK(wrong_includes("lint/a.cpp", "#include \"base/result.h\"\n#include <vector>\n").empty());
  CHECK(wrong_includes("lint/a.cpp",
                       "#include \"mc/engine.h\"\n#include \"../ide/page.h\"\n#include <llvm/MC/MCInst.h>\n")
            .size() == 3);
}

}  // namespace gfxasm::test::unit_layers
