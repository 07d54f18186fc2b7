#include "ui/systems/rated/TacticsView.h"

#include "core/forecast/Forecast.h"
#include "core/forecast/Percents.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"

#include <QCheckBox>
#include <QGridLayout>

namespace warledger::rated {
TacticsView::TacticsView(BattleSession& session, BattlePanel& panel)
    : m_session(session), m_panel(panel),
      m_open(named(new QCheckBox(Text::tr("Show the picks")), "showPicks", Text::tr("Show the picks"))),
      m_caption(makeNote()), m_table(new QWidget) {
    QStringList names;
    for (const Tactic tactic : allOf<Tactic>())
        names << fill("%1 %2", names.size() + 1, capitalised(label(tactic)));
    auto* pickers = new QGridLayout;
    for (const Side side : bothSides) {
        m_pickers[side] = named(new Picker(names, 1), fill("tactic.%1", +side),
                                fill(Text::tr("%1: tactic"), sideName(battle(), side)));
        connect(m_pickers[side], &Picker::picked, this,
                [this, side](int tactic) { pick(side, static_cast<Tactic>(tactic)); });
        m_states[side] = new ElidingLabel;
        m_states[side]->setObjectName(fill("picked.%1", +side));
        pickers->addWidget(m_pickers[side], side, 0);
        pickers->addWidget(m_states[side], side, 1);
    }
    pickers->setColumnStretch(1, 1);
    connect(m_open, &QCheckBox::toggled, this, [this] { refresh(); });
    connect(&Preferences::instance(), &Preferences::changed, this, [this] { showOdds(); });

    m_table->setObjectName("tacticsTable");
    auto* grid = new QGridLayout(m_table);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(theme::em(0.15));
    for (int row = 0; row < names.size(); ++row) {
        grid->addWidget(new PlainLabel(names[row], TextRole::Strong), row + 1, 0);
        grid->addWidget(new PlainLabel(names[row], TextRole::Strong), 0, row + 1, Qt::AlignHCenter);
        grid->setColumnStretch(row + 1, 1);
        for (int column = 0; column < names.size(); ++column) {
            m_cells.push_back(named(new PlainLabel, fill("odds.%1.%2", row, column), {}));
            grid->addWidget(m_cells.back(), row + 1, column + 1, Qt::AlignHCenter);
        }
    }
    auto* hint = new QHBoxLayout;
    hint->addWidget(
        makeNote(Text::tr("Each side presses 1 to 6 in turn. A pick stays unseen until both are revealed.")), 1);
    hint->addWidget(m_open);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.4));
    column->addLayout(hint);
    column->addLayout(pickers);
    column->addWidget(m_caption);
    column->addWidget(m_table);
    column->addStretch();
}

void TacticsView::refresh() {
    for (const Side side : bothSides) {
        const std::optional<Tactic> tactic = m_picks[side];
        m_pickers[side]->setCurrent(tactic && m_open->isChecked() ? static_cast<int>(*tactic) : -1);
        m_states[side]->setText(
            fill(tactic ? Text::tr("%1 has picked") : Text::tr("%1 is to pick"), sideName(battle(), side)));
        theme::setTone(m_states[side], tactic ? Tone::Good : Tone::Ink);
    }
    showOdds();
}

void TacticsView::showPicks() {
    refresh();
    emit m_panel.choicesChanged();
    emit m_session.settled();
}

void TacticsView::clear() {
    m_picks = {};
    showPicks();
}

QWidget* TacticsView::waitingPicker() const {
    return !m_picks[FirstSide] ? m_pickers[FirstSide] : !m_picks[SecondSide] ? m_pickers[SecondSide] : nullptr;
}

void TacticsView::pick(Side side, Tactic tactic) {
    if (!m_session.tell(mayPick(battle(), side, tactic)))
        return;
    m_picks[side] = tactic;
    showPicks();
}

void TacticsView::showOdds() {
    const bool withOdds = Preferences::instance().showOdds();
    m_caption->setText(fill(withOdds ? Text::tr("Each side's chance of winning, with %1 down the left and %2 along the "
                                                "top. Point at a pair for its losses.")
                                     : Text::tr("What each pair does to %1, down the left, and to %2, along the top."),
                            sideName(battle(), FirstSide), sideName(battle(), SecondSide)));
    auto cell = m_cells.begin();
    for (const Tactic first : allOf<Tactic>()) {
        for (const Tactic second : allOf<Tactic>()) {
            PlainLabel* label = *cell++;
            const State after = withTactics(stateOf(battle()), {first, second});
            const bool isBarred = !mayPick(battle(), FirstSide, first) || !mayPick(battle(), SecondSide, second);
            const Chances chances = chancesOf(after);
            PerSide<QString> figures;
            QStringList tip;
            for (const Side side : bothSides) {
                const QString clash = clashText(after.sides[side].clash);
                figures[side] = withOdds          ? oddsText(chances).win[side]
                                : clash.isEmpty() ? QString("–")
                                                  : clashText(after.sides[side].clash, true);
                tip << fill("%1: %2", sideName(battle(), side),
                            dotted({clash.isEmpty() ? Text::tr("no change") : clash,
                                    withOdds ? fill(Text::tr("loses %1 on average"), percentText(meanLoss(after, side)))
                                             : QString()}));
            }
            label->setText(isBarred       ? QString()
                           : after.ending ? Text::tr("no battle")
                                          : fill("%1 : %2", figures[FirstSide], figures[SecondSide]));
            label->setToolTip(isBarred || after.ending ? QString() : toolTipText(tip.join('\n')));
            theme::setTone(label, after.ending ? Tone::Muted : Tone::Ink);
        }
    }
}

} // namespace warledger::rated
