#include "core/base/Text.h"
#include "core/forecast/SystemOdds.h"
#include "core/systems/rated/System.h"
#include "core/systems/rated/Wording.h"
#include "core/view/Words.h"

namespace warledger::rated {
namespace {

class RatedOdds : public SystemOdds {
public:
    QString assumptions(const Battle& /*battle*/) const override {
        return Text::tr("There are no tactics and no mercy beyond those already chosen.");
    }

    std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const override {
        std::vector<Advantage> all;
        const auto add = [&](const QString& what, const std::function<void(RatedSide&)>& remove) {
            all.push_back({capitalised(what),
                           [=](BattleSetup& changed) { remove(changed.sides[side].options.edit<RatedSide>()); }});
        };
        const auto& own = setup.sides[side].options.get<RatedSide>();
        for (const Circumstance circumstance : own.circumstances)
            add(label(circumstance),
                [circumstance](RatedSide& changed) { tick(changed.circumstances, circumstance, false); });
        add(label(own.past.fatigue), [](RatedSide& changed) { changed.past.fatigue = Fatigue::None; });
        add(meaningOf(RatedReason::Siege).label, [](RatedSide& changed) { changed.siegeWeeks = 0; });
        if (const std::optional<HeroIx> general = setup.sides[side].general;
            general && !own.drill.forceClass && !own.drill.basicRating && !own.generalship)
            all.push_back({setup.forces.heroes[*general].name,
                           [side](BattleSetup& changed) { changed.sides[side].general.reset(); }});
        return all;
    }

    QString stairText() const override { return Text::tr("The odds move a step of the numbers table at a time"); }

    bool defends(const BattleSide& side) const override {
        const auto& own = side.options.get<RatedSide>();
        return own.besieged || hasDefences(own);
    }
};

} // namespace

const SystemOdds& odds() {
    static const RatedOdds part;
    return part;
}

} // namespace warledger::rated
