/* The reader of transition tables in CSV, TSV and JSON. */
#include "engine/read/table/parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_LOOK_ALIKES 20
/* In a folder, a file is taken for a table if it has the headings within so many bytes. */
#define MAX_HEADER_END 16384

static gboolean
has_extension (const SwSource *source, const char *extension)
{
  const char *dot = strrchr (source->path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot + 1, extension) == 0;
}

static SwTableNames
names_new (void)
{
  return (SwTableNames){ g_array_new (FALSE, FALSE, sizeof (SwTableName)),
                         g_hash_table_new (g_str_hash, g_str_equal) };
}

static void
names_clear (SwTableNames *names)
{
  g_array_unref (names->items);
  g_hash_table_unref (names->numbers);
}

static gpointer
keep_array (SwTable *table, GArray *array, guint32 *length)
{
  *length = array->len;
  return sw_arena_copy (table->arena, array->data,
                        (gsize) array->len * g_array_get_element_size (array));
}

/* Puts the states in the machine's order, and returns each one's new number. */
static guint32 *
number_states (SwTableParser *parser)
{
  SwTable *table = parser->table;
  const GArray *names = parser->states.items;
  SwTableName *states = sw_arena_new0 (table->arena, SwTableName, names->len + 1);
  g_autofree gboolean *is_final = g_new0 (gboolean, names->len);
  guint32 *numbers = g_new0 (guint32, names->len);

  for (guint i = 0; i < parser->final_states->len; i++)
    is_final[g_array_index (parser->final_states, guint32, i)] = TRUE;
  states[table->n_states++].name = "(error)";
  for (gboolean wanted = FALSE; wanted <= TRUE; wanted++)
    {
      table->first_final = table->n_states;
      for (guint i = 0; i < names->len; i++)
        if ((is_final[i] || !table->has_final_column) == wanted)
          {
            numbers[i] = table->n_states++;
            states[numbers[i]] = g_array_index (names, SwTableName, i);
          }
    }
  table->states = states;
  return numbers;
}

static void
index_rows (SwTable *table, SwTableRow *rows)
{
  guint32 *first = sw_arena_new0 (table->arena, guint32, table->n_states + 1);

  table->first_rows = first;
  table->rows_by_state = sw_arena_new0 (table->arena, guint32, table->n_rows);
  for (guint32 i = 0; i < table->n_rows; i++)
    rows[i].place = first[rows[i].src]++;
  for (guint32 state = 1; state <= table->n_states; state++)
    first[state] += first[state - 1];
  for (guint32 i = table->n_rows; i-- > 0;)
    table->rows_by_state[--first[rows[i].src]] = i;
}

static char *
fold_name (const char *name)
{
  g_autofree char *folded = g_str_is_ascii (name) ? NULL : g_utf8_casefold (name, -1);

  return folded != NULL ? g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT)
                        : g_ascii_strdown (name, -1);
}

/* A state that is only entered or only left, and is named nearly as another, is likely that one. */
static void
warn_of_look_alikes (SwTableParser *parser)
{
  const SwTable *table = parser->table;
  g_autofree guint8 *is_entered = g_malloc0 (table->n_states);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_warnings = 0;

  is_entered[table->start] = TRUE;
  for (guint32 i = 0; i < table->n_rows; i++)
    is_entered[table->rows[i].dst] = TRUE;
  for (guint32 i = 1; i < table->n_states && n_warnings < MAX_LOOK_ALIKES; i++)
    {
      char *folded = fold_name (table->states[i].name);
      guint32 twin = GPOINTER_TO_UINT (g_hash_table_lookup (seen, folded));
      guint32 odd = is_entered[i] && table->first_rows[i] < table->first_rows[i + 1] ? twin : i;

      g_hash_table_insert (seen, folded, GUINT_TO_POINTER (i));
      if (twin == 0 || (is_entered[odd] && table->first_rows[odd] < table->first_rows[odd + 1]))
        continue;
      sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_WARNING, table->states[odd].span,
                          _ ("“%s” and “%s” are two states; if they are meant to be one, spell "
                             "them alike"),
                          table->states[odd].name, table->states[odd == i ? twin : i].name);
      n_warnings++;
    }
}

