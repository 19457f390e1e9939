#include "ui/chart/class-names.h"

#include "engine/base/columns.h"
#include "engine/base/escape.h"
#include "engine/base/ranges.h"
#include "engine/machine/describe.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES 3
#define MAX_MISSING_KEYS 3
/* Fewer ranges say more than the name of a rule that is not just a class. */
#define MIN_RANGES_IF_INEXACT 3
/* Several terms must be shorter than the list of keys by this factor. */
#define SHORTER 0.75
#define MAX_COLUMNS_FOR_DEF 20
/* About the columns of "'a', " and "'a'..'z', ", and the most that a name counts for. */
#define KEY_COST 5
#define RANGE_COST 10
#define NAME_COST 6

typedef struct
{
  const SwNamedClass *class;
  guint votes; /* the origins that lie in it */
} Candidate;

typedef SW_VECTOR (Candidate) Candidates;

static void
vote (Candidates *candidates, const SwNamedClass *class)
{
  guint32 i = 0;

  while (i < candidates->length && candidates->items[i].class != class)
    i++;
  if (i == candidates->length)
    sw_vector_push (candidates, (Candidate){ class, 0 });
  candidates->items[i].votes++;
}

/* The classes that an edge came from, each before those around it. */
static void
add_rules (Candidates *candidates, const SwNamedClasses *classes, const SwMachine *machine,
           guint32 edge, gboolean must_be_exact)
{
  SwList origins = machine->lists[machine->edges[edge].origins];
  guint32 last = SW_NONE;

  for (guint32 i = 0; i < origins.length; i++)
    {
      guint32 rule = machine->origins[origins.items[i]].rule;
      const SwNamedClass *class;

      if (rule == last)
        continue;
      for (last = rule;
           rule != SW_NONE
           && (class = sw_named_classes_find (classes, machine->rules[rule].name)) != NULL;
           rule = machine->rules[rule].parent)
        if (class->is_exact || (!must_be_exact && class->n_ranges >= MIN_RANGES_IF_INEXACT))
          vote (candidates, class);
    }
}

/* Where keys are tokens, '0'..'9' are not digits. */
static void
add_builtins (Candidates *candidates, const SwNamedClasses *classes, const SwMachine *machine)
{
  for (const SwNamedClass *class = classes->builtins;
       class < classes->builtins + classes->n_builtins; class ++)
    if (sw_describe_find_key_name (machine, class->ranges->low) == NULL
        || class->ranges->low == machine->alphabet.min)
      sw_vector_push (candidates, (Candidate){ class, 0 });
}

static int
get_rank (const SwNamedClass *class)
{
  return class->definition->is_builtin ? 1 : class->is_exact ? 2 : 0;
}

/* Of the user's names for one class, the outermost says most about this place. Of rules that are
 * more than a class, the innermost is nearest to it. */
static gboolean
is_better (const Candidate *later, const Candidate *best)
{
  if (best == NULL || get_rank (later->class) != get_rank (best->class))
    return best == NULL || get_rank (later->class) > get_rank (best->class);
  return later->votes > best->votes
         || (later->votes == best->votes && get_rank (later->class) == 2);
}

static const SwNamedClass *
find_equal (const Candidates *candidates, const GArray *keys)
{
  const Candidate *best = NULL;

  for (const Candidate *at = candidates->items; at < candidates->items + candidates->length; at++)
    if (at->class->n_ranges == keys->len
        && memcmp (at->class->ranges, keys->data, keys->len * sizeof (SwRange)) == 0
        && is_better (at, best))
      best = at;
  return best != NULL ? best->class : NULL;
}

static guint
get_cost (const GArray *keys)
{
  guint cost = 0;

  for (guint i = 0; i < keys->len; i++)
    cost += g_array_index (keys, SwRange, i).low == g_array_index (keys, SwRange, i).high
                ? KEY_COST
                : RANGE_COST;
  return cost;
}

/* Lists the keys of a class that are not among these. Returns how many, or more than are allowed.
 */
static guint
list_missing (const SwNamedClass *class, const GArray *keys, SwKey missing[MAX_MISSING_KEYS])
{
  g_autoptr (GArray) own = sw_range_array_new (class->ranges, class->n_ranges);
  guint n = 0;

  sw_range_array_subtract (own, (SwRange *) keys->data, keys->len);
  for (guint i = 0; i < own->len; i++)
    for (SwKey key = g_array_index (own, SwRange, i).low;; key++)
      {
        if (n == MAX_MISSING_KEYS)
          return n + 1;
        missing[n++] = key;
        if (key == g_array_index (own, SwRange, i).high)
          break;
      }
  return n;
}

/* The class that shortens the rest of the keys most, or NULL. */
static const SwNamedClass *
find_term (const Candidates *candidates, const GArray *keys, const GArray *rest)
{
  const Candidate *best = NULL;
  guint least = get_cost (rest);

  for (const Candidate *at = candidates->items; at < candidates->items + candidates->length; at++)
    {
      SwKey missing[MAX_MISSING_KEYS];
      guint n_missing = list_missing (at->class, keys, missing);
      g_autoptr (GArray) left = NULL;
      guint cost;

      if (n_missing > MAX_MISSING_KEYS)
        continue;
      left = sw_range_array_copy (rest);
      sw_range_array_subtract (left, at->class->ranges, at->class->n_ranges);
      cost = NAME_COST + n_missing * (KEY_COST + 1) + get_cost (left);
      if (cost < least || (cost == least && best != NULL && is_better (at, best)))
        {
          least = cost;
          best = at;
        }
    }
  return best != NULL ? best->class : NULL;
}

