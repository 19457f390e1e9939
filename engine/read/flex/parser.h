/* What the parts of the flex reader share. It reads a file line by line, as flex does, so after an
 * error it goes on at the next line, or after the rule's action. */
#pragma once

#include "engine/syntax/grammar-builder.h"

#include <glib/gi18n-lib.h>

/* What (?isx:...) turns on and off. */
typedef enum
{
  SW_FLEX_CASELESS = 1,
  SW_FLEX_DOT_ALL = 2,
  SW_FLEX_EXTENDED = 4,
} SwFlexFlags;

#define SW_FLEX_N_FLAG_SETS 8

/* The loosest operator of a pattern that no parentheses enclose. */
typedef enum
{
  SW_FLEX_BINDS_ATOM,
  SW_FLEX_BINDS_SERIES,
  SW_FLEX_BINDS_UNION,
  SW_FLEX_BINDS_COUNT, /* a POSIX {n}, which takes in all that comes before it */
} SwFlexBinding;

/* A definition as it reads under one set of flags. */
typedef struct
{
  gboolean is_read;
  const SwDefinition *definition; /* NULL if its text is no pattern by itself */
  SwFlexBinding binding;
} SwFlexReading;

/* A name definition. Flex puts its text where it is mentioned, and only then reads it. */
typedef struct
{
  const char *name;
  SwSpan name_span;
  SwSpan text; /* empty after an error */
  guint32 symbol;
  gboolean is_open; /* its text is being read */
  gboolean is_used;
  SwFlexReading readings[SW_FLEX_N_FLAG_SETS];
} SwFlexName;

typedef struct
{
  const char *name;
  SwSpan name_span;
  guint32 symbol;
  gboolean is_exclusive;
  SwIndices rules;  /* those that are active in it, by index */
  guint32 eof_rule; /* or SW_NONE */
} SwFlexCondition;

typedef struct
{
  SwPatternDef pattern; /* with no number; an <<EOF>> rule has no expression */
  gboolean is_placed;   /* a scanner has its expression, so any other needs a copy */
} SwFlexRule;

typedef SW_VECTOR (SwSpan) SwFlexSpans;

typedef struct
{
  gboolean is_caseless;
  gboolean has_no_default;
  gboolean is_lex;   /* lex-compat */
  gboolean is_posix; /* posix-compat */
  guint n_keys;      /* 128 or 256 if the file says so, else 0 */
  gboolean has_full_tables;
  gboolean has_classes; /* ecs */
} SwFlexOptions;

typedef struct
{
  SwGrammarBuilder *builder;
  SwSource *source;
  const char *text;
  guint32 at;
  GPtrArray *diagnostics;
  gboolean is_quiet;    /* it reports nothing */
  GHashTable *reported; /* the offsets that have a message */

  SwFlexOptions options;
  SwLexerCode *code;
  SwFlexSpans definition_code;
  SwFlexSpans prologue;
  SwFlexSpans rule_code; /* actions, and what stands between rules */
  SwSpan rules_span;     /* from the first "%%" to the second */

  GPtrArray *names;
  GHashTable *names_by_text;
  SW_VECTOR (SwFlexCondition) conditions;
  GHashTable *conditions_by_name; /* to the index plus one */
  SW_VECTOR (SwFlexRule) rules;
  guint n_numbered; /* of the rules: all but those for <<EOF>> */
  guint depth;      /* of parentheses and definitions */

  SW_VECTOR (SwSymbol) symbols;
  SW_VECTOR (SwReference) references;
  SW_VECTOR (SwStatementStart) statements; /* the lines that flex reads, and does not copy */
} SwFlexParser;

static inline SwSpan
sw_flex_span (const SwFlexParser *parser, guint32 start, guint32 end)
{
  return (SwSpan){ parser->source, start, end };
}

static inline gboolean
sw_flex_is_blank (int c)
{
  return c == ' ' || c == '\t';
}

/* text.c. Each function that takes an offset returns one. */

/* Whether a line or the file ends here. */
gboolean sw_flex_ends_line (const SwSource *source, guint32 at);
/* In any letter case. */
gboolean sw_flex_has_text (const SwSource *source, guint32 at, const char *text);
guint32 sw_flex_find_line_end (const SwSource *source, guint32 at);
guint32 sw_flex_find_next_line (const SwSource *source, guint32 at);
guint32 sw_flex_skip_blanks (const SwSource *source, guint32 at);
/* A name of a definition or a start condition, if one starts here. */
guint32 sw_flex_skip_name (const SwSource *source, guint32 at);
/* Without white space at its end. */
SwSpan sw_flex_trim (SwSpan span);

/* parser.c */

/* A place gets one message, however often its text is read. NULL if none was added. */
SwDiagnostic *sw_flex_report (SwFlexParser *parser, SwSeverity severity, SwSpan span,
                              const char *format, ...) G_GNUC_PRINTF (4, 5);
#define sw_flex_error(parser, ...) sw_flex_report ((parser), SW_SEVERITY_ERROR, __VA_ARGS__)
#define sw_flex_warn(parser, ...) sw_flex_report ((parser), SW_SEVERITY_WARNING, __VA_ARGS__)
/* An error for a name that is not known. The nearest may be NULL. Takes the message. */
void sw_flex_report_unknown (SwFlexParser *parser, SwSpan name, char *message, const char *nearest);
/* The index of a start condition, or SW_NONE. */
guint32 sw_flex_find_condition (const SwFlexParser *parser, SwSpan name);
void sw_flex_add_condition (SwFlexParser *parser, SwFlexCondition condition);
guint32 sw_flex_declare (SwFlexParser *parser, SwSymbolKind kind, const char *name,
                         SwSpan name_span, SwSpan span);
/* One starts at parser->at. */
void sw_flex_note_statement (SwFlexParser *parser, gboolean is_rule);
void sw_flex_note_use (SwFlexParser *parser, SwSpan span, guint32 symbol);

/* code.c. Each starts at parser->at, and moves it. */

/* Past a C comment. */
void sw_flex_skip_comment (SwFlexParser *parser);
/* To the line after an action, or after a "%{" block among the rules. Returns its code. */
SwSpan sw_flex_skip_action (SwFlexParser *parser);
/* To the line after a "%{" block that stands before the rules, or a %top block. */
SwSpan sw_flex_skip_block (SwFlexParser *parser);
SwSpan sw_flex_skip_top (SwFlexParser *parser);

/* options.c: the rest of a %option line. */
void sw_flex_parse_options (SwFlexParser *parser);
/* How many keys the scanner's tables have. */
guint sw_flex_count_keys (const SwFlexOptions *options);
/* Those that may stand after %option, in a list that ends with NULL. */
const char *const *sw_flex_get_option_names (void);

/* declarations.c: the first section. Returns whether it ends with "%%". */
gboolean sw_flex_parse_declarations (SwFlexParser *parser);
/* rules.c: the second and the third. */
void sw_flex_parse_rules (SwFlexParser *parser);

/* pattern.c: sets a rule's expression, anchor and trail. Returns FALSE after an error. The parser
 * is then somewhere in the pattern. */
gboolean sw_flex_parse_pattern (SwFlexParser *parser, gboolean may_be_anchored,
                                gboolean follows_bar, SwPatternDef *pattern);
/* Gives the tree the definitions that no rule mentions, where they are patterns. */
void sw_flex_read_unused_names (SwFlexParser *parser);

/* scanners.c: makes an instance of each start condition. */
void sw_flex_add_scanners (SwFlexParser *parser);
