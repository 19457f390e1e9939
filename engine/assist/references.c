#include "engine/assist/references.h"

#include "engine/assist/index-private.h"
#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void
add_span (const SwIndex *index, GArray *spans, SwSpan span)
{
  span = sw_index_share_span (index, span);
  if (span.source != NULL)
    g_array_append_val (spans, span);
}

GArray *
sw_assist_find_declarations (const SwIndex *index, guint32 offset)
{
  g_autoptr (GArray) found = sw_index_find_symbols (index, offset);
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (SwSpan));

  for (guint i = 0; i < found->len; i++)
    add_span (index, spans, g_array_index (found, SwFoundSymbol, i).symbol->name_span);
  return sw_spans_make_set (spans);
}

/* All that must keep one name. Symbols belong together if they share any place: a fragment's text
 * has symbols in each root, and an action that it uses may be declared by each. */
typedef struct
{
  GArray *symbols;   /* of SwFoundSymbol */
  GHashTable *known; /* the same, as a set */
  GArray *declarations;
  GArray *uses;
} Namesakes;

static void
namesakes_clear (Namesakes *self)
{
  g_array_unref (self->symbols);
  g_hash_table_unref (self->known);
  g_array_unref (self->declarations);
  g_array_unref (self->uses);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Namesakes, namesakes_clear)

static gboolean
holds_span (const SwIndex *index, const Namesakes *self, SwSpan span)
{
  span = sw_index_share_span (index, span);
  return span.source != NULL
         && (g_array_binary_search (self->declarations, &span, sw_span_compare, NULL)
             || g_array_binary_search (self->uses, &span, sw_span_compare, NULL));
}

static void
add_symbol (Namesakes *self, const SwUnit *unit, const SwSymbol *symbol)
{
  SwFoundSymbol found = { .unit = unit, .symbol = symbol };

  if (g_hash_table_add (self->known, (gpointer) symbol))
    g_array_append_val (self->symbols, found);
}

static void
collect_spans (const SwIndex *index, Namesakes *self, const SwUnit *unit)
{
  const SwSymbolTable *table = &unit->file->symbols;

  for (guint i = 0; i < table->n_symbols; i++)
    if (g_hash_table_contains (self->known, &table->symbols[i]))
      add_span (index, self->declarations, table->symbols[i].name_span);
  for (guint i = 0; i < table->n_references; i++)
    if (g_hash_table_contains (self->known, &table->symbols[table->references[i].symbol]))
      add_span (index, self->uses, table->references[i].span);
}

static void
collect_symbols (const SwIndex *index, Namesakes *self, const SwUnit *unit, const char *name)
{
  const SwSymbolTable *table = &unit->file->symbols;

  for (const SwSymbol *symbol = table->symbols; symbol < table->symbols + table->n_symbols;
       symbol++)
    if (g_str_equal (symbol->name, name) && holds_span (index, self, symbol->name_span))
      add_symbol (self, unit, symbol);
  for (guint i = 0; i < table->n_references; i++)
    {
      const SwSymbol *symbol = &table->symbols[table->references[i].symbol];

      if (g_str_equal (symbol->name, name) && holds_span (index, self, table->references[i].span))
        add_symbol (self, unit, symbol);
    }
}

static Namesakes
find_namesakes (const SwIndex *index, guint32 offset)
{
  Namesakes self = { sw_index_find_symbols (index, offset), g_hash_table_new (NULL, NULL),
                     g_array_new (FALSE, FALSE, sizeof (SwSpan)),
                     g_array_new (FALSE, FALSE, sizeof (SwSpan)) };
  const SwUnit *units = (const SwUnit *) index->units->data;

  for (guint i = 0; i < self.symbols->len; i++)
    g_hash_table_add (self.known, (gpointer) g_array_index (self.symbols, SwFoundSymbol, i).symbol);
  for (guint n_seen = 0; n_seen < self.symbols->len;)
    {
      const char *name = g_array_index (self.symbols, SwFoundSymbol, 0).symbol->name;

      n_seen = self.symbols->len;
      for (guint i = 0; i < index->units->len; i++)
        collect_spans (index, &self, &units[i]);
      sw_spans_make_set (self.declarations);
      sw_spans_make_set (self.uses);
      for (guint i = 0; i < index->units->len; i++)
        collect_symbols (index, &self, &units[i], name);
    }
  return self;
}

static GArray *
list_places (const Namesakes *namesakes, gboolean with_declarations)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (SwSpan));

  g_array_append_vals (spans, namesakes->uses->data, namesakes->uses->len);
  if (with_declarations)
    g_array_append_vals (spans, namesakes->declarations->data, namesakes->declarations->len);
  return sw_spans_make_set (spans);
}

GArray *
sw_assist_find_uses (const SwIndex *index, guint32 offset, gboolean with_declarations)
{
  g_auto (Namesakes) namesakes = find_namesakes (index, offset);

  return list_places (&namesakes, with_declarations);
}

