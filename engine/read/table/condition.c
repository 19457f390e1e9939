/* A pattern can tell two characters apart only where one of its sets begins or ends. Those places
 * cut Unicode into intervals, and the pattern is tried on the first character of each. */
#include "engine/read/table/condition.h"

#include "engine/base/alphabet.h"
#include "engine/base/ranges.h"
#include "engine/read/regex/pattern.h"
#include "engine/syntax/look.h"
#include "engine/syntax/statechart.h"

struct SwTableConditions
{
  SwArena *arena;
  GHashTable *by_pattern;
  SwRegexClasses *classes;
  GArray *word; /* of SwRange: Unicode's \w, once an assertion needs it */
};

/* How a part of a pattern can match in a text of one character. */
typedef struct
{
  gboolean stays_before; /* it matches the empty string before the character */
  gboolean takes;
  gboolean stays_after;
  gboolean takes_first; /* a backtracking engine takes the character before it tries to stay */
} Ways;

SwTableConditions *
sw_conditions_new (SwArena *arena)
{
  SwTableConditions *conditions = g_new0 (SwTableConditions, 1);

  conditions->arena = arena;
  conditions->by_pattern = g_hash_table_new (g_str_hash, g_str_equal);
  conditions->classes = sw_regex_classes_new ();
  conditions->word = sw_range_array_new (NULL, 0);
  return conditions;
}

void
sw_conditions_free (SwTableConditions *conditions)
{
  g_hash_table_unref (conditions->by_pattern);
  sw_regex_classes_free (conditions->classes);
  g_array_unref (conditions->word);
  g_free (conditions);
}

/* Its own characters or, for an assertion, those of words. */
static SwKeys
get_keys (SwTableConditions *conditions, const SwRegexNode *node)
{
  GArray *word = conditions->word;

  if (node->kind != SW_REGEX_ASSERTION)
    return (SwKeys){ .ranges = node->ranges, .n_ranges = node->n_ranges };
  if (!node->is_unicode)
    return (SwKeys){ .ranges = sw_word_keys, .n_ranges = G_N_ELEMENTS (sw_word_keys) };
  if (word->len == 0)
    {
      sw_regex_add_shorthand (conditions->classes, 'w', TRUE, word);
      sw_range_array_fuse (word);
    }
  return (SwKeys){ .ranges = (SwRange *) word->data, .n_ranges = word->len };
}

static void
add_cuts (SwTableConditions *conditions, const SwRegexNode *node, SwIndices *cuts)
{
  SwKeys keys = get_keys (conditions, node);

  for (guint i = 0; i < keys.n_ranges; i++)
    sw_indices_append (cuts, (guint32[]){ keys.ranges[i].low, keys.ranges[i].high + 1 }, 2);
  for (const SwRegexNode *child = node->child; child != NULL; child = child->next)
    add_cuts (conditions, child, cuts);
}

/* Unlike PCRE, Python has a line start after a last newline. */
static Ways
try_assertion (SwAssertion assertion, SwKey key)
{
  SwLook before = sw_look_assert (SW_LOOK_START, assertion);
  SwLook after = sw_look_read (SW_LOOK_START, key, G_MAXUINT);

  return (Ways){ .stays_before = sw_look_may_end (sw_look_read (before, key, G_MAXUINT)),
                 .stays_after = assertion == SW_ASSERT_LINE_START
                                    ? key == '\n'
                                    : sw_look_may_end (sw_look_assert (after, assertion)) };
}

static Ways
concatenate (Ways a, Ways b)
{
  gboolean first_takes = a.takes && b.stays_after;
  gboolean second_begins = a.stays_before && (b.stays_before || b.takes);

  return (Ways){ a.stays_before && b.stays_before, first_takes || (a.stays_before && b.takes),
                 a.stays_after && b.stays_after,
                 second_begins && !(first_takes && a.takes_first) ? b.takes_first : first_takes };
}

static Ways
unite (Ways a, Ways b)
{
  return (Ways){ a.stays_before || b.stays_before, a.takes || b.takes,
                 a.stays_after || b.stays_after,
                 a.stays_before || a.takes ? a.takes_first : b.takes_first };
}