static void
finish_table (SwTableParser *parser)
{
  SwTable *table = parser->table;
  g_autofree guint32 *numbers = number_states (parser);
  SwTableRow *rows = keep_array (table, parser->rows, &table->n_rows);

  for (guint32 i = 0; i < table->n_rows; i++)
    {
      rows[i].src = numbers[rows[i].src];
      rows[i].dst = numbers[rows[i].dst];
    }
  table->rows = rows;
  table->start = rows[0].src;
  table->callbacks = keep_array (table, parser->callbacks.items, &table->n_callbacks);
  table->events = keep_array (table, parser->events.items, &table->n_events);
  index_rows (table, rows);
  warn_of_look_alikes (parser);
}

static void
read_rows (SwTableParser *parser)
{
  SwSource *source = parser->table->source;
  const char *end;
  gboolean is_utf8 = g_utf8_validate_len (source->text, source->length, &end);
  guint32 offset = (guint32) (end - source->text);

  if (!is_utf8)
    sw_table_error (
        parser, (SwSpan){ source, offset, offset + 1 },
        *end == '\0'
            ? _ ("this is a NUL byte; if the table is UTF-16, save it as UTF-8")
            : _ ("this is not UTF-8 text; save the table as UTF-8 (“CSV UTF-8” in a spreadsheet)"));
  else if (has_extension (source, "json"))
    sw_table_read_json (parser);
  else
    sw_table_read_csv (parser);
  if (parser->n_errors == 0 && parser->rows->len == 0)
    sw_table_error (parser, (SwSpan){ source, 0, 0 }, _ ("this table has no rows"));
}

static SwReadResult
read_table (SwSource *source, const SwReadOptions *options)
{
  g_autoptr (SwTable) table = g_new0 (SwTable, 1);
  SwTableParser parser = {
    .table = table,
    .limits = options->limits,
    .cancellable = options->cancellable,
    .diagnostics = sw_diagnostics_new (),
    .rows = g_array_new (FALSE, FALSE, sizeof (SwTableRow)),
    .final_states = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .states = names_new (),
    .callbacks = names_new (),
    .events = names_new (),
  };

  table->source = sw_source_ref (source);
  table->arena = sw_arena_new ();
  parser.conditions = sw_conditions_new (table->arena);
  read_rows (&parser);
  if (parser.n_errors == 0)
    finish_table (&parser);

  sw_conditions_free (parser.conditions);
  g_array_unref (parser.rows);
  g_array_unref (parser.final_states);
  names_clear (&parser.states);
  names_clear (&parser.callbacks);
  names_clear (&parser.events);
  return (SwReadResult){ parser.diagnostics,
                         .table = parser.n_errors == 0 ? g_steal_pointer (&table) : NULL };
}

static gboolean
has_headings (const char *record, const char *separators)
{
  g_auto (GStrv) cells = g_strsplit_set (record, separators, -1);
  guint found = 0;

  for (guint i = 0; cells[i] != NULL; i++)
    found |= 1U << sw_column_from_heading (cells[i]);
  return sw_is_table_header (found);
}

/* Only ASCII is looked at, so that a table in a wrong encoding is found, and gets its error. */
static GPtrArray *
outline_table (SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  g_autoptr (GString) head = g_string_new (NULL);
  g_auto (GStrv) lines = NULL;

  for (guint32 i = 0; i < MIN (source->length, MAX_HEADER_END); i++)
    if (source->text[i] != '\0' && (guchar) source->text[i] < 0x80)
      g_string_append_c (head, source->text[i]);
  if (has_extension (source, "json"))
    return g_regex_match_simple ("^\\s*\\[\\s*\\{", head->str, 0, 0)
                   && has_headings (head->str, "\"")
               ? sw_outline_new ()
               : NULL;
  lines = g_strsplit_set (head->str, "\r\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    if (has_headings (lines[i], ",;\t|\""))
      return sw_outline_new ();
  return NULL;
}

static char *
dup_heading (const char *path, G_GNUC_UNUSED const char *machine, G_GNUC_UNUSED SwHost host,
             guint n_states)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s: transition table, %u state",
                                       "%s: transition table, %u states", n_states),
                          path, n_states);
}

const SwReader sw_table_reader = {
  .name = "table",
  .title = N_ ("Transition table"),
  .tree = SW_TREE_TABLE,
  .extensions = (const char *const[]){ "csv", "tsv", "json", NULL },
  .outline = outline_table,
  .read = read_table,
  .dup_heading = dup_heading,
};
