/* The parts of a machine that come from its specification's declarations, and not from its FSM. */
#include "engine/compile/grammar/assemble.h"

#include <string.h>

/* A copy in which each jump has its state. */
static const SwCode *
copy_code (const SwAssembly *assembly, const SwCode *code)
{
  SwArena *arena = assembly->machine->arena;

  if (code == NULL)
    return NULL;

  SwPiece *pieces = sw_arena_copy (arena, code->pieces, code->n_pieces * sizeof *pieces);

  for (SwPiece *piece = pieces; piece < pieces + code->n_pieces; piece++)
    {
      guint target =
          GPOINTER_TO_UINT (g_hash_table_lookup (assembly->walk->names.targets, piece->name));

      piece->state = target > 0 ? assembly->name_states[target - 1] : SW_NONE;
      piece->argument = copy_code (assembly, piece->argument);
    }
  return sw_arena_copy (arena, &(SwCode){ code->span, pieces, code->n_pieces }, sizeof *code);
}

static void
copy_interface (const SwAssembly *assembly)
{
  const SwInterface *from = &assembly->walk->spec->interface;
  SwInterface *to = &assembly->machine->interface;

  to->access = copy_code (assembly, from->access);
  to->getkey = copy_code (assembly, from->getkey);
  to->prepush = copy_code (assembly, from->prepush);
  to->postpop = copy_code (assembly, from->postpop);
  to->high_key = from->high_key;
  for (guint i = 0; i < SW_N_VARIABLES; i++)
    to->variables[i] = copy_code (assembly, from->variables[i]);
}

static void
copy_entries (const SwAssembly *assembly, const SwFsm *fsm)
{
  SwMachine *machine = assembly->machine;
  const SwNameTree *names = &assembly->walk->names;
  SwEntry *entries = sw_arena_new0 (machine->arena, SwEntry, fsm->entries.length);
  g_autoptr (GString) path = g_string_new (NULL);

  machine->entries = entries;
  for (guint32 i = 0; i < fsm->entries.length; i++)
    {
      guint32 number = fsm->entries.items[i].name;
      const SwNameNode *name = &names->all.items[number];
      const SwDefinition *root = name->kind == SW_NAME_ROOT ? name->maker : NULL;

      /* The start of a line is no entry point of its own. */
      if (root == NULL && assembly->walk->spec->lexer != NULL)
        continue;
      sw_names_append_path (names, number, g_string_truncate (path, 0));
      entries[machine->n_entries++] =
          (SwEntry){ sw_arena_strdup (machine->arena, path->str), assembly->name_states[number],
                     name->span, root != NULL,
                     root != NULL && root->expr->kind == SW_EXPR_SCANNER };
    }
}

static const char *const scanner_action_names[] = {
  [SW_ACTION_SET_TS] = "ts", [SW_ACTION_CLEAR_TS] = "initts", [SW_ACTION_CLEAR_ACT] = "initact",
  [SW_ACTION_SET_TE] = "te", [SW_ACTION_STORE] = "store",     [SW_ACTION_LAST] = "last",
  [SW_ACTION_NEXT] = "next", [SW_ACTION_LAG] = "lag",         [SW_ACTION_SWITCH] = "switch",
};

static void
copy_pattern (const SwAssembly *assembly, SwPattern *patterns, const SwPatternDef *pattern)
{
  SwArena *arena = assembly->machine->arena;
  const SwExpr *expr = pattern->expr;

  patterns[pattern->number - 1] =
      (SwPattern){ pattern->span,
                   pattern->expr->span,
                   pattern->action != NULL ? pattern->action->index : SW_NONE,
                   expr->kind == SW_EXPR_REFERENCE ? expr->definition->name : NULL,
                   SW_NONE,
                   pattern->rule };
  for (SwActionKind kind = SW_ACTION_STORE; kind <= SW_ACTION_LAG; kind++)
    {
      g_autofree char *name = g_strdup_printf ("%s%u", scanner_action_names[kind], pattern->number);

      assembly
          ->actions[sw_scanner_get_pattern_action (assembly->walk->spec, kind, pattern->number)] =
          (SwAction){ kind, sw_arena_strdup (arena, name), pattern->span,
                      .pattern = pattern->number };
    }
}