/* Covers the keys greedily. Returns FALSE if no name helps. */
static gboolean
append_terms (GString *out, const SwMachine *machine, const Candidates *candidates,
              const GArray *keys)
{
  g_autoptr (GArray) rest = sw_range_array_copy (keys);
  const SwNamedClass *class;
  guint n_names = 0;

  while (n_names < MAX_NAMES && (class = find_term (candidates, keys, rest)) != NULL)
    {
      SwKey missing[MAX_MISSING_KEYS];
      guint n_missing = list_missing (class, keys, missing);

      g_string_append (out, n_names++ > 0 ? ", " : "");
      sw_append_printable (out, class->definition->name, -1);
      for (guint i = 0; i < n_missing; i++)
        sw_describe_key (g_string_append (out, " - "), machine, missing[i]);
      sw_range_array_subtract (rest, class->ranges, class->n_ranges);
    }
  if (n_names > 0 && rest->len > 0)
    sw_words_append_ranges (g_string_append (out, ", "), machine, rest);
  return n_names > 0;
}

/* The terms for the keys, or for all other keys if that is shorter; or NULL. */
static char *
dup_terms (const SwMachine *machine, const Candidates *candidates, const GArray *keys)
{
  SwRange any = { machine->alphabet.min, machine->alphabet.max };
  g_autoptr (GArray) others = sw_range_array_new (&any, 1);
  g_autoptr (GString) text = g_string_new (NULL);

  sw_range_array_subtract (others, (SwRange *) keys->data, keys->len);
  if (others->len >= keys->len)
    return append_terms (text, machine, candidates, keys) ? g_strdup (text->str) : NULL;
  /* After "not", a key that is taken out of a class would be a riddle. */
  if (append_terms (text, machine, candidates, others) && strstr (text->str, " - ") == NULL)
    return g_strdup_printf (_ ("not %s"), text->str);
  return append_terms (g_string_truncate (text, 0), machine, candidates, keys)
             ? g_strdup (text->str)
             : NULL;
}

/* A single key that reads well as it is. */
static gboolean
is_self_evident (const SwMachine *machine, const GArray *keys)
{
  SwRange first = g_array_index (keys, SwRange, 0);

  return keys->len == 1 && first.low == first.high
         && ((first.low >= '\t' && first.low <= '\r') || (first.low >= ' ' && first.low <= '~')
             || sw_describe_find_key_name (machine, first.low) != NULL);
}

static gboolean
append_names (GString *out, const SwMachine *machine, const Candidates *candidates,
              const GArray *keys, guint max_columns)
{
  const SwNamedClass *class = find_equal (candidates, keys);
  g_autoptr (GString) list = NULL;
  g_autofree char *terms = NULL;

  if (class != NULL)
    {
      sw_append_printable (out, class->definition->name, -1);
      return TRUE;
    }
  if (keys->len == 1 || (terms = dup_terms (machine, candidates, keys)) == NULL)
    return FALSE;
  list = g_string_new (NULL);
  sw_words_append_ranges (list, machine, keys);
  if (sw_text_count_columns (terms, -1)
      > MIN (max_columns, SHORTER * sw_text_count_columns (list->str, -1)))
    return FALSE;
  g_string_append (out, terms);
  return TRUE;
}

gboolean
sw_class_names_append (GString *out, const SwNamedClasses *classes, const SwMachine *machine,
                       const guint32 *edges, guint n_edges, guint max_columns,
                       gboolean must_be_exact)
{
  const SwTransition *first = NULL;
  g_autoptr (GArray) keys = NULL;
  Candidates candidates = { 0 };
  gsize start = out->len;
  gboolean is_named;

  if (classes == NULL || (keys = sw_words_list_keys (machine, edges, n_edges, &first)) == NULL
      || first == NULL || is_self_evident (machine, keys))
    return FALSE;
  /* Like edges come from the same places, but a word's may each lack one of the keys. */
  for (guint i = 0; i < MIN (n_edges, 2); i++)
    add_rules (&candidates, classes, machine, edges[i], must_be_exact);
  add_builtins (&candidates, classes, machine);
  is_named = append_names (out, machine, &candidates, keys, max_columns);
  sw_vector_clear (&candidates);
  if (is_named && first->conditions != SW_NONE)
    {
      g_string_append (out, strchr (out->str + start, ' ') != NULL ? " (" : "(");
      sw_describe_outcome (out, machine, first->conditions, first->outcome);
      g_string_append_c (out, ')');
    }
  return is_named;
}

void
sw_class_names_append_keys (GString *out, const SwNamedClasses *classes, const SwMachine *machine,
                            const guint32 *edges, guint n_edges)
{
  gboolean is_default = machine->states[machine->edges[edges[0]].source].default_edge == edges[0];

  if (!sw_class_names_append (out, classes, machine, edges, n_edges,
                              is_default ? MAX_COLUMNS_FOR_DEF : G_MAXUINT, FALSE))
    sw_words_append_joint_keys (out, machine, edges, n_edges);
}

void
sw_class_names_append_edge (GString *out, const SwNamedClasses *classes, const SwMachine *machine,
                            guint32 edge)
{
  g_autoptr (GString) names = g_string_new (NULL);

  sw_words_append_edge (out, machine, edge);
  if (!sw_class_names_append (names, classes, machine, &edge, 1, G_MAXUINT, FALSE))
    return;
  g_string_append_printf (out, "\n%s: ", names->str);
  sw_words_append_key_list (out, machine, &edge, 1);
}
