/* Names of states, events, actions or guards that differ only by a slip. Two names that are one
 * edit apart become equal if each loses at most one letter, so a hash table finds the pairs. */
#include "engine/check/analysis/chart-runs.h"
#include "engine/check/checks/checks.h"
#include "engine/check/checks/statechart/name-words.h"

#include <glib/gi18n-lib.h>

#define MAX_FINDINGS 20
#define MAX_NAME_LENGTH 80
/* Shorter words that differ so are too often two words, as “form” and “from” are. */
#define MIN_FOLDED 3
#define MIN_SWAPPED 5
#define MIN_CHANGED 6

typedef enum
{
  STATES,
  EVENTS,
  ACTIONS,
  GUARDS,
  N_SORTS
} Sort;

typedef enum
{
  SLIP_NONE,
  SLIP_LETTER, /* one letter more or another one, which may also make another word */
  SLIP_SURE,   /* case, separators, a swap, or a letter that is doubled */
} Slip;

typedef struct
{
  const char *text; /* NULL if it is not compared */
  SwSpan span;
  guint n_uses;
  gboolean is_entered; /* these two are of a state */
  gboolean is_left;
  gboolean is_reported;
} Name;

typedef struct
{
  SwChecker *checker;
  const SwStatechart *chart;
  Name *names[N_SORTS];
  guint32 counts[N_SORTS];
  guint n_findings;
} Names;

static void
count_condition (Names *self, const SwCondition *condition)
{
  for (; condition != NULL; condition = condition->left)
    {
      if (condition->kind == SW_CONDITION_GUARD)
        self->names[GUARDS][condition->guard].n_uses++;
      count_condition (self, condition->right);
    }
}

static void
count_statements (Names *self, const SwStatement *statements)
{
  for (const SwStatement *at = statements; at != NULL; at = at->next)
    if (at->kind == SW_STATEMENT_IF)
      {
        count_condition (self, at->condition);
        count_statements (self, at->then);
        count_statements (self, at->otherwise);
      }
    else
      self->names[at->kind == SW_STATEMENT_ACTION ? ACTIONS : EVENTS][at->name].n_uses++;
}

static void
count_transition (Names *self, const SwChartTransition *transition)
{
  Name *source = &self->names[STATES][transition->source->index];

  source->n_uses++;
  source->is_left = TRUE;
  for (guint32 i = 0; i < transition->n_targets; i++)
    {
      self->names[STATES][transition->targets[i]->index].n_uses++;
      self->names[STATES][transition->targets[i]->index].is_entered = TRUE;
    }
  for (guint32 i = 0; i < transition->n_keys && !self->chart->reads_characters; i++)
    if (transition->keys[i].low == transition->keys[i].high)
      self->names[EVENTS][transition->keys[i].low].n_uses++;
  count_condition (self, transition->condition);
  count_statements (self, transition->effect);
}

static void
list_names (Names *self)
{
  const SwStatechart *chart = self->chart;
  const SwChartName *const lists[] = { NULL, chart->events, chart->actions, chart->guards };
  const SwChartRuns *runs = sw_checker_get_chart_runs (self->checker);
  g_autoptr (GHashTable) states = g_hash_table_new (g_str_hash, g_str_equal);

  for (Sort sort = STATES; sort < N_SORTS; sort++)
    self->names[sort] = g_new0 (Name, self->counts[sort] + 1);
  for (guint32 i = 0; i < chart->n_vertices; i++)
    {
      const SwVertex *vertex = chart->vertices[i];

      /* SCXML and XState declare their states, so a slip there is an error already. */
      self->names[STATES][i] = (Name){ chart->semantics == SW_SEMANTICS_UML ? vertex->name : NULL,
                                       vertex->name_span, .is_entered = runs->entries[i] != SW_NONE,
                                       .is_left = vertex->is_accepting || vertex->n_children > 0 };
      if (self->names[STATES][i].text != NULL && !chart->is_table)
        g_hash_table_add (states, (char *) vertex->name);
    }
  for (Sort sort = EVENTS; sort < N_SORTS; sort++)
    for (guint32 i = 0; i < self->counts[sort]; i++)
      /* An arrow with no label has its target's name for an event. */
      if (sort != EVENTS || !g_hash_table_contains (states, lists[sort][i].name))
        self->names[sort][i] = (Name){ lists[sort][i].name, .span = lists[sort][i].span };
  for (guint32 i = 0; i < chart->n_vertices; i++)
    {
      count_statements (self, chart->vertices[i]->on_entry);
      count_statements (self, chart->vertices[i]->on_exit);
    }
  for (guint32 i = 0; i < chart->n_transitions; i++)
    count_transition (self, &chart->transitions[i]);
}

