#pragma once

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/systems/rated/State.h"
#include "core/view/Words.h"

namespace warledger::rated {

using warledger::label;
// Each in small letters.
QString label(ForceClass forceClass);
QString label(Weapons weapons);
QString label(Trait trait);
QString label(Circumstance circumstance);
QString label(Group group);
QString label(Exploit exploit);
QString label(Fatigue fatigue);
QString label(Tactic tactic);
/// "Higher ground +20"
template <class Item>
QString withBonus(Item item, const RatedRules& rules) {
    return rules.bonusOf(item) == 0 ? capitalised(label(item))
                                    : fill("%1 %2", capitalised(label(item)), signedText(rules.bonusOf(item)));
}
/// Says when the circumstance applies, where its label leaves that open.
QString explanation(Circumstance circumstance);

/// "mounted, swift"
QString traitsText(const std::vector<Trait>& traits);
/// Reads a list of traits, in any letter case and with words cut short.
Result<std::vector<Trait>> readTraits(const QString& text);
/// "12.5%"
QString shareText(int share);
/// "half", "75%"
QString fractionText(int percent);
/// "1d4", with its count.
QString countedDice(Dice dice);
/// "+20", "+10% losses", both, or nothing. In brief, the word is left out.
QString clashText(const Clash& clash, bool inBrief = false);
/// "retreats 2 hexes", or with `past`, "retreated 2 hexes".
QString moveText(const Lot& lot, bool past = false);
/// What the side does after the roll, which for a garrison or a force that is no more is not the table's.
QString moveText(const State& state, Side side, bool past = false);
/// "loses 20%, is moderately fatigued and retreats", where `loss` is the "20%". The roll has been read.
QString lotText(const State& state, Side side, const QString& loss, Fatigue fatigue);
/// "31–38", "151 up"
QString marginsText(const MarginRow& row, const RatedRules& rules);
/// "30%", or "(30% by the table + 10 for tactics) ÷ 2 for mercy = 20%". The roll has been read.
QString shareWorking(const State& state, Side side);

/// The lines of a side's basic or battle rating, each label with what it was worked out from: "mounted, 35%".
std::vector<SumLine> workingOf(const Itemised& sum, const BattleSetup& setup, const Forces& forces, Side side);

} // namespace warledger::rated
