/* Each path that could read on names the outermost rule that it enters, or else its literal. */
#include "engine/parse/expect.h"

#include "engine/base/bisect.h"
#include "engine/base/columns.h"
#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/parse/endings.h"
#include "engine/parse/onward.h"

#include <glib/gi18n-lib.h>

#define MAX_SPELLING_LENGTH 40
/* A class that is written longer than this goes by the name of the rule that repeats it. */
#define MAX_CLASS_LENGTH 12
/* A rule that must come next is opened if it begins with no more than this many others. */
#define MAX_INNER_NAMES 3
#define MAX_CALLERS 16

/* A way on from an item: the sites that its path is inside for the first time, outermost first. */
typedef struct
{
  const SwNfaNode *node;
  SwIndices entered;
} Way;

typedef struct
{
  SwParseSubsets *subsets;
  const SwParseSubset *subset;
  const SwParseInstance *instance;
  const SwKey *found; /* the key that failed, if the state has no transition for it */
  SW_VECTOR (Way) ways;
  GPtrArray *outer;   /* the names around the instance, and its own */
  GPtrArray *withins; /* for each reading, a GPtrArray of names, as is the next */
  GPtrArray *expected;
} Explainer;

static const SwExpr *
get_expr (const Explainer *self, guint32 site)
{
  return sw_nfa_get_expr (self->instance->nfa, site);
}

static char *
dup_spelling (const SwExpr *expr)
{
  GString *text = g_string_new (NULL);

  while (expr->kind == SW_EXPR_AUGMENTED)
    expr = expr->augmented.operand;
  if (expr->kind == SW_EXPR_REFERENCE)
    sw_append_printable (text, expr->definition->name, -1);
  else
    sw_describe_pattern (text, expr->span, MAX_SPELLING_LENGTH);
  return g_string_free (text, FALSE);
}

/* Appends the names of the outermost nodes around a site, up to a depth. Returns the innermost. */
static guint32
add_within (const SwParseInstance *instance, guint32 site, guint32 depth, GPtrArray *names)
{
  guint first = names->len;
  guint32 innermost = SW_NONE;

  for (; site != SW_NONE; site = instance->nfa->sites.items[site].parent)
    if (instance->sites[site].is_node && instance->sites[site].n_nodes <= depth)
      {
        g_ptr_array_insert (names, (int) first,
                            dup_spelling (sw_nfa_get_expr (instance->nfa, site)));
        innermost = innermost == SW_NONE ? site : innermost;
      }
  return innermost;
}

/* The rules in which all of a waiting frame's readings are. */
static void
add_caller (Explainer *self, const SwParseSubset *subset)
{
  guint32 site = sw_parse_subsets_get_item (self->subsets, subset, 0)->site;

  if (subset->instance == NULL)
    return;
  g_ptr_array_add (self->outer, dup_spelling (subset->instance->use.expr));
  for (guint32 i = 1; i < subset->n_items && site != SW_NONE; i++)
    site = sw_nfa_find_common_site (subset->instance->nfa, site,
                                    sw_parse_subsets_get_item (self->subsets, subset, i)->site);
  add_within (subset->instance, site, SW_NONE, self->outer);
}

static void
add_callers (Explainer *self, const SwHistory *history, guint32 caller)
{
  guint32 callers[MAX_CALLERS];
  guint n = 0;

  for (; caller != SW_NONE && n < MAX_CALLERS; caller = history->callers.items[caller].caller)
    callers[n++] = history->callers.items[caller].subset;
  if (caller != SW_NONE)
    g_ptr_array_add (self->outer, g_strdup ("…"));
  while (n-- > 0)
    add_caller (self, &self->subsets->subsets.items[callers[n]]);
}

