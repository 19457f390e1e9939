/* Says once the exits that many states share: an error action's, or in a lexer those of all
 * keywords into a name.
 *
 * An *owner* is a node, or the states inside a chain. Like rows, which have one target and the same
 * actions, are a *family*. Owners that share the same families get one footnote. It gives a family
 * all the keys that any member has, so an owner's other rows come first. */
#include "engine/base/interner.h"
#include "engine/base/ranges.h"
#include "ui/chart/states/summary-private.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

/* What it takes for a footnote: this many edges of one error action, owners that end one token, or
 * owners with the same other exits. */
#define MIN_FAILING_EDGES 4
#define MIN_OWNERS 6

typedef struct
{
  guint n_rows;
  guint n_edges;
  GArray *keys; /* NULL for fallbacks */
} Family;

typedef struct
{
  SwIndices rows;   /* that it might share */
  guint32 fallback; /* a row, or SW_NONE */
  guint32 group;    /* the number of the families of those rows */
  gboolean is_marked;
} Owner;

typedef struct
{
  SwChartSummary *summary;
  const SwMachine *machine;
  SwChartRow *rows;
  guint32 n_rows;
  guint32 *families_by_row; /* SW_NONE for a row that must stay */
  guint32 *owners_by_row;
  SW_VECTOR (Family) families;
  SW_VECTOR (Owner) owners;
  SwInterner groups;
  SwIndices n_owners; /* by group */
} Sharer;

static void
find_owners (Sharer *self)
{
  guint32 node = SW_NONE;
  guint32 state = SW_NONE;

  for (guint32 i = 0; i < self->n_rows; i++)
    {
      const SwChartRow *row = &self->rows[i];
      gboolean is_new = row->is_side_exit ? !row[-1].is_side_exit : row->source != state;

      if (is_new)
        sw_vector_push (&self->owners, (Owner){ .fallback = SW_NONE });
      if (is_new && !row->is_side_exit)
        {
          node = self->owners.length - 1;
          state = row->source;
        }
      self->owners_by_row[i] = row->is_side_exit ? self->owners.length - 1 : node;
    }
}

/* The keys of a row that may be shared, or NULL. The first row into a state keeps its arrow. */
static GArray *
list_keys (const Sharer *self, const SwChartRow *row, guint8 *is_reached)
{
  const SwTransition *first = NULL;
  gboolean is_first = row->n_edges > 0 && !row->ends_token && !is_reached[row->target];

  if (is_first)
    is_reached[row->target] = TRUE;
  if (row->kind != SW_ROW_EDGE || is_first || row->target == row->source || row->has_eof
      || !self->summary->is_large || !self->machine->has.grammar
      || self->summary->contents->max_width > 0 || self->machine->states[row->source].n_guards > 0)
    return NULL;
  return sw_words_list_keys (self->machine, row->edges, row->n_edges, &first);
}

static void
find_families (Sharer *self)
{
  g_autofree guint8 *is_reached = g_malloc0 (self->machine->n_states);
  g_auto (SwInterner) numbers = { 0 };

  for (guint32 i = 0; i < self->n_rows; i++)
    {
      const SwChartRow *row = &self->rows[i];
      g_autoptr (GArray) keys = row->is_fallback ? NULL : list_keys (self, row, is_reached);
      guint32 words[] = { row->target, sw_chart_row_get_actions (self->machine, row),
                          row->is_fallback };
      Family *family;

      self->families_by_row[i] = SW_NONE;
      if (keys == NULL && !row->is_fallback)
        continue;
      self->families_by_row[i] = sw_interner_add (&numbers, words, G_N_ELEMENTS (words));
      if (self->families_by_row[i] == self->families.length)
        sw_vector_push (&self->families,
                        (Family){ .keys = keys != NULL ? sw_range_array_new (NULL, 0) : NULL });
      family = &self->families.items[self->families_by_row[i]];
      family->n_rows++;
      family->n_edges += row->n_edges;
      if (keys != NULL)
        sw_range_array_fuse (g_array_append_vals (family->keys, keys->data, keys->len));
    }
}

static Family *
get_family (const Sharer *self, guint32 row)
{
  return &self->families.items[self->families_by_row[row]];
}

/* Whether each of a family's keys takes a member, or an edge of its state whose keys are listed. */
static gboolean
takes_all (const Sharer *self, guint32 member, const GArray *keys, const SwChartRow *fallback)
{
  const SwEdge *edges = self->machine->edges;
  const SwState *state = &self->machine->states[edges[member].source];
  g_autoptr (GArray) left = sw_range_array_copy (keys);

  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];
      guint32 edge = sw_state_get_edge (state, transition);

      if (fallback != NULL ? edges[edge].target != fallback->target
                                 || edges[edge].actions != edges[*fallback->edges].actions
                           : edge != state->default_edge || edge == member)
        sw_range_array_subtract (left, &(SwRange){ transition->low, transition->high }, 1);
    }
  return left->len == 0;
}

