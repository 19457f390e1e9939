/* Each of these builds a diagram and is asked about its closed items, so that what opens is by
 * construction what is drawn. */
#include "ui/chart/rules/opening.h"

#include "engine/base/bisect.h"
#include "ui/chart/rules/build.h"

/* Once a diagram has this many boxes, a run opens none deeper than that level. */
#define MANY_BOXES 40
#define MAX_FOLLOWED_LEVEL 3
/* Below this level, nor does it open a rule of only characters that has more parts than that. */
#define MAX_CHARACTERS_LEVEL 2
#define MAX_CHARACTERS_USES 12
#define MAX_FOLLOWED_MEMBERS 200

typedef struct
{
  const SwIndices *open;
  SwUse span; /* all that is wanted holds some of these uses */
  gboolean (*wants) (const SwRailItem *item, gconstpointer goal);
  gconstpointer goal;
  SwIndices opened;
} Search;

static gboolean
ask (const SwRailItem *item, gpointer data)
{
  Search *search = data;

  if (sw_opening_has (search->open, item->part.number))
    return item->part.number < search->span.end && search->span.number < item->part.end;
  if (!search->wants (item, search->goal))
    return FALSE;
  sw_vector_push (&search->opened, item->part.number);
  return TRUE;
}

/* Adds the boxes that are wanted around the uses from first to last to the list, and returns
 * whether there are any. It does not look into the other open boxes. */
static gboolean
open_wanted (const SwGrammarFacts *facts, SwIndices *open, guint32 first, guint32 last,
             gboolean (*wants) (const SwRailItem *, gconstpointer), gconstpointer goal)
{
  g_autoptr (SwArena) arena = sw_arena_new ();
  Search search = { open, { first, last + 1, NULL }, wants, .goal = goal };
  gboolean has_changed;

  sw_rail_build (&(SwRailBuild){ facts, arena, &(SwIndices){ 0 }, ask, &search },
                 sw_uses_get_instance (facts->uses, first));
  has_changed = search.opened.length > 0;
  if (has_changed)
    {
      sw_indices_append (open, search.opened.items, search.opened.length);
      sw_indices_make_set (open);
    }
  sw_indices_clear (&search.opened);
  return has_changed;
}

static gboolean
is_use (const SwGrammarFacts *facts, guint32 number)
{
  return facts->uses->n_instances > 0
         && number < facts->uses->instances[facts->uses->n_instances - 1].end;
}

gboolean
sw_opening_has (const SwIndices *open, guint32 use)
{
  return sw_use_holds_any ((SwUse){ use, use + 1, NULL }, open);
}

static gboolean
leads_to (const SwRailItem *item, gconstpointer goal)
{
  guint32 use = *(const guint32 *) goal;

  return item->part.number == use || sw_rail_item_holds (item, use);
}

gboolean
sw_opening_can_open (const SwGrammarFacts *facts, guint32 use)
{
  g_auto (SwIndices) open = { 0 };

  return is_use (facts, use) && open_wanted (facts, &open, use, use, leads_to, &use)
         && sw_opening_has (&open, use);
}

gboolean
sw_opening_toggle (const SwGrammarFacts *facts, SwIndices *open, guint32 use)
{
  guint32 place = SW_BISECT (i, open->length, open->items[i] < use);

  if (sw_opening_has (open, use))
    memmove (open->items + place, open->items + place + 1, (--open->length - place) * sizeof use);
  else if (sw_opening_can_open (facts, use))
    sw_vector_insert (open, place, &use, 1);
  else
    return FALSE;
  return TRUE;
}

/* What a box or a pill prints is seen already, unless it is a rule, which gets a box. */
static gboolean
hides (const SwRailItem *item, gconstpointer goal)
{
  const SwUse *use = goal;
  const SwExpr *expr = item->part.expr;

  if (item->kind == SW_RAIL_MORE)
    return sw_rail_item_holds (item, use->number);
  if (!sw_use_holds (item->part, use->number) || use->number == item->part.number)
    return FALSE;
  if (!sw_expr_is_rule (use->expr))
    return item->has_more;
  /* An alias is the box of its target too. */
  while (expr->index != SW_NONE && expr != use->expr && sw_expr_is_rule (expr))
    expr = sw_expr_strip (expr->definition->expr);
  return expr != use->expr;
}

gboolean
sw_opening_reveal (const SwGrammarFacts *facts, SwIndices *open, guint32 use)
{
  SwUse goal;

  if (!is_use (facts, use))
    return FALSE;
  goal = sw_uses_get (facts->uses, use);
  return open_wanted (facts, open, use, use, hides, &goal);
}

typedef struct
{
  const SwGrammarFacts *facts;
  const SwIndices *leaves;
  guint32 instance;
  guint max_level;
  gboolean has_failed;
  gboolean is_in_token; /* where a whole pattern is the place */
} Place;

static gboolean
is_long_and_of_characters (const SwGrammarFacts *facts, SwUse use)
{
  const SwExpr *expr = use.expr;

  while (sw_expr_is_rule (expr))
    expr = sw_expr_strip (expr->definition->expr);
  return !sw_grammar_facts_get (facts, expr)->has_box && use.end - use.number > MAX_CHARACTERS_USES;
}

/* A lit box shows a reading as well as its inside would, and whatever opens moves the rest. So a
 * box opens only when the run is nowhere else, and only while there is room, or for a failure.
 * There are no places worth showing in a run of one class of keys. */
