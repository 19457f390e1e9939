#include "app/cli/notation-options.h"

#include "app/cli/program.h"

#include <glib/gi18n-lib.h>

#define MAX_DEPTH 1000

void
sw_notation_arguments_add (SwNotationArguments *arguments, GOptionContext *context)
{
  static char *unused;
  const GOptionEntry entries[] = {
    { "unmatched", 0, 0, G_OPTION_ARG_FILENAME, &arguments->unmatched,
      N_ ("What to do with an event or character that no transition takes"), "skip|reject" },
    { "columns", 0, 0, G_OPTION_ARG_FILENAME, &arguments->columns,
      N_ ("What a table’s columns hold, in order, such as from,event,to"), N_ ("LIST") },
    /* sw_command_parse() takes it out, so this is only for --help. */
    { "regex", 0, 0, G_OPTION_ARG_FILENAME, &unused,
      N_ ("Use this regular expression in the place of a FILE"), N_ ("PATTERN") },
    { "search", 0, 0, G_OPTION_ARG_NONE, &arguments->search,
      N_ ("Let a regular expression match any part of the input"), NULL },
    { "ignore-case", 'i', 0, G_OPTION_ARG_NONE, &arguments->ignore_case,
      N_ ("Let a flex scanner or a regular expression ignore letter case"), NULL },
    { "depth", 0, 0, G_OPTION_ARG_FILENAME, &arguments->depth,
      N_ ("Let an ABNF rule that reaches itself nest this many times"), "N" },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
sw_notation_arguments_clear (SwNotationArguments *arguments)
{
  g_clear_pointer (&arguments->unmatched, g_free);
  g_clear_pointer (&arguments->columns, g_free);
  g_clear_pointer (&arguments->depth, g_free);
}

gboolean
sw_notation_arguments_resolve (const SwNotationArguments *arguments, const char *as,
                               SwNotationOptions *options)
{
  g_auto (GStrv) notations = sw_dup_notation_names ();
  g_autofree char *names = g_strjoinv (", ", notations);
  guint64 depth = 0;

  *options = (SwNotationOptions){
    .as = g_intern_string (as),
    .unmatched = sw_unmatched_from_id (arguments->unmatched),
    .columns = g_intern_string (arguments->columns),
    .search = arguments->search,
    .ignore_case = arguments->ignore_case,
  };
  if (as != NULL && !g_strv_contains ((const char *const *) notations, as))
    sw_command_fail_usage (_ ("--as takes one of %s, not “%s”"), names, as);
  else if (arguments->unmatched != NULL && options->unmatched == SW_UNMATCHED_DEFAULT)
    sw_command_fail_usage (_ ("--unmatched takes skip or reject, not “%s”"), arguments->unmatched);
  else if (arguments->depth != NULL
           && !g_ascii_string_to_unsigned (arguments->depth, 10, 1, MAX_DEPTH, &depth, NULL))
    sw_command_fail_usage (_ ("--depth takes a number from 1 to %d, not “%s”"), MAX_DEPTH,
                           arguments->depth);
  else
    {
      options->depth = (guint) depth;
      return TRUE;
    }
  return FALSE;
}
