#include "core/forecast/Percents.h"

#include "core/battle/Outcome.h"

#include <cmath>

namespace warledger {

OddsText oddsText(const Chances& chances, bool inTenths) {
    const Count whole = inTenths ? 1000 : 100;
    std::vector<Count> parts;
    for (const double chance : {chances.win[FirstSide], chances.win[SecondSide], chances.draw})
        parts.push_back(std::llround(chance * 1e9));
    const Count sum = parts[0] + parts[1] + parts[2];
    const std::vector<Count> shares = apportion(parts, whole, std::max<Count>(1, sum));
    const auto figure = [inTenths](Count share) {
        return (inTenths ? QString::number(static_cast<double>(share) / 10, 'f', 1) : QString::number(share)) + '%';
    };
    const auto text = [&](std::size_t which) -> QString {
        if (shares[which] == 0 && parts[which] > 0)
            return '<' + figure(1);
        return shares[which] == whole && parts[which] < sum ? '>' + figure(whole - 1) : figure(shares[which]);
    };
    return {{text(0), text(1)}, text(2)};
}

} // namespace warledger
