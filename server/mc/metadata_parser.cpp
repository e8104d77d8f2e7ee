#include "mc/metadata_parser.h"

#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

#include <algorithm>

namespace gfxasm::mc {
namespace {

constexpr int deepest_node = 32;

struct MetadataBlock {
  Offset begin = 0;
  /// The block's text with comments blanked and every offset kept.
  std::string yaml;
  std::optional<StatementExtent> closing;
};

MetadataBlock find_metadata_block(std::string_view text, const StatementExtent& opening) {
  MetadataBlock block{.begin = opening.comment.end};
  for_each_statement(text, block.begin, [&](const StatementExtent& line) {
    if (word_from(text, line.range.begin).in(text) == ".end_amdgpu_metadata") block.closing = line;
    if (block.closing) return false;
    block.yaml.resize(line.range.begin - block.begin, ' ');
    block.yaml += line.range.in(text);
    block.yaml.resize(line.comment.end - block.begin, ' ');
    block.yaml += text.substr(line.comment.end).starts_with("\r\n") ? ' ' : '\n';
    return true;
  });
  return block;
}

class YamlReader {
 public:
  YamlReader(Run& run, const MetadataBlock& block) : run_(run), block_(block) {}

  /// Returns the first syntax error.
  std::optional<std::pair<Offset, std::string>> read() {
    llvm::SourceMgr sources;
    sources.setDiagHandler(
        [](const llvm::SMDiagnostic& diagnostic, void* context) {
          auto& self = *static_cast<YamlReader*>(context);
          if (!self.error_) self.error_.emplace(self.offset_of(diagnostic.getLoc()), diagnostic.getMessage());
        },
        this);
    llvm::yaml::Stream stream(block_.yaml, sources);
    add(stream.begin()->getRoot(), no_index, {}, 0);
    return error_;
  }

 private:
  Offset offset_of(llvm::SMLoc place) const {
    return block_.begin + std::min<size_t>(place.getPointer() - block_.yaml.data(), block_.yaml.size());
  }

  TextRange range_of(const llvm::yaml::Node& node) const {
    const Offset begin = offset_of(node.getSourceRange().Start);
    const auto* const scalar = llvm::dyn_cast<llvm::yaml::ScalarNode>(&node);
    return TextRange::between(begin, begin + (scalar != nullptr ? scalar->getRawValue().rtrim().size() : 1));
  }

  void add(llvm::yaml::Node* node, Index parent, TextRange key, int depth) {
    if (node == nullptr || depth > deepest_node) return;
    auto* const map = llvm::dyn_cast<llvm::yaml::MappingNode>(node);
    auto* const list = llvm::dyn_cast<llvm::yaml::SequenceNode>(node);
    const MetadataKind kind = map != nullptr                          ? MetadataKind::Map
                              : list != nullptr                       ? MetadataKind::List
                              : llvm::isa<llvm::yaml::NullNode>(node) ? MetadataKind::Empty
                                                                      : MetadataKind::Scalar;
    const Index index = run_.records.metadata.size();
    run_.records.metadata.push_back(
        {{run_.reader.buffer(), kind == MetadataKind::Empty && !key.empty() ? key : range_of(*node)},
         key,
         parent,
         kind});
    if (list != nullptr) {
      for (llvm::yaml::Node& item : *list) add(&item, index, {}, depth + 1);
    } else if (map != nullptr) {
      for (llvm::yaml::KeyValueNode& entry : *map) {
        const llvm::yaml::Node* const name = entry.getKey();
        if (name != nullptr) add(entry.getValue(), index, range_of(*name), depth + 1);
      }
    }
  }

  Run& run_;
  const MetadataBlock& block_;
  std::optional<std::pair<Offset, std::string>> error_;
};

}  // namespace

llvm::ParseStatus parse_metadata(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive) {
  const llvm::ParseStatus status = amdgpu.parseDirective(directive);
  if (status.isNoMatch()) return status;
  const std::optional<PendingError> error = take_pending_error(amdgpu.getParser());
  const MetadataBlock block = find_metadata_block(run.reader.text(), run.reader.statement_extent());
  if (!block.closing) {
    if (error) run.faults.add_here(FaultKind::UnclosedBlock, "no matching '.end_amdgpu_metadata'");
    return llvm::ParseStatus::Success;
  }
  const auto syntax_error = YamlReader(run, block).read();
  if (!error) return status;

  const bool is_about_yaml = error->message == "invalid HSA metadata";
  const Span point = is_about_yaml && syntax_error
                         ? Span{run.reader.buffer(), {syntax_error->first, syntax_error->first}}
                         : run.reader.locate(error->place);
  if (is_about_yaml && !syntax_error) {
    run.faults.add_here(FaultKind::MetadataContent, error->message);
  } else if (point) {
    run.faults.add(FaultKind::MetadataSyntax, run.reader.statement_around(point), point.range.begin,
                   is_about_yaml ? syntax_error->second : error->message);
  } else {
    run.faults.add_here(FaultKind::MetadataSyntax, error->message);
  }
  run.reader.seek(block.closing->comment.end);
  return llvm::ParseStatus::Success;
}

}  // namespace gfxasm::mc
