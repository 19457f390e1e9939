#include "engine/machine/describe.h"
#include "engine/machine/effects-reader.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwHostTokens tokens;
  SwHostStatement *statements;
} Code;

/* A loop's counter is no mark, even if it starts at one. */
static void
collect_writes (SwHost host, const SwHostStatement *statement, GArray *writes)
{
  for (; statement != NULL; statement = statement->next)
    if (statement->kind == SW_HOST_STATEMENT_TEST
        && sw_host_token_is (statement->tokens.first, "for"))
      continue;
    else if (statement->kind <= SW_HOST_STATEMENT_TEST)
      {
        g_autoptr (GArray) own = sw_host_list_writes (host, statement->tokens);

        g_array_append_vals (writes, own->data, own->len);
      }
    else
      for (const SwHostStatement *arm = statement; arm != NULL; arm = arm->next_arm)
        collect_writes (host, arm->body, writes);
}

static Code *
parse_actions (SwHostReader *reader)
{
  const SwMachine *machine = reader->machine;
  Code *codes = sw_arena_new0 (reader->lexer.scratch, Code, machine->n_actions);
  g_autoptr (GArray) writes = g_array_new (FALSE, FALSE, sizeof (SwHostWrite));
  g_autoptr (GHashTable) called = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].code != NULL)
      {
        codes[i].tokens = sw_host_lexer_read (&reader->lexer, machine->actions[i].code);
        codes[i].statements = sw_host_parse_statements (&reader->lexer, codes[i].tokens);
        collect_writes (machine->host, codes[i].statements, writes);
        sw_host_reader_add_called_writes (reader, codes[i].tokens, called, writes);
      }
  sw_host_reader_find_marks (reader, writes);
  return codes;
}

/* One flag for each action. The caller frees them. */
static guint8 *
find_conditions (const SwMachine *machine)
{
  guint8 *is_condition = g_new0 (guint8, machine->n_actions + 1);

  for (guint32 s = 0; machine->n_condition_sets > 0 && s < machine->n_states; s++)
    for (guint32 g = 0; g < machine->states[s].n_guards; g++)
      {
        guint32 set = machine->states[s].guards[g].conditions;
        SwList actions = machine->lists[machine->condition_sets[set].actions];

        for (guint32 i = 0; i < actions.length; i++)
          is_condition[actions.items[i]] = TRUE;
      }
  return is_condition;
}

/* An action lends its own id to its condition, or else to its only choice. */
static void
name_choices (SwHostReader *reader, guint first, GHashTable *ids)
{
  guint n_open = 0;

  for (guint i = first; i < reader->choices->len; i++)
    n_open += !g_array_index (reader->choices, SwChoice, i).is_fallback;
  for (guint i = first; i < reader->choices->len; i++)
    {
      SwChoice *choice = &g_array_index (reader->choices, SwChoice, i);
      g_autoptr (GString) id = g_string_new (NULL);
      guint n_uses;

      if (choice->kind == SW_CHOICE_CONDITION || reader->choices->len - first == 1
          || (n_open == 1 && !choice->is_fallback))
        sw_describe_action_id (id, reader->machine, reader->action);
      else
        sw_describe_place (id, reader->machine, choice->span);
      n_uses = GPOINTER_TO_UINT (g_hash_table_lookup (ids, id->str)) + 1;
      g_hash_table_insert (ids, g_strdup (id->str), GUINT_TO_POINTER (n_uses));
      if (n_uses > 1)
        g_string_append_printf (id, ".%u", n_uses);
      choice->id = sw_arena_strdup (reader->lexer.arena, id->str);
    }
}

static void
find_steering (const SwHostReader *reader, SwActionEffects *action)
{
  for (guint32 i = 0; i < action->n_effects; i++)
    {
      const SwEffect *effect = &action->effects[i];
      SwSteering steering = sw_effect_steers (effect) ? SW_STEERS_ALWAYS : SW_STEERS_NEVER;

      if (effect->choice != SW_NONE
          && !g_array_index (reader->choices, SwChoice, effect->choice).is_fallback)
        steering = SW_STEERS_BY_HOST;
      if (steering > action->steering)
        {
          action->steering = steering;
          action->steering_span = effect->span;
        }
    }
}

static void
read_action (SwHostReader *reader, const Code *code, gboolean is_condition, SwActionEffects *action)
{
  static const char *const no_names[] = { NULL };
  const SwCode *source = reader->machine->actions[reader->action].code;
  g_autoptr (GArray) effects = NULL;

  action->condition = SW_NONE;
  action->reads = action->resets = action->writes = no_names;
  if (source == NULL)
    return;
  if (is_condition)
    {
      action->condition = sw_host_reader_add_choice (reader, SW_CHOICE_CONDITION, source->span,
                                                     _ ("Is “%s” true?"));
      sw_host_reader_set_test (reader, code->tokens, FALSE);
    }
  effects = sw_effect_array_new ();
  sw_host_reader_add_effects (reader, code->tokens, code->statements, effects);
  action->n_effects = effects->len;
  if (effects->len > 0)
    action->effects =
        sw_arena_copy (reader->lexer.arena, effects->data, effects->len * sizeof (SwEffect));
  find_steering (reader, action);
  sw_host_reader_list_variables (reader, code->tokens, code->statements, action);
}

