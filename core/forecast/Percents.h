#pragma once

#include "core/forecast/TurningPoints.h"

namespace warledger {

/// The three chances as percentages that add up to 100, by largest remainders. Only a certainty is 0% or 100%.
struct OddsText {
    PerSide<QString> win;
    QString draw;
};
OddsText oddsText(const Chances& chances, bool inTenths = false);

} // namespace warledger
