#include "support/syntax_samples.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/format.h"
#include "base/strings.h"
#include "support/paths.h"
#include "support/scratch.h"

namespace gfxasm::syntax {

const std::vector<CorpusCase>& corpus() {
  static const std::vector<CorpusCase> cases = [] {
    const std::string heading = std::string(80, '=') + "\n";
    const std::string divider = "\n" + std::string(80, '-') + "\n";
    std::vector<CorpusCase> result;
    for (const auto& entry : std::filesystem::directory_iterator(test::source_path("grammar/test/corpus"))) {
      const std::string file = test::read_file(entry.path());
      for (size_t at = 0; at < file.size();) {
        const auto up_to = [&](const std::string& mark) {
          const size_t begin = std::exchange(at, std::min(file.find(mark, at), file.size()) + mark.size());
          return file.substr(begin, at - mark.size() - begin);
        };
        if (at == 0) up_to(heading);
        result.push_back({up_to(heading), up_to(divider), joined(split(up_to(heading), " \n"), " ")});
      }
    }
    std::ranges::sort(result, {}, &CorpusCase::name);
    return result;
  }();
  return cases;
}

std::string corpus_text() {
  std::string text;
  for (const CorpusCase& each : corpus()) text += each.text;
  return text;
}

std::string broken_line(std::mt19937& random) {
  static const std::vector<std::string_view> pieces = split(
      "v_mov_b32 v0 v s[ [ ] ( ) (((((((((((((((((((( , : :: = + - | || < > >: % ! & \" ' \\ \\a \\() @ @lo # ; / 1 1f "
      "0x "
      "1e+ a .a .set .macro .endm .if .else .endif .irp .rept .endr .include .amdhsa_kernel .amdhsa_x glc done offset: "
      ".l { 0000000000000000 ... \xE9 \xC3\xA9 \xE2\x88\x92 \x01",
      " ");
  std::string line;
  for (unsigned count = random() % 12; count > 0; --count) {
    line += random() % 64 == 0 ? std::string_view("\0", 1) : pieces[random() % pieces.size()];
    if (random() % 2 == 0) line += ' ';
  }
  return line;
}

std::string nodes_in(const Document& document, TextRange range) {
  std::string text;
  for (size_t index = 0; index < document.tree().statements().size(); ++index) {
    if (!range.contains(document.tree().statements()[index].range.begin)) continue;
    for (const Node& node : document.tree().nodes_of(index))
      text += formatted("{}@{}+{} ", static_cast<int>(node.kind), node.range.begin - range.begin, node.range.size());
  }
  return text;
}

}  // namespace gfxasm::syntax
