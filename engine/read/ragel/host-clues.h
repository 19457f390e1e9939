/* Weighs the signs of each language in the host code of a Ragel file. */
#pragma once

#include "engine/base/host.h"
#include "engine/base/source.h"

/* A weak clue only puts hosts in order, a fair one decides where nothing contradicts it, and a
 * strong one outweighs a few fair ones. */
enum
{
  SW_CLUE_WEAK = 1,
  SW_CLUE_FAIR = 3,
  SW_CLUE_STRONG = 10,
};

/* Adds to the score of each host. */
void sw_weigh_host_code (SwSource *source, guint scores[SW_N_HOSTS]);
