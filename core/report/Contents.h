#pragma once

// What each report says. They are made from views alone, and the view's audience makes the edition.

#include "core/report/ChronicleEntries.h"
#include "core/report/Report.h"
#include "core/view/BattleSurroundings.h"
#include "core/view/MapView.h"

#include <QImage>

#include <map>

namespace warledger {

struct PrintedParts;

Report battleReport(const BattleView& view);
/// A battle as a chapter of the chronicle: its tale, its timeline and its cost, and with `rolls`, each round and roll.
std::vector<Block> battleChapter(const BattleView& view, bool rolls);
/// Of a battle recorded by its result alone, under a heading of that level.
std::vector<Block> resultChapter(const BattleSummary& battle, const Tale& tale, int level);
block::Figure timelineFigure(const BattleView& view);

struct ChronicleSources {
    CampaignView campaign;
    MapView map;
    QImage mapImage;                                 ///< null for no map
    std::map<BattleId, std::vector<Block>> chapters; ///< each opens with its heading
    DayRange range;
    std::map<BattleId, BattleSurroundings> surroundings;
};
/// The small maps of only so many of the latest battles are drawn on the GM's picture, which keeps a long book small.
constexpr std::size_t chronicleBattlesWithPictures = 40;
Report chronicle(ChronicleSources sources);
Report musterSheet(const CampaignView& campaign, const ArmyView& army);

/// To cut out: whichever its system has.
Report unitCards(const BattleView& view);
Report worksheet(const BattleView& view);
Report rulesReference(System system, const HouseRules& rules, Audience audience);

// Pieces that several reports share

/// `reader` is the name of the faction whose own edition it is, or empty.
QString editionName(Audience audience, const QString& reader = {});
/// "Token battle · 3 March 1250 · Lonely Wood"
QString battleDetail(System system, const QString& date, const QString& place);
/// With its army, where allies share a side.
QString troopName(const TroopView& troop);
/// Adds a form to the worksheet, with a column for each round that the battle is likely to last. `rows` has the form's
/// own columns and rows, and the rounds get that share of the width. Those that do not fit go on later sheets.
void addForm(PrintedParts& parts, const block::Table& rows, const BattleView& view, double share, int leastRounds,
             int mostRounds);
block::Table casualtyTable(const std::vector<TroopView>& troops);
/// A side's troop lines, with their counts and worth.
block::Table troopTable(const BattleView& view, Side side);
/// Both sides' numbers, troops and heroes. `tableOf` gives a side's troops or units, with the statistics that count.
block::Pair forcesPair(const BattleView& view, block::Table (*tableOf)(const BattleView&, Side) = troopTable);
/// "13", or where the campaign prefers descending AC, "6".
QString armourText(int ascending, const HouseRules& rules, bool descending);
QString attackText(int bonus, const HouseRules& rules, bool descending);
QString attackTitle(bool descending);
QString moraleText(const Creature& creature);
/// "Level 4, Int +1, Cha +2"
QString commandText(const HeroStats& stats);
/// Takes out the columns in which no row has anything.
block::Table trimmed(block::Table table);

} // namespace warledger
