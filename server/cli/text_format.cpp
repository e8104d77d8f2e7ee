#include "cli/text_format.h"

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>

#include "base/format.h"
#include "base/utf8.h"

namespace gfxasm::cli {
namespace {

constexpr Offset context_bytes = 100;
constexpr Offset longest_marked_bytes = 200;
constexpr size_t tab_width = 4;
constexpr std::string_view bold = "1";
constexpr std::string_view margin_colour = "1;34";
constexpr std::string_view note_colour = "1;36";
constexpr std::string_view fix_colour = "1;32";
constexpr std::array<std::string_view, 4> severity_colours{"1;31", "1;33", "1;36", "1;36"};

size_t cells_of(char32_t code_point) {
  if (code_point < 0x80) return 1;
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(unicode);
  const int cells = wcwidth(static_cast<wchar_t>(code_point));
  uselocale(before);
  return cells < 0 ? 1 : cells;
}

/// A line as a terminal will show it, and how many cells it fills.
struct ShownLine {
  std::string text;
  size_t cells = 0;

  void append(std::string_view raw) {
    const std::string safe = printable(raw);
    for (size_t at = 0; at < safe.size();) {
      const auto [code_point, size] = character_at(safe, at);
      const size_t width = code_point == '\t' ? tab_width - cells % tab_width : cells_of(code_point);
      text += code_point == '\t' ? std::string(width, ' ') : safe.substr(at, size);
      cells += width;
      at += size;
    }
  }
};

class TextWriter {
 public:
  explicit TextWriter(TextStyle style) : style_(style) {}

  void write(const MergedDiagnostic& merged) {
    const Diagnostic& diagnostic = *merged.diagnostic;
    const std::string_view colour = severity_colours.at(static_cast<size_t>(diagnostic.severity));
    const std::string count = diagnostic.count > 1 ? formatted(" ({} times)", diagnostic.count) : "";
    write_heading(diagnostic.place, name_of(diagnostic.severity), colour,
                  painted(printable(merged.message), bold) + count + " [" + diagnostic.rule + "]");
    if (!style_.has_excerpts) return;
    write_excerpt(diagnostic.place, colour);
    for (const Note& note : diagnostic.notes) {
      write_heading(note.place, "note", note_colour, printable(note.message));
      write_excerpt(note.place, note_colour);
    }
    for (const Fix& fix : diagnostic.fixes) {
      output +=
          formatted("      {} {}\n", painted(fix.safety == FixSafety::Safe ? "= fix:" : "= fix (unsafe):", fix_colour),
                    printable(fix.title));
    }
    output += '\n';
  }

  std::string output;

 private:
  std::string painted(std::string_view text, std::string_view colour) const {
    return style_.has_colour ? formatted("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
  }

  void write_heading(const FileRange& place, std::string_view kind, std::string_view colour,
                     const std::string& message) {
    const Position position = place.file->position_of(place.range.begin, ColumnUnit::CodePoint);
    const std::string location =
        formatted("{}:{}:{}:", printable(place.file->path()), position.line + 1, position.column + 1);
    output += formatted("{} {} {}\n", painted(location, bold), painted(formatted("{}:", kind), colour), message);
  }

  void write_excerpt(const FileRange& place, std::string_view colour) {
    if (place.range == TextRange{}) return;
    const std::string_view text = place.file->text();
    const std::uint32_t line_number = place.file->line_of(place.range.begin);
    const TextRange line = place.file->line_range(line_number);
    const Offset begin = std::min(place.range.begin, line.end);
    const Offset end = std::min({place.range.end, line.end, begin + longest_marked_bytes});
    const TextRange window{begin - std::min(begin - line.begin, context_bytes),
                           std::min(end + context_bytes, line.end)};

    ShownLine shown;
    shown.append(window.begin > line.begin ? "..." : "");
    shown.append(TextRange{window.begin, begin}.in(text));
    const size_t indent = shown.cells;
    shown.append(TextRange{begin, end}.in(text));
    const std::string carets(std::max<size_t>(shown.cells - indent, 1), '^');
    shown.append(TextRange{end, window.end}.in(text));
    shown.append(window.end < line.end ? "..." : "");
    const std::string margin = formatted("{:>5} |", line_number + 1);
    output += formatted("{} {}\n", painted(margin, margin_colour), shown.text);
    output += formatted("{} {}{}\n", painted(formatted("{:>{}}", "|", margin.size()), margin_colour),
                        std::string(indent, ' '), painted(carets, colour));
  }

  TextStyle style_;
};

}  // namespace

std::string format_as_text(const std::vector<FileReport>& reports, TextStyle style) {
  TextWriter writer(style);
  for (const MergedDiagnostic& diagnostic : merged(reports)) writer.write(diagnostic);
  return std::move(writer.output);
}

}  // namespace gfxasm::cli
