#include "syntax/outline.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/strings.h"

namespace gfxasm::syntax {
namespace {

constexpr size_t deepest_nesting = 8;

/// The plain or quoted scalar after each `key` in `range`.
std::vector<TextRange> yaml_values(std::string_view text, TextRange range, std::string_view key) {
  text = text.substr(0, range.end);
  std::vector<TextRange> values;
  for (size_t at = text.find(key, range.begin); at != std::string_view::npos; at = text.find(key, at)) {
    const size_t begin = std::min(text.find_first_not_of(" \t'\"", at + key.size()), text.size());
    at = std::min(text.find_first_of(" \t\r\n'\",}", begin), text.size());
    if (at > begin) values.push_back(TextRange::between(begin, at));
  }
  return values;
}

/// Puts each item into the one before it that holds it.
std::vector<OutlineItem> nested(std::vector<OutlineItem> items) {
  std::ranges::stable_sort(items, {}, [](const OutlineItem& item) { return item.range.begin; });
  std::vector<OutlineItem> roots;
  for (OutlineItem& item : items) {
    std::vector<OutlineItem>* siblings = &roots;
    for (size_t depth = 1; depth < deepest_nesting && !siblings->empty() && siblings->back().range.contains(item.range);
         ++depth)
      siblings = &siblings->back().children;
    siblings->push_back(std::move(item));
  }
  return roots;
}

class Outliner {
 public:
  explicit Outliner(const Document& document) : document_(document), text_(document.text()) {}

  std::vector<OutlineItem> items() && {
    for (const Block& block : document_.blocks().all()) add_block(block);
    const std::vector<Statement>& statements = document_.tree().statements();
    for (size_t index = 0; index < statements.size(); ++index)
      if (statements[index].kind == NodeKind::Directive) read_declaration(document_.tree().nodes_of(index));
    for (size_t index = 0; index < statements.size(); ++index) add_statement(index);
    return nested(std::move(items_));
  }

 private:
  void add(OutlineKind kind, TextRange range, TextRange name, std::string detail = "") {
    items_.push_back({kind, std::string(name.in(text_)), std::move(detail), range, name});
  }

  void add_block(const Block& block) {
    if (block.kind == BlockKind::Metadata) {
      add(OutlineKind::Metadata, block.range, block.opening);
      for (const MetadataKernel& kernel : metadata_kernels(document_, block)) {
        const TextRange name = kernel.name.value_or(kernel.symbol);
        add(OutlineKind::MetadataKernel, name, name);
        code_kinds_[name.in(text_)] = OutlineKind::Kernel;
      }
    } else if (block.kind == BlockKind::Descriptor) {
      add(OutlineKind::Descriptor, block.range, block.name.empty() ? block.opening : block.name);
      code_kinds_[block.name.in(text_)] = OutlineKind::Kernel;
    } else if (block.kind == BlockKind::Macro && !block.name.empty()) {
      std::vector<std::string_view> parameters(block.parameters.size());
      std::ranges::transform(block.parameters, parameters.begin(),
                             [&](MacroParameter each) { return each.range.in(text_); });
      add(OutlineKind::Macro, block.range, block.name, joined(parameters, ", "));
    }
  }

  void read_declaration(const Nodes& nodes) {
    const std::vector<const Node*> parts = nodes.front().children();
    if (parts.size() < 2) return;
    const std::string directive = lower_case(parts[0]->range.in(text_));
    const std::string_view name = parts[1]->range.in(text_);
    if (directive == ".amdgpu_hsa_kernel") code_kinds_[name] = OutlineKind::Kernel;
    if (directive != ".type") return;
    const std::string_view type = TextRange{parts[1]->range.end, nodes.front().range.end}.in(text_);
    if (contains(type, "function") || contains(type, "STT_FUNC")) code_kinds_.emplace(name, OutlineKind::Function);
  }

  void add_statement(size_t index) {
    const auto [kind, range] = document_.tree().statements()[index];
    const Block* macro = document_.blocks().macro_at(range.begin);
    if (kind == NodeKind::Instruction || kind == NodeKind::VopdPair) {
      if (const auto open = open_functions_.find(macro); open != open_functions_.end())
        items_[open->second].range.end = range.end;
    }
    if (kind != NodeKind::Label && kind != NodeKind::ListingLabel && kind != NodeKind::Assignment) return;
    const Nodes nodes = document_.tree().nodes_of(index);
    const Node* name = nodes.front().child(Field::Name);
    if (name == nullptr || name->kind == NodeKind::Number) return;
    if (kind != NodeKind::Assignment) {
      add_label(nodes.front(), name->range, macro);
    } else if (name->kind != NodeKind::Substitution && symbols_.emplace(macro, name->range.in(text_)).second) {
      const Node* value = nodes.front().child(Field::Value);
      add(OutlineKind::Symbol, range, name->range,
          value ? std::string(TextRange{value->range.begin, range.end}.in(text_)) : "");
    }
  }

  void add_label(const Node& label, TextRange name, const Block* macro) {
    const auto declared = code_kinds_.find(name.in(text_));
    const OutlineKind kind = declared != code_kinds_.end()    ? declared->second
                             : label.child(NodeKind::Address) ? OutlineKind::Function
                                                              : OutlineKind::Label;
    if (kind != OutlineKind::Label) open_functions_[macro] = items_.size();
    add(kind, label.range, name);
  }

  const Document& document_;
  std::string_view text_;
  std::vector<OutlineItem> items_;
  std::map<std::string_view, OutlineKind> code_kinds_;
  std::set<std::pair<const Block*, std::string_view>> symbols_;
  /// For each macro, and for null, the item of the function that its next instruction belongs to.
  std::map<const Block*, size_t> open_functions_;
};

}  // namespace

std::vector<OutlineItem> outline(const Document& document) {
  return Outliner(document).items();
}

std::vector<MetadataKernel> metadata_kernels(const Document& document, const Block& metadata) {
  if (!metadata.closing) return {};
  const std::string_view text = document.text();
  std::map<std::string_view, TextRange> names;
  for (const TextRange name : yaml_values(text, metadata.range, ".name:")) names.emplace(name.in(text), name);
  std::vector<MetadataKernel> kernels;
  for (TextRange symbol : yaml_values(text, metadata.range, ".symbol:")) {
    for (const std::string_view suffix : {".kd", "\\()"})
      if (symbol.size() > suffix.size() && symbol.in(text).ends_with(suffix)) symbol.end -= suffix.size();
    const auto name = names.find(symbol.in(text));
    kernels.push_back({symbol, name == names.end() ? std::nullopt : std::optional(name->second)});
  }
  return kernels;
}

}  // namespace gfxasm::syntax
