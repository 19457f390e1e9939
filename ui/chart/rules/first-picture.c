/* Chooses the boxes that are open at first. Filling all the room there is gives a lopsided picture,
 * so it opens level by level, and stops after a level that does not wholly fit. */
#include "ui/chart/rules/diagram.h"
#include "ui/chart/rules/opening.h"

#include <stdlib.h>

#define MAX_LEVELS 3
#define MAX_BOXES 60
/* A picture with fewer boxes than this says too little, so more kinds of rule may open. */
#define FEW_BOXES 10
/* A rule that this many others use is vocabulary, and not structure. */
#define MIN_USERS_OF_A_WORD 5
/* Rows may wrap once at this width, and more often in less. */
#define FULL_WIDTH 1500.0

typedef struct
{
  const SwGrammarFacts *facts;
  SwUse instance;
  SwIndices *open;
  double width;
  double height;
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
  Size size = { 0, 0 };

  for (const SwRailItem *item = diagram->root; item != NULL;
       item = sw_rail_item_get_following (item))
    {
      size.n_boxes += sw_rail_item_is_closed (item);
      size.n_wraps += item->starts_row;
    }
  return size;
}

static gboolean
is_worth_opening (const Chooser *chooser, const SwRailItem *box, gboolean is_top)
{
  const SwDefinition *definition;
  const SwExprFacts *facts;
  const SwExpr *body = box->part.expr;

  if (box->kind != SW_RAIL_BOX || !box->has_more || box->parent->kind == SW_RAIL_PANEL
      || box->is_one_line)
    return FALSE;
  definition = body->definition;
  while (sw_expr_is_rule (body))
    body = sw_expr_strip (body->definition->expr);
  facts = sw_grammar_facts_get (chooser->facts, body);
  if (chooser->is_opened[definition->index] || facts->is_class
      || chooser->facts->rules[definition->index].n_users >= MIN_USERS_OF_A_WORD)
    return FALSE;
  return is_top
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
  g_autoptr (SwDiagram) diagram = NULL;
  Size size;

  sw_indices_append (&open, chooser->open->items, chooser->open->length);
  for (guint i = 0; i < n; i++)
    if (!chooser->is_opened[boxes[i].expr->definition->index])
      {
        chooser->is_opened[boxes[i].expr->definition->index] = TRUE;
        sw_vector_push (&open, boxes[i].number);
      }
  sw_indices_make_set (&open);
  diagram = sw_diagram_new (chooser->facts, chooser->instance, &open, chooser->width);
  size = get_size (diagram);
  if (diagram->width > chooser->width + 1 || diagram->height > chooser->height
      || size.n_boxes > MAX_BOXES || size.n_wraps > chooser->max_wraps)
    return FALSE;

  chooser->open->length = 0;
  sw_indices_append (chooser->open, open.items, open.length);
  sw_diagram_free (chooser->diagram);
  chooser->diagram = g_steal_pointer (&diagram);
  return TRUE;
}

/* Returns whether there was any box to open, and all of them fit. */
static gboolean
open_level (Chooser *chooser, gboolean is_top)
{
  g_auto (SwUsePath) boxes = { 0 };
  SW_VECTOR (Batch) batches = { 0 };
  gboolean all_fit = TRUE;

  for (const SwRailItem *item = chooser->diagram->root; item != NULL;
       item = sw_rail_item_get_following (item))
    for (const SwRailItem *box = item->first, *before = NULL; box != NULL; box = box->next)
      if (is_worth_opening (chooser, box, is_top))
        {
          if (before == NULL || item->kind != SW_RAIL_CHOICE)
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

double
sw_opening_add_first (const SwGrammarFacts *facts, SwIndices *open, SwUse instance, double width,
                      double height)
{
  g_autofree guint8 *is_opened = g_new0 (guint8, facts->compilation->spec->n_definitions);
  Chooser chooser = { facts, instance, open, width, height, .is_opened = is_opened };
  Size size;

  if (!sw_opening_has (open, instance.number))
    sw_opening_toggle (facts, open, instance.number);
  chooser.diagram = sw_diagram_new (facts, instance, open, width);
  size = get_size (chooser.diagram);
  chooser.max_wraps = MAX (size.n_wraps, (guint) (FULL_WIDTH / MAX (width, 1) + 0.99));
  for (guint level = 0;
       size.n_boxes < MAX_BOXES && (level < MAX_LEVELS || size.n_boxes < FEW_BOXES); level++)
    {

      if (!open_level (&chooser, level == 0 || size.n_boxes < FEW_BOXES))
        break;
      size = get_size (chooser.diagram);
    }
  height = chooser.diagram->height;
  sw_diagram_free (chooser.diagram);
  return height;
}
