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
  guint64 included_bytes;
  guint n_errors;
  gboolean has_stopped;
} SwParser;

/* parser.c */

void sw_parser_next (SwParser *parser);
gboolean sw_parser_accept (SwParser *parser, int kind);
/* Stops the parser unless the token is this character. */
gboolean sw_parser_expect (SwParser *parser, char character);
/* Reads a word into the arena, or stops the parser with the message and returns NULL. */
const char *sw_parser_expect_word (SwParser *parser, const char *message);
/* A copy that lasts until the next call. */
const char *sw_parser_get_text (SwParser *parser, SwSpan span);
const char *sw_parser_keep_text (SwParser *parser, SwSpan span);
/* From start to the end of the last token read. */
SwSpan sw_parser_span_from (const SwParser *parser, guint32 start);
/* Moves the array's items from base on into the arena. */
gpointer sw_parser_take_items (SwParser *parser, GArray *array, guint base, guint *n_items);

/* Returns NULL if the parser has stopped already. */
SwDiagnostic *sw_parser_error (SwParser *parser, SwSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void sw_parser_stop (SwParser *parser);
/* These report an error and stop. */
void sw_parser_fail (SwParser *parser, SwSpan span, const char *message);
void sw_parser_fail_at_token (SwParser *parser, const char *message);
void sw_parser_fail_as_ragel_7 (SwParser *parser, SwSpan span);
/* Stops the parser and returns FALSE if the value is past the limit. */
gboolean sw_parser_check_limit (SwParser *parser, SwSpan span, SwLimit limit, guint64 value);
/* The same for cancelling, and for the memory held plus that many bytes. */
gboolean sw_parser_check_budget (SwParser *parser, SwSpan span, guint64 bytes);

/* open-spec.c */

/* Makes the specification of that name the current one. Returns whether it is new. */
gboolean sw_parser_select_spec (SwParser *parser, const char *name, SwSpan span);
/* Notes that the current specification holds that one, and returns FALSE if it did already. */
gboolean sw_parser_note_included (SwParser *parser, const char *name, const SwSource *source);
void sw_open_spec_free (SwOpenSpec *open);
/* Copies the node into the current specification. Its children must be there already. */
SwExpr *sw_parser_add_expr (SwParser *parser, const SwExpr *expr);
SwExpr *sw_parser_add_literal (SwParser *parser, SwPendingLiteral literal);
SwActionDef *sw_parser_add_action (SwParser *parser, const char *name, const SwCode *code);
/* Call this before reading the definition's expression, and the next after. */
SwDefinition *sw_parser_begin_definition (SwParser *parser, SwSpan name);
void sw_parser_add_definition (SwParser *parser, SwDefinition *definition);
/* The number of a name in priority_names or local_error_names. The name is not copied. */
guint sw_number_name (GHashTable *names, const char *name);

/* builtin.c */

void sw_parser_add_builtins (SwParser *parser);
gboolean sw_builtin_names_outer_keys (const SwDefinition *definition);
void sw_parser_finish_builtins (SwParser *parser, SwOpenSpec *open);

/* literal.c */

void sw_parser_finish_literals (SwParser *parser, SwOpenSpec *open);
/* The bytes that a string token stands for. The caller frees them. */
GString *sw_decode_string (SwSpan span);

/* action-code.c */

/* The token is the '{'. */
const SwCode *sw_parse_code_block (SwParser *parser);
/* Reads the host expression that follows the token, and its ';'. */
const SwCode *sw_parse_code_expression (SwParser *parser);

/* statement.c, expression.c and embedding.c */

void sw_parse_statement (SwParser *parser);
/* Reads a statement that may stand between a scanner's patterns, if one is next. */
gboolean sw_parse_statement_in_scanner (SwParser *parser);
SwExpr *sw_parse_join (SwParser *parser);
SwExpr *sw_parse_scanner (SwParser *parser);
/* Returns FALSE if no embedding is next, or after an error. */
gboolean sw_parse_embedding (SwParser *parser, SwEmbedding *embedding);
const SwActionDef *sw_parse_action_use (SwParser *parser);

/* root-cause.c */

/* Call it once the parser has read all that it can. It may replace the diagnostics from the index
 * first on, and may fail a parse that has found no specification. */
void sw_parser_report_root_cause (SwParser *parser, guint first);

/* include.c, import.c and find-file.c */

void sw_parse_include (SwParser *parser);
void sw_parse_import (SwParser *parser);
/* Finds and reads the file that a string token names. The parser's file owns the result. */
SwSource *sw_parser_open_file (SwParser *parser, SwSpan span);
