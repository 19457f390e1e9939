/* The write statements in Ruby. */
#pragma once

#include "engine/emit/back-end.h"

extern const SwBackEnd sw_ruby_back_end;