static gboolean
hides_run (const SwRailItem *item, gconstpointer goal)
{
  const Place *place = goal;
  guint count = sw_rail_item_count (item, place->leaves);
  const SwExprFacts *facts = sw_grammar_facts_get (place->facts, item->part.expr);

  if (item->part.expr->index == SW_NONE)
    return count > 0 || item->part.number == place->instance;
  if (count == 0 || count < place->leaves->length || !item->has_more)
    return FALSE;
  if (item->kind == SW_RAIL_MORE)
    return item->n_members <= MAX_FOLLOWED_MEMBERS;
  if (facts->is_run
      || (sw_expr_is_rule (item->part.expr)
          && sw_grammar_facts_is_vocabulary (place->facts, item->part.expr->definition)
          && item->level > 1))
    return FALSE;
  if (place->has_failed)
    return TRUE;
  return item->level <= place->max_level && !place->is_in_token
         && (item->level <= MAX_CHARACTERS_LEVEL
             || !is_long_and_of_characters (place->facts, item->part));
}

static guint
get_max_level (const SwGrammarFacts *facts, const SwIndices *open, guint32 instance)
{
  g_autoptr (SwArena) arena = sw_arena_new ();
  SwRailBuild build = { facts, arena, .open = open };

  return is_use (facts, instance)
                 && sw_rail_item_count_closed (
                        sw_rail_build (&build, sw_uses_get_instance (facts->uses, instance)))
                        < MANY_BOXES
             ? G_MAXUINT
             : MAX_FOLLOWED_LEVEL;
}

gboolean
sw_opening_follow (const SwGrammarFacts *facts, SwIndices *open, const SwReadings *readings)
{
  Place place = { facts,
                  readings->has_failed ? &readings->next : &readings->current,
                  readings->instance,
                  get_max_level (facts, open, readings->instance),
                  readings->has_failed,
                  readings->contenders.length > 0 || readings->token.winner != SW_NONE };
  guint32 leaf = place.leaves->length > 0 ? place.leaves->items[0] : SW_NONE;
  gboolean has_changed =
      is_use (facts, leaf)
      && open_wanted (facts, open, leaf, sw_vector_last (place.leaves), hides_run, &place);

  if (is_use (facts, place.instance)
      && !sw_use_holds (sw_uses_get_instance (facts->uses, place.instance), leaf)
      && facts->uses->n_instances > 1 && !sw_opening_has (open, place.instance))
    has_changed |= sw_opening_toggle (facts, open, place.instance);
  return has_changed;
}

/* Whether an item is a box of the rule, or of an alias for it. */
static gboolean
is_named (const SwRailItem *item, const SwDefinition *definition)
{
  for (const SwExpr *expr = item->part.expr; expr != NULL && sw_expr_is_rule (expr);
       expr = expr->index != SW_NONE ? sw_expr_strip (expr->definition->expr) : NULL)
    if (expr->definition == definition)
      return TRUE;
  return FALSE;
}

static gboolean
open_seen (const SwGrammarFacts *facts, SwIndices *open, const SwDefinition *definition)
{
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_auto (SwIndices) seen = { 0 };
  gboolean is_seen = FALSE;

  for (guint i = 0; i < facts->uses->n_instances; i++)
    for (const SwRailItem *item = sw_rail_build (&(SwRailBuild){ facts, arena, .open = open },
                                                 facts->uses->instances[i]);
         item != NULL; item = sw_rail_item_get_following (item))
      if (item->kind != SW_RAIL_GROUP && is_named (item, definition))
        {
          is_seen = TRUE;
          if (item->can_open)
            sw_vector_push (&seen, item->part.number);
        }
  sw_indices_append (open, seen.items, seen.length);
  sw_indices_make_set (open);
  return is_seen;
}

/* leads says for each rule whether it leads to the definition. */
static guint32
find_first_use (const SwUses *uses, SwUse use, const SwDefinition *definition, const guint8 *leads)
{
  g_auto (SwUsePath) stack = { 0 };

  sw_vector_push (&stack, use);
  while (stack.length > 0)
    {
      guint first = --stack.length;

      use = stack.items[first];
      if (sw_expr_is_rule (use.expr) && use.expr->definition == definition)
        return use.number;
      if (sw_expr_is_rule (use.expr) && !leads[use.expr->definition->index])
        continue;
      for (SwUseIter iter = sw_uses_iterate (uses, use); sw_use_iter_next (&iter);)
        sw_vector_insert (&stack, first, &iter.child, 1);
    }
  return SW_NONE;
}

gboolean
sw_opening_open_named (const SwGrammarFacts *facts, SwIndices *open, const char *name)
{
  const SwSpec *spec = facts->compilation->spec;
  const SwDefinition *definition = sw_spec_find_definition (spec, name);
  g_autofree guint8 *leads = g_new0 (guint8, spec->n_definitions);
  guint32 use = SW_NONE;

  if (definition == NULL)
    return FALSE;
  if (open_seen (facts, open, definition))
    return TRUE;
  leads[definition->index] = TRUE;
  for (guint i = definition->index; i < spec->n_definitions; i++)
    for (guint j = 0; j < facts->rules[i].mentions.length; j++)
      leads[i] |= leads[facts->rules[i].mentions.items[j]];
  for (guint i = 0; use == SW_NONE && i < facts->uses->n_instances; i++)
    use = find_first_use (facts->uses, facts->uses->instances[i], definition, leads);
  if (use == SW_NONE)
    return FALSE;
  sw_opening_reveal (facts, open, use);
  open_seen (facts, open, definition);
  return TRUE;
}
