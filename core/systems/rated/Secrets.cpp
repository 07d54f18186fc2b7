#include "core/systems/rated/Secrets.h"

namespace warledger::rated {
namespace {

bool isCounted(const BattleSecrets& secrets, const Forces& forces, Side side) {
    for (TroopIx troop; troop < forces.troops.size(); ++troop) {
        if (forces.troops[troop].side == side && secrets.hides(troop))
            return false;
    }
    return !secrets.isRough(side);
}

} // namespace

bool isOpen(const BattleSecrets& secrets, Side side) {
    return secrets.showsSums(side) && secrets.showsWorking(side);
}

bool showsTotal(const BattleSecrets& secrets, Side side) {
    return isOpen(secrets, side) && isOpen(secrets, foeOf(side));
}

Itemised knownTerms(const BattleSecrets& secrets, const Forces& forces, Side side, const Itemised& sum) {
    Itemised known;
    if (!isOpen(secrets, side))
        return known;
    const Side foe = foeOf(side);
    for (const Term& term : sum.terms) {
        const bool isSecret = term.reason == RatedReason::Numbers
                                  ? !isCounted(secrets, forces, foe)
                                  : (term.reason == RatedReason::Outclasses || term.reason == RatedReason::Overflown) &&
                                        !isOpen(secrets, foe);
        if (!isSecret)
            known.add(term.reason, term.value, term.modifier);
    }
    return known;
}

} // namespace warledger::rated
