/**
 * @file AMDGPU assembly, as LLVM's assembler reads it and llvm-objdump prints it.
 * @license MIT
 *
 * The grammar is flat: each statement is a child of the root, and `.macro` is not paired with its `.endm`.
 *
 * It does not lean on Tree-sitter's error recovery, which may give up many lines for one mistake. A token that does
 * not fit is an `invalid` node, allowed anywhere. Whatever is still required at a line end is an empty `unfinished`
 * node, so every rule that requires something after its first token must do so through `required`.
 */

/// <reference types="tree-sitter-cli/dsl" />
// @ts-check

/** From the loosest to the tightest, as in LLVM's AsmParser.cpp: `1+2<<3` is 17. */
const BINARY_OPERATORS = [
  ['||'],
  ['&&'],
  ['==', '!=', '<>', '<', '<=', '>', '>='],
  ['+', '-'],
  ['|', '^', '&', '!'],
  ['*', '/', '%', '<<', '>>'],
];
const UNARY = BINARY_OPERATORS.length + 1;
const SUFFIX = UNARY + 1;

/** Operators that start no operand, and so can only be a macro's argument where one is expected. */
const BARE_OPERATORS = ['||', '&&', '==', '!=', '<>', '<=', '>', '>=', '^', '&', '*', '/', '<<', '>>'];

const SPECIAL_REGISTERS = [
  /(vcc|exec|flat_scratch|xnack_mask|tba|tma)(_lo|_hi)?/,
  /(src_)?(vccz|execz|scc|lds_direct|pops_exiting_wave_id|(shared|private)_(base|limit))/,
  /src_flat_scratch_base_(lo|hi)|m0|null|off/,
];

const SUBSTITUTION = /\\([\w.$]+|@|\+|\(\))/;

