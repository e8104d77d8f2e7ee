// Parses every assembly file under the given paths, and reports those that have an error node.
#include <algorithm>
#include <filesystem>
#include <iostream>

#include "base/files.h"
#include "base/format.h"
#include "base/utf8.h"
#include "syntax/tree.h"

namespace gfxasm::syntax {
namespace {

std::vector<std::string> assembly_files(std::span<char*> paths) {
  std::vector<std::string> files;
  for (const char* path : paths) {
    if (!std::filesystem::is_directory(path)) {
      files.emplace_back(path);
      continue;
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      const std::string ending = entry.path().extension();
      if (entry.is_regular_file() && (ending == ".s" || ending == ".S" || ending == ".inc" || ending == ".asm"))
        files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

/// Prints the first faulty line, if there is one.
bool parses_cleanly(const std::string& path) {
  const auto source = Files().read(path);
  if (!source) throw std::runtime_error(path + ": " + source.error().reason);
  const SourceFile& file = **source;
  const std::vector<TextRange> faults = Tree(file.text()).faults();
  if (faults.empty()) return true;
  const Position place = file.position_of(faults[0].begin, ColumnUnit::CodePoint);
  std::cout << formatted("{}:{}:{}: {}\n", printable(path), place.line + 1, place.column + 1,
                         printable(file.line_range(place.line).in(file.text())));
  return false;
}

}  // namespace
}  // namespace gfxasm::syntax

int main(int count, char** arguments) try {
  const std::vector<std::string> files = gfxasm::syntax::assembly_files(std::span(arguments, count).subspan(1));
  if (files.empty()) throw std::runtime_error("found no assembly file; usage: gfxasm_parse_report PATH...");
  const size_t clean = std::ranges::count_if(files, gfxasm::syntax::parses_cleanly);
  std::cout << gfxasm::formatted("{} of {} files have no error node\n", clean, files.size());
  return clean == files.size() ? 0 : 1;
} catch (const std::runtime_error& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
