#pragma once

#include "core/report/Report.h"
#include "core/report/drawing/Timeline.h"

namespace warledger {

/// A rule system's part of the reports, the handouts and the timeline. It sees nothing but views.
class SystemPaper {
public:
    virtual ~SystemPaper() = default;

    /// What follows a side's headcount: "strength 70", "10 tokens".
    virtual QStringList sideFacts(const BattleView& view, Side side) const = 0;
    /// Its troops or units, with the statistics that count.
    virtual block::Table forcesTable(const BattleView& view, Side side) const = 0;
    virtual bool heroesAttack() const { return false; }
    /// Sections of a battle's report between its forces and its timeline.
    virtual std::vector<Block> workings(const BattleView& /*view*/) const { return {}; }
    virtual std::vector<block::Card> cards(const BattleView& view) const = 0;
    /// All of the worksheet under its title.
    virtual std::vector<Block> worksheet(const BattleView& view) const = 0;
    /// The tables of the rules reference, worked out by the rules themselves.
    virtual std::vector<block::Panel> referenceTables(const HouseRules& rules) const = 0;

    /// See Timeline::fullHeight().
    virtual double timelineHeight(const BattleView& view, const Ink& ink) const = 0;
    /// Whether it is better scrolled at that height than squeezed into less.
    virtual bool timelineScrolls() const { return false; }
    virtual std::unique_ptr<TimelinePicture> timeline(const BattleView& view, const Ink& ink, QSizeF size) const = 0;
};

} // namespace warledger
