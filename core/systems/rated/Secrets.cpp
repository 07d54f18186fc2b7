#include "core/systems/rated/Secrets.h"

namespace warledger::rated {
namespace {

bool isCounted(const Veil& veil, const Forces& forces, Side side) {
    for (TroopIx troop; troop < forces.troops.size(); ++troop) {
        if (forces.troops[troop].side == side && veil.hides(troop))
            return false;
    }
    return !veil.isRough(side);
}

} // namespace

bool isOpen(const Veil& veil, Side side) {
    return veil.showsSums(side) && veil.showsWorking(side);
}

bool showsTotal(const Veil& veil, Side side) {
    return isOpen(veil, side) && isOpen(veil, foeOf(side));
}

Itemised knownTerms(const Veil& veil, const Forces& forces, Side side, const Itemised& sum) {
    Itemised known;
    if (!isOpen(veil, side))
        return known;
    const Side foe = foeOf(side);
    for (const Term& term : sum.terms) {
        const bool isSecret = term.reason == RatedReason::Numbers
                                  ? !isCounted(veil, forces, foe)
                                  : (term.reason == RatedReason::Outclasses || term.reason == RatedReason::Overflown) &&
                                        !isOpen(veil, foe);
        if (!isSecret)
            known.add(term.reason, term.value, term.modifier);
    }
    return known;
}

} // namespace warledger::rated
