/* The options that say how to read FILE, and loading it with them. */
#pragma once

#include "app/cli/notation-options.h"

/* Start from all zeroes: g_auto (SwFileOptions) options = { 0 }. */
typedef struct
{
  char *as;
  char *host;
  char **include_folders;
  char *spec;
  char *entry;
  SwNotationArguments notation;
} SwFileOptions;

/* Adds them to a context from sw_command_new(). */
void sw_file_options_add (SwFileOptions *options, GOptionContext *context);
void sw_file_options_clear (SwFileOptions *options);

/* Fills in compile, which borrows from options, with them and the program's limits. If a value is
 * wrong, it says so and returns FALSE. */
gboolean sw_file_options_resolve (const SwFileOptions *options, SwCompileOptions *compile);

/* Reads and compiles a file, and prints its diagnostics and its heading on standard error. The
 * result has a machine; otherwise it is NULL, and the command exits with SW_EXIT_ERROR. */
SwCompilation *sw_file_options_load (const SwFileOptions *options, const char *path,
                                     SwOriginMode origins);

/* The same, for a file that has been read. */
SwCompilation *sw_file_options_compile (const SwFileOptions *options, SwSource *source,
                                        SwOriginMode origins);

/* For a compilation that has failed: names the host language, if a wrong one may be the cause. */
void sw_file_options_note_host (const SwFileOptions *options, const SwCompilation *compilation);

/* Prints on standard error how a file was read: "vim.rl: machine vim, Ruby host code, 5 states". */
void sw_print_file_heading (const SwCompilation *compilation);
/* Prints a compilation's diagnostics, and its heading if it has a machine. Returns whether it has.
 */
gboolean sw_file_options_report (const SwFileOptions *options, const SwCompilation *compilation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwFileOptions, sw_file_options_clear)
