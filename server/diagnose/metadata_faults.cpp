#include "diagnose/metadata_faults.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/fix_check.h"
#include "diagnose/stray_characters.h"
#include "isa/metadata_keys.h"

namespace gfxasm {
namespace {

using isa::MetadataLevel;
using isa::MetadataType;

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

bool reads_as_boolean(std::string_view text) {
  return text == "true" || text == "false";
}

bool reads_as_number(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  (void)std::strtod(terminated.c_str(), &end);
  return parse_integer(text) || (!text.empty() && *end == '\0');
}

std::string_view name_of(MetadataType type) {
  switch (type) {
    case MetadataType::Integer: return "an integer";
    case MetadataType::Boolean: return "true or false";
    case MetadataType::String: return "a string";
    case MetadataType::Integers: return "a list of integers";
    case MetadataType::Strings: return "a list of strings";
    case MetadataType::Maps: return "a list of entries, each with keys";
  }
  return {};
}

class SchemaCheck {
 public:
  explicit SchemaCheck(const Program& program) : program_(program), children_(program.metadata.size()) {
    for (const MetadataNode& node : program.metadata) {
      if (node.parent != no_index) children_[node.parent].push_back(&node);
    }
  }

  /// The findings about optional keys are warnings, and the others errors.
  std::vector<Finding> check_block(const MetadataNode& root, Span opening) {
    check_map(root, MetadataLevel::Root, opening);
    return std::exchange(findings_, {});
  }

 private:
  const std::vector<const MetadataNode*>& children_of(const MetadataNode& node) const {
    return children_[&node - program_.metadata.data()];
  }

  static Span key_place(const MetadataNode& node) { return {node.span.buffer, node.key}; }
  std::string_view key_of(const MetadataNode& node) const { return unquoted(program_.text(key_place(node))); }

  /// A map or a list has no text of its own to underline.
  Span place_of(const MetadataNode& node) const {
    if (node.kind == MetadataKind::Scalar) return node.span;
    if (!node.key.empty()) return key_place(node);
    return node.kind == MetadataKind::Map && !children_of(node).empty() ? key_place(*children_of(node).front())
                                                                        : node.span;
  }

  Finding& report(Span place, std::string message) {
    return findings_.emplace_back(
        Finding{.place = place, .statement = place, .rule = "invalid-metadata", .message = std::move(message)});
  }

  void check_map(const MetadataNode& map, MetadataLevel level, Span entry) {
    std::map<std::string_view, const MetadataNode*> present;
    std::vector<const MetadataNode*> unknown;
    for (const MetadataNode* const child : children_of(map)) {
      if (map.kind != MetadataKind::Map) break;
      const auto [first, is_new] = present.try_emplace(key_of(*child), child);
      if (!is_new) {
        report(key_place(*child), formatted("the key '{}' is given twice", key_of(*child)))
            .notes.push_back({key_place(*first->second), "it is first given here"});
      } else if (const isa::MetadataKey* const key = isa::find_metadata_key(level, key_of(*child))) {
        if (key->is_checked) check_value(*child, *key, level);
      } else {
        unknown.push_back(child);
      }
    }
    std::vector<std::string> missing;
    for (const isa::MetadataKey& key : isa::metadata_keys(level)) {
      if (!present.contains(key.name) && !report_misspelling(key, unknown) && key.is_required)
        missing.push_back(formatted("'{}'", key.name));
    }
    if (missing.empty()) return;
    const auto name = present.find(".name");
    std::string subject = level == MetadataLevel::Root     ? "the metadata"
                          : level == MetadataLevel::Kernel ? "this kernel"
                                                           : "this argument";
    if (name != present.end() && name->second->kind == MetadataKind::Scalar && level != MetadataLevel::Root)
      subject =
          formatted("{} '{}'", subject.substr(subject.find(' ') + 1), unquoted(program_.text(name->second->span)));
    report(entry,
           formatted("{} lacks the required key{} {}", subject, missing.size() > 1 ? "s" : "", listed(missing, "and")));
  }