/* Its words with nothing between them, but for two numbers. */
static GString *
join_words (GStrv words)
{
  GString *joined = g_string_new (NULL);

  for (guint i = 0; words[i] != NULL; i++)
    {
      if (i > 0 && g_ascii_isdigit (*words[i]) && g_ascii_isdigit (*words[i - 1]))
        g_string_append_c (joined, ' ');
      g_string_append (joined, words[i]);
    }
  return joined;
}

/* The first and the last letter are where real words differ: sending, pending; close, closed. */
static Slip
compare_words (const char *a, const char *b)
{
  const char *longer = strlen (a) >= strlen (b) ? a : b, *other = longer == a ? b : a;
  gsize length = strlen (longer), i = 0;

  while (longer[i] != '\0' && longer[i] == other[i])
    i++;
  if (length < MIN_SWAPPED || !g_ascii_isalpha (longer[i]))
    return SLIP_NONE;
  if (strlen (other) == length && longer[i] == other[i + 1] && longer[i + 1] == other[i])
    return g_str_equal (longer + i + 2, other + i + 2) ? SLIP_SURE : SLIP_NONE;
  if (i == 0 || !g_str_equal (longer + i + 1, other + i + (strlen (other) == length)))
    return SLIP_NONE;
  if (strlen (other) < length && longer[i] == longer[i - 1])
    return SLIP_SURE;
  if (length < MIN_CHANGED || (i == 2 && g_str_has_prefix (longer, "un")))
    return SLIP_NONE;
  return i + 1 < length || (strlen (other) < length && strchr ("gt", longer[i]) != NULL)
             ? SLIP_LETTER
             : SLIP_NONE;
}

static Slip
compare_names (const char *a, const char *b)
{
  g_auto (GStrv) first = sw_split_name (a);
  g_auto (GStrv) second = sw_split_name (b);
  g_autoptr (GString) x = join_words (first);
  g_autoptr (GString) y = join_words (second);
  Slip slip = SLIP_NONE;
  guint n_different = 0;

  if (g_string_equal (x, y))
    return SLIP_SURE;
  if (g_strv_length (first) != g_strv_length (second))
    return SLIP_NONE;
  for (guint i = 0; first[i] != NULL; i++)
    if (!g_str_equal (first[i], second[i]) && n_different++ == 0)
      slip = compare_words (first[i], second[i]);
  return n_different == 1 ? slip : SLIP_NONE;
}

static gboolean
has_event (const SwChartTransition *transition, guint32 event)
{
  for (guint32 i = 0; i < transition->n_keys && transition->n_keys <= 2; i++)
    if (transition->keys[i].low == event || transition->keys[i].high == event)
      return transition->keys[i].high - transition->keys[i].low <= 1;
  return FALSE;
}

