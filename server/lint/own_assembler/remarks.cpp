#include "lint/own_assembler/remarks.h"

#include <array>

#include "base/strings.h"

namespace gfxasm::own_assembler {
namespace {

/// `path:line:column: kind: message`, in which the column may be missing.
struct Heading {
  std::string_view path;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string_view kind;
  std::string_view message;
};

std::optional<std::uint32_t> take_last_number(std::string_view& text) {
  const size_t colon = text.rfind(':');
  const auto number = colon == std::string_view::npos ? std::nullopt : parse_integer(text.substr(colon + 1));
  if (!number) return std::nullopt;
  text = text.substr(0, colon);
  return static_cast<std::uint32_t>(*number);
}

std::optional<Heading> heading_in(std::string_view line) {
  static constexpr std::array<std::string_view, 4> kinds{"error: ", "fatal error: ", "warning: ", "note: "};
  for (size_t at = line.find(": "); at != std::string_view::npos; at = line.find(": ", at + 1)) {
    for (const std::string_view kind : kinds) {
      Heading heading{.path = line.substr(0, at), .kind = kind};
      const auto last = line.substr(at + 2).starts_with(kind) ? take_last_number(heading.path) : std::nullopt;
      if (!last) continue;
      const std::optional<std::uint32_t> before = take_last_number(heading.path);
      heading.line = before.value_or(*last);
      heading.column = before ? *last : 0;
      heading.message = line.substr(at + 2 + kind.size());
      return heading;
    }
  }
  return std::nullopt;
}

bool is_caret_line(std::string_view line) {
  return contains(line, "^") && line.find_first_not_of(" \t^~|") == std::string_view::npos;
}

}  // namespace

std::vector<Remark> read_remarks(std::string_view output, const Staging& staging) {
  std::vector<Remark> remarks;
  const std::vector<std::string_view> lines = split(output, "\r\n");
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::optional<Heading> heading = heading_in(lines[index]);
    if (!heading) continue;
    // The source line that is shown may itself look like a heading.
    const bool shows_source = index + 2 < lines.size() && is_caret_line(lines[index + 2]);
    const std::string_view source = shows_source ? trimmed(lines[index + 1]) : "";
    index += shows_source ? 2 : 0;
    const std::optional<Place> place = staging.place_of(heading->path, heading->line, heading->column);
    if (heading->kind != "note: ") {
      remarks.push_back({.severity = heading->kind == "warning: " ? Severity::Warning : Severity::Error,
                         .message = std::string(trimmed(heading->message)),
                         .place = place,
                         .expanded = std::string(place ? "" : source)});
    } else if (!remarks.empty() && !remarks.back().place && contains(heading->message, "instantiation")) {
      remarks.back().place = place;
    }
  }
  return remarks;
}

}  // namespace gfxasm::own_assembler
