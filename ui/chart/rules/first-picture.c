/* Chooses the boxes that are open at first. Filling all the room there is gives a lopsided picture,
 * so it opens level by level, and stops after a level that does not wholly fit. */
#include "ui/chart/rules/diagram.h"
#include "ui/chart/rules/opening.h"

#include <math.h>
#include <stdlib.h>

#define MAX_LEVELS 3
#define MAX_BOXES 60
/* A picture with fewer boxes than this says too little, so more kinds of rule may open. */
#define FEW_BOXES 8
/* A rule with this many boxes in the picture is vocabulary there. */
#define MIN_BOXES_OF_A_WORD 5
/* A choice of this many words is what a grammar is known by, as its methods or its units. */
#define MIN_KEYWORDS 8
/* Rows may wrap once at this width, and more often in less. */
#define FULL_WIDTH 1500.0

typedef struct
{
  const SwGrammarFacts *facts;
  SwUse instance;
  SwIndices *open;
  double width;
  double height;
  guint max_boxes;
  guint max_wraps;
  guint8 *is_opened; /* by definition */
  SwDiagram *diagram;
} Chooser;

/* Boxes that open together or not at all. */
typedef struct
{
  guint first; /* among the candidates */
  guint n;
  guint reach;
} Batch;

typedef struct
{
  guint n_boxes;
  guint n_wraps;
} Size;

static Size
get_size (const SwDiagram *diagram)
{
  Size size = { sw_rail_item_count_closed (diagram->root), 0 };

  for (const SwRailItem *item = diagram->root; item != NULL;
       item = sw_rail_item_get_following (item))
    size.n_wraps += item->starts_row;
  return size;
}

static guint
count_boxes_of (const Chooser *chooser, const SwDefinition *definition)
{
  guint n = 0;

  for (const SwRailItem *item = chooser->diagram->root; item != NULL;
       item = sw_rail_item_get_following (item))
    n += item->kind == SW_RAIL_BOX && item->part.expr->definition == definition;
  return n;
}

static gboolean
is_worth_opening (const Chooser *chooser, const SwRailItem *box, gboolean is_top, gboolean is_alone)
{
  const SwDefinition *definition;
  const SwExprFacts *facts;
  const SwExpr *body = box->part.expr;

  /* A regular expression is drawn whole, as far as it fits. */
  if (chooser->facts->compilation->spec->is_regex && box->kind == SW_RAIL_BOX)
    return !chooser->is_opened[body->definition->index]
           && (box->has_more
               || !sw_grammar_facts_get (chooser->facts, body->definition->expr)->is_run);
  if (box->kind != SW_RAIL_BOX || !box->has_more || box->parent->kind == SW_RAIL_PANEL
      || box->is_in_long_list)
    return FALSE;
  definition = body->definition;
  while (sw_expr_is_rule (body))
    body = sw_expr_strip (body->definition->expr);
  facts = sw_grammar_facts_get (chooser->facts, body);
  if (chooser->is_opened[definition->index] || facts->is_class)
    return FALSE;
  if (!is_alone
      && (sw_grammar_facts_is_vocabulary (chooser->facts, definition)
          || count_boxes_of (chooser, definition) >= MIN_BOXES_OF_A_WORD))
    return FALSE;
  return is_top || (body->kind == SW_EXPR_ALTERNATION && body->list.n_operands >= MIN_KEYWORDS)
         || (facts->has_box && !facts->is_run
             && !(body->kind == SW_EXPR_REPEAT && body->repeat.max > 1
                  && sw_expr_strip (body->repeat.operand)->kind == SW_EXPR_ALTERNATION));
}

static int
compare_batches (const void *a, const void *b)
{
  const Batch *x = a;
  const Batch *y = b;

  return x->reach != y->reach ? (x->reach > y->reach ? -1 : 1) : (int) x->first - (int) y->first;
}

