/* A workspace with no window, in a home folder of its own, for each test of the models. */
#pragma once

#include "ui/model/workspace.h"

typedef struct
{
  SwLimits limits;
  char *path; /* of test.rl in the home folder */
  SwWorkspace *workspace;
  SwProject *project;
  SwRunner *runner;
  SwRunParser *run_parser;
  SwDocument *document;
} SwFixture;

void sw_fixture_init (int *argc, char ***argv);
void sw_fixture_add_test (const char *path, void (*test) (SwFixture *));

/* Runs the main loop for a moment, and fails the test if the deadline has passed. */
void sw_fixture_turn (gint64 deadline);

#define sw_fixture_wait_until(condition)                                                           \
  for (gint64 deadline = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND; !(condition);)         \
  sw_fixture_turn (deadline)

/* Waits for all work to end. So do the next two. */
void sw_fixture_settle (SwFixture *self);
/* Writes a file in the home folder, and opens it. A NULL input leaves the input as it is. */
void sw_fixture_open (SwFixture *self, const char *name, const char *text, const char *input);
void sw_fixture_type (SwFixture *self, const char *input);
/* Replaces the text of the open file, as the user's edits do. */
void sw_fixture_edit (SwFixture *self, const char *text);
/* Makes its folders too. A length of -1 means a string. */
void sw_fixture_write_file (const char *path, const char *bytes, gssize length);
