#include "core/base/Text.h"
#include "core/systems/rated/Actions.h"
#include "core/view/Words.h"
#include "ui/fight/BattlePanel.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/systems/rated/SystemUi.h"
#include "ui/systems/rated/TacticsView.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QSpinBox>
#include <QVBoxLayout>

namespace warledger::rated {
namespace {

class RatedPanel : public BattlePanel {
    Q_DECLARE_TR_FUNCTIONS(RatedPanel)

public:
    RatedPanel(BattleSession& session, QWidget* parent)
        : BattlePanel(session, parent), m_exploits(makeExploitCards(session)),
          m_tactics(new TacticsView(session, [this] { picked(); })), m_roll(makeRollCards(session)) {
        setObjectName("ratedPanel");
        setFocusPolicy(Qt::ClickFocus);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        for (StepView* view : views())
            column->addWidget(view);
    }

    void refresh() override {
        const Phase phase = battle().phase();
        StepView* const shown = phase == RatedPhase::Exploits  ? m_exploits
                                : phase == RatedPhase::Tactics ? m_tactics
                                                               : m_roll;
        for (StepView* view : views()) {
            if (view != shown && view->isAncestorOf(window()->focusWidget()))
                setFocus();
            view->setVisible(view == shown);
        }
        shown->refresh();
    }

    std::vector<Phase> steps() const override {
        return {RatedPhase::Exploits, RatedPhase::Tactics, RatedPhase::Roll, RatedPhase::Mercy};
    }
    double timelineEms() const override { return 8; }

    Standing standing(Side side) const override {
        const SideState& own = state().sides[side];
        const Count all = own.rating.headcount;
        return {wholeShare - own.share, wholeShare,
                own.share > 0 ? fill(tr("%1 of %2 troops"), grouped(all - lossOf(all, own.share)), grouped(all))
                              : fill(tr("%1 troops, %2"), grouped(all), label(own.rating.forceClass))};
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
        if (!battle().asks().empty())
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
        QWidget* const focused = window()->focusWidget();
        if (battle().phase() == RatedPhase::Exploits && m_exploits->isAncestorOf(focused))
            return focused;
        return battle().phase() == RatedPhase::Tactics ? m_tactics->waitingPicker() : nullptr;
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
    std::array<StepView*, 3> views() const { return {m_exploits, m_tactics, m_roll}; }
    qsizetype pickCount() const {
        return std::ranges::count_if(m_tactics->picks(), [](std::optional<Tactic> pick) { return pick.has_value(); });
    }

    void picked() {
        emit choicesChanged();
        emit session().settled();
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

    StepView* m_exploits;
    TacticsView* m_tactics;
    StepView* m_roll;
};

} // namespace

BattlePanel* makePanel(BattleSession& session, QWidget* parent) {
    return new RatedPanel(session, parent);
}

} // namespace warledger::rated
