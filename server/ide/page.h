// ide/ answers an editor's questions as plain data. It knows no protocol, and the terminal uses it too.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gfxasm {

/// A line of styled text. Whatever goes in stays text: nothing in it is ever read as markup.
class Text {
 public:
  enum class Style : std::uint8_t { Plain, Code, Strong };
  struct Run {
    Style style;
    std::string text;
  };

  Text() = default;
  Text(std::string_view text) { plain(text); }
  Text(const char* text) { plain(text); }
  Text(const std::string& text) { plain(text); }
  /// Takes what stands between backticks as code. For our own sentences, never for users' text.
  static Text marked(std::string_view text);

  Text& plain(std::string_view text) { return add(Style::Plain, text); }
  Text& code(std::string_view text) { return add(Style::Code, text); }
  Text& strong(std::string_view text) { return add(Style::Strong, text); }
  Text& append(const Text& other);

  const std::vector<Run>& runs() const { return runs_; }

 private:
  Text& add(Style style, std::string_view text);

  std::vector<Run> runs_;
};

struct CodeBlock {
  std::vector<std::string> lines;
  /// For the highlighting of Markdown.
  std::string_view language = "amdgpu";
};

struct Table {
  std::vector<std::string> headings;
  std::vector<std::vector<Text>> rows;
};

struct BulletList {
  std::vector<Text> items;
};

/// What a hover or a command shows, before it has a format.
struct Page {
  using Block = std::variant<Text, CodeBlock, Table, BulletList>;
  std::vector<Block> blocks;

  void add(Block block);
  void append(const Page& other);
};

std::string to_markdown(const Page& page);
std::string to_plain_text(const Page& page);

}  // namespace gfxasm