export default grammar({
  name: 'amdgpu',

  externals: $ => [
    $._string_text,
    $.unfinished,
    $.invalid,
    $._metadata_follows,
    $._yaml_text,
    $._metadata_end,
  ],

  extras: $ => [/[ \t]/, $.comment, $.invalid],

  inline: $ => [$._statement, $._name, $._defined_name, $._primary, $._operand, $._any_register],

  rules: {
    source_file: $ => seq(repeat(choice($.label, seq(optional($._statement), $._line_end))), optional($._statement)),

    _statement: $ => choice(
      alias($._hash_comment, $.comment),
      $.instruction,
      $.vopd_pair,
      $.assignment,
      $.directive,
      $.include,
      $.macro_start,
      $.macro_end,
      $.conditional_start,
      $.conditional_branch,
      $.conditional_end,
      $.repeat_start,
      $.repeat_end,
      $.descriptor_start,
      $.descriptor_field,
      $.descriptor_end,
      $.metadata,
      $.listing_header,
      $.listing_label,
    ),

    // Of two tokens that match the same text the earlier wins, so comments come first and names last.

    comment: _ => token(choice(/(;|\/\/)[^\r\n]*/, /\/\*([^*]|\*+[^*/])*(\*+\/?)?/)),
    _hash_comment: _ => /#[^\r\n]*/,
    _line_end: _ => /\r\n?|\n/,

    // Statements

    label: $ => choice(
      seq(field('name', $._defined_name), ':'),
      seq(field('name', choice($.number, $.string)), required($, ':')),
    ),

    // A macro call looks the same as an instruction or a directive, and is parsed as one.
    instruction: $ => seq(
      field('name', choice(word($, $.mnemonic), $.substitution, $.concatenation)),
      repeat($._argument),
    ),
    directive: $ => seq(
      field('name', choice(
        alias($._dotted_name, $.directive_name),
        alias($._dotted_concatenation, $.concatenation),
        keyword($, /\.amdhsa_code_object_version/),
      )),
      repeat($._argument),
    ),

    vopd_pair: $ => seq(field('x', $.instruction), '::', field('y', required($, $.instruction))),

    assignment: $ => choice(
      seq(field('name', $._defined_name), '=', field('value', expressions($))),
      seq(
        keyword($, /\.(set|equ|equiv|eqv)/i),
        required($, seq(
          field('name', choice($._name, $.string)),
          required($, seq(',', field('value', expressions($)))),
        )),
      ),
    ),

    include: $ => seq(keyword($, /\.(include|incbin)/i), field('path', required($, $._value)), repeat($._argument)),

    macro_start: $ => seq(
      keyword($, /\.macro/i),
      required($, seq(field('name', $._name), repeat(choice(',', $.parameter)))),
    ),
    parameter: $ => prec.right(seq(
      field('name', $._name),
      optional(seq(':', required($, alias($.identifier, $.qualifier)))),
      optional(seq('=', optional(field('default', $._value)))),
    )),
    macro_end: $ => keyword($, /\.endm(acro)?/i),

    conditional_start: $ => choice(
      seq(keyword($, /\.if(eq|ne|ge|gt|le|lt|def|ndef|notdef)?/i), field('condition', expressions($))),
      seq(keyword($, /\.if(b|nb|c|nc|eqs|nes)/i), repeat($._argument)),
    ),
    conditional_branch: $ => choice(
      seq(keyword($, /\.elseif/i), field('condition', expressions($))),
      keyword($, /\.else/i),
    ),
    conditional_end: $ => keyword($, /\.endif/i),

    repeat_start: $ => choice(
      seq(keyword($, /\.rept?/i), field('count', expressions($))),
      seq(keyword($, /\.irpc?/i), required($, seq(alias($._loop_parameter, $.parameter), repeat($._argument)))),
    ),
    _loop_parameter: $ => field('name', $._name),
    repeat_end: $ => keyword($, /\.endr/i),

    descriptor_start: $ => choice(
      seq(keyword($, /\.amdhsa_kernel/), field('name', required($, choice($._name, $.string)))),
      keyword($, /\.amd_kernel_code_t/),
    ),
    descriptor_field: $ => seq(field('name', keyword($, /\.amdhsa_\w+/)), field('value', expressions($))),
    descriptor_end: $ => keyword($, /\.end_(amdhsa_kernel|amd_kernel_code_t)/),

    // The one statement of several lines. Without its end it is the opening directive alone.
    metadata: $ => seq(
      keyword($, /\.(amdgpu|amdgpu_pal|amd_amdgpu_hsa)_metadata/),
      optional(seq($._metadata_follows, optional($.yaml), alias($._metadata_end, $.directive_name))),
    ),
    yaml: $ => repeat1(choice($._yaml_text, $.substitution)),

    // llvm-objdump prints each instruction's address and words as a comment, so only its other lines need rules.

    listing_header: _ => token(choice(
      /[^\s;,#][^\t\r\n;,]*:[ \t]+file format [\w-]+/,
      /Disassembly of section [^\r\n]*/,
      '...',
    )),
    listing_label: $ => choice(
      seq($.address, required($, choice($._listing_name, seq(field('name', $.identifier), required($, ':'))))),
      $._listing_name,
    ),
    _listing_name: $ => seq('<', required($, seq(
      field('name', alias(/[^\s<>;/]([^\r\n<>;]|<[^\r\n;]*>[^\r\n:>])*/, $.identifier)),
      required($, '>:'),
    ))),
    address: _ => /\d[\da-f]{15}/,

    // Operands

    // Commas are optional. A flag that is also a likely name, as `done` is, counts as one only after an operand.
    _argument: $ => choice(
      ',',
      prec.right(seq($._operand, repeat(choice(
        alias($._trailing_modifier, $.modifier),
        alias($._trailing_keyword_argument, $.keyword_argument),
      )))),
    ),
    _operand: $ => choice($._value, $.modifier, $.keyword_argument, $.symbol_type, $.bare_operator),
    _value: $ => choice(
      $._expression,
      $._any_register,
      $.negated,
      $.absolute,
      $.list,
      $.evaluation,
      $.bracketed_text,
    ),

    _any_register: $ => choice($.register, $.register_range, alias($._register_concatenation, $.concatenation)),
    register: _ => token(choice(/(v|s|a|acc|ttmp)\d+(\.[lh])?/, ...SPECIAL_REGISTERS)),
    register_range: $ => prec(SUFFIX, seq(
      field('file', choice(alias($._register_file, $.register_file), $.substitution, $.concatenation)),
      '[',
      field('first', required($, $._expression)),
      optional(seq(':', field('last', required($, $._expression)))),
      required($, ']'),
      optional(alias(token.immediate(/\.[lh]/), $.register_half)),
    )),
    _register_file: _ => /v|s|a|acc|ttmp/,

    negated: $ => seq('-', choice($._any_register, $.absolute)),
    absolute: $ => seq(
      '|',
      required($, seq(optional('-'), required($, choice($._any_register, $._primary)))),
      required($, '|'),
    ),
    list: $ => seq('[', repeat(choice(',', $._value)), required($, ']')),

    modifier: $ => choice(
      field('name', alias($._flag, $.modifier_name)),
      seq(
        field('name', choice(word($, $.modifier_name), $.substitution, $.concatenation)),
        ':',
        field('value', required($, choice($._expression, $.list))),
      ),
    ),
    _trailing_modifier: $ => field('name', alias($._trailing_flag, $.modifier_name)),
    _flag: _ => /(no)?(glc|slc|dlc|sc0|sc1)|offen|idxen|addr64|row_(half_)?mirror|scale_offset|matrix_[ab]_reuse/,
    _trailing_flag: _ => /(no)?(nt|nv|gds|lds|tfe|lwe|unorm|da|r128|a16|d16|clamp)|high|compr|vm|done|row_en/,

    symbol_type: _ => /[@#][A-Za-z_]\w*/,

    // Arguments that only a macro takes. The last two are for `.altmacro`.

    keyword_argument: $ => keywordArgument($, choice($.identifier, $._register_file, $.register, $._flag)),
    _trailing_keyword_argument: $ => keywordArgument($, $._trailing_flag),
    bare_operator: _ => choice(...BARE_OPERATORS),
    evaluation: $ => seq('%', required($, $._expression)),
    bracketed_text: $ => seq(
      '<',
      repeat(choice(/([^\s>!;/\\]|![^\r\n])+/, '/', $.substitution)),
      required($, '>'),
    ),

    // Expressions

    _expression: $ => choice($._primary, $.unary_expression, $.binary_expression),
    _primary: $ => choice(
      $._name,
      $.numeric_label_reference,
      $.number,
      alias($._numeric_concatenation, $.concatenation),
      $.character,
      $.string,
      $.call,
      $.relocation,
      $.parenthesized_expression,
    ),

    unary_expression: $ => prec(UNARY, seq(
      field('operator', choice('-', '+', '~', '!')),
      field('operand', required($, $._expression)),
    )),
    binary_expression: $ => choice(...BINARY_OPERATORS.map((operators, index) => prec.left(index + 1, seq(
      field('left', $._expression),
      field('operator', operators.length > 1 ? choice(...operators) : operators[0]),
      field('right', required($, $._expression)),
    )))),
    // A macro may be called as `name(a, b)`, and an argument may stand for an operator.
    parenthesized_expression: $ => seq('(', repeat(choice(',', $._expression)), required($, ')')),
    call: $ => seq(
      field('function', $._name),
      token.immediate('('),
      repeat(choice(',', $._value)),
      required($, ')'),
    ),
    relocation: $ => seq(field('symbol', choice($._name, $.string)), $.specifier),
    specifier: _ => token.immediate(/(@\w+)+/),

    numeric_label_reference: _ => /\d+[bf]/,
    // Letters may follow the digits: `0x1f`, `0ffh`, `1ULL`, and the `2D` of `dim:2D`.
    number: _ => token(choice(/\.?\d[\w.]*/, /(\d+\.?\d*|\.\d+)[eE][+-]\d+/, /0[xX][\da-fA-F.]+[pP][+-]\d+/)),
    character: _ => /'([^\\\r\n]|\\[^\r\n])'/,

    string: $ => seq(
      '"',
      repeat(choice($._string_text, $.escape_sequence, alias($._pasted_substitution, $.substitution))),
      required($, token.immediate('"')),
    ),
    _string_text: _ => token.immediate(prec(1, /[^"\\\r\n]+/)),
    escape_sequence: _ => token.immediate(/\\([0-7]{1,3}|x[\da-fA-F]+|[bfnrt"\\])/),

    // Names

    _name: $ => choice(word($, $.identifier), $.substitution, $.concatenation),
    _defined_name: $ => choice(
      $._name,
      alias($._dotted_name, $.identifier),
      alias($._dotted_concatenation, $.concatenation),
    ),

    // One word that is pasted together from text and macro arguments, as `buffer_load_dwordx\size` is.
    concatenation: $ => choice(
      seq($.substitution, repeat1($._pasted_part)),
      seq(word($, $.fragment), pastedParts($)),
    ),
    _numeric_concatenation: $ => seq(alias($.number, $.fragment), pastedParts($)),
    _register_concatenation: $ => seq(alias($.register, $.fragment), pastedParts($)),
    _dotted_concatenation: $ => seq(alias($._dotted_name, $.fragment), pastedParts($)),
    _pasted_part: $ => choice(
      alias($._pasted_substitution, $.substitution),
      alias(token.immediate(/[\w.$]+/), $.fragment),
    ),
    _pasted_substitution: _ => token.immediate(SUBSTITUTION),
    substitution: _ => SUBSTITUTION,

    _dotted_name: _ => /\.[\w.$?]*/,
    identifier: _ => /[A-Za-z_.$][\w.$?]*/,

    invalid: _ => token(prec(-1, /[\w.$]+|[^ \t\r\n]/)),
  },
});

/**
 * A rule that must come next, unless the line ends first.
 *
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral} rule
 * @returns {ChoiceRule}
 */
function required($, rule) {
  return choice(rule, $.unfinished);
}

/**
 * One expression, or several in a row, which a macro's arguments may join into one: `.if \a \operator \b`.
 *
 * @param {GrammarSymbols<string>} $
 * @returns {ChoiceRule}
 */
function expressions($) {
  return required($, repeat1($._expression));
}

/**
 * @param {GrammarSymbols<string>} $
 * @param {RegExp} spellings
 * @returns {AliasRule}
 */
function keyword($, spellings) {
  return alias(spellings, $.directive_name);
}

/**
 * Any plain name. The lexer singles out `v` and its kin, but without a `[` they are names like the rest.
 *
 * @param {GrammarSymbols<string>} $
 * @param {SymbolRule<string>} node
 * @returns {AliasRule}
 */
function word($, node) {
  return alias(choice($.identifier, $._register_file), node);
}

/**
 * `name=value`, where the name may be spelt like a register or a flag.
 *
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral} name
 * @returns {PrecRightRule}
 */
function keywordArgument($, name) {
  return prec.right(seq(field('name', alias(name, $.identifier)), '=', optional(field('value', $._value))));
}

/**
 * What follows the first fragment of a concatenation.
 *
 * @param {GrammarSymbols<string>} $
 * @returns {SeqRule}
 */
function pastedParts($) {
  return seq(alias($._pasted_substitution, $.substitution), repeat($._pasted_part));
}
