; Where two patterns capture one node, the later wins.

(identifier) @variable
(fragment) @variable
(mnemonic) @function.builtin
(directive_name) @keyword.directive
[(register) (register_file) (register_half)] @variable.builtin
(modifier_name) @attribute
[(symbol_type) (specifier) (qualifier)] @type.builtin
[(number) (address)] @number
(character) @character
[(string) (bracketed_text)] @string
(escape_sequence) @string.escape
(substitution) @variable.parameter
(numeric_label_reference) @label
[(comment) (listing_header)] @comment

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z0-9_]*$"))
((identifier) @label
  (#match? @label "^[.]L"))
; To the assembler, a line for the C preprocessor is a comment.
((comment) @keyword.directive
  (#match? @keyword.directive "^#(include|define|undef|if|ifdef|ifndef|elif|else|endif|error|pragma)([^a-z]|$)"))
; For an editor that has no YAML parser to inject.
(yaml) @string

(instruction name: (concatenation (fragment) @function.builtin))
(call function: (identifier) @function.call)
(label name: [(identifier) (number)] @label)
(label name: (concatenation (fragment) @label))
(listing_label name: (identifier) @label)
(macro_start name: (identifier) @function.macro)
(parameter name: (identifier) @variable.parameter)
(keyword_argument name: (identifier) @variable.parameter)
(descriptor_start name: (identifier) @function)
(descriptor_field name: (directive_name) @property)

(include (directive_name) @keyword.import)
(include path: (string) @string.special.path)
(macro_start (directive_name) @keyword.function)
(macro_end (directive_name) @keyword.function)
(conditional_start (directive_name) @keyword.conditional)
(conditional_branch (directive_name) @keyword.conditional)
(conditional_end (directive_name) @keyword.conditional)
(repeat_start (directive_name) @keyword.repeat)
(repeat_end (directive_name) @keyword.repeat)

[
  "||" "&&" "==" "!=" "<>" "<" "<=" ">" ">=" "+" "-" "|" "^" "&" "!" "*" "/" "%" "<<" ">>" "~" "="
] @operator
["," ":" "::"] @punctuation.delimiter
["(" ")" "[" "]"] @punctuation.bracket