/* Whether one state names both events, so that their author has seen them side by side. */
static gboolean
are_told_apart (const SwStatechart *chart, guint32 a, guint32 b)
{
  for (guint32 v = 0; v < chart->n_vertices; v++)
    {
      SwList own = chart->vertices[v]->transitions;
      gboolean has_a = FALSE, has_b = FALSE;

      for (guint32 i = 0; i < own.length; i++)
        {
          has_a |= has_event (&chart->transitions[own.items[i]], a);
          has_b |= has_event (&chart->transitions[own.items[i]], b);
        }
      if (has_a && has_b)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_passed (const Name *state)
{
  return state->is_entered && state->is_left;
}

static void
mark (Names *self, SwFinding *finding, Sort sort, guint32 index)
{
  const SwStatechart *chart = self->chart;
  SwSpan span = self->names[sort][index].span;

  if (sort == STATES)
    {
      sw_checker_mark_vertex (self->checker, finding, chart->vertices[index]);
      sw_causes_link (&self->checker->causes, finding, chart->vertices[index]);
      sw_checker_show_chart_edge (self->checker, finding,
                                  sw_checker_get_chart_runs (self->checker)->entries[index], -1);
    }
  for (guint32 i = 0; sort != STATES && i < chart->n_transitions; i++)
    if (sw_span_contains (chart->transitions[i].span, span))
      {
        sw_checker_mark_transition (self->checker, finding, &chart->transitions[i]);
        sw_checker_show_chart_edge (self->checker, finding,
                                    sw_checker_get_chart_runs (self->checker)->firings[i],
                                    sort == EVENTS ? (SwKey) index : -1);
        return;
      }
}

/* Only a name's first mention has a known place. */
static void
propose_rename (SwFinding *finding, const Name *odd, const Name *usual)
{
  g_autofree char *written = sw_span_dup_text (odd->span);
  const char *found = strstr (written, odd->text);
  SwSpan span = odd->span;
  SwEdit *edit;

  if (odd->n_uses > 1 || found == NULL)
    return;
  span.start += (guint32) (found - written);
  span.end = span.start + (guint32) strlen (odd->text);
  edit = sw_finding_propose (finding,
                             g_strdup_printf (_ ("Write `%s` for `%s`"), usual->text, odd->text));
  edit->aims = SW_EDIT_TIDIES;
  edit->caveat = _ ("the other spelling may be the right one");
  sw_edit_replace (edit, span, usual->text);
}

/* The odd one is the state that is only entered or only left, else the rarer, else the later. */
static void
check_pair (Names *self, Sort sort, guint32 earlier, guint32 later)
{
  const char *const messages[] = {
    _ ("%s and %s are two states; if they are meant to be one, spell them alike"),
    _ ("%s and %s are two events; if they are meant to be one, spell them alike"),
    _ ("%s and %s are two actions; if they are meant to be one, spell them alike"),
    _ ("%s and %s are two guards; if they are meant to be one, spell them alike"),
  };
  SwChecker *checker = self->checker;
  Name *a = &self->names[sort][earlier], *b = &self->names[sort][later];
  gboolean is_first_odd = is_passed (a) != is_passed (b) ? is_passed (b) : a->n_uses < b->n_uses;
  Name *odd = is_first_odd ? a : b, *usual = is_first_odd ? b : a;
  Slip slip = odd->is_reported ? SLIP_NONE : compare_names (a->text, b->text);
  gboolean is_likely = sort == STATES ? !is_passed (odd) : slip == SLIP_SURE || odd->n_uses <= 1;
  SwFinding *finding;

  if (slip == SLIP_NONE || odd->span.source == NULL || usual->span.source == NULL)
    return;
  odd->is_reported = TRUE;
  is_likely = is_likely && !(sort == EVENTS && are_told_apart (self->chart, earlier, later));
  self->n_findings += is_likely ? MAX_FINDINGS : 1;
  finding =
      sw_report_add (checker->report, SW_FINDING_SIMILAR_NAMES,
                     is_likely ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE, odd->span,
                     g_strdup_printf (messages[sort], sw_quote_name (checker->quoter, odd->text),
                                      sw_quote_name (checker->quoter, usual->text)),
                     _ ("Use one spelling, or else names that are easier to tell apart."));
  finding->impact = 3;
  sw_finding_add_place (finding, usual->span, g_strdup (_ ("the other spelling")));
  mark (self, finding, sort, is_first_odd ? earlier : later);
  if (sort == STATES && !is_passed (usual))
    sw_causes_link (&checker->causes, finding,
                    self->chart->vertices[is_first_odd ? later : earlier]);
  propose_rename (finding, odd, usual);
}

/* Code is left alone, since its spaces mean nothing and its case much. */
static gboolean
is_worth_comparing (const char *name)
{
  guint n_letters = 0;

  if (name == NULL || strlen (name) > MAX_NAME_LENGTH || strpbrk (name, "=<>!&|+*\"'\\[{,") != NULL)
    return FALSE;
  for (const char *at = name; *at != '\0'; at++)
    n_letters += (guchar) *at >= 0x80 ? 2 : g_ascii_isalpha (*at);
  return n_letters >= MIN_FOLDED;
}

static void
check_sort (Names *self, Sort sort)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* A warning counts for as much as the most notes. */
  for (guint32 i = 0; i < self->counts[sort] && self->n_findings < MAX_FINDINGS * MAX_FINDINGS; i++)
    {
      if (!is_worth_comparing (self->names[sort][i].text)
          || sw_checker_is_cancelled (self->checker))
        continue;

      g_auto (GStrv) words = sw_split_name (self->names[sort][i].text);
      g_autoptr (GString) joined = join_words (words);

      for (gsize gap = joined->len + 1; gap-- > 0;)
        if (gap == joined->len || g_ascii_isalpha (joined->str[gap]))
          {
            char *key = g_string_free (
                g_string_erase (g_string_new (joined->str), (gssize) gap, gap < joined->len),
                FALSE);
            guint32 twin = GPOINTER_TO_UINT (g_hash_table_lookup (seen, key));

            if (twin != 0 && twin != i + 1)
              check_pair (self, sort, twin - 1, i);
            g_hash_table_insert (seen, key, GUINT_TO_POINTER (twin != 0 ? twin : i + 1));
          }
    }
}

void
sw_check_similar_names (SwChecker *checker)
{
  const SwStatechart *chart = checker->compilation->statechart;
  Names self = { checker, chart,
                 .counts = { chart->n_vertices, chart->n_events, chart->n_actions,
                             chart->n_guards } };

  list_names (&self);
  for (Sort sort = STATES; sort < N_SORTS; sort++)
    check_sort (&self, sort);
  for (Sort sort = STATES; sort < N_SORTS; sort++)
    g_free (self.names[sort]);
}
