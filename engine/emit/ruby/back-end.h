/* The write statements in Ruby. */
#pragma once

#include "engine/emit/back-end.h"

const SwBackEnd *sw_ruby_get_back_end (void);
