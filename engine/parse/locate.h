/* Finds the readings at one position of a run's history. */
#pragma once

#include "engine/parse/history.h"
#include "engine/parse/readings.h"

SwReadings *sw_history_dup_readings (const SwHistory *history, guint32 position);
