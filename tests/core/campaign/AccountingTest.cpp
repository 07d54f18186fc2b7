// Whatever the GM does, in whatever order, every soldier is accounted for on every date.

#include "core/campaign/Aftermath.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "tests/support/WarSupport.h"

#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr Day lastDay = 20;
constexpr int longestAbsence = 6;

enum Move {
    Fight,
    Record,
    Reinforce,
    Desert,
    Promote,
    Transfer,
    Split,
    Merge,
    BringBack,
    Advance,
    Reopen,
    Redate,
    Delete,
    Retype,
    MoveEntry,
    Undo,
    Redo,
    MoveCount
};

/// A move, and numbers from which it picks its armies, lines, counts and dates.
using Choice = std::array<int, 5>;

template <class Row>
Row pick(const Table<Row>& table, int number) {
    return table.isEmpty() ? Row() : *std::next(table.begin(), number % table.size());
}

Campaign opening() {
    Campaign campaign;
    Settings settings = campaign.settings();
    settings.recovery = {.wounded = {30, longestAbsence}, .captured = {20, {}}, .scattered = {20, 0}, .hpPerDay = 1};
    campaign.put(settings);
    musterArmy(campaign, "Town", {"40 militia", "20 warriors"});
    musterArmy(campaign, "Horde", {"70 orcs", "9 veterans"});
    const ArmyId allies = musterArmy(campaign, "Allies", {"33 militia"});
    must(addHero(campaign, {.army = allies, .name = "Leif", .stats = {.attack = 4, .maxHp = 24}}));
    return campaign;
}

Status edit(Campaign& campaign, Move move, const Choice& choice, const BattleSetup& setup, Day day) {
    const ArmyId army = pick(campaign.armies(), choice[1]).id;
    const ArmyId other = pick(campaign.armies(), choice[2]).id;
    const Troop troop = pick(campaign.troops(), choice[1]);
    const Movement some{troop.id, 1 + choice[3] % (move == BringBack ? 3 : 25), day};
    const BattleId battle = pick(campaign.battles(), choice[1]).id;
    const auto done = [](const auto& result) { return result.map([](auto) {}); };
    switch (move) {
    case Record: {
        const Result<BattleId> id = planBattle(campaign, setup, day);
        WL_TRY(id);
        Aftermath result = proposeResult(campaign, *id, {Fate::Held, Fate::Routed});
        for (TroopAftermath& line : result.troops)
            line.losses = divideLosses(choice[3] % (line.troop.count + 1), campaign.settings().recovery);
        return applyResult(campaign, result);
    }
    case Reinforce: return reinforce(campaign, some);
    case Desert: return desert(campaign, some);
    case Promote: return done(promote(campaign, some, "Veterans"));
    case Transfer: return done(transfer(campaign, some, other));
    case Split:
        return done(splitArmy(campaign, troop.army, QString::number(choice[2]), {{troop.id, some.count}}, {}, day));
    case Merge: return mergeArmies(campaign, army, other, day);
    case BringBack:
        return bringBack(campaign, some, choice[2] % 2 == 0 ? TroopChange::Released : TroopChange::Recovered);
    case Advance: return advanceTo(campaign, day);
    case Reopen: return reopenBattle(campaign, battle);
    case Redate: return redateBattle(campaign, battle, day);
    case Delete: return deleteBattle(campaign, battle);
    case Retype: return setCount(campaign, troop.id, choice[3] % 60);
    default: return redateEntry(campaign, pick(campaign.troopLedger(), choice[1]).id, day);
    }
}

void make(Document& document, const Choice& choice) {
    const Campaign before = document.campaign();
    const auto move = static_cast<Move>(choice[0] % MoveCount);
    const Day day = 1 + choice[4] % lastDay;
    BattleSetup setup = newSetup(before, "Battle", choice[3] % 2 == 0 ? tokens::id : units::id,
                                 {{{pick(before.armies(), choice[1]).id, pick(before.armies(), choice[3]).id},
                                   {pick(before.armies(), choice[2]).id}}},
                                 day);
    setup.seed = static_cast<quint64>(choice[3]);
    if (move == Undo || move == Redo) {
        must(move == Undo ? document.undo() : document.redo());
    } else if (move == Fight) {
        RC_ASSERT(fightBattle(document, setup, day).has_value() == validate(setup).has_value());
    } else {
        // An operation may refuse, but what it accepts must pass the gateway, and be undone and redone exactly.
        Campaign expected = before;
        const bool accepted = edit(expected, move, choice, setup, day).has_value();
        const Status made =
            document.change("Edit", [&](Campaign& campaign) { return edit(campaign, move, choice, setup, day); });
        if (accepted)
            must(made);
        if (accepted && !changesBetween(before, expected).isEmpty()) {
            must(document.undo());
            RC_ASSERT(changesBetween(before, document.campaign()).isEmpty());
            must(document.redo());
        }
        RC_ASSERT(changesBetween(accepted ? expected : before, document.campaign()).isEmpty());
    }
}

/// Those present, away or dead are those who were raised, less those who left, and the shortfalls made up.
void checkEveryDate(const Campaign& campaign) {
    for (Day day = 0; day <= 2 * lastDay + longestAbsence; ++day) {
        Count raised = 0;
        Count returned = 0;
        for (const TroopEntry& entry : campaign.troopLedger()) {
            if (entry.day <= day && (entry.kind <= TroopChange::Disbanded || entry.kind == TroopChange::Shortfall))
                raised += entry.change;
            if (entry.day <= day && isReturn(entry.kind))
                returned += entry.change;
        }
        Count lost = 0;
        for (const BattleRecord& battle : campaign.battles())
            lost += battle.day <= day ? battle.sides[FirstSide].casualties + battle.sides[SecondSide].casualties : 0;
        Count present = 0;
        for (const Army& army : campaign.armies()) {
            for (const RosterLine& line : rosterOn(campaign, army.id, day).lines) {
                RC_ASSERT(line.count >= 0);
                RC_ASSERT(line.count == 0 || !line.troop.mergedInto || day < line.troop.mergedOn);
                present += line.count;
            }
        }
        RC_ASSERT(returned <= lost);
        RC_ASSERT(present + lost - returned == raised);
    }
}

} // namespace

class AccountingTest : public QObject {
    Q_OBJECT

private slots:
    void everySoldierIsAccountedFor() {
        QVERIFY(rc::check([] {
            const auto number = rc::gen::resize(100, rc::gen::inRange(0, 1'000));
            const auto choices =
                *rc::gen::scale(0.6, rc::gen::container<std::vector<Choice>>(rc::gen::container<Choice>(number)));
            const auto document = Document::inMemory(opening());
            for (const Choice& choice : choices) {
                make(*document, choice);
                checkEveryDate(document->campaign());
            }
            RC_ASSERT(audit(must(document->withLogs())).errors.join('\n').toStdString() == std::string());
            while (document->canUndo())
                must(document->undo());
            RC_ASSERT(changesBetween(opening(), document->campaign()).isEmpty());
        }));
    }
};

QTEST_GUILESS_MAIN(AccountingTest)
#include "AccountingTest.moc"
