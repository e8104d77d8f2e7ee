#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/one_line.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::cli {
namespace {

/// Each piece is a byte of up to two hex digits, or a 32-bit word of eight.
Result<std::vector<std::uint8_t>> read_bytes(std::string_view text) {
  std::vector<std::uint8_t> bytes;
  for (const std::string_view piece : split(text, " \t\r\n,[]")) {
    const std::string_view digits = piece.substr(lower_case(piece).starts_with("0x") ? 2 : 0);
    const std::optional<std::int64_t> value = parse_integer("0x" + std::string(digits));
    if (!value || (digits.size() > 2 && digits.size() != 8)) {
      return Error{
          formatted("'{}' is neither a byte in hex, such as 05 or 0x05, nor a 32-bit word, such as D1CE1805", piece)};
    }
    for (size_t byte = 0; byte < (digits.size() + 1) / 2; ++byte) bytes.push_back(*value >> (8 * byte));
  }
  if (bytes.empty() || bytes.size() % 4 != 0) {
    return Error{formatted("instructions are made of 4-byte words, but this is {}", counted(bytes.size(), "byte"))};
  }
  return bytes;
}

}  // namespace

ExitStatus run_decode(const Invocation& invocation) {
  const Result<isa::Target> target = sole_target(invocation);
  if (!target) return fail(target.error().message);
  const Result<std::vector<std::uint8_t>> bytes = read_bytes(joined(invocation.arguments, " "));
  if (!bytes) return fail(bytes.error().message);
  const auto decoded = worker::make_supervised_assembler()->disassemble(*target, *bytes);
  if (!decoded) return fail(decoded.error().message);

  Json list = Json::array();
  std::vector<std::string> pages;
  std::string failure;
  for (const DecodedInstruction& each : *decoded) {
    const std::span<const std::uint8_t> own = std::span(*bytes).subspan(each.offset_bytes, each.size_bytes);
    if (each.text.empty()) {
      failure = formatted("the word {} at byte {} starts no whole instruction of {}", hex_words(own), each.offset_bytes,
                          target->chip->name);
      break;
    }
    const EncodedInstruction instruction{.target = *target, .canonical = each.text, .bytes = {own.begin(), own.end()}};
    list.push_back(json_of(instruction));
    pages.push_back(text_of(instruction));
  }
  if (invocation.format == Format::Json) {
    print_json({{"instructions", std::move(list)}});
  } else {
    print(joined(pages, "\n"));
  }
  return failure.empty() ? ExitStatus::Clean : fail(failure, ExitStatus::Findings);
}

}  // namespace gfxasm::cli