static gboolean
try_batch (Chooser *chooser, const SwUse *boxes, guint n)
{
  g_auto (SwIndices) open = { 0 };
  g_auto (SwIndices) rules = { 0 };
  g_autoptr (SwDiagram) diagram = NULL;
  Size size;

  sw_indices_append (&open, chooser->open->items, chooser->open->length);
  for (guint i = 0; i < n; i++)
    if (!chooser->is_opened[boxes[i].expr->definition->index])
      {
        chooser->is_opened[boxes[i].expr->definition->index] = TRUE;
        sw_vector_push (&rules, boxes[i].expr->definition->index);
        sw_vector_push (&open, boxes[i].number);
      }
  sw_indices_make_set (&open);
  diagram = sw_diagram_new (chooser->facts, chooser->instance, &open, chooser->width);
  size = get_size (diagram);
  if (diagram->width > MAX (chooser->width + 1, chooser->diagram->width)
      || diagram->height > chooser->height || size.n_boxes > chooser->max_boxes
      || size.n_wraps > chooser->max_wraps)
    {
      for (guint i = 0; i < rules.length; i++)
        chooser->is_opened[rules.items[i]] = FALSE;
      return FALSE;
    }

  chooser->open->length = 0;
  sw_indices_append (chooser->open, open.items, open.length);
  sw_diagram_free (chooser->diagram);
  chooser->diagram = g_steal_pointer (&diagram);
  return TRUE;
}

/* Returns whether there was any box to open, and all of them fit. */
static gboolean
open_level (Chooser *chooser, gboolean is_top, gboolean keeps_unions)
{
  g_auto (SwUsePath) boxes = { 0 };
  SW_VECTOR (Batch) batches = { 0 };
  gboolean is_alone = get_size (chooser->diagram).n_boxes == 1;
  gboolean all_fit = TRUE;

  for (const SwRailItem *item = chooser->diagram->root; item != NULL;
       item = sw_rail_item_get_following (item))
    for (const SwRailItem *box = item->first, *before = NULL; box != NULL; box = box->next)
      if (is_worth_opening (chooser, box, is_top, is_alone))
        {
          if (before == NULL || item->kind != SW_RAIL_CHOICE || !keeps_unions)
            sw_vector_push (&batches, (Batch){ boxes.length, 0, 0 });
          sw_vector_last (&batches).n++;
          sw_vector_last (&batches).reach +=
              sw_grammar_facts_count_reach (chooser->facts, box->part.expr->definition);
          sw_vector_push (&boxes, box->part);
          before = box;
        }
  if (batches.length == 0)
    return FALSE;
  qsort (batches.items, batches.length, sizeof (Batch), compare_batches);
  for (guint i = 0; i < batches.length; i++)
    all_fit &= try_batch (chooser, boxes.items + batches.items[i].first, batches.items[i].n);
  sw_vector_clear (&batches);
  return all_fit;
}

/* A rule that is all of the picture so far is no level of it, and opens if there is room. */
static void
open_levels (Chooser *chooser)
{

  chooser->max_boxes = G_MAXUINT;
  while (get_size (chooser->diagram).n_boxes == 1 && open_level (chooser, TRUE, TRUE))
    ;
  chooser->max_boxes = MAX_BOXES;
  for (guint level = 0; level < MAX_LEVELS && open_level (chooser, level == 0, TRUE); level++)
    ;
}

/* Any rule that has more to show may open now, and on its own. */
static void
fill_out (Chooser *chooser)
{
  guint n_open = G_MAXUINT;

  while (get_size (chooser->diagram).n_boxes < FEW_BOXES && chooser->open->length != n_open)
    {
      n_open = chooser->open->length;

      open_level (chooser, TRUE, FALSE);
    }
}

double
sw_opening_add_first (const SwGrammarFacts *facts, SwIndices *open, SwUse instance, double width,
                      double height)
{
  g_autofree guint8 *is_opened = g_new0 (guint8, facts->compilation->spec->n_definitions);
  Chooser chooser = { facts, instance, open, width, height, .is_opened = is_opened };

  if (!sw_opening_has (open, instance.number))
    sw_opening_toggle (facts, open, instance.number);
  chooser.diagram = sw_diagram_new (facts, instance, open, width);
  chooser.max_wraps =
      MAX (get_size (chooser.diagram).n_wraps, (guint) ceil (FULL_WIDTH / MAX (width, 1)));
  if (facts->compilation->spec->is_regex)
    chooser.max_wraps = G_MAXUINT;
  open_levels (&chooser);
  fill_out (&chooser);
  height = chooser.diagram->height;
  sw_diagram_free (chooser.diagram);
  return height;
}
