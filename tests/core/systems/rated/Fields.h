#pragma once

#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "tests/support/WarSupport.h"

namespace warledger::test {

/// Each side's keys but its name, and the battle's own. A side has 1,000 foot unless it says otherwise.
inline Result<Battle> fight(const QByteArray& north, const QByteArray& south, const QByteArray& play = {}) {
    const auto side = [](const QByteArray& name, const QByteArray& keys) {
        return R"({"name": ")" + name + '"' +
               (keys.contains("\"troops\"") ? "" : R"(, "troops": [{"name": "Foot", "count": 1000}])") +
               (keys.isEmpty() ? "" : ", ") + keys + '}';
    };
    return readBattleFile(
        R"({"format": "warledger-battle", "version": 1, "name": "A field", "system": "rated", "sides": [)" +
        side("North", north) + ", " + side("South", south) + ']' + (play.isEmpty() ? "" : ", ") + play + '}');
}

/// Two armies in a campaign whose months have 30 days.
class War {
public:
    War() {
        must(document->change({}, [this](Campaign& war) {
            north = musterArmy(war, "North", {"1001 spears"});
            south = musterArmy(war, "South", {"600 axes", "401 slings"});
            return Status();
        }));
    }

    const Campaign& campaign() const { return document->campaign(); }
    BattleSetup setupOn(Day day) const {
        BattleSetup setup = newSetup(campaign(), "A field", rated::id, {{{north}, {south}}}, day);
        refreshSetup(campaign(), setup, day);
        return setup;
    }
    rated::RatedSide sideOn(Day day, Side side) const {
        return setupOn(day).sides[side].options.get<rated::RatedSide>();
    }

    /// North wins by that margin, on day 1.
    Aftermath win(int margin, bool mercy) {
        BattleSetup setup = setupOn(1);
        for (BattleSide& side : setup.sides)
            side.options.edit<rated::RatedSide>().drill.basicRating = 0;
        Battle battle = must(Battle::begin(setup));
        must(battle.act({action::Proceed{}, action::Proceed{}, action::Roll{{rated::hundred, 1, FirstSide}, margin + 1},
                         action::Roll{{rated::hundred, 1, SecondSide}, 1}, action::Proceed{}, action::ShowMercy{mercy},
                         action::Proceed{}}));
        const BattleId fought =
            must(document->make({}, [&](Campaign& war) { return recordBattle(war, battle, false); }));
        Aftermath aftermath = proposeAftermath(campaign(), fought, battle);
        must(document->change({}, [&](Campaign& war) { return applyAftermath(war, aftermath, battle); }));
        return aftermath;
    }

    std::unique_ptr<Document> document = Document::inMemory();
    ArmyId north;
    ArmyId south;
};

} // namespace warledger::test
