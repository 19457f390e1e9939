/* A backward slice from the choices and the aborts. A run need evaluate only the statements in it.
 *
 * What the others write is marked as stale, and then reads as unknown. So a dependence that this
 * misses can cost a question, but cannot give a wrong answer. */
#include "engine/host/summary/summariser.h"

/* What the statements in the slice read. */
typedef struct
{
  GHashTable *cells;
  GHashTable *holders;  /* those, and all that they lie in or behind */
  GHashTable *kinds;    /* their keys */
  gboolean is_indirect; /* some of them are reached through a pointer that an action may change */
} Reads;

/* Two cells may be one place, reached through different pointers, if they have the same key. */
static gconstpointer
get_key (const SwHostCell *cell)
{
  static const char any_item[] = "";

  if (cell->kind == SW_CELL_FIELD)
    return cell->name;
  if (cell->kind > SW_CELL_LENGTH
      || sw_host_cell_get_whole ((SwHostCell *) cell)->kind == SW_CELL_VARIABLE)
    return cell;
  return cell->kind == SW_CELL_ITEM && sw_host_type_is (cell->type, SW_TYPE_RECORD)
             ? (gconstpointer) cell->type
             : any_item;
}

static void
add_reads (const SwSummariser *self, Reads *reads, const SwSliceItem *item)
{
  GHashTableIter iter;
  gpointer read;

  for (guint i = 0; i < item->parts->len; i++)
    for (g_hash_table_iter_init (&iter, ((SwSummary *) item->parts->pdata[i])->reads);
         g_hash_table_iter_next (&iter, &read, NULL);)
      {
        const SwHostCell *whole = sw_host_cell_get_whole (read);

        reads->is_indirect |= read == self->runtime->lost || whole->kind == SW_CELL_OBJECT
                              || sw_host_type_is (whole->type, SW_TYPE_ARRAY)
                              || whole->escape != NULL || ((SwHostCell *) read)->escape != NULL;
        g_hash_table_add (reads->cells, read);
        g_hash_table_add (reads->kinds, (gpointer) get_key (read));
        for (SwHostCell *cell = read; cell != NULL && g_hash_table_add (reads->holders, cell);)
          cell = cell->parent;
      }
}

static gboolean
is_read (const Reads *reads, const SwHostCell *cell)
{
  if (g_hash_table_contains (reads->holders, cell)
      || g_hash_table_contains (reads->kinds, get_key (cell)))
    return TRUE;
  while (cell->kind <= SW_CELL_LENGTH)
    if (g_hash_table_contains (reads->cells, cell = cell->parent))
      return TRUE;
  return FALSE;
}

static gboolean
feeds (const SwSummariser *self, const Reads *reads, const SwSliceItem *item, gboolean rereads)
{
  for (guint i = 0; i < item->parts->len; i++)
    {
      const GPtrArray *writes = ((SwSummary *) item->parts->pdata[i])->writes;

      for (guint j = 0; j < writes->len; j++)
        {
          const SwHostCell *cell = writes->pdata[j];

          if (is_read (reads, cell) || (cell == self->runtime->lost && reads->is_indirect)
              || (cell == self->runtime->input && rereads))
            return TRUE;
        }
    }
  return FALSE;
}

static void
mark_stale (SwSummariser *self)
{
  SwHostCells *cells = &self->runtime->cells;

  cells->stale_fields = g_hash_table_new (NULL, NULL);
  for (const SwSliceItem *item = self->slice.items; item < self->slice.items + self->slice.length;
       item++)
    for (guint i = 0;
         !item->is_needed
         && (self->effects->machine->actions[item->action].is_used || self->effects->lexer != NULL)
         && i < item->parts->len;
         i++)
      {
        const GPtrArray *writes = ((SwSummary *) item->parts->pdata[i])->writes;

        for (guint j = 0; j < writes->len; j++)
          {
            SwHostCell *cell = writes->pdata[j];

            cell->is_stale = TRUE;
            if (cell->kind == SW_CELL_FIELD)
              g_hash_table_add (cells->stale_fields, (gpointer) cell->name);
          }
      }
  for (guint i = 0; i < cells->all->len; i++)
    {
      SwHostCell *cell = cells->all->pdata[i];

      cell->is_stale |=
          cell->kind <= SW_CELL_LENGTH
          && (cell->parent->is_stale || g_hash_table_contains (cells->stale_fields, cell->name));
      cell->is_stale &= !cell->leads_to_machine;
    }
}

void
sw_slice_actions (SwSummariser *self, SwActionEffects *actions)
{
  SwEffects *effects = self->effects;
  g_autoptr (GHashTable) cells = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) holders = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) kinds = g_hash_table_new (NULL, NULL);
  g_autofree guint8 *is_added = g_new0 (guint8, self->slice.length + 1);
  Reads reads = { cells, holders, .kinds = kinds };
  gboolean rereads = effects->machine->n_patterns > 0
                     || sw_effects_include (effects, SW_EFFECT_MOVE)
                     || sw_effects_include (effects, SW_EFFECT_EXEC);

  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      for (guint32 i = 0; i < self->slice.length; i++)
        {
          SwSliceItem *item = &self->slice.items[i];

          /* REJECT can lead to a rule that never wins. */
          if (is_added[i]
              || (item->item != NULL && !effects->machine->actions[item->action].is_used
                  && effects->lexer == NULL)
              || !(item->is_needed || feeds (self, &reads, item, rereads)))
            continue;
          add_reads (self, &reads, item);
          has_grown = is_added[i] = item->is_needed = effects->needs_values = TRUE;
        }
    }
  mark_stale (self);
  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    actions[i].decides_nothing = actions[i].steering != SW_STEERS_BY_HOST;
  for (SwSliceItem *item = self->slice.items; item < self->slice.items + self->slice.length; item++)
    {
      if (item->item != NULL)
        {
          item->item->decides_nothing = !item->is_needed;
          actions[item->action].decides_nothing &= !item->is_needed;
        }
      g_ptr_array_unref (item->parts);
    }
  sw_vector_clear (&self->slice);
}