static void
list_ways (Explainer *self, guint32 onward, guint32 item)
{
  SwList pairs = sw_parse_subsets_get_list (self->subsets, onward);
  g_auto (SwCrossings) crossings = { 0 };

  for (guint32 i = 0; i < pairs.length; i += 2)
    {
      const SwNfaPath *path = &self->instance->closures.paths.items[pairs.items[i + 1]];
      Way way = { &self->instance->nfa->nodes.items[path->node], { 0 } };

      if (pairs.items[i] != item)
        continue;
      sw_parse_instance_list_crossings (
          self->instance, sw_parse_subsets_get_item (self->subsets, self->subset, item)->site, path,
          &crossings);
      for (guint32 j = 0; j < crossings.length; j++)
        if (crossings.items[j].enters)
          sw_vector_push (&way.entered, crossings.items[j].site);
        else
          way.entered.length -= way.entered.length > 0;
      sw_vector_push (&self->ways, way);
    }
}

/* The number of a regular expression's group does not say what it takes. */
static gboolean
is_named_rule (const SwExpr *expr)
{
  return sw_expr_is_rule (expr)
         && expr->definition->name_span.end > expr->definition->name_span.start;
}

static gboolean
is_regex (const Explainer *self)
{
  return self->subsets->compilation->spec->is_regex;
}

/* The first rule that a way enters inside a site, or anywhere with SW_NONE. SW_NONE if none. */
static guint32
find_rule (const Explainer *self, const Way *way, guint32 outer)
{
  for (guint32 i = 0; i < way->entered.length; i++)
    if ((outer == SW_NONE || way->entered.items[i] > outer)
        && (is_regex (self) ? is_named_rule
                            : sw_expr_is_rule) (get_expr (self, way->entered.items[i])))
      return way->entered.items[i];
  return SW_NONE;
}

static guint32
get_class (const Explainer *self, const SwExpr *expr)
{
  return sw_nfa_context_get_class (self->instance->nfa->context, expr);
}

/* "Expected request" says little. So where one rule must come, and it begins with a few others, the
 * place is inside it. Returns that rule, or SW_NONE. */
static guint32
find_rule_to_open (const Explainer *self, guint32 outer)
{
  guint32 rule = self->ways.length > 0 ? find_rule (self, &self->ways.items[0], outer) : SW_NONE;
  g_auto (SwIndices) inner = { 0 };

  if (rule == SW_NONE || get_class (self, get_expr (self, rule)) != SW_NONE)
    return SW_NONE;
  for (const Way *way = self->ways.items; way < self->ways.items + self->ways.length; way++)
    {
      guint32 first = find_rule (self, way, rule);

      if (find_rule (self, way, outer) != rule || first == SW_NONE
          || get_class (self, get_expr (self, first)) != SW_NONE)
        return SW_NONE;
      sw_vector_push (&inner, first);
    }
  sw_indices_make_set (&inner);
  return inner.length <= MAX_INNER_NAMES ? rule : SW_NONE;
}

/* Whether a rule only repeats a class that has no short spelling, as `token = (alnum | '-')+` does.
 * Its name is then the best one for that class. */
static gboolean
names_class (const Explainer *self, guint32 rule)
{
  const SwExpr *expr = get_expr (self, rule);

  if (!sw_expr_is_rule (expr) || is_regex (self))
    return FALSE;
  for (expr = expr->definition->expr; expr->kind == SW_EXPR_AUGMENTED;)
    expr = expr->augmented.operand;
  if (!sw_expr_has_rounds (expr) || expr->repeat.max != SW_NONE || expr->repeat.min > 1)
    return FALSE;
  expr = expr->repeat.operand;
  return expr->kind != SW_EXPR_REFERENCE && get_class (self, expr) != SW_NONE
         && expr->span.end - expr->span.start > MAX_CLASS_LENGTH
         && (expr->kind != SW_EXPR_ALTERNATION || expr->list.operands[1].op == SW_OP_UNION);
}

static gboolean
has_found_key (const Explainer *self, guint32 keys)
{
  return self->found != NULL && keys != SW_NONE
         && sw_keys_count (&self->instance->nfa->context->keys.sets.items[keys], *self->found,
                           *self->found)
                > 0;
}

/* Whether the next key of a literal is only a byte of a character that the grammar spells out. */
static gboolean
is_in_character (const SwExpr *literal, const SwKeys *keys)
{
  g_autofree char *text = sw_span_dup_text (literal->span);

  return keys->n_ranges > 0 && (keys->ranges->low < 0 || keys->ranges->low > 0x7F)
         && !g_str_is_ascii (text) && g_utf8_validate (text, -1, NULL);
}