  /// True if one of the `unknown` keys is `key` misspelt; it is then taken from them.
  bool report_misspelling(const isa::MetadataKey& key, std::vector<const MetadataNode*>& unknown) {
    // Tools add keys of their own, so only a closer likeness counts where nothing is known to be wrong.
    const size_t limit = key.is_required ? std::min<size_t>(key.name.size() / 3, 4) : 1;
    const auto distance = [&](const MetadataNode* node) { return edit_distance(key_of(*node), key.name, limit); };
    const auto nearest = std::ranges::min_element(unknown, {}, distance);
    if (!key.is_checked || nearest == unknown.end() || distance(*nearest) > limit) return false;
    const Span place = key_place(**nearest);
    Finding& finding =
        report(place, formatted("unknown key '{}'{}{}", key_of(**nearest), key.is_required ? "" : ", which is ignored",
                                did_you_mean(std::string(key.name))));
    finding.severity = key.is_required ? Severity::Error : Severity::Warning;
    if (key.is_required) explain_stray_character(program_, finding);
    finding.fixes = {rewriting(place, std::string(key.name))};
    unknown.erase(nearest);
    return true;
  }

  void report_type(const MetadataNode& node, const isa::MetadataKey& key) {
    const bool is_scalar = node.kind == MetadataKind::Scalar;
    Finding& finding =
        report(place_of(node), formatted("'{}' must be {}{}", key.name, name_of(key.type),
                                         is_scalar ? formatted(", not '{}'", program_.text(node.span)) : ""));
    if (is_scalar && key.type == MetadataType::Integer && !reads_as_number(unquoted(program_.text(node.span))))
      finding.message += "; symbols and expressions have no value in metadata";
    if (is_scalar) explain_stray_character(program_, finding);
  }

  void check_value(const MetadataNode& node, const isa::MetadataKey& key, MetadataLevel level) {
    const bool is_list =
        key.type == MetadataType::Integers || key.type == MetadataType::Strings || key.type == MetadataType::Maps;
    if (!is_list) return check_scalar(node, key);
    if (node.kind != MetadataKind::List) return report_type(node, key);
    const auto& items = children_of(node);
    if (key.length > 0 && std::cmp_not_equal(items.size(), key.length))
      report(place_of(node), formatted("'{}' must have {} entries, not {}", key.name, key.length, items.size()));
    for (const MetadataNode* const item : items) {
      if (key.type != MetadataType::Maps) {
        check_scalar(*item, key);
      } else if (item->kind != MetadataKind::Map) {
        report_type(*item, key);
      } else {
        check_map(*item, level == MetadataLevel::Root ? MetadataLevel::Kernel : MetadataLevel::Argument,
                  place_of(*item));
      }
    }
  }

  void check_scalar(const MetadataNode& node, const isa::MetadataKey& key) {
    if (node.kind != MetadataKind::Scalar) return report_type(node, key);
    const std::string_view text = unquoted(program_.text(node.span));
    if (key.type == MetadataType::String || key.type == MetadataType::Strings) return check_string(node, key, text);
    if (key.type == MetadataType::Boolean ? !reads_as_boolean(text) : !parse_integer(text)) report_type(node, key);
  }

  void check_string(const MetadataNode& node, const isa::MetadataKey& key, std::string_view text) {
    if (!key.values.empty() && std::ranges::count(key.values, text) == 0) {
      const std::optional<std::string> meant = nearest_name(text, key.values);
      const std::string advice = meant ? did_you_mean(meant) : "; it takes " + joined(key.values, ", ");
      Finding& finding = report(node.span, formatted("'{}' is not a value of '{}'{}", text, key.name, advice));
      if (meant) finding.fixes = {rewriting(node.span, *meant)};
      return;
    }
    const std::string_view before = program_.buffer_text(node.span.buffer).substr(0, node.span.range.begin);
    if ((!reads_as_boolean(text) && !reads_as_number(text)) || trimmed(before).ends_with("!str")) return;
    report(node.span, formatted("'{}' must be a string, but YAML reads '{}' as {}, even in quotes", key.name, text,
                                reads_as_boolean(text) ? "a boolean" : "a number"))
        .fixes = {rewriting(node.span, formatted("!str {}", text))};
  }

  const Program& program_;
  std::vector<std::vector<const MetadataNode*>> children_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> explain_metadata_content(const Program& program, Span opening) {
  const auto root = std::ranges::find_if(program.metadata, [&](const MetadataNode& node) {
    return node.parent == no_index && node.span.buffer == opening.buffer && node.span.range.begin >= opening.range.end;
  });
  if (root == program.metadata.end()) return {};
  std::vector<Finding> findings = SchemaCheck(program).check_block(*root, opening);
  std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
  return findings;
}

std::vector<Finding> find_misspelt_optional_keys(const Program& program) {
  SchemaCheck check(program);
  std::vector<Finding> findings;
  for (const MetadataNode& node : program.metadata) {
    if (node.parent != no_index) continue;
    for (Finding& finding : check.check_block(node, node.span)) {
      if (finding.severity == Severity::Warning) findings.push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace gfxasm
