/* The write statements in C, which is also good C++ and Objective-C. */
#pragma once

#include "engine/emit/back-end.h"

extern const SwBackEnd sw_c_back_end;