static gboolean
overlap (const GArray *a, const GArray *b)
{
  g_autoptr (GArray) left = sw_range_array_copy (a);

  sw_range_array_subtract (left, (SwRange *) b->data, b->len);
  return left->len != a->len || memcmp (left->data, a->data, a->len * sizeof (SwRange)) != 0;
}

/* Whether a footnote would be true of a row: no key of its family is one that the owner fails on,
 * or has in another of its shared rows. */
static gboolean
can_share (const Sharer *self, const Owner *owner, guint32 index)
{
  const SwChartRow *row = &self->rows[index];
  const Family *family = get_family (self, index);

  if (family->n_rows < MIN_OWNERS)
    return FALSE;
  for (guint32 i = 0; i < owner->rows.length; i++)
    if (overlap (family->keys, get_family (self, owner->rows.items[i])->keys))
      return FALSE;
  for (guint i = 0; i < row->n_edges; i++)
    if (!takes_all (self, row->edges[i], family->keys,
                    owner->fallback != SW_NONE ? &self->rows[owner->fallback] : NULL))
      return FALSE;
  return TRUE;
}

static void
count_groups (Sharer *self)
{
  g_auto (SwIndices) families = { 0 };

  self->n_owners.length = 0;
  for (Owner *owner = self->owners.items; owner < self->owners.items + self->owners.length; owner++)
    {
      families.length = 0;
      sw_vector_push (&families, owner->fallback != SW_NONE ? self->families_by_row[owner->fallback]
                                                            : SW_NONE);
      for (guint32 i = 0; i < owner->rows.length; i++)
        sw_vector_push (&families, self->families_by_row[owner->rows.items[i]]);
      sw_indices_make_set (&families);
      owner->group = sw_interner_add (&self->groups, families.items, families.length);
      while (self->n_owners.length <= owner->group)
        sw_vector_push (&self->n_owners, 0);
      self->n_owners.items[owner->group]++;
    }
}

/* Leaves each owner with the rows that it does share, its fallback last. */
static void
choose_rows (Sharer *self)
{
  Owner *end = self->owners.items + self->owners.length;
  gboolean shares_errors = FALSE;

  for (guint32 i = 0; i < self->n_rows; i++)
    if (self->rows[i].is_fallback)
      {
        self->owners.items[self->owners_by_row[i]].fallback = i;
        shares_errors |= !self->rows[i].ends_token && get_family (self, i)->n_rows > 1
                         && get_family (self, i)->n_edges >= MIN_FAILING_EDGES;
      }
  for (guint32 i = 0; i < self->n_rows; i++)
    if (self->families_by_row[i] != SW_NONE && !self->rows[i].is_fallback
        && can_share (self, &self->owners.items[self->owners_by_row[i]], i))
      sw_vector_push (&self->owners.items[self->owners_by_row[i]].rows, i);
  count_groups (self);
  for (Owner *owner = self->owners.items; owner < end; owner++)
    if (self->n_owners.items[owner->group] < MIN_OWNERS)
      owner->rows.length = 0;
  count_groups (self);

  /* Once a large chart has footnotes for errors, it says all of them there. */
  for (Owner *owner = self->owners.items; owner < end; owner++)
    if (owner->fallback != SW_NONE
        && (self->n_owners.items[owner->group] >= MIN_OWNERS
            || (shares_errors && !self->rows[owner->fallback].ends_token
                && (self->summary->is_large
                    || get_family (self, owner->fallback)->n_edges >= MIN_FAILING_EDGES))))
      sw_vector_push (&owner->rows, owner->fallback);
}

/* The group of an error action that most owners have and no more, if no state fails without an
 * action. It needs no marks. */
static guint32
find_usual_group (const Sharer *self)
{
  const SwIndices *states = &self->summary->contents->states;

  for (guint32 i = 0; i < states->length; i++)
    if (self->machine->states[states->items[i]].default_edge == SW_NONE)
      return SW_NONE;
  for (const Owner *owner = self->owners.items; owner < self->owners.items + self->owners.length;
       owner++)
    if (owner->rows.length == 1 && owner->rows.items[0] == owner->fallback
        && !self->rows[owner->fallback].ends_token
        && 2 * self->n_owners.items[owner->group] > self->summary->nodes.length)
      return owner->group;
  return SW_NONE;
}

/* A, B, ..., Z, AA, AB, ... */
static const char *
make_letter (SwArena *arena, guint number)
{
  g_autoptr (GString) letter = g_string_new (NULL);

  for (number++; number > 0; number = (number - 1) / 26)
    g_string_prepend_c (letter, (char) ('A' + (number - 1) % 26));
  return sw_arena_strdup (arena, letter->str);
}

static void
set_edges (const Sharer *self, SwChartRow *row, const SwIndices *edges)
{
  row->edges = sw_arena_copy (self->summary->arena, edges->items, edges->length * sizeof (guint32));
  row->n_edges = edges->length;
}

