#include "core/rules/Sum.h"

#include "core/rules/units/Figures.h"

namespace warledger {

int Ask::needed() const {
    switch (key.kind) {
    case RollKind::UnitAttack: return units::attackNeeds(bonus.total, target.total);
    case RollKind::UnitMorale:
    case RollKind::Rally:
    case RollKind::BreakOff: return units::checkNeeds(bonus.total, target.total);
    default: return target.total - bonus.total;
    }
}

bool Ask::isHopeless() const {
    return test != Test::Table && !succeeds(test == Test::AtLeast ? dice.highest() : dice.lowest());
}

} // namespace warledger
