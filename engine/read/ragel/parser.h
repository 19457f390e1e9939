/* What the parts of the parser share.
 *
 * A function that parses starts at its first token and leaves the lexer after its last. A syntax
 * error stops the parser: from then on every token is the end of the file, so all loops end and
 * callers need check only for NULL. The loop over statements then recovers, unless the parser has
 * given up. Other errors are reported, and parsing goes on. */
#pragma once

#include "engine/base/vector.h"
#include "engine/read/ragel/lex/lexer.h"
#include "engine/syntax/reader.h"

/* A literal as it was spelled. Its keys must wait for the end of the file, because an alphtype
 * statement applies to all of its specification, wherever it stands. */
typedef struct
{
  SwExpr *expr;
  SwToken low;  /* a negative number's span starts at its '-' */
  SwToken high; /* of kind 0 unless this is a range */
  gboolean is_imported;
} SwPendingLiteral;

/* A specification that is still being read. */
typedef struct
{
  SwSpec *spec;
  guint index;
  GPtrArray *definitions;
  GPtrArray *actions;
  GHashTable *definitions_by_name;
  GHashTable *actions_by_name;
  GHashTable *priority_names; /* each to its number plus one, as is the next */
  GHashTable *local_error_names;
  GHashTable *included; /* a set of "name path" */
  GArray *literals;     /* of SwPendingLiteral */
  guint priority_name;  /* those of the definition that began last */
  guint local_error_name;
  const SwDefinition *defining;
  GHashTable *excused_names; /* not to be reported as undefined, or not again */
  gboolean has_lost_names;   /* to a missing file, say, so that no name can be called undefined */
} SwOpenSpec;

typedef struct
{
  const char *name;
  SwSymbolKind kind;
  const SwOpenSpec *open;
  const SwDefinition *within;
  SwDiagnostic *diagnostic;
} SwUndefinedName;

/* How things stood at the start of a statement, or of a scanner's pattern. */
typedef struct
{
  SwRagelLexer lexer;
  gboolean is_in_scanner;
  guint n_literals;
  SwOpenSpec *open;
} SwResumePoint;

typedef struct SwSymbolCollector SwSymbolCollector;

typedef struct
{
  const SwReadOptions *options;
  gboolean allows_undefined;
  GPtrArray *diagnostics;
  SwFile *file;
  SwArena *arena;
  SwRagelLexer lexer;
  SwOpenSpec *current; /* NULL before the first machine statement */
  GPtrArray *specs;    /* of SwOpenSpec */
  GHashTable *specs_by_name;
  GHashTable *sources_by_path;
  GHashTable *outlines; /* from a source to where its specifications are */
  GArray *segments;
  GArray *comments;
  GArray *operands; /* stacks for the lists that are being read */
  GArray *labels;
  GArray *embeddings;
  GArray *pieces;
  GString *word;
  guint depth;
  guint include_depth;
  const char *included_spec; /* the name of the one being included; NULL at depth 0 */
  guint64 included_bytes;
  GArray *undefined;          /* of SwUndefinedName */
  SwSymbolCollector *symbols; /* NULL unless it reads for an editor */
  SwResumePoint point;
  guint first_diagnostic;
  guint n_errors;
  guint n_recoveries;
  guint n_faults; /* errors, reported or not, that leave an expression unfit to build */
  /* Text that is valid but more likely a slip, such as a literal of several lines, is an error. */
  gboolean is_suspicious;
  gboolean has_suspects;
  gboolean has_stopped;
  gboolean has_given_up;
} SwRagelParser;

/* parser.c */

void sw_ragel_parser_next (SwRagelParser *parser);
gboolean sw_ragel_parser_accept (SwRagelParser *parser, int kind);
/* Stops the parser unless the token is this character. A ';' that is missing before another
 * statement is an error, but is taken as read. */
gboolean sw_ragel_parser_expect (SwRagelParser *parser, char character);
/* Reads a word into the arena, or stops the parser with the message and returns NULL. */
const char *sw_ragel_parser_expect_word (SwRagelParser *parser, const char *message);
/* A copy that lasts until the next call. */
const char *sw_ragel_parser_get_text (SwRagelParser *parser, SwSpan span);
const char *sw_ragel_parser_keep_text (SwRagelParser *parser, SwSpan span);
/* From start to the end of the last token read. */
SwSpan sw_ragel_parser_span_from (const SwRagelParser *parser, guint32 start);
/* Moves the array's items from base on into the arena. */
gpointer sw_ragel_parser_take_items (SwRagelParser *parser, GArray *array, guint base,
                                     guint *n_items);

