#include "core/report/Report.h"

#include "core/base/Text.h"

namespace warledger {

std::vector<Emblem> emblems(std::vector<Emblem> all) {
    std::erase_if(all, [](const Emblem& emblem) { return emblem.isEmpty(); });
    return all;
}

Error cancellation() {
    return {Text::tr("It was cancelled.")};
}

OnProgress partOf(const OnProgress& whole, int fromPercent, int toPercent) {
    if (!whole)
        return {};
    return [=](qsizetype done, qsizetype total) {
        return whole(fromPercent + (toPercent - fromPercent) * done / std::max<qsizetype>(1, total), 100);
    };
}

} // namespace warledger