/* A scanner that is built alone has no entry, and is the start. */
static void
link_scanner (const SwAssembly *assembly, SwPattern *patterns, guint32 number, const SwFsm *fsm)
{
  const SwSpec *spec = assembly->walk->spec;
  const SwBuiltScanner *scanner = &assembly->walk->scanners.items[number];
  guint32 action = sw_scanner_get_switch (spec, number);
  guint32 start = assembly->machine->start;
  guint32 entry = SW_NONE;

  for (guint32 i = 0; i < fsm->entries.length; i++)
    if (fsm->entries.items[i].name == scanner->name)
      {
        entry = spec->lexer != NULL ? number : i;
        start = assembly->machine->entries[entry].state;
      }
  assembly->action_starts[action] = start;
  assembly->actions[action] =
      (SwAction){ SW_ACTION_SWITCH, scanner_action_names[SW_ACTION_SWITCH], scanner->expr->span,
                  .patterns = sw_draft_add_list (assembly->draft, scanner->switched.items,
                                                 scanner->switched.length) };
  for (guint i = 0; i < scanner->expr->scanner.n_patterns; i++)
    {
      guint pattern = scanner->expr->scanner.patterns[i].number;

      patterns[pattern - 1].scanner = entry;
      for (SwActionKind kind = SW_ACTION_NEXT; kind <= SW_ACTION_LAG; kind++)
        assembly->action_starts[sw_scanner_get_pattern_action (spec, kind, pattern)] = start;
    }
}

static void
copy_scanners (const SwAssembly *assembly, const SwFsm *fsm)
{
  const SwSpec *spec = assembly->walk->spec;
  SwPattern *patterns = sw_arena_new0 (assembly->machine->arena, SwPattern, spec->n_patterns);

  assembly->machine->patterns = patterns;
  assembly->machine->n_patterns = spec->n_patterns;
  for (SwActionKind kind = SW_ACTION_SET_TS; kind <= SW_ACTION_SET_TE; kind++)
    assembly->actions[sw_scanner_get_action (spec, kind)] =
        (SwAction){ .kind = kind, .name = scanner_action_names[kind] };
  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwExpr *expr = spec->definitions[i]->expr;

      for (guint j = 0; expr->kind == SW_EXPR_SCANNER && j < expr->scanner.n_patterns; j++)
        copy_pattern (assembly, patterns, &expr->scanner.patterns[j]);
    }
  for (guint32 i = 0; i < assembly->walk->scanners.length; i++)
    link_scanner (assembly, patterns, i, fsm);
}

static void
copy_rules_and_origins (const SwAssembly *assembly)
{
  SwMachine *machine = assembly->machine;
  SwTreeWalk *walk = assembly->walk;

  machine->n_rules = walk->rules.length;
  machine->rules =
      sw_arena_copy (machine->arena, walk->rules.items, machine->n_rules * sizeof (SwRule));
  sw_vector_clear (&walk->rules);
  machine->n_origins = walk->origins.length;
  machine->origins =
      sw_arena_copy (machine->arena, walk->origins.items, machine->n_origins * sizeof (SwOrigin));
  sw_vector_clear (&walk->origins);
}

void
sw_assemble_declarations (SwAssembly *assembly, const SwFsm *fsm, const GArray *key_names)
{
  SwMachine *machine = assembly->machine;
  const SwSpec *spec = assembly->walk->spec;

  machine->name = spec->name;
  machine->host = spec->host;
  machine->has = (SwFeatures){ .grammar = TRUE,
                               .host_code = spec->host != SW_HOST_UNKNOWN,
                               .ragel_syntax = spec->is_ragel };
  machine->reads = spec->reads_characters ? SW_READS_CHARACTERS : SW_READS_KEYS;
  machine->alphabet = *spec->alphabet;
  machine->key_names =
      sw_arena_copy (machine->arena, key_names->data, key_names->len * sizeof (SwKeyName));
  machine->n_key_names = key_names->len;

  machine->n_actions = spec->n_patterns > 0 || spec->lexer != NULL
                           ? sw_scanner_get_switch (spec, assembly->walk->scanners.length)
                           : spec->n_actions;
  /* sw_assemble_lexer() adds two. */
  machine->actions = assembly->actions =
      sw_arena_new0 (machine->arena, SwAction, machine->n_actions + (spec->lexer != NULL ? 2 : 0));
  assembly->action_starts = g_new (guint32, machine->n_actions + 1);
  memset (assembly->action_starts, 0xFF, machine->n_actions * sizeof (guint32));
  copy_interface (assembly);
  copy_entries (assembly, fsm);
  for (guint i = 0; i < spec->n_actions; i++)
    assembly->actions[i] =
        (SwAction){ SW_ACTION_USER, spec->actions[i]->name, spec->actions[i]->span,
                    .code = copy_code (assembly, spec->actions[i]->code) };
  if (spec->cut_off != NULL)
    assembly->machine->cut_off = &assembly->actions[spec->cut_off->index];
  if (spec->n_patterns > 0 || spec->lexer != NULL)
    copy_scanners (assembly, fsm);
  copy_rules_and_origins (assembly);
}