/* Returns NULL if the parser has stopped already. */
SwDiagnostic *sw_ragel_parser_error (SwRagelParser *parser, SwSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void sw_ragel_parser_stop (SwRagelParser *parser);
void sw_ragel_parser_give_up (SwRagelParser *parser);
/* These report an error and stop. */
void sw_ragel_parser_fail (SwRagelParser *parser, SwSpan span, const char *message);
void sw_ragel_parser_fail_at_token (SwRagelParser *parser, const char *message);
/* Notes such text, and fails if the parser is suspicious. */
void sw_ragel_parser_suspect (SwRagelParser *parser, SwSpan span, const char *message);
/* This one gives up. */
void sw_ragel_parser_fail_as_ragel_7 (SwRagelParser *parser, SwSpan span);
/* Gives up and returns FALSE if the value is past the limit. */
gboolean sw_ragel_parser_check_limit (SwRagelParser *parser, SwSpan span, SwLimit limit,
                                      guint64 value);
/* The same for cancelling, and for the memory held plus that many bytes. */
gboolean sw_ragel_parser_check_budget (SwRagelParser *parser, SwSpan span, guint64 bytes);

/* open-spec.c */

/* Makes the specification of that name the current one. Returns whether it is new. */
gboolean sw_ragel_parser_select_spec (SwRagelParser *parser, const char *name, SwSpan span);
/* Notes that the current specification holds that one, and returns FALSE if it did already. */
gboolean sw_ragel_parser_note_included (SwRagelParser *parser, const char *name,
                                        const SwSource *source);
void sw_open_spec_free (SwOpenSpec *open);
/* Copies the node into the current specification. Its children must be there already. */
SwExpr *sw_ragel_parser_add_expr (SwRagelParser *parser, const SwExpr *expr);
SwExpr *sw_ragel_parser_add_literal (SwRagelParser *parser, SwPendingLiteral literal);
SwActionDef *sw_ragel_parser_add_action (SwRagelParser *parser, const char *name,
                                         const SwCode *code);
/* Call this before reading the definition's expression, and the next after. */
SwDefinition *sw_ragel_parser_begin_definition (SwRagelParser *parser, SwSpan name);
void sw_ragel_parser_add_definition (SwRagelParser *parser, SwDefinition *definition);
/* The number of a name in priority_names or local_error_names. The name is not copied. */
guint sw_number_name (GHashTable *names, const char *name);

/* builtin.c */

void sw_ragel_parser_add_builtins (SwRagelParser *parser);
gboolean sw_builtin_names_outer_keys (const SwDefinition *definition);
void sw_ragel_parser_finish_builtins (SwRagelParser *parser, SwOpenSpec *open);

/* literal.c */

void sw_ragel_parser_finish_literals (SwRagelParser *parser, SwOpenSpec *open);
/* The bytes that a string token stands for. The caller frees them. */
GString *sw_decode_string (SwSpan span);

/* action-code.c */

/* The token is the '{'. */
const SwCode *sw_parse_code_block (SwRagelParser *parser);
/* Reads the host expression that follows the token, and its ';'. */
const SwCode *sw_parse_code_expression (SwRagelParser *parser);

/* statement.c, expression.c and embedding.c */

/* Up to the end of the section, or in an included file up to the next machine statement. */
void sw_parse_statements (SwRagelParser *parser);
/* Reads a statement that may stand between a scanner's patterns, if one is next. */
gboolean sw_parse_statement_in_scanner (SwRagelParser *parser);
SwExpr *sw_parse_join (SwRagelParser *parser);
SwExpr *sw_parse_scanner (SwRagelParser *parser);
/* Returns FALSE if no embedding is next, or after an error. */
gboolean sw_parse_embedding (SwRagelParser *parser, SwEmbedding *embedding);
const SwActionDef *sw_parse_action_use (SwRagelParser *parser);

/* recover.c */

void sw_ragel_parser_begin_statement (SwRagelParser *parser, gboolean is_in_scanner);
/* If the parser has stopped in the statement that began last, moves on to the next. */
void sw_ragel_parser_recover (SwRagelParser *parser);
/* Takes back the diagnostics that were reported last and lie in or after a span, but for one. */
void sw_ragel_parser_withdraw (SwRagelParser *parser, SwSpan from, const SwDiagnostic *kept);

/* root-cause.c */

/* A string or comment that ran on past its line before the parser stopped: in the statement that
 * began last, or anywhere in its file. The span has no source if there is none. */
SwSpan sw_ragel_parser_find_runaway (SwRagelParser *parser, gboolean is_anywhere);
/* Reports it, in the place of the errors that follow it. */
void sw_ragel_parser_blame_runaway (SwRagelParser *parser, SwSpan span);
/* Call it once the parser has read all that it can. It may replace the diagnostics, and may fail a
 * parse that has found no specification. */
void sw_ragel_parser_report_root_cause (SwRagelParser *parser);

/* undefined.c */

/* Returns the message, which is in the arena, whether or not it has reported it. */
const char *sw_ragel_parser_note_undefined (SwRagelParser *parser, SwSpan span, SwSymbolKind kind);
/* None of the words in this text will be reported. */
void sw_ragel_parser_excuse_names (SwRagelParser *parser, SwSpan text);
/* Adds to those errors, once all definitions are known. */
void sw_ragel_parser_add_hints (SwRagelParser *parser);

/* symbol-table.c */

SwSymbolCollector *sw_symbol_collector_new (void);
void sw_symbol_collector_free (SwSymbolCollector *self);
/* The name is not copied. Returns the symbol for the next function, which a label does not need. */
guint32 sw_ragel_parser_declare (SwRagelParser *parser, SwSymbolKind kind, const char *name,
                                 SwSpan span);
void sw_ragel_parser_end_declaration (SwRagelParser *parser, guint32 symbol, SwSpan span,
                                      gboolean is_imported);
void sw_ragel_parser_note_statement (SwRagelParser *parser, guint32 offset, gboolean is_in_scanner);
/* SW_SYMBOL_LABEL stands for all that a jump can name. */
void sw_ragel_parser_note_use (SwRagelParser *parser, SwSpan span, SwSymbolKind kind);
void sw_ragel_parser_note_file (SwRagelParser *parser, SwSpan span, SwSpan target);
void sw_ragel_parser_finish_symbols (SwRagelParser *parser);

/* include.c, import.c and find-file.c */

void sw_parse_include (SwRagelParser *parser);
void sw_parse_import (SwRagelParser *parser);
/* Finds and reads the file that a string token names. The parser's file owns the result. */
SwSource *sw_ragel_parser_open_file (SwRagelParser *parser, SwSpan span);
