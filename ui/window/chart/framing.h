/* Decides which part of its scene a chart shows, and glides there. It redraws the chart's widget,
 * and has it emit "view-changed". */
#pragma once

#include "ui/chart/paint/canvas.h"
#include "ui/window/chart/chart-interest.h"

#include <adwaita.h>

typedef enum
{
  SW_FRAMING_AUTOMATIC, /* all of the chart if that can be read, else the part around the run */
  SW_FRAMING_WHOLE,
  SW_FRAMING_BY_USER,
} SwFramingMode;

/* Its owner may read the first four fields, and set the interest. */
typedef struct
{
  SwScene *scene;   /* NULL before the first */
  SwChartKind kind; /* of the scene */
  SwViewport view;
  SwInterest interest;

  GtkWidget *widget;
  SwWorkspace *workspace;
  SwFramingMode mode;
  SwPart followed; /* what the view last kept in sight */
  guint32 toggled; /* the box that the user is opening or closing, or SW_NONE */
  gboolean is_resizing;

  AdwAnimation *glide;
  SwPoint glide_from;
  SwPoint glide_to;
} SwFraming;

void sw_framing_init (SwFraming *self, GtkWidget *widget, SwWorkspace *workspace);
void sw_framing_clear (SwFraming *self);

void sw_framing_set_scene (SwFraming *self, SwScene *scene, SwChartKind kind);
void sw_framing_set_size (SwFraming *self, int width, int height);
/* Tells the views how much room they have, which may bring a new scene at once. */
void sw_framing_offer_room (SwFraming *self);
/* Chooses the zoom again, unless the user has. */
void sw_framing_start_over (SwFraming *self);
/* Brings something into sight, and keeps it there from now on. */
void sw_framing_turn_to (SwFraming *self, SwInterest interest);
/* After an edit or a new input, it moves only if the run now stands elsewhere. */
void sw_framing_follow_run (SwFraming *self);
/* The view as it will be once it has stopped gliding. */
SwViewport sw_framing_get_goal (SwFraming *self);

/* As the functions of chart-view.h with the like names. */
const SwOverlay *sw_framing_get_overlay (SwFraming *self);
char *sw_framing_dup_hidden_summary (SwFraming *self);
void sw_framing_toggle (SwFraming *self, guint32 box);
void sw_framing_fit (SwFraming *self);
void sw_framing_zoom (SwFraming *self, double factor, const SwPoint *anchor);
void sw_framing_place (SwFraming *self, SwPoint in_scene, SwPoint in_view);
