#pragma once

// The one way from a campaign to a report, for the window and the command line alike.

#include "core/campaign/Document.h"
#include "core/report/ChronicleEntries.h"
#include "core/report/Report.h"
#include "core/view/Audience.h"
#include "core/view/Edition.h"

namespace warledger {

enum class ReportKind : quint8 { Battle, Chronicle, Muster, Cards, Worksheet, Rules, Situation, Previously, Dispatch };
/// Whether it is about the whole war, and so needs no battle or army.
constexpr bool isOfWholeWar(ReportKind kind) {
    return kind == ReportKind::Chronicle || kind >= ReportKind::Situation;
}

/// Whether it can be kept to a range of dates.
constexpr bool isOfDays(ReportKind kind) {
    return kind == ReportKind::Chronicle || kind == ReportKind::Previously;
}

struct ReportOrder {
    ReportKind kind = ReportKind::Chronicle;
    Audience audience = Audience::Gm;
    BattleId battle; ///< for the rules, a battle whose system and house rules to use, or none
    ArmyId army;
    System system;      ///< for the rules without a battle
    DayRange range;     ///< for the chronicle, and for Previously, which with neither end takes latelyIn()
    bool rolls = false; ///< whether a chronicle gives each round and roll
    FactionId faction;  ///< with Audience::Players: the faction whose own edition it is, or none for all the players

    HeroId commander; ///< likewise, in place of a faction

    Edition edition() const {
        return audience == Audience::Gm ? Edition() : commander ? Edition(commander) : Edition(faction);
    }
    /// The same order for that edition.
    ReportOrder forEdition(Edition wanted) const {
        ReportOrder order = *this;
        std::tie(order.audience, order.faction, order.commander) =
            std::tie(wanted.audience, wanted.faction, wanted.commander);
        return order;
    }
};

/// A chronicle works out the chance of winning for only so many of its latest battles, since each takes a forecast
/// for every roll. A battle's own report always has it.
constexpr int chronicleBattlesWithOdds = 10;

/// What is hidden from the players altogether has no players' edition, and is refused.
Result<Report> compose(const Document& document, const ReportOrder& order, const OnProgress& progress = {});

} // namespace warledger
