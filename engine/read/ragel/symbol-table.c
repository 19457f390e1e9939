/* Collects declarations and uses as the parser meets them, and at the end finds what each use
 * means. It does nothing unless the options ask for a symbol table. */
#include "engine/read/ragel/parser.h"

#include <string.h>

#define KIND(kind) (1U << (kind))
#define MACHINE_KINDS (KIND (SW_SYMBOL_RULE) | KIND (SW_SYMBOL_INSTANCE))
#define TARGET_KINDS (MACHINE_KINDS | KIND (SW_SYMBOL_LABEL))

typedef struct
{
  SwSpan span;
  SwSymbolKind kind; /* a label stands for all that a jump can name */
  guint spec;
  guint32 within;   /* the definition around it */
  SwSpan qualifier; /* the name before its "::" */
} Use;

struct SwSymbolCollector
{
  GArray *symbols;
  GArray *references;
  GArray *statements;
  GArray *uses;
  GHashTable *by_name; /* "spec name" to a GArray of symbols' indices */
  guint32 within;
};

SwSymbolCollector *
sw_symbol_collector_new (void)
{
  SwSymbolCollector *self = g_new (SwSymbolCollector, 1);

  *self = (SwSymbolCollector){
    .symbols = g_array_new (FALSE, FALSE, sizeof (SwSymbol)),
    .references = g_array_new (FALSE, FALSE, sizeof (SwReference)),
    .statements = g_array_new (FALSE, FALSE, sizeof (SwStatementStart)),
    .uses = g_array_new (FALSE, FALSE, sizeof (Use)),
    .by_name =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref),
    .within = SW_NONE,
  };
  return self;
}

