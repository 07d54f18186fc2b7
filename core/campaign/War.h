#pragma once

// The war as a whole: its date, how it stands, and finding things in it.

#include "core/campaign/Campaign.h"
#include "core/campaign/war/Due.h"

namespace warledger {

/// Sets the date. Going forward, heroes heal by the campaign's rules; going back takes that healing away again.
Status advanceTo(Campaign& campaign, Day day);

/// The first and last days on which anything is dated, today included.
std::pair<Day, Day> spanOf(const Campaign& campaign);

struct StrengthPoint {
    Day day = 1;
    Count headcount = 0;
    Decimal strength;
};
/// A point for each step in the army's ledger up to that day, so one day can have several.
std::vector<StrengthPoint> strengthOverTime(const Campaign& campaign, ArmyId army, Day until);

WL_ENUM(BattleResult, Won, Drawn, Lost);
/// For a decided battle.
BattleResult resultFor(const BattleRecord& battle, Side side);
QString label(BattleResult result);

struct Honour {
    BattleId battle;
    Side side = FirstSide;
    BattleResult result = BattleResult::Drawn;
};
/// An army's decided battles, oldest first.
std::vector<Honour> honoursOf(const Campaign& campaign, ArmyId army);

/// How a faction has fared. Its battles and its dead are those of the armies that belonged to it at the time.
struct Score {
    FactionId faction;
    std::vector<ArmyId> armies; ///< today's, retired ones too; may be empty
    int places = 0;             ///< held today
    int won = 0;
    int drawn = 0;
    int lost = 0;
    Count dead = 0;
    Count away = 0;      ///< wounded, captured or scattered, and not back by today
    Count headcount = 0; ///< today, of the armies that are not retired
    Decimal strength;
};
/// Every faction that has an army, a battle or anything else to its name, most victories first.
std::vector<Score> warScore(const Campaign& campaign);

struct SearchHit {
    enum class Kind : quint8 { Battle, Army, Hero, Note };
    Kind kind = Kind::Battle;
    qint64 id = 0;
    QString title;
    QString detail;
};
/// Whatever holds every word of `text`, ignoring case and accents. Battles match by their sides, place, date and result
/// too, and armies by their troops. No words match everything.
std::vector<SearchHit> search(const Campaign& campaign, const QString& text, std::optional<SearchHit::Kind> only = {});
/// The test that search() applies, for a page's own filter.
bool matchesSearch(const QString& text, const QString& words);

} // namespace warledger
