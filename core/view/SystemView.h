#pragma once

#include "core/report/Report.h"
#include "core/report/drawing/Timeline.h"
#include "core/view/Narrator.h"

namespace warledger {

class TaleRecorder;

/// A rule system's parts of a battle's report and handouts.
struct PrintedParts {
    block::Pair forces;          ///< see forcesPair()
    std::vector<Block> workings; ///< sections of the report between its forces and its timeline
    std::vector<block::Card> cards;
    std::vector<Block> worksheet;                ///< its front, under its title
    std::vector<std::vector<Block>> laterSheets; ///< for a long battle: see addForm()
};

/// How a rule system's battles are worded, printed and drawn. The last three functions see nothing but views, so they
/// cannot give a secret away.
class SystemView {
public:
    virtual ~SystemView() = default;

    /// Puts the battle into words with a Narrator, and adds the system's own figures to the view.
    virtual void describe(const ViewInProgress& subject) const = 0;
    /// Notes the moments that are worth telling in the tale. By default it has only the sides, the ending and the cost.
    virtual void recount(TaleRecorder& recorder) const;

    /// By default: the troop lines, a card a side, and a form with a row for each roll that has a `step`.
    virtual PrintedParts print(const BattleView& view) const;
    /// The tables of the rules reference, worked out by the rules themselves.
    virtual std::vector<block::Panel> referenceTables(const HouseRules& /*rules*/) const { return {}; }
    /// By default: the sums of the view's contest if it has one, and otherwise the sides' tracks round by round.
    virtual TimelinePicture timeline(const BattleView& view, const Ink& ink, QSizeF size) const;
};

} // namespace warledger