/* Plain text gets quotes, or a comma or a space would be lost in the sentence. */
static char *
dup_regex_literal (const SwExpr *literal)
{
  const char *text = literal->span.source->text + literal->span.start;
  g_autoptr (GString) spelling = g_string_new (NULL);

  sw_append_printable (spelling, text, literal->span.end - literal->span.start);
  sw_text_shorten (spelling, MAX_SPELLING_LENGTH);
  return g_strdup_printf (strchr ("\\[.", *text) != NULL ? "%s" : "'%s'", spelling->str);
}

static char *
dup_name (const Explainer *self, const Way *way, guint32 outer)
{
  guint32 site = find_rule (self, way, outer);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = NULL;

  /* What a search passes over is built in, and its first site lies before the pattern. */
  gboolean is_passed =
      is_regex (self) && get_expr (self, way->node->site)->kind == SW_EXPR_REFERENCE;

  if (is_passed && way->node->site == 1)
    return g_strdup (_ ("a later match"));
  /* In the middle of a literal, only its next key is expected. */
  if (is_passed
      || (way->entered.length == 0 && get_expr (self, way->node->site)->kind == SW_EXPR_LITERAL))
    {
      const SwKeys *keys = &self->instance->nfa->context->keys.sets.items[way->node->keys];

      if (is_in_character (get_expr (self, way->node->site), keys))
        return dup_spelling (get_expr (self, way->node->site));
      sw_describe_ranges (text, self->subsets->machine, keys->ranges, keys->n_ranges);
      return g_strdup (text->str);
    }
  site = site != SW_NONE ? site : way->node->site;
  name = is_regex (self) && get_expr (self, site)->kind == SW_EXPR_LITERAL
             ? dup_regex_literal (get_expr (self, site))
             : dup_spelling (get_expr (self, site));
  if (!has_found_key (self, get_class (self, get_expr (self, site))))
    return g_steal_pointer (&name);
  sw_describe_key (text, self->subsets->machine, *self->found);
  /* Translators: what a grammar expected, as in "any except LF". */
  return g_strdup_printf (_ ("%s except %s"), name, text->str);
}

static gboolean
names_equal (gconstpointer a, gconstpointer b)
{
  const GPtrArray *first = a;
  const GPtrArray *second = b;

  for (guint i = 0; i < MIN (first->len, second->len); i++)
    if (!g_str_equal (first->pdata[i], second->pdata[i]))
      return FALSE;
  return first->len == second->len;
}

/* Takes the names around a reading, and returns what the readings within them expect. */
static GPtrArray *
get_expected (Explainer *self, GPtrArray *within)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (self->withins, within, names_equal, &index))
    {
      g_ptr_array_unref (within);
      return self->expected->pdata[index];
    }
  g_ptr_array_add (self->withins, within);
  g_ptr_array_add (self->expected, g_ptr_array_new_with_free_func (g_free));
  return self->expected->pdata[self->expected->len - 1];
}

static void
add_reading (Explainer *self, guint32 subset, guint32 item)
{
  GPtrArray *within = g_ptr_array_copy (self->outer, (GCopyFunc) (GCallback) g_strdup, NULL);
  guint32 innermost = add_within (
      self->instance, sw_parse_subsets_get_item (self->subsets, self->subset, item)->site,
      sw_parse_subsets_count_unfinished (self->subsets, subset, item), within);
  gboolean is_class = innermost != SW_NONE && names_class (self, innermost);
  guint32 outer = SW_NONE;
  GPtrArray *expected;

  if (is_class)
    g_ptr_array_remove_index (within, within->len - 1);
  for (guint32 rule; !is_class && (rule = find_rule_to_open (self, outer)) != SW_NONE; outer = rule)
    g_ptr_array_add (within, dup_spelling (get_expr (self, rule)));
  expected = get_expected (self, within);
  for (const Way *way = self->ways.items; way < self->ways.items + self->ways.length; way++)
    {
      char *name = is_class && sw_nfa_site_holds (self->instance->nfa, innermost, way->node->site)
                       ? dup_spelling (get_expr (self, innermost))
                       : dup_name (self, way, outer);

      if (g_ptr_array_find_with_equal_func (expected, name, g_str_equal, NULL))
        g_free (name);
      else
        g_ptr_array_add (expected, name);
    }
}

