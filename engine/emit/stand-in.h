/* Writes a Ragel file out as a program: its host text, with code in place of each write statement.
 */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/machine/machine.h"

/* Ragel's code styles. They do not choose the shape of the code, only how a program behaves where
 * Ragel's styles differ. */
typedef enum
{
  SW_CODE_STYLE_T0,
  SW_CODE_STYLE_T1,
  SW_CODE_STYLE_F0,
  SW_CODE_STYLE_F1,
  SW_CODE_STYLE_G0,
  SW_CODE_STYLE_G1,
  SW_CODE_STYLE_G2,
} SwCodeStyle;

typedef struct
{
  SwHost host;
  SwCodeStyle style;
  gboolean no_line_directives; /* -L */
  gboolean record;             /* --record */
  const char *output_path;     /* as #line directives name it */
} SwStandInOptions;

/* Appends the whole output file. machines has one item for each specification of the file, which is
 * NULL if it has no instantiation. Returns FALSE after adding at least one error to diagnostics: a
 * host or style that has no back end, a bad write statement, a use of Ragel's private tables. */
gboolean sw_emit_stand_in (GString *out, const SwSegment *segments, guint n_segments,
                           SwMachine *const *machines, const SwStandInOptions *options,
                           GPtrArray *diagnostics);

/* Where Ragel writes when there is no -o. The caller frees it. */
char *sw_stand_in_dup_output_path (const char *input_path, SwHost host);
