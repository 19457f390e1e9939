/* The label of an arrow: event [guard] / action. Each of the three may be missing. */
#pragma once

#include "engine/read/diagram/phrase.h"
#include "engine/syntax/statechart-builder.h"

typedef struct
{
  SwPhrase event;
  SwPhrase guard; /* without its brackets */
  SwPhrase effect;
  gboolean has_slash;
} SwArrowLabel;

SwArrowLabel sw_arrow_label_parse (SwPhrase text);

/* The guard as a condition, or NULL if there is none. */
const SwCondition *sw_arrow_label_add_condition (SwArrowLabel label, SwStatechartBuilder *builder);
/* Appends the effect's actions, which have semicolons or commas between them, to a list. */
void sw_arrow_label_append_actions (SwArrowLabel label, SwStatechartBuilder *builder,
                                    const SwStatement **list);
/* Lets the event fire a transition. “(a, b)” is two events and, if commas_list, so is “a, b”. */
void sw_arrow_label_add_triggers (SwArrowLabel label, SwStatechartBuilder *builder,
                                  SwChartTransition *transition, gboolean commas_list);
