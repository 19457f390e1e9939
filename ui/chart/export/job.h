/* What to export, and the formats that it can take. */
#pragma once

#include "engine/run/timeline/timeline.h"
#include "ui/chart/overlay.h"
#include "ui/chart/palette.h"
#include "ui/chart/path/path-view.h"

typedef enum
{
  SW_FORMAT_PNG,
  SW_FORMAT_SVG,
  SW_FORMAT_PDF,
  SW_FORMAT_DOT,
} SwFormat;

/* What becomes of the open boxes for the positions that are drawn. */
typedef enum
{
  SW_FOLLOW_NOT,
  SW_FOLLOW_OPENING, /* more open, as far as those need */
  SW_FOLLOW_FREELY,  /* the same, and a mode that they do not need may close */
} SwFollowing;

/* What a scene of a path was made from. */
typedef struct
{
  SwCompilation *compilation;
  SwPathOptions options;
  SwLayoutSolver solve;
  gpointer data;
} SwPathRequest;

typedef struct
{
  SwScene *scene;
  SwFollowing following;     /* for a scene of rules */
  const SwPathRequest *path; /* to make a path again for positions that it lacks; or NULL */

  const SwOverlay *marks; /* such as coverage, or NULL; the run's own are added to them */
  SwTimeline *timeline;   /* NULL for the chart alone */
  SwParser *parser;       /* to say in the grammar's words where the run stands; or NULL */
  SwParse *parse;         /* that of the timeline's run, if the caller has it */
  guint64 position;       /* past the end means the end */
  gboolean all_positions; /* a PDF page or a numbered file for each */
  gboolean replaces_any;  /* the user has agreed to lose the files that have those numbers */
  gboolean is_hex;
  const SwPalette *palette; /* NULL is the light one */
  double scale;             /* a PNG's pixels for each of the scene's; 0 is the default */
  const char *caption;      /* a line under the chart, or NULL */
  const SwLimits *limits;
  const GPtrArray *inputs; /* paths never to write over, besides the sources; or NULL */
} SwExport;
