#include "core/base/Text.h"
#include "core/forecast/SystemOdds.h"
#include "core/systems/tokens/Actions.h"
#include "core/systems/tokens/System.h"
#include "core/systems/tokens/Words.h"

namespace warledger::tokens {
namespace {

class TokenOdds : public SystemOdds {
public:
    QString assumptions(const Battle& battle) const override {
        const QString usual = Text::tr("Heroes keep their level of engagement. There are no duels, healing, deeds with "
                                       "effects or plans beyond those entered.");
        const bool untracked =
            std::ranges::any_of(battle.forces().heroes, [](const BattleHero& hero) { return !hero.stats.tracked; });
        return untracked ? usual + ' ' + Text::tr("A PC whose hp are not tracked never falls.") : usual;
    }

    std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const override {
        const auto without = [side](auto TokenSide::* advantage) {
            return [=](BattleSetup& changed) { changed.sides[side].options.edit<TokenSide>().*advantage = {}; };
        };
        std::vector<Advantage> all{{Text::tr("The obstacle"), without(&TokenSide::obstacle)},
                                   {Text::tr("Defending homes"), without(&TokenSide::homes)},
                                   {Text::tr("The magic"), without(&TokenSide::magicRounds)}};
        for (HeroIx hero; hero < setup.forces.heroes.size(); ++hero) {
            if (setup.forces.heroes[hero].side == side)
                all.push_back(heroAdvantage(setup, hero));
        }
        return all;
    }

    QString stairText() const override { return Text::tr("The odds move a token at a time"); }
    bool couldTurnByChoice(const Action& action) const override {
        return action.is<action::SettleDuel, action::ShootGeneral, action::Heal>();
    }
    bool heroesFall() const override { return true; }
    bool defends(const BattleSide& side) const override {
        return side.options.get<TokenSide>().obstacle || side.options.get<TokenSide>().homes;
    }
};

} // namespace

const SystemOdds& odds() {
    static const TokenOdds part;
    return part;
}

} // namespace warledger::tokens
