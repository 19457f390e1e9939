#include "app/cli/program.h"

#include "app/cli/report.h"
#include "config.h"
#include "engine/base/install.h"
#include "engine/base/paths.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

/* Messages quote the user's text, so they are UTF-8 in any locale, where GLib would print '?'.
 * GOption prints its help with this and then exits, so a failure must be noticed here. */
static void
print_unconverted (const char *text)
{
  fputs (text, stdout);
  if (sw_program_finish (SW_EXIT_OK) != SW_EXIT_OK)
    exit (SW_EXIT_ERROR);
}

void
sw_program_init_command (void)
{
  g_autofree char *catalogues = sw_install_locate (SW_LOCATION_LOCALE, NULL);

  /* The other ten categories serve only the window, and each is a file to load. */
  setlocale (LC_CTYPE, "");
  setlocale (LC_MESSAGES, "");
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_print_handler (print_unconverted);
  /* A write past the limit on a file's size then fails like any other, and leaves nothing. */
  signal (SIGXFSZ, SIG_IGN);
}

void
sw_program_init (void)
{
  sw_program_init_command ();
  setlocale (LC_ALL, "");
  setlocale (LC_NUMERIC, "C");
}

void
sw_program_speak_english (void)
{
  setlocale (LC_MESSAGES, "C");
}

int
sw_program_finish (int status)
{
  if (fflush (stdout) == 0 && !ferror (stdout))
    return status;
  /* A reader that has seen enough, such as `head`, needs no message. */
  if (errno == EPIPE)
    return SW_EXIT_ERROR;
  return sw_fail (_ ("cannot write to standard output: %s"), g_strerror (errno));
}

const SwLimits *
sw_program_get_limits (void)
{
  static SwLimits limits;
  static gboolean is_read;
  g_autoptr (GError) error = NULL;

  if (!is_read && !sw_limits_init (&limits, g_getenv (SW_LIMITS_VARIABLE), &error))
    exit (sw_fail_with_error (error));
  is_read = TRUE;
  return &limits;
}

void
sw_program_print_version (void)
{
  printf ("statewalk %s\n", SW_VERSION);
}

int
sw_program_fail_without_window (const char *reason)
{
  sw_fail ("%s", reason);
  fprintf (stderr, _ ("These commands need no display: %s. See “statewalk --help”.\n"),
           "trace, export, check, diff, test, generate, ragel");
  return SW_EXIT_ERROR;
}

GOptionContext *
sw_command_new (const char *command, const char *parameters, const char *summary,
                const GOptionEntry *entries)
{
  GOptionContext *context = g_option_context_new (parameters);

  if (command != NULL)
    {
      g_autofree char *name = g_strconcat ("statewalk ", command, NULL);
      g_set_prgname (name);
    }
  g_option_context_set_summary (context, summary);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  return context;
}

GPtrArray *
sw_command_get_patterns (void)
{
  static GPtrArray *patterns;

  if (patterns == NULL)
    patterns = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  return patterns;
}

SwSource *
sw_command_load (const char *path, GError **error)
{
  SwSource *pattern = sw_source_find_overlay (sw_command_get_patterns (), NULL, path);

  return pattern != NULL ? pattern
                         : sw_source_load_argument (path, sw_program_get_limits (), error);
}

/* Returns the path that stands for it. A file's last line end is no part of its pattern. */
static const char *
add_pattern (const char *pattern)
{
  GPtrArray *patterns = sw_command_get_patterns ();
  g_autofree char *text =
      g_strconcat (pattern, g_str_has_suffix (pattern, "\r") ? "\r\n" : "\n", NULL);
  g_autofree char *path = patterns->len > 0
                              ? g_strdup_printf (SW_PATTERN_PATH "%u", patterns->len + 1)
                              : g_strdup (SW_PATTERN_PATH);
  SwSource *source = sw_source_new (path, text, strlen (text));

  g_ptr_array_add (patterns, source);
  return source->path;
}

/* GOption does not read -Idir and -oout as compilers and Ragel do, nor keep the place of a pattern
 * among the files. */
static GStrv
detach_values (char **argv)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  gboolean has_options = TRUE;

  for (guint i = 0; argv[i] != NULL; i++)
    {
      const char *word = argv[i];
      gboolean is_text = i > 0 && g_str_equal (argv[i - 1], "--input");

      has_options &= is_text || !g_str_equal (word, "--");
      if (has_options && !is_text && g_str_equal (word, "--regex") && argv[i + 1] != NULL)
        g_strv_builder_add (words, add_pattern (argv[++i]));
      else if (has_options && !is_text && g_str_has_prefix (word, "--regex="))
        g_strv_builder_add (words, add_pattern (strchr (word, '=') + 1));
      else if (has_options && !is_text && strlen (word) > 2 && word[0] == '-'
               && strchr ("Io", word[1]))
        g_strv_builder_add_many (words, (char[]){ '-', word[1], '\0' }, word + 2, NULL);
      else
        g_strv_builder_add (words, word);
    }
  return g_strv_builder_end (words);
}

GStrv
sw_command_parse (GOptionContext *context, char **argv, guint min, guint max)
{
  g_auto (GStrv) arguments = NULL;
  g_auto (GStrv) words = detach_values (argv);
  g_autoptr (GError) error = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &words, &error))
    {
      sw_command_fail_usage ("%s", error->message);
      return NULL;
    }
  if (arguments == NULL)
    arguments = g_new0 (char *, 1);

  if (g_strv_length (arguments) < min)
    sw_command_fail_usage (
        ngettext ("this command needs %u file", "this command needs %u files", min), min);
  else if (g_strv_length (arguments) > max)
    sw_command_fail_usage (_ ("unexpected argument “%s”"), arguments[max]);
  else
    return g_steal_pointer (&arguments);
  return NULL;
}

int
sw_command_choose_format (const char *const *formats, const char *name, gboolean is_json)
{
  g_autofree char *names = g_strjoinv (", ", (char **) formats);
  int format = name == NULL && is_json;

  while (name != NULL && formats[format] != NULL && !g_str_equal (name, formats[format]))
    format++;
  if (format > 0 && formats[format] != NULL)
    sw_program_speak_english ();
  if (formats[format] == NULL)
    sw_command_fail_usage (_ ("--format takes one of %s, not “%s”"), names, name);
  else if (is_json && format != 1)
    sw_command_fail_usage (_ ("--json and --format %s ask for two formats; give one"), name);
  else
    return format;
  return -1;
}

int
sw_command_fail_usage (const char *format, ...)
{
  const char *name = g_get_prgname ();
  va_list values;

  va_start (values, format);
  g_autofree char *message = g_strdup_vprintf (format, values);
  va_end (values);

  sw_fail ("%s", message);
  fprintf (stderr, _ ("See “%s --help”.\n"),
           name != NULL && g_str_has_prefix (name, "statewalk ") ? name : "statewalk");
  return SW_EXIT_ERROR;
}
