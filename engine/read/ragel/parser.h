/* What the parts of the parser share.
 *
 * A function that parses starts at its first token and leaves the lexer after its last. A syntax
 * error stops the parser: from then on every token is the end of the file, so all loops end and
 * callers need check only for NULL. Other errors are reported, and parsing goes on. */
#pragma once

#include "engine/read/ragel/lexer.h"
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
} SwOpenSpec;

typedef struct
{
  const SwReadOptions *options;
  gboolean allows_undefined;
  GPtrArray *diagnostics;
  SwFile *file;
  SwArena *arena;
  SwLexer lexer;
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
  guint n_errors;
  gboolean has_stopped;
} SwRagelParser;

/* parser.c */

void sw_ragel_parser_next (SwRagelParser *parser);
gboolean sw_ragel_parser_accept (SwRagelParser *parser, int kind);
/* Stops the parser unless the token is this character. */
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
/* These report an error and stop. */
void sw_ragel_parser_fail (SwRagelParser *parser, SwSpan span, const char *message);
void sw_ragel_parser_fail_at_token (SwRagelParser *parser, const char *message);
void sw_ragel_parser_fail_as_ragel_7 (SwRagelParser *parser, SwSpan span);
/* Stops the parser and returns FALSE if the value is past the limit. */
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

void sw_parse_statement (SwRagelParser *parser);
/* Reads a statement that may stand between a scanner's patterns, if one is next. */
gboolean sw_parse_statement_in_scanner (SwRagelParser *parser);
SwExpr *sw_parse_join (SwRagelParser *parser);
SwExpr *sw_parse_scanner (SwRagelParser *parser);
/* Returns FALSE if no embedding is next, or after an error. */
gboolean sw_parse_embedding (SwRagelParser *parser, SwEmbedding *embedding);
const SwActionDef *sw_parse_action_use (SwRagelParser *parser);

/* root-cause.c */

/* Call it once the parser has read all that it can. It may replace the diagnostics from the index
 * first on, and may fail a parse that has found no specification. */
void sw_ragel_parser_report_root_cause (SwRagelParser *parser, guint first);

/* include.c, import.c and find-file.c */

void sw_parse_include (SwRagelParser *parser);
void sw_parse_import (SwRagelParser *parser);
/* Finds and reads the file that a string token names. The parser's file owns the result. */
SwSource *sw_ragel_parser_open_file (SwRagelParser *parser, SwSpan span);
