// The tokens that need to look ahead: what a line leaves unfinished, and the YAML of a metadata block. It keeps no
// state.
#include <string.h>

#include "tree_sitter/parser.h"

// In the order of `externals` in grammar.js. The first is only asked about; the generated lexer reads it.
enum Token { STRING_TEXT, UNFINISHED, INVALID, METADATA_FOLLOWS, YAML_TEXT, METADATA_END };

enum Delimiter { NO_DELIMITER, OPENING_DELIMITER, CLOSING_DELIMITER };

static void advance(TSLexer* lexer) {
  lexer->advance(lexer, false);
}

static bool accept(TSLexer* lexer, enum Token token) {
  lexer->mark_end(lexer);
  lexer->result_symbol = token;
  return true;
}

static bool at_line_end(const TSLexer* lexer) {
  return lexer->lookahead == '\n' || lexer->lookahead == '\r' || lexer->eof(lexer);
}

static bool at_blank(const TSLexer* lexer) {
  return lexer->lookahead == ' ' || lexer->lookahead == '\t';
}

static bool at_word_character(const TSLexer* lexer) {
  const int32_t c = lexer->lookahead;
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '$';
}

static void pass_blanks(TSLexer* lexer) {
  while (at_blank(lexer)) advance(lexer);
}

static void pass_line_end(TSLexer* lexer) {
  if (lexer->lookahead == '\r') advance(lexer);
  if (lexer->lookahead == '\n') advance(lexer);
}

// Reads one word, and says whether it is a directive that opens or closes metadata.
static enum Delimiter read_delimiter(TSLexer* lexer) {
  static const char* const names[] = {"amdgpu_metadata", "amdgpu_pal_metadata", "amd_amdgpu_hsa_metadata"};
  char word[32] = {0};
  for (size_t size = 0; size + 1 < sizeof word && at_word_character(lexer); advance(lexer))
    word[size++] = (char)lexer->lookahead;
  if (word[0] != '.') return NO_DELIMITER;
  const bool closes = strncmp(word, ".end_", 5) == 0;
  for (size_t index = 0; index < sizeof names / sizeof *names; ++index)
    if (strcmp(word + (closes ? 5 : 1), names[index]) == 0) return closes ? CLOSING_DELIMITER : OPENING_DELIMITER;
  return NO_DELIMITER;
}

// The line end after an opening directive, provided that the block is closed. An open one must not swallow the file.
static bool scan_metadata_follows(TSLexer* lexer) {
  pass_line_end(lexer);
  accept(lexer, METADATA_FOLLOWS);
  while (!lexer->eof(lexer)) {
    pass_blanks(lexer);
    const enum Delimiter delimiter = read_delimiter(lexer);
    if (delimiter != NO_DELIMITER) return delimiter == CLOSING_DELIMITER;
    while (!at_line_end(lexer)) advance(lexer);
    pass_line_end(lexer);
  }
  return false;
}

// Passes over a backslash, and says whether it starts a macro substitution.
static bool read_substitution_start(TSLexer* lexer) {
  advance(lexer);
  if (lexer->lookahead != '(') return at_word_character(lexer) || lexer->lookahead == '@' || lexer->lookahead == '+';
  advance(lexer);
  return lexer->lookahead == ')';
}

// YAML up to a backslash or to the first word of the next line, or else the closing directive.
static bool scan_yaml(TSLexer* lexer) {
  if (lexer->eof(lexer)) return false;
  if (at_blank(lexer)) {
    pass_blanks(lexer);
    return accept(lexer, YAML_TEXT);
  }
  if (lexer->lookahead == '\\') {
    if (read_substitution_start(lexer)) return false;
  } else if (read_delimiter(lexer) == CLOSING_DELIMITER) {
    return accept(lexer, METADATA_END);
  }
  while (!at_line_end(lexer) && lexer->lookahead != '\\') advance(lexer);
  pass_line_end(lexer);
  pass_blanks(lexer);
  return accept(lexer, YAML_TEXT);
}

// Passes over what it reads.
static bool at_statement_end(TSLexer* lexer) {
  if (at_line_end(lexer) || lexer->lookahead == ';') return true;
  if (lexer->lookahead != '/') return false;
  advance(lexer);
  return lexer->lookahead == '/';
}

bool tree_sitter_amdgpu_external_scanner_scan(void* payload, TSLexer* lexer, const bool* valid) {
  (void)payload;
  const bool is_recovering = valid[YAML_TEXT] && valid[UNFINISHED];
  if (is_recovering) return false;
  if (valid[YAML_TEXT]) return scan_yaml(lexer);

  accept(lexer, UNFINISHED);
  if (!valid[STRING_TEXT]) pass_blanks(lexer);
  // The generated lexer takes a NUL for the end of the text.
  if (lexer->lookahead == 0 && !lexer->eof(lexer)) {
    advance(lexer);
    return accept(lexer, INVALID);
  }
  if (valid[METADATA_FOLLOWS]) return at_line_end(lexer) && scan_metadata_follows(lexer);
  if (!valid[UNFINISHED]) return false;
  return valid[STRING_TEXT] ? at_line_end(lexer) : at_statement_end(lexer);
}

void* tree_sitter_amdgpu_external_scanner_create(void) {
  return NULL;
}

void tree_sitter_amdgpu_external_scanner_destroy(void* payload) {
  (void)payload;
}

unsigned tree_sitter_amdgpu_external_scanner_serialize(void* payload, char* buffer) {
  (void)payload;
  (void)buffer;
  return 0;
}

void tree_sitter_amdgpu_external_scanner_deserialize(void* payload, const char* buffer, unsigned size) {
  (void)payload;
  (void)buffer;
  (void)size;
}