/* Its rows come in the order of the first owner's. */
static void
add_footnote (Sharer *self, const Owner *first, const char *letter, guint32 section)
{
  SwChartRow *rows = sw_arena_new0 (self->summary->arena, SwChartRow, first->rows.length);
  SwChartRow *last = &rows[first->rows.length - 1];
  g_auto (SwIndices) edges = { 0 };

  for (guint32 i = 0; i < first->rows.length; i++)
    {
      rows[i] = self->rows[first->rows.items[i]];
      rows[i].is_side_exit = FALSE;
      edges.length = 0;
      for (const Owner *owner = self->owners.items;
           owner < self->owners.items + self->owners.length; owner++)
        for (guint32 j = 0; owner->group == first->group && j < owner->rows.length; j++)
          if (get_family (self, owner->rows.items[j]) == get_family (self, first->rows.items[i]))
            {
              const SwChartRow *row = &self->rows[owner->rows.items[j]];

              sw_indices_append (&edges, row->edges, row->n_edges);
              rows[i].has_eof |= row->has_eof;
            }
      set_edges (self, &rows[i], &edges);
    }
  if (last->is_fallback && !last->ends_token)
    /* Translators: in a chart, before the actions that a state runs on an error. Keep it short. */
    last->keys =
        letter != NULL ? _ ("on failure") : _ ("on failure, unless a state says otherwise");
  sw_vector_push (&self->summary->footnotes,
                  (SwFootnote){ letter, first->rows.length == 1 && last->keys != NULL, section,
                                rows, first->rows.length });
}

static SwChartRow
make_mark (const Sharer *self, const Owner *owner, guint footnote)
{
  SwChartRow mark = { .kind = SW_ROW_MARK,
                      .source = self->rows[owner->rows.items[0]].source,
                      .target = SW_NONE,
                      .has_eof = TRUE,
                      .keys = self->summary->footnotes.items[footnote].letter,
                      .footnote = footnote,
                      .is_side_exit = self->rows[owner->rows.items[0]].is_side_exit };
  g_auto (SwIndices) edges = { 0 };

  for (guint32 i = 0; i < owner->rows.length; i++)
    sw_indices_append (&edges, self->rows[owner->rows.items[i]].edges,
                       self->rows[owner->rows.items[i]].n_edges);
  set_edges (self, &mark, &edges);
  return mark;
}

/* An owner's mark takes the place of its first shared row. */
static void
replace_rows (Sharer *self)
{
  SwChartSummary *summary = self->summary;
  g_autofree guint *footnotes = g_new0 (guint, self->n_owners.length); /* by group, plus one */
  guint32 usual = find_usual_group (self);
  SwChartRows kept = { 0 };
  guint32 section = 0;
  guint n_letters = 0;

  for (guint32 i = 0; i < self->n_rows; i++)
    {
      Owner *owner = &self->owners.items[self->owners_by_row[i]];
      gboolean is_shared = FALSE;

      section = self->rows[i].is_side_exit ? section : summary->sections[self->rows[i].source];
      for (guint32 j = 0; j < owner->rows.length; j++)
        is_shared |= owner->rows.items[j] == i;
      if (!is_shared)
        sw_vector_push (&kept, self->rows[i]);
      if (!is_shared || owner->is_marked)
        continue;
      owner->is_marked = TRUE;
      if (footnotes[owner->group] == 0)
        {
          add_footnote (self, owner,
                        owner->group != usual ? make_letter (summary->arena, n_letters++) : NULL,
                        section);
          footnotes[owner->group] = summary->footnotes.length;
        }
      if (owner->group != usual)
        sw_vector_push (&kept, make_mark (self, owner, footnotes[owner->group] - 1));
    }
  sw_vector_clear (&summary->rows);
  summary->rows = kept;
}

void
sw_chart_summary_add_footnotes (SwChartSummary *summary)
{
  g_autofree guint32 *families_by_row = g_new (guint32, summary->rows.length);
  g_autofree guint32 *owners_by_row = g_new (guint32, summary->rows.length);
  Sharer self = { .summary = summary,
                  .machine = summary->machine,
                  .rows = summary->rows.items,
                  .n_rows = summary->rows.length,
                  .families_by_row = families_by_row,
                  .owners_by_row = owners_by_row };

  find_owners (&self);
  find_families (&self);
  choose_rows (&self);
  replace_rows (&self);
  for (guint32 i = 0; i < self.families.length; i++)
    g_clear_pointer (&self.families.items[i].keys, g_array_unref);
  for (guint32 i = 0; i < self.owners.length; i++)
    sw_vector_clear (&self.owners.items[i].rows);
  sw_vector_clear (&self.families);
  sw_vector_clear (&self.owners);
  sw_vector_clear (&self.n_owners);
  sw_interner_clear (&self.groups);
}
