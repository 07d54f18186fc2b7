#pragma once

#include "core/systems/rated/Wording.h"
#include "core/view/BattleView.h"

namespace warledger::rated {

struct RatedLineView {
    Decimal hd;
    QString traits;
};

/// For players, a figure is absent where it holds a secret of either side.
struct RatedSideView {
    std::optional<ForceClass> forceClass;
    std::optional<int> basicRating;
    std::optional<int> battleRating;
    std::vector<Figure> basicWorking;
    std::vector<Figure> battleWorking;
    std::vector<RatedLineView> lines; ///< as SideView::troops, or empty
    std::vector<Figure> terms;        ///< what it adds to its die
    bool termsAreAll = false;
    std::optional<Tactic> tactic;
    QString clash;
    std::optional<int> roll;
    std::optional<qint64> total;
    std::optional<int> share; ///< of its troops lost, out of wholeShare, once the roll has been read
    Fatigue fatigue = Fatigue::None;
    QString move; ///< "retreats 2 hexes"

    int bonus() const;
};

/// A rated battle's BattleView::detail.
struct RatedView {
    PerSide<RatedSideView> sides;
    std::optional<Side> winner; ///< of the roll
    std::optional<qint64> margin;
    bool mercy = false;
};
inline const RatedView& ratedView(const BattleView& view) {
    return std::any_cast<const RatedView&>(view.detail);
}

/// "loses 20%, is moderately fatigued and retreats", or nothing before the roll has been read.
QString lotText(const RatedSideView& side);

} // namespace warledger::rated