static const char *
explain_fixed_name (const SwIndex *index, const SwSymbol *symbol)
{
  if (symbol->kind == SW_SYMBOL_SPEC || symbol->kind == SW_SYMBOL_FILE)
    return _ ("host code and builds know it by that name");
  if (symbol->name_span.source == NULL)
    return _ ("it is built in");
  if (symbol->is_imported)
    return _ ("it is imported from host code");
  return index->support->check_name (symbol, symbol->name);
}

static gboolean
check_symbols (const SwIndex *index, const GArray *symbols, GError **error)
{
  if (symbols->len == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("there is no name of a rule, an action or a label here"));
  for (guint i = 0; i < symbols->len; i++)
    {
      const SwSymbol *symbol = g_array_index (symbols, SwFoundSymbol, i).symbol;
      const char *reason = explain_fixed_name (index, symbol);

      if (reason == NULL)
        continue;

      g_autofree char *shown = sw_printable (symbol->name, -1);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("“%s” cannot be renamed: %s"),
                   shown, reason);
      return FALSE;
    }
  return symbols->len > 0;
}

gboolean
sw_assist_prepare_rename (const SwIndex *index, guint32 offset, SwSpan *name, GError **error)
{
  g_autoptr (GArray) found = sw_index_find_symbols (index, offset);

  if (!check_symbols (index, found, error))
    return FALSE;
  *name = g_array_index (found, SwFoundSymbol, 0).mention;
  return TRUE;
}

/* Actions have names of their own. All other names can stand for one another somewhere. */
static const SwSymbol *
find_rival (const SwFoundSymbol *found, const char *name)
{
  const SwSymbolTable *table = &found->unit->file->symbols;
  const SwSymbol *renamed = found->symbol;

  for (const SwSymbol *other = table->symbols; other < table->symbols + table->n_symbols; other++)
    if (other->spec == renamed->spec && other->kind >= SW_SYMBOL_RULE
        && (other->kind == SW_SYMBOL_ACTION) == (renamed->kind == SW_SYMBOL_ACTION)
        && g_str_equal (other->name, name))
      return other;
  return NULL;
}

/* Returns NULL if nothing speaks against it. */
static char *
dup_objection (const SwIndex *index, const SwFoundSymbol *found, const char *name)
{
  const char *reason = index->support->check_name (found->symbol, name);
  const SwSymbol *rival = find_rival (found, name);
  const SwSource *root = found->unit->file->sources->pdata[0];

  if (reason != NULL)
    return g_strdup (reason);
  if (rival != NULL && rival->name_span.source == NULL)
    return g_strdup (_ ("a built-in machine has that name"));
  if (rival != NULL)
    return g_strdup_printf (_ ("that name is taken, on line %u of %s"),
                            sw_span_get_position (rival->name_span).line,
                            rival->name_span.source->path);
  if (found->unit->lacks_a_file)
    return g_strdup_printf (_ ("%s includes a file that was not found, which may use the old name"),
                            root->path);
  return index->is_whole ? NULL : g_strdup (_ ("the project has too many files to find all uses"));
}

/* A name that touches a literal or a number could become its end, as in 'a'i or 0x1f. */
static void
replace_name (SwEdit *edit, SwSpan place, const char *name)
{
  const char *before = place.source->text + place.start - 1;
  gboolean touches =
      place.start > 0 && (g_ascii_isalnum (*before) || strchr ("'\"/]", *before) != NULL);
  g_autofree char *text = g_strconcat (touches ? " " : "", name, NULL);

  sw_edit_replace (edit, place, text);
}

SwEdit *
sw_assist_rename (const SwIndex *index, guint32 offset, const char *name, GError **error)
{
  g_auto (Namesakes) namesakes = find_namesakes (index, offset);
  g_autoptr (GArray) places = list_places (&namesakes, TRUE);
  const SwFoundSymbol *found = (const SwFoundSymbol *) namesakes.symbols->data;
  SwEdit *edit;

  if (!check_symbols (index, namesakes.symbols, error))
    return NULL;
  for (guint i = 0; i < namesakes.symbols->len && !g_str_equal (found->symbol->name, name); i++)
    {
      g_autofree char *objection = dup_objection (index, &found[i], name);

      if (objection == NULL)
        continue;

      g_autofree char *message = g_strdup_printf (_ ("“%s” cannot be renamed to “%s”: %s"),
                                                  found->symbol->name, name, objection);
      g_autofree char *shown = sw_printable (message, -1);

      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, shown);
      return NULL;
    }
  edit = sw_edit_new (g_strdup_printf (_ ("Rename “%s” to “%s”"), found->symbol->name, name));
  for (guint i = 0; i < places->len; i++)
    replace_name (edit, g_array_index (places, SwSpan, i), name);
  return edit;
}