/* A mark steers if p, ts, te or a mark that steers is set from it. */
static gboolean
spread_steering (const SwEffects *effects, guint8 *steers)
{
  gboolean has_grown = FALSE;

  for (guint32 a = 0; a < effects->machine->n_actions; a++)
    for (guint32 i = 0; i < effects->actions[a].n_effects; i++)
      {
        const SwEffect *effect = &effects->actions[a].effects[i];

        if (effect->kind != SW_EFFECT_CAPTURE && effect->place.base == SW_BASE_MARK
            && !steers[effect->place.mark]
            && (effect->kind != SW_EFFECT_SET_MARK || steers[effect->mark]))
          has_grown = steers[effect->place.mark] = TRUE;
      }
  return has_grown;
}

static void
sort_marks (SwEffects *effects, const GArray *found)
{
  SwMark *marks = sw_arena_new0 (effects->arena, SwMark, found->len);
  g_autofree guint8 *steers = g_new0 (guint8, found->len + 1);
  g_autofree guint32 *numbers = g_new0 (guint32, found->len + 1);

  while (spread_steering (effects, steers))
    continue;
  for (int wanted = TRUE; wanted >= FALSE; wanted--)
    for (guint i = 0; i < found->len; i++)
      if (steers[i] == wanted)
        {
          numbers[i] = effects->n_marks++;
          marks[numbers[i]] = g_array_index (found, SwMark, i);
          effects->n_steering_marks += steers[i];
        }
  effects->marks = marks;

  for (guint32 a = 0; a < effects->machine->n_actions; a++)
    for (guint32 i = 0; i < effects->actions[a].n_effects; i++)
      {
        SwEffect *effect = (SwEffect *) &effects->actions[a].effects[i];

        if (effect->kind == SW_EFFECT_SET_MARK)
          {
            effect->mark = numbers[effect->mark];
            marks[effect->mark].may_be_unknown |=
                effect->place.base == SW_BASE_UNKNOWN || effect->place.base == SW_BASE_MARK;
          }
        if (effect->place.base == SW_BASE_MARK)
          effect->place.mark = numbers[effect->place.mark];
        if (effect->end.base == SW_BASE_MARK)
          effect->end.mark = numbers[effect->end.mark];
      }
}

static void
keep_choices (SwEffects *effects, GArray *choices)
{
  SwChoice encoding = {
    .kind = SW_CHOICE_ENCODING,
    .id = "encoding",
    .question = _ ("What does the host program make of a byte above 127?"),
    .action = SW_NONE,
  };

  for (guint i = 0; i < choices->len; i++)
    {
      const SwChoice *choice = &g_array_index (choices, SwChoice, i);
      gboolean is_used =
          choice->kind == SW_CHOICE_CONDITION || effects->machine->actions[choice->action].is_used;

      effects->may_ask |= is_used;
      effects->has_choices |= is_used && !choice->is_fallback;
    }
  effects->encoding_choice = choices->len;
  g_array_append_val (choices, encoding);
  effects->n_choices = choices->len;
  effects->choices = sw_arena_copy (effects->arena, choices->data, choices->len * sizeof encoding);
}

SwEffects *
sw_effects_new (SwMachine *machine)
{
  SwEffects *effects = g_atomic_rc_box_new0 (SwEffects);
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) mark_of = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (SwMark));
  g_autoptr (GPtrArray) origins = g_ptr_array_new ();
  g_autoptr (GHashTable) summaries =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (SwChoice));
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint8 *is_condition = find_conditions (machine);
  SwHostReader reader = { { 0 }, machine, written, mark_of, marks, origins, summaries, choices, 0 };
  SwActionEffects *actions;
  const Code *codes;

  effects->machine = sw_machine_ref (machine);
  effects->arena = sw_arena_new ();
  effects->actions = actions = sw_arena_new0 (effects->arena, SwActionEffects, machine->n_actions);
  sw_host_lexer_init (&reader.lexer, machine, effects->arena);
  codes = parse_actions (&reader);
  for (; reader.action < machine->n_actions; reader.action++)
    {
      guint first_choice = choices->len;

      read_action (&reader, &codes[reader.action], is_condition[reader.action],
                   &actions[reader.action]);
      name_choices (&reader, first_choice, ids);
    }
  sort_marks (effects, marks);
  keep_choices (effects, choices);
  sw_host_lexer_clear (&reader.lexer);
  return effects;
}

SwEffects *
sw_effects_ref (SwEffects *effects)
{
  return g_atomic_rc_box_acquire (effects);
}

static void
effects_clear (gpointer data)
{
  SwEffects *effects = data;

  sw_machine_unref (effects->machine);
  sw_arena_free (effects->arena);
}

void
sw_effects_unref (SwEffects *effects)
{
  g_atomic_rc_box_release_full (effects, effects_clear);
}

gboolean
sw_effects_include (const SwEffects *effects, SwEffectKind kind)
{
  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    for (guint32 j = 0; effects->machine->actions[i].is_used && j < effects->actions[i].n_effects;
         j++)
      if (effects->actions[i].effects[j].kind == kind)
        return TRUE;
  return FALSE;
}