void
sw_symbol_collector_free (SwSymbolCollector *self)
{
  g_array_unref (self->symbols);
  g_array_unref (self->references);
  g_array_unref (self->statements);
  g_array_unref (self->uses);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

static SwSymbol *
get_symbol (const SwSymbolCollector *self, guint32 index)
{
  return &g_array_index (self->symbols, SwSymbol, index);
}

static guint32
add_symbol (SwSymbolCollector *self, SwSymbol symbol)
{
  g_autofree char *key = g_strdup_printf ("%u %s", symbol.spec, symbol.name);
  GArray *alike = g_hash_table_lookup (self->by_name, key);
  guint32 index = self->symbols->len;

  if (alike == NULL)
    {
      alike = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_hash_table_insert (self->by_name, g_steal_pointer (&key), alike);
    }
  g_array_append_val (alike, index);
  g_array_append_val (self->symbols, symbol);
  return index;
}

static void
add_reference (SwSymbolCollector *self, SwSpan span, guint32 symbol, gboolean is_in_host_code)
{
  SwReference reference = { span, symbol, is_in_host_code };

  g_array_append_val (self->references, reference);
}

guint32
sw_ragel_parser_declare (SwRagelParser *parser, SwSymbolKind kind, const char *name, SwSpan span)
{
  SwSymbolCollector *self = parser->symbols;
  SwSymbol symbol = { kind, name, span, span, parser->current->index, .parent = SW_NONE };

  if (self == NULL || name == NULL)
    return SW_NONE;
  if (kind == SW_SYMBOL_LABEL)
    symbol.parent = self->within;
  else if ((KIND (kind) & MACHINE_KINDS) != 0)
    self->within = self->symbols->len;
  return add_symbol (self, symbol);
}

void
sw_ragel_parser_end_declaration (SwRagelParser *parser, guint32 symbol, SwSpan span,
                                 gboolean is_imported)
{
  if (symbol == SW_NONE)
    return;
  get_symbol (parser->symbols, symbol)->span = span;
  get_symbol (parser->symbols, symbol)->is_imported = is_imported;
  parser->symbols->within = SW_NONE;
}

void
sw_ragel_parser_note_statement (SwRagelParser *parser, guint32 offset, gboolean is_in_scanner)
{
  SwStatementStart start = { parser->lexer.opener, offset,
                             parser->current != NULL ? parser->current->index : SW_NONE,
                             .is_in_scanner = is_in_scanner };

  if (parser->symbols == NULL)
    return;
  start.n_symbols = parser->symbols->symbols->len;
  g_array_append_val (parser->symbols->statements, start);
}

void
sw_ragel_parser_note_use (SwRagelParser *parser, SwSpan span, SwSymbolKind kind)
{
  SwSymbolCollector *self = parser->symbols;

  if (self == NULL)
    return;

  Use use = { span, kind, parser->current->index, .within = self->within };
  const Use *last =
      self->uses->len > 0 ? &g_array_index (self->uses, Use, self->uses->len - 1) : NULL;

  if (last != NULL && last->span.source == span.source && last->span.end + 2 == span.start
      && g_str_has_prefix (span.source->text + last->span.end, "::"))
    use.qualifier = last->span;
  g_array_append_val (self->uses, use);
}

void
sw_ragel_parser_note_file (SwRagelParser *parser, SwSpan span, SwSpan target)
{
  guint32 symbol = sw_ragel_parser_declare (parser, SW_SYMBOL_FILE, target.source->path, target);

  if (symbol != SW_NONE)
    add_reference (parser->symbols, span, symbol, FALSE);
}

/* The symbols of some kinds that a word names, and that lie in a parent unless that is SW_NONE. */
static SwIndices
look_up (const SwSymbolCollector *self, guint spec, SwSpan word, guint kinds, guint32 parent)
{
  g_autofree char *key = g_strdup_printf ("%u %.*s", spec, (int) (word.end - word.start),
                                          word.source->text + word.start);
  const GArray *alike = g_hash_table_lookup (self->by_name, key);
  SwIndices found = { 0 };

  for (guint i = 0; alike != NULL && i < alike->len; i++)
    {
      guint32 index = g_array_index (alike, guint32, i);
      const SwSymbol *symbol = get_symbol (self, index);

      if ((KIND (symbol->kind) & kinds) != 0 && (parent == SW_NONE || symbol->parent == parent))
        sw_vector_push (&found, index);
    }
  return found;
}

/* A label of the nearest definition, or else all that has the name. */
static SwIndices
look_up_target (const SwSymbolCollector *self, const Use *use)
{
  guint32 parent = use->within;
  SwIndices found = { 0 };

  if (use->qualifier.source != NULL)
    {
      g_auto (SwIndices) outer = look_up (self, use->spec, use->qualifier, MACHINE_KINDS, SW_NONE);

      parent = outer.length > 0 ? outer.items[0] : SW_NONE;
    }
  if (parent != SW_NONE)
    found = look_up (self, use->spec, use->span, KIND (SW_SYMBOL_LABEL), parent);
  return found.length > 0 ? found : look_up (self, use->spec, use->span, TARGET_KINDS, SW_NONE);
}

static void
resolve (SwRagelParser *parser, const Use *use)
{
  SwSymbolCollector *self = parser->symbols;
  /* A definition's name is also that of its own priorities and local errors. */
  guint kinds = KIND (use->kind) | (use->kind == SW_SYMBOL_ACTION ? 0 : MACHINE_KINDS);
  g_auto (SwIndices) found = use->kind == SW_SYMBOL_LABEL
                                 ? look_up_target (self, use)
                                 : look_up (self, use->spec, use->span, kinds, SW_NONE);

  if (use->kind != SW_SYMBOL_LABEL)
    found.length = MIN (found.length, 1);
  for (guint32 i = 0; i < found.length; i++)
    add_reference (self, use->span, found.items[i], FALSE);
  if (found.length == 0 && use->kind == SW_SYMBOL_PRIORITY)
    add_symbol (self, (SwSymbol){ use->kind, sw_ragel_parser_keep_text (parser, use->span),
                                  use->span, use->span, use->spec, .parent = SW_NONE });
}

/* Splits a generated name such as main_body into the names that it joins, the longest first. */
static gboolean
resolve_joined (SwSymbolCollector *self, guint spec, SwSpan rest, guint32 parent, guint *n_tries)
{
  for (SwSpan part = rest; part.end > part.start && *n_tries > 0; part.end--)
    {
      if (part.end < rest.end && rest.source->text[part.end] != '_')
        continue;

      g_auto (SwIndices) found =
          look_up_target (self, &(Use){ part, SW_SYMBOL_LABEL, spec, .within = parent });
      SwSpan after = { rest.source, part.end + 1, rest.end };

      (*n_tries)--;
      if (found.length == 0
          || (part.end < rest.end && !resolve_joined (self, spec, after, found.items[0], n_tries)))
        continue;
      for (guint32 i = 0; i < found.length; i++)
        add_reference (self, part, found.items[i], TRUE);
      return TRUE;
    }
  return FALSE;
}

/* Finds the constants that Ragel makes of entry points or exports, by their prefix. */
static void
resolve_generated (SwSymbolCollector *self, guint spec, SwSource *source, const char *prefix)
{
  for (const char *at = source->text; (at = strstr (at, prefix)) != NULL; at++)
    {
      guint32 start = (guint32) (at - source->text);
      SwSpan rest = { source, start + (guint32) strlen (prefix), sw_skip_word (source, start) };
      guint n_tries = 100;

      if (start == 0 || !(sw_is_word_start (at[-1]) || g_ascii_isdigit (at[-1])))
        resolve_joined (self, spec, rest, SW_NONE, &n_tries);
    }
}

void
sw_ragel_parser_finish_symbols (SwRagelParser *parser)
{
  static const char *const infixes[] = { "en_", "ex_" };
  SwSymbolCollector *self = parser->symbols;
  SwFile *file = parser->file;
  SwSymbolTable *table = &file->symbols;

  if (self == NULL)
    return;
  for (guint i = 0; i < self->uses->len; i++)
    resolve (parser, &g_array_index (self->uses, Use, i));
  for (guint spec = 0; spec < file->n_specs; spec++)
    for (guint i = 0; i < G_N_ELEMENTS (infixes); i++)
      {
        g_autofree char *prefix =
            sw_segments_have_no_prefix (file->segments, file->n_segments, spec)
                ? g_strdup (infixes[i])
                : g_strconcat (file->specs[spec]->name, "_", infixes[i], NULL);

        for (guint j = 0; j < file->sources->len; j++)
          resolve_generated (self, spec, file->sources->pdata[j], prefix);
      }
  table->symbols = sw_ragel_parser_take_items (parser, self->symbols, 0, &table->n_symbols);
  table->references =
      sw_ragel_parser_take_items (parser, self->references, 0, &table->n_references);
  table->statements =
      sw_ragel_parser_take_items (parser, self->statements, 0, &table->n_statements);
}
