#include "ui/chart/rules/jumps.h"

#include "engine/base/interner.h"
#include "ui/chart/rules/expr-text.h"

#include <glib/gi18n-lib.h>

#define MIN_ERROR_EMBEDDINGS 2

struct SwRuleJumps
{
  SW_VECTOR (SwRuleJump) all;
  SwInterner sets;
  guint32 *of_actions;
};

/* target is NULL if it is computed. The result is NULL if the piece is no jump. */
static char *
dup_words (SwPieceKind kind, const char *target)
{
  switch (kind)
    {
    case SW_PIECE_FGOTO:
    case SW_PIECE_FNEXT:
      /* Translators: a jump to a state that host code works out. Keep it short. */
      return g_strconcat ("→ ", target != NULL ? target : _ ("(computed)"), NULL);
    case SW_PIECE_FCALL:
      /* Translators: under a box that calls the machine of this name. Keep it short. */
      return g_strdup_printf (_ ("call %s"), target != NULL ? target : _ ("(computed)"));
    case SW_PIECE_FENTRY:
      /* Translators: under a box whose code names this machine. Keep it short. */
      return g_strdup_printf (_ ("may enter %s"), target);
    case SW_PIECE_FRET:
      /* Translators: under a box that returns to the machine that called. Keep it short. */
      return g_strconcat ("↩ ", C_ ("jump", "return"), NULL);
    default:
      return NULL;
    }
}

static void
add_jump (SwRuleJumps *jumps, GHashTable *numbers, SwPieceKind kind, const SwNamePath *name,
          SwIndices *set)
{
  g_autoptr (GString) target = g_string_new (NULL);
  g_autofree char *words = NULL;
  gpointer number;

  if (name != NULL)
    sw_append_name_path (target, name);
  words = dup_words (kind, name != NULL ? target->str : NULL);
  if (words == NULL)
    return;
  if (!g_hash_table_lookup_extended (numbers, words, NULL, &number))
    {
      number = GUINT_TO_POINTER (jumps->all.length);
      g_hash_table_insert (numbers, words, number);
      sw_vector_push (&jumps->all, (SwRuleJump){ g_steal_pointer (&words), g_strdup (target->str),
                                                 kind == SW_PIECE_FENTRY, FALSE });
    }
  sw_vector_push (set, GPOINTER_TO_UINT (number));
}

/* A computed jump whose argument names entry points goes to one of those. */
static void
add_piece (SwRuleJumps *jumps, GHashTable *numbers, const SwPiece *piece, SwIndices *set)
{
  guint length = set->length;

  for (guint i = 0; piece->argument != NULL && i < piece->argument->n_pieces; i++)
    if (piece->argument->pieces[i].kind == SW_PIECE_FENTRY)
      add_jump (jumps, numbers, piece->kind, piece->argument->pieces[i].name, set);
  if (set->length == length)
    add_jump (jumps, numbers, piece->kind, piece->name, set);
}

/* A lexer's jumps are in its C code. */
static void
add_effects (SwRuleJumps *jumps, GHashTable *numbers, const SwEffects *effects, guint32 index,
             SwIndices *set)
{
  const SwActionEffects *action = &effects->actions[index];

  for (const SwEffect *effect = action->effects; effect < action->effects + action->n_effects;
       effect++)
    {
      if (effect->kind < SW_EFFECT_NEXT || effect->kind > SW_EFFECT_RETURN)
        continue;

      const char *name = effect->kind != SW_EFFECT_RETURN && effect->state != SW_NONE
                             ? sw_machine_find_entry_name (effects->machine, effect->state)
                             : NULL;

      add_jump (jumps, numbers,
                effect->kind == SW_EFFECT_RETURN ? SW_PIECE_FRET
                : effect->kind == SW_EFFECT_CALL ? SW_PIECE_FCALL
                                                 : SW_PIECE_FNEXT,
                name != NULL ? &(SwNamePath){ .parts = &name, .n_parts = 1 } : NULL, set);
    }
}

static void
count_on_error (const SwRuleJumps *jumps, const SwExpr *expr, guint *counts)
{
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    if (sw_embedding_is_on_error (&expr->augmented.embeddings[i]))
      {
        const SwActionDef *action = expr->augmented.embeddings[i].action;
        SwList list = sw_rule_jumps_list (jumps, jumps->of_actions[action->index]);

        for (guint j = 0; j < list.length; j++)
          counts[list.items[j]]++;
      }
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    count_on_error (jumps, sw_expr_get_child (expr, i), counts);
}

SwRuleJumps *
sw_rule_jumps_new (const SwCompilation *compilation)
{
  const SwSpec *spec = compilation->spec;
  SwRuleJumps *jumps = g_new0 (SwRuleJumps, 1);
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (SwIndices) set = { 0 };
  g_autofree guint *counts = NULL;

  sw_vector_reserve (&set, 1);
  sw_interner_add (&jumps->sets, set.items, 0);
  jumps->of_actions = g_new (guint32, spec->n_actions);
  for (guint i = 0; i < spec->n_actions; i++)
    {
      const SwCode *code = spec->actions[i]->code;

      set.length = 0;
      for (guint j = 0; code != NULL && j < code->n_pieces; j++)
        if (code->pieces[j].kind != SW_PIECE_TEXT)
          add_piece (jumps, numbers, &code->pieces[j], &set);
      if (compilation->machine->lexer != NULL)
        add_effects (jumps, numbers, sw_compilation_get_effects (compilation), i, &set);
      sw_indices_make_set (&set);
      jumps->of_actions[i] = sw_interner_add (&jumps->sets, set.items, set.length);
    }

  counts = g_new0 (guint, jumps->all.length + 1);
  for (guint i = 0; i < spec->n_definitions; i++)
    count_on_error (jumps, spec->definitions[i]->expr, counts);
  for (guint i = 0; i < jumps->all.length; i++)
    jumps->all.items[i].is_on_error = counts[i] >= MIN_ERROR_EMBEDDINGS;
  return jumps;
}

void
sw_rule_jumps_free (SwRuleJumps *jumps)
{
  for (guint i = 0; i < jumps->all.length; i++)
    {
      g_free (jumps->all.items[i].words);
      g_free (jumps->all.items[i].target);
    }
  sw_vector_clear (&jumps->all);
  sw_interner_clear (&jumps->sets);
  g_free (jumps->of_actions);
  g_free (jumps);
}

guint32
sw_rule_jumps_unite (SwRuleJumps *jumps, guint32 set, guint32 other)
{
  return set == 0 || other == 0 ? set + other : sw_interner_unite (&jumps->sets, set, other);
}

guint32
sw_rule_jumps_get_of_action (const SwRuleJumps *jumps, const SwActionDef *action)
{
  return jumps->of_actions[action->index];
}

SwList
sw_rule_jumps_list (const SwRuleJumps *jumps, guint32 set)
{
  SwList list;

  list.items = sw_interner_get (&jumps->sets, set, &list.length);
  return list;
}

guint
sw_rule_jumps_count (const SwRuleJumps *jumps)
{
  return jumps->all.length;
}

const SwRuleJump *
sw_rule_jumps_get (const SwRuleJumps *jumps, guint32 number)
{
  return &jumps->all.items[number];
}
