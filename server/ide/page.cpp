#include "ide/page.h"

#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"

namespace gfxasm {
namespace {

template <typename... Visitors>
struct Overloaded : Visitors... {
  using Visitors::operator()...;
};
template <typename... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

/// A run of backticks longer than any in `text`, and of at least `least`.
std::string fence_for(std::string_view text, size_t least) {
  std::string fence(least, '`');
  while (contains(text, fence)) fence += '`';
  return fence;
}

std::string escaped(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto is_letter = [&](size_t place) {
      return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
    };
    // An underscore inside a word starts no emphasis, and mnemonics read better unescaped where Markdown is shown raw.
    const bool is_inside_word = text[at] == '_' && is_letter(at - 1) && is_letter(at + 1);
    // Nor does the sign of a number start a list.
    const bool is_sign = (text[at] == '+' || text[at] == '-') && is_letter(at + 1);
    if (!is_inside_word && !is_sign && contains(at == 0 ? "\\`*_[]<>&~|#+-=" : "\\`*_[]<&~|", text.substr(at, 1)))
      result += '\\';
    result += text[at];
  }
  return result;
}

std::string code_span(std::string_view text) {
  const std::string fence = fence_for(text, 1);
  const std::string padding = text.starts_with('`') || text.ends_with('`') ? " " : "";
  return fence + padding + std::string(text) + padding + fence;
}

std::string markdown_of(const Text& text) {
  std::string result;
  for (const auto& [style, content] : text.runs()) {
    result += style == Text::Style::Code     ? code_span(content)
              : style == Text::Style::Strong ? "**" + escaped(content) + "**"
                                             : escaped(content);
  }
  return result;
}

size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string markdown_cell(const Text& cell) {
  std::string result;
  // A bar ends a cell even inside a code span.
  for (const char character : markdown_of(cell))
    result += character == '|' && !result.ends_with('\\') ? "\\|" : std::string(1, character);
  return result;
}

/// All columns but the last are padded, since Neovim shows a table as it is written. They are aligned left,
/// or VS Code would centre the headings alone.
std::string markdown_of(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 2, "|");
  for (size_t column = 0; column < table.headings.size(); ++column) {
    std::vector<std::string> cells{table.headings[column], ""};
    for (const std::vector<Text>& row : table.rows)
      cells.push_back(column < row.size() ? markdown_cell(row[column]) : "");
    const bool is_last = column + 1 == table.headings.size();
    const size_t width = width_of(is_last ? cells[0] : std::ranges::max(cells, {}, width_of));
    for (size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(is_last ? 0 : width - width_of(cells[line]), ' ');
      lines[line] += line == 1 ? ":" + std::string(width + 1, '-') + "|" : " " + cells[line] + padding + " |";
    }
  }
  return joined(lines, "\n");
}

std::string plain_of(const Text& text) {
  std::string result;
  for (const Text::Run& run : text.runs()) result += run.text;
  return result;
}

std::string plain_of(const Table& table) {
  std::vector<std::vector<std::string>> rows{table.headings};
  for (const std::vector<Text>& row : table.rows) {
    rows.emplace_back();
    for (const Text& cell : row) rows.back().push_back(plain_of(cell));
  }
  std::vector<std::string> lines(rows.size());
  for (size_t column = 0, start = 0; column < table.headings.size(); ++column) {
    size_t widest = 0;
    for (size_t row = 0; row < rows.size(); ++row) {
      if (column >= rows[row].size() || rows[row][column].empty()) continue;
      lines[row] += std::string(start - width_of(lines[row]), ' ') + rows[row][column];
      widest = std::max(widest, width_of(rows[row][column]));
    }
    start += widest + 2;
  }
  return joined(lines, "\n");
}

std::string lines_of(const CodeBlock& code) {
  std::vector<std::string> lines(code.lines.size());
  std::ranges::transform(code.lines, lines.begin(), printable);
  return joined(lines, "\n");
}

std::string bullets_of(const BulletList& list, std::string (*render)(const Text&)) {
  std::vector<std::string> lines;
  lines.reserve(list.items.size());
  for (const Text& item : list.items) lines.push_back("- " + render(item));
  return joined(lines, "\n");
}

template <typename Renderer>
std::string rendered(const Page& page, Renderer render) {
  std::vector<std::string> blocks;
  blocks.reserve(page.blocks.size());
  for (const Page::Block& block : page.blocks) blocks.push_back(std::visit(render, block));
  return joined(blocks, "\n\n");
}

}  // namespace

Text Text::marked(std::string_view text) {
  Text result;
  for (bool is_code = false; !text.empty(); is_code = !is_code) {
    const size_t end = std::min(text.find('`'), text.size());
    result.add(is_code ? Style::Code : Style::Plain, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return result;
}

Text& Text::add(Style style, std::string_view text) {
  if (text.empty()) return *this;
  if (runs_.empty() || runs_.back().style != style) runs_.push_back({style, {}});
  runs_.back().text += printable(text);
  return *this;
}

Text& Text::append(const Text& other) {
  for (const Run& run : other.runs_) add(run.style, run.text);
  return *this;
}

void Page::add(Block block) {
  blocks.push_back(std::move(block));
}

void Page::append(const Page& other) {
  blocks.insert(blocks.end(), other.blocks.begin(), other.blocks.end());
}

std::string to_markdown(const Page& page) {
  return rendered(page, Overloaded{[](const CodeBlock& code) {
                                     const std::string lines = lines_of(code);
                                     const std::string fence = fence_for(lines, 3);
                                     return fence + std::string(code.language) + "\n" + lines + "\n" + fence;
                                   },
                                   [](const BulletList& list) { return bullets_of(list, markdown_of); },
                                   [](const auto& block) { return markdown_of(block); }});
}

std::string to_plain_text(const Page& page) {
  return rendered(page, Overloaded{[](const CodeBlock& code) { return lines_of(code); },
                                   [](const BulletList& list) { return bullets_of(list, plain_of); },
                                   [](const auto& block) { return plain_of(block); }});
}

}  // namespace gfxasm
