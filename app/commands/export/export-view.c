#include "app/commands/export/export-view.h"

#include "app/cli/program.h"
#include "app/cli/report.h"
#include "engine/base/spelling.h"
#include "ui/chart/rules/rules-view.h"
#include "ui/chart/statechart/statechart-view.h"
#include "ui/chart/states/states-view.h"

#include <glib/gi18n-lib.h>

#define MAX_EDITS 2
#define MAX_SUGGESTIONS 3

void
sw_view_options_add (SwViewOptions *options, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &options->view,
      N_ ("Draw the states (the default), the grammar’s rules, or the path of the run"),
      "states|rules|path" },
    { "open", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->open,
      N_ ("Open this rule or mode too, in the Rules view, or this state of a statechart"),
      N_ ("NAME") },
    { "around", 0, 0, G_OPTION_ARG_FILENAME, &options->around,
      N_ ("Draw only the neighbourhood of a state"), N_ ("STATE") },
    { "whole", 0, 0, G_OPTION_ARG_NONE, &options->is_whole,
      N_ ("Draw the whole machine, however large"), NULL },
    { "no-fold", 0, 0, G_OPTION_ARG_NONE, &options->never_fold,
      N_ ("Draw every state of a word or a repeat, instead of one edge for it"), NULL },
    { "bookkeeping", 0, 0, G_OPTION_ARG_NONE, &options->shows_bookkeeping,
      N_ ("Draw a scanner’s own actions, such as ts and te"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
sw_view_options_clear (SwViewOptions *options)
{
  g_clear_pointer (&options->view, g_free);
  g_clear_pointer (&options->open, g_strfreev);
  g_clear_pointer (&options->around, g_free);
}

static gboolean
is_view (const SwViewOptions *options, const char *name)
{
  return g_str_equal (options->view != NULL ? options->view : "states", name);
}

int
sw_view_options_check (const SwViewOptions *options, SwFormat format, gboolean has_input)
{
  gboolean is_states = is_view (options, "states");
  gboolean is_rules = is_view (options, "rules");
  const char *misplaced = options->never_fold && is_rules          ? "--no-fold"
                          : options->shows_bookkeeping && is_rules ? "--bookkeeping"
                          : is_states                              ? NULL
                          : options->around != NULL                ? "--around"
                          : options->is_whole                      ? "--whole"
                                                                   : NULL;

  if (!is_states && !is_rules && !is_view (options, "path"))
    return sw_command_fail_usage (_ ("--view takes states, rules or path, not “%s”"),
                                  options->view);
  if (misplaced != NULL)
    return sw_command_fail_usage (_ ("%s has no meaning with --view %s"), misplaced, options->view);
  if (options->open != NULL && is_view (options, "path"))
    return sw_command_fail_usage (_ ("%s has no meaning with --view %s"), "--open", options->view);
  if (options->around != NULL && options->is_whole)
    return sw_command_fail_usage (_ ("--around and --whole cannot both be given"));
  if (is_view (options, "path") && !has_input)
    return sw_command_fail_usage (_ ("--view path needs an input, such as --input TEXT"));
  if (is_rules && format == SW_FORMAT_DOT)
    return sw_command_fail_usage (
        _ ("the Rules view cannot be written as DOT; end the name in .png, .svg or .pdf"));
  return SW_EXIT_OK;
}

static SwScene *
make_states (const SwViewOptions *options, SwCompilation *compilation, SwLayoutSolver solve)
{
  SwMachine *machine = compilation->machine;
  SwLimits limits = *sw_program_get_limits ();
  SwChartOptions chart = { .start = compilation->start,
                           .around = SW_NONE,
                           .never_fold = options->never_fold,
                           .limits = &limits,
                           .shows_bookkeeping = options->shows_bookkeeping };
  g_autoptr (GError) error = NULL;
  SwScene *scene;

  if (options->is_whole)
    limits.values[SW_LIMIT_CHART_STATES] = G_MAXUINT64;
  if (options->around != NULL)
    {
      const SwEntry *entry = sw_machine_find_entry (machine, options->around);

      chart.around =
          entry != NULL ? entry->state : sw_machine_find_state (machine, options->around);
      if (chart.around == SW_NONE)
        {
          sw_fail (_ ("the machine has no state or entry point “%s”"), options->around);
          return NULL;
        }
    }
  scene = sw_states_scene_new (compilation, &chart, solve, NULL, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE))
    sw_fail (compilation->uses != NULL
                 ? _ ("the machine is %s. Or draw its grammar with --view rules, one run with "
                      "--view path, a part with --around STATE, or all of it with --whole")
                 : _ ("the machine is %s. Or draw one run with --view path, a part with --around "
                      "STATE, or all of it with --whole"),
             error->message);
  else if (scene == NULL)
    sw_fail_with_error (error);
  return scene;
}

/* How unlike a word a name is, from 0. A name that only holds the word is past MAX_EDITS. */
static guint
measure_distance (const char *word, const char *name)
{
  g_autofree char *lower_word = g_ascii_strdown (word, -1);
  g_autofree char *lower_name = g_ascii_strdown (name, -1);

  for (guint edits = 0; edits <= MAX_EDITS && 2 * (gsize) edits < strlen (word); edits++)
    if (sw_is_within_edits (word, name, edits))
      return edits;
  return strlen (word) > 2 && strstr (lower_name, lower_word) != NULL ? MAX_EDITS + 1 : G_MAXUINT;
}

static void
fail_to_open (const SwRules *rules, const SwSpec *spec, const char *word)
{
  const SwDefinition *named = sw_spec_find_definition (spec, word);
  g_autoptr (GString) near = g_string_new (NULL);
  guint n = 0;

  for (guint distance = 0; distance <= MAX_EDITS + 1; distance++)
    for (guint i = 0; i < spec->n_definitions && n < MAX_SUGGESTIONS; i++)
      {
        const char *name = spec->definitions[i]->name;
        g_auto (SwIndices) open = { 0 };

        if (measure_distance (word, name) == distance && sw_rules_open_named (rules, &open, name))
          g_string_append_printf (near, n++ > 0 ? ", “%s”" : "“%s”", name);
      }
  if (named != NULL && (named->is_builtin || named->is_imported))
    sw_fail (_ ("“%s” is built in or imported, so it has nothing to open"), word);
  else if (named != NULL)
    sw_fail (_ ("the machine does not use the rule “%s”; draw it alone with --entry %s"), word,
             word);
  else if (n > 0)
    sw_fail (_ ("the grammar has no rule “%s”; did you mean %s?"), word, near->str);
  else
    sw_fail (_ ("the grammar has no rule “%s”"), word);
}

static SwScene *
make_rules (const SwViewOptions *options, SwCompilation *compilation, SwExport *job)
{
  g_autoptr (SwRules) rules = NULL;
  g_auto (SwIndices) open = { 0 };
  g_autoptr (GError) error = NULL;

  if (compilation->uses == NULL)
    {
      sw_fail ("%s", compilation->has.grammar
                         ? _ ("the grammar uses its rules in too many ways to draw them; use "
                              "--view states or --view path")
                     : compilation->statechart != NULL && !compilation->statechart->is_table
                         ? _ ("a statechart has no rules; use --view states or --view path")
                         : _ ("a table has no rules; use --view states or --view path"));
      return NULL;
    }
  rules = sw_rules_new (compilation, compilation->start, sw_layout_solve, NULL, &error);
  if (rules == NULL)
    {
      sw_fail_with_error (error);
      return NULL;
    }
  open = sw_rules_choose_open (rules, SW_SCREEN_WIDTH, SW_SCREEN_HEIGHT);
  for (char **name = options->open; name != NULL && *name != NULL; name++)
    if (!sw_rules_open_named (rules, &open, *name))
      {
        fail_to_open (rules, compilation->spec, *name);
        return NULL;
      }
  job->following = options->open != NULL ? SW_FOLLOW_OPENING : SW_FOLLOW_FREELY;
  return sw_rules_scene_new (rules, &open, SW_SCREEN_WIDTH);
}

/* A state goes by its name, or else by its title. */
static const SwVertex *
find_vertex (const SwStatechart *chart, const char *name)
{
  const SwVertex *titled = NULL;

  for (guint32 i = 0; i < chart->n_vertices; i++)
    if (g_strcmp0 (chart->vertices[i]->name, name) == 0)
      return chart->vertices[i];
    else if (titled == NULL && g_strcmp0 (chart->vertices[i]->title, name) == 0)
      titled = chart->vertices[i];
  return titled;
}

/* Unfolds the states that are active at the positions that are drawn. */
static void
reveal_run (const SwCompilation *compilation, const SwExport *job, guint8 *folded)
{
  g_autoptr (SwCursor) cursor = sw_cursor_new (job->timeline);
  guint64 position = job->all_positions ? 0 : job->position;

  sw_timeline_scan (job->timeline, position, NULL);
  sw_cursor_seek (cursor, position);
  if (sw_cursor_get_step (cursor) != NULL && sw_cursor_get_config (cursor)->stop == SW_STOP_ERROR)
    sw_statechart_reveal_state (compilation, sw_cursor_get_step (cursor)->cs, folded);
  else
    sw_statechart_reveal_state (compilation, sw_cursor_get_config (cursor)->cs, folded);
}

static SwScene *
make_statechart (const SwViewOptions *options, SwCompilation *compilation, const SwExport *job)
{
  g_autofree guint8 *folded = sw_statechart_choose_folded (compilation->statechart);
  g_autoptr (GError) error = NULL;
  SwScene *scene;

  for (char **name = options->open; name != NULL && *name != NULL; name++)
    {
      const SwVertex *vertex = find_vertex (compilation->statechart, *name);

      if (vertex == NULL)
        {
          sw_fail (_ ("the statechart has no state “%s”"), *name);
          return NULL;
        }
      sw_statechart_reveal (vertex, folded);
      folded[vertex->index] = FALSE;
    }
  if (job->timeline != NULL)
    reveal_run (compilation, job, folded);
  scene = sw_statechart_scene_new (compilation,
                                   options->is_whole || options->never_fold ? NULL : folded,
                                   SW_SCREEN_ROOM, sw_layout_solve, NULL, &error);
  if (scene == NULL)
    sw_fail_with_error (error);
  return scene;
}

static SwScene *
make_path (SwViewOptions *options, SwCompilation *compilation, SwLayoutSolver solve, SwExport *job)
{
  g_autoptr (GError) error = NULL;
  SwScene *scene;

  options->path = (SwPathRequest){ .compilation = compilation,
                                   .options = { .position = job->all_positions ? 0 : job->position,
                                                .never_fold = options->never_fold,
                                                .shows_bookkeeping = options->shows_bookkeeping,
                                                .parser = job->parser },
                                   .solve = solve };
  job->path = &options->path;
  scene =
      sw_path_scene_new (compilation, job->timeline, &options->path.options, solve, NULL, &error);
  if (scene == NULL)
    sw_fail_with_error (error);
  return scene;
}

SwScene *
sw_view_options_make_scene (SwViewOptions *options, SwCompilation *compilation, SwFormat format,
                            SwExport *job)
{
  SwLayoutSolver solve = format == SW_FORMAT_DOT ? NULL : sw_layout_solve;

  if (is_view (options, "rules"))
    return make_rules (options, compilation, job);
  if (is_view (options, "path"))
    return make_path (options, compilation, solve, job);
  if (solve != NULL && options->around == NULL && sw_statechart_view_suits (compilation))
    return make_statechart (options, compilation, job);
  if (options->open != NULL && compilation->statechart == NULL)
    {
      sw_command_fail_usage (_ ("--open needs --view rules"));
      return NULL;
    }
  return make_states (options, compilation, solve);
}
