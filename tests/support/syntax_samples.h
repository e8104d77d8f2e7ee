// Texts that the tests of syntax/ share.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "syntax/document.h"

namespace gfxasm::syntax {

struct CorpusCase {
  std::string name;
  std::string text;
  /// The S-expression, with single spaces.
  std::string tree;
};

/// The cases of grammar/test/corpus.
const std::vector<CorpusCase>& corpus();

/// The texts of all cases, one after the other.
std::string corpus_text();

/// Up to a dozen tokens and stray bytes in any order, with no line end and nothing that opens a block comment.
std::string broken_line(std::mt19937& random);

inline Document document_of(std::string text) {
  return Document(make_source("k.s", std::move(text)));
}

/// The kind and the place of each node of the statements that start in `range`, counted from its start.
std::string nodes_in(const Document& document, TextRange range = {0, UINT32_MAX});

}  // namespace gfxasm::syntax
