#include "ui/fight/BattleWidgets.h"
#include "ui/fight/CardPanel.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/systems/rated/SystemUi.h"
#include "ui/systems/rated/TacticsView.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QRegularExpression>
#include <QSpinBox>
#include <QVBoxLayout>

namespace warledger::rated {
namespace {

class RatedPanel : public CardPanel {
    Q_DECLARE_TR_FUNCTIONS(RatedPanel)
public:
    RatedPanel(BattleSession& session, QWidget* parent)
        : CardPanel(session, parent), m_tactics(new TacticsView(session, *this)) {
        showInstead(m_tactics);
    }

    void refresh() override {
        if (battle().phase() == RatedPhase::Tactics) {
            m_tactics->refresh();
            return showInstead(m_tactics);
        }
        // With both dice down, the table sees what they come to before the GM goes on.
        Battle next = battle();
        const bool isRead = next.phase() == RatedPhase::Roll && next.act(action::Proceed{}) && stateOf(next).verdict;
        const State& ahead = isRead ? stateOf(next) : state();
        showCards(battle().phase() == RatedPhase::Exploits ? QString() : verdictText(ahead),
                  {faceOf(ahead, FirstSide), faceOf(ahead, SecondSide)},
                  [](const PendingRoll& pending, std::optional<int> roll) {
                      const QString dice = pending.dice == d100 ? tr("two dice, 01 to 00") : pending.dice.toString();
                      return roll ? QString() : fill(tr("Type the %1, or press Space to have them rolled."), dice);
                  });
    }

    std::vector<Command> commands() override {
        const auto clearPicks = [this] {
            m_tactics->clear();
            return Status();
        };
        return {{"clearPicks", tr("Clear"), Qt::Key_C, clearPicks,
                 [this] { return battle().phase() == RatedPhase::Tactics && pickCount() > 0; }},
                {"mercy", tr("Mercy"), Qt::Key_Y, [this] { return session().act(action::ShowMercy{!state().mercy}); },
                 [this] { return battle().phase() == RatedPhase::Mercy; }}};
    }

    QString nextText() const override {
        const Phase phase = battle().phase();
        if (phase == RatedPhase::Exploits)
            return tr("To the tactics");
        if (phase == RatedPhase::Tactics)
            return pickCount() == 0 ? tr("No tactics") : pickCount() == 2 ? tr("Reveal them") : QString();
        if (phase == RatedPhase::Mercy)
            return state().mercy ? tr("End the battle") : tr("No mercy");
        if (!battle().pendingRolls().empty())
            return {};
        return state().sides[FirstSide].total == state().sides[SecondSide].total ? tr("Roll again")
                                                                                 : tr("Read the result");
    }

    Status next() override {
        const auto& [first, second] = m_tactics->picks();
        if (battle().phase() == RatedPhase::Tactics && first && second)
            return session().act(action::RevealTactics{{*first, *second}});
        return BattlePanel::next();
    }

    QWidget* wantedFocus() const override {
        return battle().phase() == RatedPhase::Tactics ? m_tactics->waitingPicker() : CardPanel::wantedFocus();
    }

    void addOverrulings(QMenu& menu) override {
        addOverruling(menu, tr("Set a side's l&osses…"), "setLosses", [this] {
            askForLosses();
        })->setEnabled(state().verdict.has_value());
        addOverruling(menu, tr("Let a side &withdraw…"), "withdraw", [this] {
            auto* dialog = new OverruleDialog(tr("Let a side withdraw"), tr("Withdraw"), session(), this);
            dialog->addHint(tr("It gets away with no battle, and nobody is lost."));
            QComboBox* side = dialog->addSides();
            dialog->ask([side] { return action::Withdraw{sideIn(side)}; });
        })->setEnabled(!state().verdict);
    }

private:
    const State& state() const { return stateOf(battle()); }

    qsizetype pickCount() const {
        return std::ranges::count_if(m_tactics->picks(), [](std::optional<Tactic> pick) { return pick.has_value(); });
    }

    Face faceOf(const State& ahead, Side side) const {
        const SideState& own = ahead.sides[side];
        const Itemised bonus = standingBonus(battle(), side);
        const QString figure = own.roll ? fill(tr("Total %1"), figureText(own.total))
                                        : fill("%1 %2", state().rules->dice.toString(), signedText(bonus.total));
        if (battle().phase() == RatedPhase::Exploits)
            return {figure, "bonus", termsText(bonus, battle().modifierLabels())};
        Face face{.figure = figure,
                  .dice = {pendingRollOf(state(), side).key},
                  .terms = linesOf(bonus, battle().modifierLabels())};
        const QString loss = fill("%1 (%2)", shareText(own.share), grouped(lossOf(own.rating.headcount, own.share)));
        face.result = ahead.verdict ? capitalised(lotText(ahead, side, loss, own.fatigue)) : QString();
        if (ahead.verdict && shareWorking(ahead, side) != shareText(own.share))
            face.working = shareWorking(ahead, side).remove(QRegularExpression(",$"));
        return face;
    }

    QString verdictText(const State& ahead) const {
        if (ahead.verdict) {
            const QString text =
                fill(tr("%1 wins the roll by %2: the row %3."), sideName(battle(), ahead.verdict->winner),
                     ahead.verdict->margin, marginsText(ahead.rules->rowFor(ahead.verdict->margin), *ahead.rules));
            return ahead.mercy ? text + ' ' + fill(tr("%1 shows mercy."), sideName(battle(), ahead.verdict->winner))
                               : text;
        }
        if (battle().pendingRolls().empty())
            return tr("The totals tie.");
        const auto& [first, second] = ahead.sides;
        const QString tactics =
            first.tactic && second.tactic
                ? fill(tr("%1 against %2. "), capitalised(label(*first.tactic)), label(*second.tactic))
                : QString();
        return tactics + (ahead.ties > 0 ? tr("After the tie, each side rolls again.")
                                         : fill(tr("Each side rolls %1."), ahead.rules->dice.toString()));
    }

    void askForLosses() {
        auto* dialog = new OverruleDialog(tr("Set a side's losses"), tr("Set"), session(), this);
        QComboBox* side = dialog->addSides();
        QSpinBox* percent = dialog->addNumber(tr("Share lost"), "percent", 0, 100);
        percent->setSuffix("%");
        QCheckBox* byTable = dialog->addSwitch(tr("Go back to the table's figure"), "byTable");
        connect(byTable, &QCheckBox::toggled, percent, &QWidget::setDisabled);
        dialog->follow(
            side, [this, side, percent] { percent->setValue(state().sides[sideIn(side)].share * 100 / wholeShare); });
        dialog->ask([=] {
            return action::SetLosses{sideIn(side),
                                     byTable->isChecked() ? std::nullopt : std::optional(percent->value())};
        });
    }

    TacticsView* m_tactics;
};

} // namespace

BattlePanel* makePanel(BattleSession& session, QWidget* parent) {
    return new RatedPanel(session, parent);
}

} // namespace warledger::rated
