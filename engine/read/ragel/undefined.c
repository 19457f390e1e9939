/* Reports the names that nothing defines: each once, and with what may have been meant. */
#include "engine/base/spelling.h"
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>

const char *
sw_ragel_parser_note_undefined (SwRagelParser *parser, SwSpan span, SwSymbolKind kind)
{
  SwOpenSpec *open = parser->current;
  const char *name = sw_ragel_parser_keep_text (parser, span);
  const char *format = _ ("no machine named “%s” is defined before this point");
  SwUndefinedName use = { .name = name, .kind = kind, .open = open, .within = open->defining };

  if (kind == SW_SYMBOL_ACTION)
    format = _ ("no action named “%s” is defined before this point");
  else if (g_hash_table_contains (open->actions_by_name, name))
    format = _ ("“%s” is an action, not a machine; is an operator such as “@” missing?");

  g_autofree char *message = g_strdup_printf (format, name);

  if (!parser->allows_undefined && !open->has_lost_names
      && g_hash_table_add (open->excused_names, g_strdup (name))
      && (use.diagnostic = sw_ragel_parser_error (parser, span, "%s", message)) != NULL)
    g_array_append_val (parser->undefined, use);
  return sw_arena_strdup (parser->arena, message);
}

static const char *
find_nearest (const SwUndefinedName *use)
{
  SwNearestName nearest = sw_nearest_name_new (use->name);

  if (use->kind == SW_SYMBOL_ACTION)
    for (guint i = 0; i < use->open->actions->len; i++)
      {
        const SwActionDef *action = use->open->actions->pdata[i];

        if (action->name != NULL)
          sw_nearest_name_offer (&nearest, action->name);
      }
  else
    for (guint i = 0; i < use->open->definitions->len; i++)
      {
        const SwDefinition *definition = use->open->definitions->pdata[i];

        if (!definition->is_instance && definition != use->within)
          sw_nearest_name_offer (&nearest, definition->name);
      }
  return nearest.name;
}

/* Returns NULL if there is nothing to add to the error. */
static char *
dup_hint (const SwUndefinedName *use)
{
  const SwDefinition *definition = g_hash_table_lookup (use->open->definitions_by_name, use->name);
  const SwActionDef *action = g_hash_table_lookup (use->open->actions_by_name, use->name);
  gboolean is_action = use->kind == SW_SYMBOL_ACTION;
  const char *nearest;

  if (!is_action && definition != NULL && definition == use->within)
    return g_strdup (_ ("a machine cannot contain itself, but an action can call one with fcall"));
  if (is_action ? action != NULL : definition != NULL)
    {
      SwSpan later = is_action ? action->span : definition->name_span;

      if (later.source != use->diagnostic->span.source)
        return g_strdup_printf (_ ("it comes later, in %s"), later.source->path);
      return g_strdup_printf (_ ("it comes later, on line %u"), sw_span_get_position (later).line);
    }
  if (is_action && definition != NULL)
    return g_strdup (_ ("that is the name of a machine"));
  if (action != NULL || (nearest = find_nearest (use)) == NULL)
    return NULL;
  use->diagnostic->replacement = g_strdup (nearest);
  return g_strdup_printf (_ ("did you mean “%s”?"), nearest);
}

void
sw_ragel_parser_add_hints (SwRagelParser *parser)
{
  for (guint i = 0; i < parser->undefined->len; i++)
    {
      const SwUndefinedName *use = &g_array_index (parser->undefined, SwUndefinedName, i);
      g_autofree char *hint = dup_hint (use);

      if (hint != NULL)
        {
          g_autofree char *message = use->diagnostic->message;

          use->diagnostic->message = g_strconcat (message, "; ", hint, NULL);
        }
    }
}

void
sw_ragel_parser_excuse_names (SwRagelParser *parser, SwSpan text)
{
  for (guint32 at = text.start; at < text.end && parser->current != NULL; at++)
    if (sw_is_word_start (text.source->text[at]))
      {
        SwSpan word = { text.source, at, sw_skip_word (text.source, at) };

        g_hash_table_add (parser->current->excused_names, sw_span_dup_text (word));
        at = word.end;
      }
}