static char **
steal_strings (GPtrArray *names)
{
  g_ptr_array_add (names, NULL);
  return (char **) g_ptr_array_free (names, FALSE);
}

static SwRejection *
explain (const SwHistory *history, guint32 number, guint32 caller, const SwKey *found)
{
  SwParseSubsets *subsets = history->subsets;
  guint32 onward = sw_parse_subsets_list_onward (subsets, number);
  const SwParseSubset *subset = &subsets->subsets.items[number];
  Explainer self = { subsets, subset, subset->instance, .found = found };
  SwRejection *rejection;

  self.outer = g_ptr_array_new_with_free_func (g_free);
  self.withins = g_ptr_array_new ();
  self.expected = g_ptr_array_new ();
  add_callers (&self, history, caller);
  g_ptr_array_add (self.outer, dup_spelling (subset->instance->use.expr));
  for (guint32 item = 0; item < subset->n_items; item++)
    {
      list_ways (&self, onward, item);
      /* A reading that cannot go on is worth a word only if none can. */
      if (self.ways.length > 0 || onward == 0)
        add_reading (&self, number, item);
      for (; self.ways.length > 0; self.ways.length--)
        sw_indices_clear (&sw_vector_last (&self.ways).entered);
    }

  rejection = g_new (SwRejection, 1);
  *rejection = (SwRejection){ g_new (SwExpectation, self.withins->len), self.withins->len };
  for (guint i = 0; i < self.withins->len; i++)
    rejection->readings[i] = (SwExpectation){ steal_strings (self.withins->pdata[i]),
                                              steal_strings (self.expected->pdata[i]) };
  g_ptr_array_unref (self.outer);
  g_ptr_array_unref (self.withins);
  g_ptr_array_unref (self.expected);
  sw_vector_clear (&self.ways);
  return rejection;
}

SwRejection *
sw_history_dup_rejection (const SwHistory *history, const SwResult *result, SwInput *input)
{
  const SwParseSubset *subset = &history->subsets->subsets.items[history->subset];
  gboolean has_key;
  SwKey key;

  if (result->expected == NULL || subset->instance == NULL || subset->state != result->last_state)
    return NULL;
  has_key = result->verdict == SW_VERDICT_REJECTED
            && sw_input_read_keys (input, result->last_p, &key, 1)
            && !sw_result_expects (result, key);
  return explain (history, history->subset, history->caller, has_key ? &key : NULL);
}

/* NULL if it was the end of the input that failed. */
static const SwKey *
find_failed_key (const SwHistory *history, guint32 position)
{
  const SwHistoryFailure *failures = history->failures.items;
  guint32 at = SW_BISECT (i, history->failures.length, failures[i].position < position);

  return at < history->failures.length && failures[at].position == position ? &failures[at].key
                                                                            : NULL;
}

char *
sw_history_describe_failure (const SwHistory *history, guint32 subset, guint32 position)
{
  const SwMachine *machine = history->subsets->machine;
  guint32 state = history->subsets->subsets.items[subset].state;
  const SwKey *key = find_failed_key (history, position);
  g_autoptr (GString) words = g_string_new (NULL);
  g_autoptr (SwRejection) rejection = NULL;

  if (history->subsets->subsets.items[subset].instance == NULL)
    return NULL;
  if (key != NULL && sw_machine_find_conditions (machine, state, *key) != SW_NONE)
    {
      sw_describe_key (words, machine, *key);
      return g_strdup_printf (_ ("%s is taken only under other conditions"), words->str);
    }
  rejection = explain (history, subset, SW_NONE, key);
  sw_rejection_describe_expected (words, rejection,
                                  sw_machine_is_final (machine, state) && machine->n_patterns == 0);
  return words->len > 0 ? g_strdup_printf (_ ("expected %s"), words->str)
                        : g_strdup (_ ("expected no more input"));
}
