/* How much an action can matter if it runs when it should not, as far as its own text tells. */
#pragma once

#include "engine/base/code.h"

typedef enum
{
  SW_WEIGHT_NONE,     /* it has no code */
  SW_WEIGHT_POSITION, /* it only stores a position */
  SW_WEIGHT_VALUE,    /* it only overwrites variables */
  SW_WEIGHT_FULL,
  SW_WEIGHT_STEERING, /* it moves p, or changes the state */
  SW_WEIGHT_TALLY,    /* it counts or appends, so each run is sure to tell */
} SwWeight;

typedef struct
{
  SwWeight weight;
  gboolean only_assigns;  /* it changes variables, and nothing else */
  gboolean is_timeless;   /* it only sets variables, to values that do not depend on the run */
  gboolean is_latched;    /* it first tests a variable that it sets: it knows whether it has run */
  gboolean builds_number; /* it shifts or multiplies a variable, to make room for a digit */
} SwTraits;

gboolean sw_code_is_empty (const SwCode *code);
