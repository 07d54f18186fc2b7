#pragma once

#include "core/systems/rated/Wording.h"
#include "core/view/SystemView.h"

namespace warledger::rated {

/// How a side's ratings were worked out.
struct RatingView {
    ForceClass forceClass = ForceClass::Untrained;
    int basic = 0;
    int battle = 0;
    std::vector<SumLine> basicWorking;
    std::vector<SumLine> battleWorking;
};

/// One of these for each side is a rated battle's BattleView::detail. For players, a secret is left out.
struct RatedSideView {
    std::optional<RatingView> rating;
    std::vector<QStringList> lines; ///< the HD and the traits of each of SideView::troops
};

/// View.cpp, Recount.cpp and Paper.cpp have its functions.
class RatedView : public SystemView {
public:
    void describe(const ViewInProgress& subject) const override;
    void recount(TaleRecorder& recorder) const override;
    PrintedParts print(const BattleView& view) const override;
    std::vector<block::Panel> referenceTables(const HouseRules& rules) const override;
};

} // namespace warledger::rated
