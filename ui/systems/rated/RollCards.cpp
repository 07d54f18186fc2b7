#include "core/base/Text.h"
#include "core/systems/rated/Actions.h"
#include "core/systems/rated/Rules.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/systems/rated/StepViews.h"
#include "ui/systems/rated/SumView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace warledger::rated {
namespace {

class RollCards : public StepView {
public:
    explicit RollCards(BattleSession& session) : StepView(session) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        m_verdict->setObjectName("verdict");
        m_verdict->setWordWrap(true);
        column->addWidget(m_verdict);
        auto* row = new QHBoxLayout;
        column->addLayout(row, 1);
        for (const Side side : bothSides)
            row->addWidget(makeCard(side), 1);
    }

    void refresh() override {
        const State ahead = asItWouldBeRead();
        for (const Side side : bothSides) {
            const Parts& parts = m_parts[side];
            const SideState& own = ahead.sides[side];
            const Itemised bonus = standingBonus(battle(), side);
            parts.figure->setText(own.roll ? fill(Text::tr("Total %1"), figureText(own.total))
                                           : fill("d100 %1", signedText(bonus.total)));
            parts.die->setKey(askOf(state(), side).key);
            parts.terms->setFigures(figuresOf(bonus, battle().modifierLabels()));
            parts.result->setText(resultText(ahead, side));
            parts.working->setText(ahead.verdict && shareWorking(ahead, side) != shareText(own.share)
                                       ? shareWorking(ahead, side).remove(QRegularExpression(",$"))
                                       : QString());
            for (PlainLabel* label : {parts.result, parts.working})
                label->setVisible(!label->text().isEmpty());
        }
        m_verdict->setText(verdictText(ahead));
    }

private:
    struct Parts {
        PlainLabel* figure = new PlainLabel({}, TextRole::Heading);
        DieField* die = nullptr;
        PlainLabel* result = new PlainLabel({}, TextRole::Strong);
        PlainLabel* working = makeNote();
        SumView* terms = nullptr;
    };

    QWidget* makeCard(Side side) {
        Parts& parts = m_parts[side];
        auto* card = new Card(sideName(battle(), side));
        card->setStripe(sideColour(battle(), side));
        parts.figure->setObjectName(fill("total.%1", +side));
        card->addHeaderWidget(parts.figure);
        card->body()->setSpacing(theme::em(0.3));
        parts.die = new DieField(session());
        theme::setTextRole(parts.die->box(), TextRole::Figure);
        parts.die->setDescribe([](const PendingRoll& /*ask*/, std::optional<int> roll) {
            return roll ? QString() : Text::tr("Type the two dice, 01 to 00, or press Space to have them rolled.");
        });
        parts.result->setObjectName(fill("result.%1", +side));
        parts.result->setWordWrap(true);
        parts.terms = new SumView(fill("terms.%1", +side), TextRole::Body);
        for (QWidget* part : std::initializer_list<QWidget*>{parts.die, parts.result, parts.working, parts.terms})
            card->body()->addWidget(part);
        card->body()->addStretch();
        return card;
    }

    /// With both dice down, the table sees what they come to before the GM goes on.
    State asItWouldBeRead() const {
        Battle ahead = battle();
        const bool isRead = ahead.phase() == RatedPhase::Roll && ahead.act(action::Proceed{}) && stateOf(ahead).verdict;
        return isRead ? stateOf(ahead) : state();
    }

    static QString resultText(const State& ahead, Side side) {
        if (!ahead.verdict)
            return {};
        const SideState& own = ahead.sides[side];
        QStringList parts{own.share > 0 ? fill(Text::tr("Loses %1 (%2)"), shareText(own.share),
                                               grouped(lossOf(own.rating.headcount, own.share)))
                                        : Text::tr("Loses nobody")};
        if (own.fatigue != Fatigue::None && own.share < wholeShare)
            parts << fill(Text::tr("is %1"), label(own.fatigue));
        return listed(parts << moveText(ahead, side));
    }

    QString verdictText(const State& ahead) const {
        if (ahead.verdict) {
            const QString text =
                fill(Text::tr("%1 wins the roll by %2: the row %3."), sideName(battle(), ahead.verdict->winner),
                     ahead.verdict->margin, marginsText(rowFor(ahead.verdict->margin)));
            return ahead.mercy ? fill(Text::tr("%1 It shows mercy."), text) : text;
        }
        if (battle().asks().empty())
            return Text::tr("The totals tie.");
        const auto& [first, second] = ahead.sides;
        const QString tactics =
            first.tactic && second.tactic
                ? fill(Text::tr("%1 against %2. "), capitalised(label(*first.tactic)), label(*second.tactic))
                : QString();
        return tactics +
               (ahead.ties > 0 ? Text::tr("After the tie, each side rolls again.") : Text::tr("Each side rolls d100."));
    }

    PlainLabel* m_verdict = new PlainLabel({}, TextRole::Heading);
    PerSide<Parts> m_parts;
};

} // namespace

StepView* makeRollCards(BattleSession& session) {
    return new RollCards(session);
}

} // namespace warledger::rated
