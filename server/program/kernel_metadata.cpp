#include "program/kernel_metadata.h"

#include <algorithm>
#include <limits>

#include "base/strings.h"

namespace gfxasm {
namespace {

class KernelMetadataReader {
 public:
  explicit KernelMetadataReader(const Program& program) : program_(program), children_(program.metadata.size()) {
    for (Index index = 0; index < program.metadata.size(); ++index) {
      if (const Index parent = program.metadata[index].parent; parent != no_index) children_[parent].push_back(index);
    }
  }

  std::vector<KernelMetadata> read() const {
    std::vector<KernelMetadata> kernels;
    for (Index root = 0; root < program_.metadata.size(); ++root) {
      if (program_.metadata[root].parent != no_index) continue;
      for (const Index kernel : items(root, "amdhsa.kernels")) kernels.push_back(kernel_at(kernel));
    }
    return kernels;
  }

 private:
  Span unquoted(Span span) const {
    const std::string_view text = program_.text(span);
    if (text.size() < 2 || (text[0] != '"' && text[0] != '\'')) return span;
    return {span.buffer, {span.range.begin + 1, span.range.end - 1}};
  }

  Index child(Index map, std::string_view key) const {
    const auto found = std::ranges::find_if(children_[map], [&](Index index) {
      const MetadataNode& node = program_.metadata[index];
      return program_.text(unquoted({node.span.buffer, node.key})) == key;
    });
    return found == children_[map].end() ? no_index : *found;
  }

  std::span<const Index> items(Index map, std::string_view key) const {
    const Index list = child(map, key);
    return list == no_index ? std::span<const Index>() : children_[list];
  }

  Span scalar(Index index) const {
    const bool is_scalar = index != no_index && program_.metadata[index].kind == MetadataKind::Scalar;
    return is_scalar ? unquoted(program_.metadata[index].span) : Span{};
  }

  std::string_view text(Index index) const { return scalar(index) ? program_.text(scalar(index)) : ""; }

  std::optional<DeclaredNumber> number(Index index) const {
    const std::optional<std::int64_t> value = parse_integer(text(index));
    if (!value || *value < 0 || *value > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
    const MetadataNode& node = program_.metadata[index];
    const Offset begin = node.key.empty() ? node.span.range.begin : node.key.begin;
    return DeclaredNumber{{node.span.buffer, {begin, node.span.range.end}}, scalar(index), *value};
  }

  KernelMetadata kernel_at(Index map) const {
    KernelMetadata kernel{.symbol = scalar(child(map, ".symbol")),
                          .kernarg_size = number(child(map, ".kernarg_segment_size")),
                          .kernarg_alignment = number(child(map, ".kernarg_segment_align")),
                          .lds_size = number(child(map, ".group_segment_fixed_size")),
                          .scratch_size = number(child(map, ".private_segment_fixed_size")),
                          .wave_size = number(child(map, ".wavefront_size")),
                          .most_group_size = number(child(map, ".max_flat_workgroup_size"))};
    for (const Index item : items(map, ".reqd_workgroup_size")) {
      if (const std::optional<DeclaredNumber> size = number(item)) kernel.required_group_size.push_back(size->value);
    }
    for (const Index item : items(map, ".args")) {
      kernel.arguments.push_back({text(child(item, ".name")), text(child(item, ".value_kind")),
                                  number(child(item, ".offset")), number(child(item, ".size"))});
    }
    return kernel;
  }

  const Program& program_;
  std::vector<std::vector<Index>> children_;
};

}  // namespace

std::vector<KernelMetadata> read_kernel_metadata(const Program& program) {
  const bool is_refused = std::ranges::any_of(program.faults, [](const Fault& fault) {
    return fault.kind == FaultKind::MetadataSyntax || fault.kind == FaultKind::MetadataContent;
  });
  return is_refused ? std::vector<KernelMetadata>() : KernelMetadataReader(program).read();
}

}  // namespace gfxasm
