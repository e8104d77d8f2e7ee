#include "mc/code_words.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCInst.h>

#include <algorithm>
#include <array>

#include "mc/disassembly.h"
#include "mc/form_log.h"
#include "mc/toolchain.h"

namespace gfxasm::mc {
namespace {

/// Ten times the words of the largest real kernel. What lies beyond stays unknown.
constexpr size_t most_decoded = 2'000'000;
constexpr std::uint32_t most_padding_bytes = 4096;

class WordDecoder {
 public:
  WordDecoder(Run& run, llvm::MCContext& context)
      : run_(run), decoder_(run.toolchain, run.subtarget, context), forms_(run) {}

  /// `pieces` follow each other in their section and in `data_bytes`.
  void add_data(std::span<const CodeData> pieces) {
    const Address start = pieces.front().address;
    const Index first = pieces.front().bytes.first;
    const auto bytes = std::span<const std::uint8_t>(run_.records.data_bytes)
                           .subspan(first, pieces.back().bytes.first + pieces.back().bytes.count - first);
    const CodeData* piece = pieces.data();
    for (std::uint32_t offset = -start.offset_bytes % 4; offset + 4 <= bytes.size() && !has_stopped();) {
      while (first + offset >= piece->bytes.first + piece->bytes.count) ++piece;
      const Index form = form_at(bytes.subspan(offset));
      if (form != no_index)
        run_.records.decoded.push_back({piece->span, form, {start.section, start.offset_bytes + offset}});
      offset += form == no_index ? 4 : run_.records.forms[form].size_bytes;
    }
  }

  void add_padding(const NopPadding& padding) {
    constexpr std::array<std::uint8_t, 4> nop{0x00, 0x00, 0x80, 0xbf};
    const std::uint32_t end = padding.end.offset_bytes;
    if (end == padding.begin.offset_bytes || end - padding.begin.offset_bytes > most_padding_bytes) return;
    const Index form = form_at(nop);
    for (Address at = padding.begin; form != no_index && at.offset_bytes < end && !has_stopped(); at.offset_bytes += 4)
      run_.records.decoded.push_back({.form = form, .address = at});
  }

 private:
  bool has_stopped() const {
    return is_out_of_tries_ || word_number_ + run_.records.decoded.size() >= 2 * most_decoded;
  }

  /// No instruction's bytes start another's, so a known one is found by trying each length.
  Index form_at(std::span<const std::uint8_t> bytes) {
    const std::uint64_t step = Progress::after_layout + ++word_number_;
    const llvm::StringRef text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (size_t size = 4; size <= std::min<size_t>(bytes.size(), 12); size += 4) {
      if (const auto known = known_.find(text.take_front(size)); known != known_.end()) return known->second;
    }
    if (const Casualty* const casualty = run_.casualty_at(step)) {
      is_out_of_tries_ = casualty->is_final;
      return no_index;
    }
    run_.progress.statement.store(step, std::memory_order_relaxed);
    const std::optional<Decoding> decoding = decoder_.decode(bytes);
    if (!decoding) return no_index;
    return known_[text.take_front(decoding->size_bytes)] =
               forms_.add_decoded(decoding->instruction, bytes.first(decoding->size_bytes), decoding->text);
  }

  Run& run_;
  Decoder decoder_;
  FormLog forms_;
  llvm::StringMap<Index> known_;
  std::uint64_t word_number_ = 0;
  bool is_out_of_tries_ = false;
};

/// Descriptors, strings and real numbers lie in code sections at times, and are surely no code.
bool may_be_code(const Run& run, const CodeData& data) {
  constexpr auto starts = std::to_array<std::string_view>({".amd", ".asci", ".string", ".float", ".single", ".double"});
  const std::string_view statement = run.reader.text_of(data.span);
  return std::ranges::none_of(starts, [&](std::string_view start) { return statement.starts_with(start); });
}

bool continues(const CodeData& before, const CodeData& after) {
  return after.address == Address{before.address.section, before.address.offset_bytes + before.bytes.count};
}

}  // namespace

void decode_code_words(Run& run, llvm::MCContext& context, std::span<const NopPadding> paddings) {
  const std::span<const CodeData> data = run.records.code_data;
  const auto pads = [](const NopPadding& each) { return each.begin != each.end; };
  if (run.job.options.target.generation() < isa::Generation::Gfx8) return;
  if (data.empty() && std::ranges::none_of(paddings, pads)) return;
  WordDecoder decoder(run, context);
  for (const NopPadding& padding : paddings) decoder.add_padding(padding);
  for (size_t first = 0, end = 1; first < data.size(); first = end++) {
    if (!may_be_code(run, data[first])) continue;
    while (end < data.size() && continues(data[end - 1], data[end]) && may_be_code(run, data[end])) ++end;
    decoder.add_data(data.subspan(first, end - first));
  }
  std::ranges::sort(run.records.decoded, {}, &Instruction::address);
}

}  // namespace gfxasm::mc
