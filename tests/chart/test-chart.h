/* What the files of the chart's test program share. */
#pragma once

#include "tests/support/support.h"
#include "ui/chart/states/states-view.h"

/* A compilation that has nothing but the machine. */
SwCompilation *wrap_machine (SwMachine *machine);
/* It sets the start itself. */
SwScene *make_chart (SwCompilation *compilation, SwChartOptions options);
/* The whole chart of a machine, or the neighbourhood of a state. */
SwScene *make_scene (SwMachine *machine, guint32 around);
/* The same for some Ragel statements. The scene keeps the machine. */
SwScene *make_scene_of (const char *statements);
/* A table with loops, hubs, long runs, and names and labels of many lengths. */
SwMachine *make_random_machine (guint32 seed, guint n_states);
/* Statements with words, counts, error actions and scanners. The caller frees them. */
char *make_random_grammar (guint32 seed);
/* The state after some input from the start. */
guint32 walk (const SwMachine *machine, const char *input);

/* The last shape of this kind that stands for the part, or NULL. */
const SwShape *find_shape (const SwScene *scene, SwShapeKind kind, SwPart part);
const SwMachine *get_machine (const SwScene *scene);

void add_canvas_tests (void);
/* Checks the geometry of each of the files, which end with NULL. */
void add_file_tests (char **files);
void add_geometry_tests (void);
void add_layout_tests (void);
void add_legend_tests (void);
void add_mode_tests (void);
void add_palette_tests (void);
void add_path_tests (void);
void add_reading_tests (void);
void add_scene_tests (void);
void add_tape_tests (void);
void add_view_tests (void);
