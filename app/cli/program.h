/* What each of the three programs does first and last, and how a command reads its arguments. */
#pragma once

#include "engine/base/source.h"

/* Sets up the locale's character set and translations. */
void sw_program_init_command (void);
/* For the window: the rest of the locale too, but that numbers keep the C locale's form. */
void sw_program_init (void);
/* Turns translation off, for output that programs read: it is the same in every locale. */
void sw_program_speak_english (void);
/* Flushes standard output. Returns status, or says why that failed and returns SW_EXIT_ERROR. */
int sw_program_finish (int status);

/* The limits that the environment sets. If it sets them wrongly, this says so and exits. */
const SwLimits *sw_program_get_limits (void);

void sw_program_print_version (void);
/* Says why no window opens, and names the commands that need none. Returns SW_EXIT_ERROR. */
int sw_program_fail_without_window (const char *reason);

/* The options of `statewalk COMMAND`, or of the window if command is NULL. Parameters ("FILE
 * INPUT") and summary are already translated; entries, which may be NULL, are marked with N_().
 *
 * Give every option that takes text G_OPTION_ARG_FILENAME, G_OPTION_ARG_FILENAME_ARRAY or
 * G_OPTION_FLAG_FILENAME. The others convert from the locale, and fail on bytes above 127 in C. */
GOptionContext *sw_command_new (const char *command, const char *parameters, const char *summary,
                                const GOptionEntry *entries);
/* Parses argv, which starts with the command's name, and returns the arguments that are no options,
 * as raw bytes. If the options are wrong, or there are not between min and max arguments, it says
 * so and returns NULL. --help prints and exits. */
GStrv sw_command_parse (GOptionContext *context, char **argv, guint min, guint max);
/* Of SwSource: the value of each --regex that has been parsed. Its path stands among the arguments.
 */
GPtrArray *sw_command_get_patterns (void);
/* The file or the pattern that an argument stands for. */
SwSource *sw_command_load (const char *path, GError **error);
/* The index in formats, which starts with "text" and "json" and ends with NULL, of the one that
 * --format or --json asks for. Any but text turns translation off. If the options are wrong, it
 * says so and returns -1. */
int sw_command_choose_format (const char *const *formats, const char *name, gboolean is_json);
/* Reports wrong usage, and points to --help. Returns SW_EXIT_ERROR. */
int sw_command_fail_usage (const char *format, ...) G_GNUC_PRINTF (1, 2);
