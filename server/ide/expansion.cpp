#include "ide/expansion.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/include_paths.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "ide/statement_walk.h"
#include "program/expression.h"

namespace gfxasm {
namespace {

constexpr size_t origin_column = 56;
constexpr size_t bytes_per_line = 16;

class Expander {
 public:
  Expander(const Program& program, std::vector<std::string> include_folders)
      : program_(program),
        include_folders_(std::move(include_folders)),
        walk_(program),
        origins_(program),
        uses_(program) {}

  /// Gives `Exit` or `End` if the statement that ended the buffer also ends the one that called it.
  Outcome expand(Index buffer) {
    for (const auto& [outcome, span, child] : walk_.statements_of(buffer)) {
      const Outcome result = outcome == Outcome::Call ? expand(child) : outcome;
      if (result == Outcome::Exit && program_.buffers[buffer].kind != BufferKind::File) break;
      if (result == Outcome::Exit || result == Outcome::End) return result;
      if (result == Outcome::Code) add_code(span);
      if (result == Outcome::Label) add(std::string(program_.text(span)), span);
      if (result == Outcome::Yaml) add(std::string(program_.text(span)), span).is_yaml = true;
    }
    return Outcome::Control;
  }

  Origins& origins() { return origins_; }

  std::vector<ExpandedLine> lines;

 private:
  ExpandedLine& add(std::string text, Span span) {
    // Only a block comment inside the statement can hold a line end.
    std::ranges::replace_if(text, is_line_end, ' ');
    lines.push_back({std::move(text), origins_.written(span), origins_.steps_to(span)});
    return lines.back();
  }

  void add_code(Span span) {
    const std::string_view text = program_.text(span);
    const std::optional<std::string> bytes =
        equal_ignoring_case(word_from(text, 0).in(text), ".incbin") ? included_bytes(span) : std::nullopt;
    if (!bytes) {
      add((text.starts_with('.') ? "" : "  ") + std::string(text), span);
      return;
    }
    for (size_t first = 0; first < bytes->size(); first += bytes_per_line) {
      std::vector<std::string> values;
      for (const char byte : bytes->substr(first, bytes_per_line))
        values.push_back(formatted("0x{:02x}", static_cast<unsigned char>(byte)));
      add(".byte " + joined(values, ", "), span);
    }
  }

  SourcePtr included_file(const std::string& name, Span statement) {
    const std::string including = origins_.written(statement).file->path();
    for (const std::string& path : include_paths(name, include_folders_, including, program_.files[0]->path())) {
      const auto found = std::ranges::find(program_.files, identity_of(path),
                                           [](const SourcePtr& file) { return identity_of(file->path()); });
      if (found != program_.files.end()) return *found;
    }
    return nullptr;
  }

  /// What `.incbin "name", skip, count` puts in.
  std::optional<std::string> included_bytes(Span statement) {
    const std::string_view text = program_.buffer_text(statement.buffer).substr(0, statement.range.end);
    const std::optional<TextRange> name = quoted_part(text, statement.range);
    const SourcePtr file = name ? included_file(std::string(name->in(text)), statement) : nullptr;
    if (!name || !file) return std::nullopt;
    std::array<size_t, 2> skip_and_count{0, std::string::npos};
    size_t comma = text.find(',', name->end);
    for (size_t& number : skip_and_count) {
      if (comma == std::string_view::npos) break;
      const size_t begin = std::exchange(comma, text.find(',', comma + 1)) + 1;
      const TextRange argument = TextRange::between(begin, std::min(comma, text.size()));
      if (trimmed(argument.in(text)).empty()) continue;
      const std::optional<std::int64_t> value = evaluate(program_, uses_, {statement.buffer, argument});
      if (!value || *value < 0) return std::nullopt;
      number = *value;
    }
    const std::string bytes = file->stored_bytes();
    return bytes.substr(std::min(skip_and_count[0], bytes.size()), skip_and_count[1]);
  }

  const Program& program_;
  std::vector<std::string> include_folders_;
  StatementWalk walk_;
  Origins origins_;
  UseIndex uses_;
};

std::string line_name(const FileRange& place) {
  return formatted("{}:{}", place.file->path(), place.file->line_of(place.range.begin) + 1);
}

std::string origin_of(const ExpandedLine& line) {
  std::string text = line_name(line.origin);
  for (const OriginStep& step : line.steps) {
    const std::string round = step.kind > BufferKind::Macro ? formatted(" (round {})", step.iteration + 1) : "";
    text += formatted(", from {}{} at {}", step.name, round, line_name(step.place));
  }
  return printable(text);
}

}  // namespace

std::optional<Error> obstacle_to_expanding(const Analysis& analysis) {
  if (analysis.program && analysis.program->extent != Extent::Stopped) return std::nullopt;
  const auto cause = std::ranges::find_if(analysis.diagnostics, &Diagnostic::leaves_code_unchecked);
  return Error{"cannot expand this file: " +
               (cause != analysis.diagnostics.end() ? cause->message : "the assembler did not get to its end")};
}

std::vector<ExpandedLine> expand_file(const Analysis& analysis, const SourceFile& file) {
  const Program& program = *analysis.program;
  Expander expander(program, analysis.settings.include_folders);
  if (&file == program.files[0].get()) {
    expander.lines.push_back(
        {formatted("// gfxasm: target={} wave={}", program.target.id(), program.target.wave_size)});
    for (const auto& [name, value] : analysis.settings.defines)
      expander.lines.push_back({formatted(".set {}, {}", name, value)});
  }
  for (Index index = 0; index < program.buffers.size(); ++index) {
    const Buffer& buffer = program.buffers[index];
    if (buffer.kind != BufferKind::File || program.files[buffer.source].get() != &file) continue;
    expander.expand(index);
    break;
  }
  return std::move(expander.lines);
}

std::optional<std::vector<ExpandedLine>> expand_call(const Analysis& analysis, const SourceFile& file, Offset offset) {
  const Program& program = *analysis.program;
  Expander expander(program, analysis.settings.include_folders);
  const std::vector<bool> may_hold = expander.origins().buffers_that_may_hold(file, offset);
  Index last = no_index;
  for (Index buffer = 1; buffer < program.buffers.size(); ++buffer) {
    const Span call = program.buffers[buffer].call;
    // The inner calls of a macro that calls itself are shown with the outer one.
    if (!may_hold[call.buffer] || descends_from(program, call, last)) continue;
    const FileRange written = expander.origins().written(call);
    if (written.file.get() != &file || !written.range.touches(offset)) continue;
    expander.expand(buffer);
    last = buffer;
  }
  return last == no_index ? std::nullopt : std::optional(std::move(expander.lines));
}

std::string text_of(const std::vector<ExpandedLine>& lines) {
  std::string text;
  for (const ExpandedLine& line : lines) {
    const bool has_comment = line.origin.file && !line.is_yaml;
    text += has_comment ? formatted("{:{}}  // {}\n", line.text, origin_column, origin_of(line)) : line.text + "\n";
  }
  return text;
}

std::string_view name_of_step(BufferKind kind) {
  static constexpr std::array<std::string_view, 5> names{"include", "macro", "rept", "irp", "irpc"};
  return names.at(static_cast<size_t>(kind));
}

}  // namespace gfxasm