/* Only one round can take the character, so more than three are like three. */
static Ways
repeat (const SwRegexNode *node, Ways round)
{
  Ways empty = { .stays_before = TRUE, .stays_after = TRUE };
  Ways ways = node->max == node->min ? empty
              : node->is_lazy        ? unite (empty, round)
                                     : unite (round, empty);

  for (guint i = 0; i < MIN (node->min, 3); i++)
    ways = concatenate (round, ways);
  return ways;
}

static Ways
enclose (const SwRegexNode *node, Ways inner)
{
  gboolean is_ahead = node->kind == SW_REGEX_LOOKAHEAD;

  if (node->kind == SW_REGEX_ATOMIC)
    return (Ways){ inner.stays_before && !inner.takes_first, inner.takes_first, inner.stays_after,
                   inner.takes_first };
  if (!is_ahead && node->kind != SW_REGEX_LOOKBEHIND)
    return node->kind == SW_REGEX_REPEAT ? repeat (node, inner) : inner;
  return (Ways){
    .stays_before = (inner.stays_before || (is_ahead && inner.takes)) != node->is_negated,
    .stays_after = (inner.stays_after || (!is_ahead && inner.takes)) != node->is_negated,
  };
}

static Ways
try_node (SwTableConditions *conditions, const SwRegexNode *node, SwKey key)
{
  SwKeys keys = get_keys (conditions, node);
  gboolean has_key = keys.n_ranges > 0 && sw_keys_count (&keys, key, key) > 0;
  gboolean is_union = node->kind == SW_REGEX_UNION;
  Ways ways = { .stays_before = !is_union, .stays_after = !is_union };

  if (node->kind == SW_REGEX_CHARACTER || node->kind == SW_REGEX_CLASS)
    return (Ways){ .takes = has_key, .takes_first = has_key };
  if (node->kind == SW_REGEX_ASSERTION)
    return try_assertion (node->assertion, has_key ? 'a' : key);
  for (const SwRegexNode *child = node->child; child != NULL; child = child->next)
    ways = (is_union ? unite : concatenate) (ways, try_node (conditions, child, key));
  return enclose (node, ways);
}

static GArray *
find_ranges (SwTableConditions *conditions, const SwRegexNode *root)
{
  GArray *ranges = sw_range_array_new (NULL, 0);
  g_auto (SwIndices) cuts = { 0 };

  sw_indices_append (&cuts, (guint32[]){ 0, '\n', '\n' + 1, SW_LAST_CODE_POINT + 1 }, 4);
  add_cuts (conditions, root, &cuts);
  sw_indices_make_set (&cuts);
  for (guint32 i = 0; i + 1 < cuts.length; i++)
    if (try_node (conditions, root, cuts.items[i]).takes)
      g_array_append_vals (ranges, &(SwRange){ cuts.items[i], cuts.items[i + 1] - 1 }, 1);
  return sw_range_array_fuse (ranges);
}

const SwTableCondition *
sw_conditions_read (SwTableConditions *conditions, const char *pattern, GError **error)
{
  SwTableCondition *condition = g_hash_table_lookup (conditions->by_pattern, pattern);

  if (condition != NULL)
    return condition;

  g_autoptr (SwSource) source = sw_source_new ("", pattern, strlen (pattern));
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (GArray) ranges = NULL;
  const SwRegexNode *root = sw_regex_parse ((SwSpan){ source, 0, source->length },
                                            &(SwRegexOptions){ .is_condition = TRUE,
                                                               .arena = arena,
                                                               .classes = conditions->classes,
                                                               .diagnostics = diagnostics });

  if (root == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           sw_diagnostics_find_error (diagnostics)->message);
      return NULL;
    }
  ranges = find_ranges (conditions, root);
  condition = sw_arena_new0 (conditions->arena, SwTableCondition, 1);
  condition->pattern = sw_arena_strdup (conditions->arena, pattern);
  condition->n_ranges = ranges->len;
  condition->ranges =
      sw_arena_copy (conditions->arena, ranges->data, ranges->len * sizeof (SwRange));
  g_hash_table_insert (conditions->by_pattern, (gpointer) condition->pattern, condition);
  return condition;
}
