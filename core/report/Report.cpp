#include "core/report/Report.h"

#include "core/base/Text.h"

namespace warledger {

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
