#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/fight/tracker/FighterList.h"
#include "ui/systems/tokens/HeroGrid.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QComboBox>
#include <QCoreApplication>
#include <QGridLayout>
#include <QKeyEvent>

namespace warledger {

namespace {

/// Each hero's chance of a duel, and what came of it.
class DuelGrid : public HeroGrid {
public:
    explicit DuelGrid(BattleSession& session) : HeroGrid(session), m_rows(state().heroes.size()) {
        addHeading(firstColumn, Text::tr("Chance of a duel"), 4);
        addHeading(firstColumn + 1, Text::tr("Duel"), 4);
        offerShots();
        build();
    }

    QWidget* wantedFocus() const override {
        for (const HeroIx hero : heroes()) {
            if (!m_rows[hero].meet->isHidden())
                return m_rows[hero].meet;
        }
        return waitingBox();
    }

protected:
    /// The keyboard waits at a duel that is on offer, but a die typed there is the next hero's.
    bool eventFilter(QObject* watched, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool atOffer = std::ranges::find(m_rows, watched, &Row::meet) != m_rows.end();
        QWidget* box = atOffer && key >= Qt::Key_0 && key <= Qt::Key_9 ? waitingBox() : nullptr;
        if (!box)
            return HeroGrid::eventFilter(watched, event);
        box->setFocus();
        QKeyEvent again(QEvent::KeyPress, key, Qt::NoModifier, QString(QChar(key)));
        QCoreApplication::sendEvent(box, &again);
        return true;
    }

private:
    struct Row {
        DieField* chance = nullptr;
        QPushButton* meet = nullptr;
        PlainLabel* result = nullptr;
    };

    /// An NPC rolls only rarely, so the keyboard does not stop there.
    QWidget* waitingBox() const {
        for (const HeroIx hero : heroes()) {
            if (state().heroes[hero].pc && m_rows[hero].chance->isWaiting())
                return m_rows[hero].chance->box();
        }
        return nullptr;
    }

    void addRow(HeroIx hero, int position) override {
        Row& row = m_rows[hero];
        row.chance = new DieField(session());
        row.chance->setKey(keyOf(TokenRoll::DuelChance, hero));
        row.chance->setDescribe([this, hero](const PendingRoll& pending, std::optional<int> roll) {
            if (roll && pending.bonus.terms.empty() && pending.target.terms.size() < 2)
                return fill(Text::tr("needed %1"), neededText(pending));
            if (roll)
                return sumText(pending, *roll, battle().modifierLabels());
            return state().heroes[hero].pc ? neededText(pending)
                                           : fill(Text::tr("%1, if this NPC seeks one"), neededText(pending));
        });
        grid()->addWidget(row.chance, position, firstColumn);

        row.meet = makeButton(Text::tr("Meet a foe (Enter)"), fill("meet.%1", hero.value), "battles");
        row.meet->setAccessibleName(fill(Text::tr("%1: meet a foe"), nameOf(hero)));
        connect(row.meet, &QPushButton::clicked, this, [this, hero] {
            if (const std::optional<HeroIx> foe = randomFoe(battle(), hero))
                session().tell(session().act(action::MeetFoe{hero, *foe}));
        });
        row.meet->installEventFilter(this);
        grid()->addWidget(row.meet, position, firstColumn + 1, Qt::AlignLeft);
        row.result = makeNote();
        grid()->addWidget(row.result, position, firstColumn + 1);
    }

    void refreshRow(HeroIx hero) override {
        const bool meets = mayDuel(battle(), hero) && !duelFoes(battle(), hero).empty();
        m_rows[hero].meet->setVisible(meets);
        m_rows[hero].result->setVisible(!meets);
        m_rows[hero].result->setText(resultOf(hero));
    }

    QString resultOf(HeroIx hero) const {
        const std::vector<const Entry*>& entries = battle().entries();
        for (auto entry = entries.rbegin(); entry != entries.rend() && (*entry)->round == battle().round(); ++entry) {
            for (const Event& event : (*entry)->events) {
                const auto* duel = event.as<event::DuelSettled>();
                if (duel && duel->result == DuelResult::Fought && (duel->hero == hero || duel->foe == hero))
                    return fill(Text::tr("Fought %1"), nameOf(duel->hero == hero ? duel->foe : duel->hero));
                if (duel && duel->hero == hero)
                    return fill(duel->result == DuelResult::Passed ? Text::tr("Saw %1, and passed")
                                                                   : Text::tr("%1 refused the challenge"),
                                nameOf(duel->foe));
            }
        }
        const tokens::HeroState& fighter = state().heroes[hero];
        if (mayDuel(battle(), hero))
            return Text::tr("No foe is left to meet");
        if (fighter.now.duel == tokens::DuelStage::NoChance)
            return Text::tr("No duel this round");
        return fighter.isStanding() && state().rules->level(fighter.engagement).duelOn == 0
                   ? fill(Text::tr("%1: no duel"), state().rules->level(fighter.engagement).name)
                   : QString();
    }

    std::vector<Row> m_rows;
};

/// Two heroes face to face in the tracker. The battle waits here for as long as the table needs.
class DuelCard : public StepView {
public:
    explicit DuelCard(BattleSession& session)
        : StepView(session), m_hero(state().meeting->hero), m_title(new ElidingLabel({}, TextRole::Heading)),
          m_list(new FighterList(session, true)), m_foes(named(new QComboBox, "duelFoe", Text::tr("Another foe"))) {
        m_title->setObjectName("duelTitle");
        m_foes->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_foes->setMinimumContentsLength(10);
        connect(m_foes, &QComboBox::activated, this, [this] { changeFoe(); });
        QPushButton* next = makeButton(Text::tr("Next turn (Space)"), "duelTurn");
        next->setFocusPolicy(Qt::NoFocus);
        connect(next, &QPushButton::clicked, m_list, &FighterList::passTurn);

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(theme::em(0.3));
        column->addWidget(m_title);
        column->addWidget(m_list, 1);
        auto* choices = new QHBoxLayout;
        column->addLayout(choices);
        choices->addWidget(next);
        choices->addStretch();
        choices->addWidget(new PlainLabel(Text::tr("Foe"), TextRole::Body, Tone::Muted));
        choices->addWidget(m_foes);
        addChoice(*choices, Text::tr("Pass (P)"), "duelPassed", Qt::Key_P, DuelResult::Passed);
        addChoice(*choices, Text::tr("The foe refuses (X)"), "duelRefused", Qt::Key_X, DuelResult::Refused);
        column->addWidget(
            makeNote(Text::tr("Type -7 or +4, then A or B, for each blow, or only the hp that each has left "
                              "at the end. / adds a condition. Passing costs nothing, and a foe who "
                              "refuses costs their side morale.")));
    }

    void refresh() override {
        const HeroIx foe = state().meeting->foe;
        const Fight& fight = battle().tracker().fight;
        const QString title = fill(Text::tr("%1 faces %2"), nameOf(m_hero), nameOf(foe));
        m_title->setText(fight.isInOrder ? fill(Text::tr("%1 · round %2 of the duel"), title, fight.round) : title);
        std::vector<HeroIx> foes = duelFoes(battle(), m_hero);
        if (std::find(foes.begin(), foes.end(), foe) == foes.end())
            foes.push_back(foe);
        m_foes->clear();
        for (const HeroIx other : foes)
            m_foes->addItem(nameOf(other), other.value);
        m_foes->setCurrentIndex(m_foes->findData(foe.value));
        for (QWidget* choice : m_beforeBlows)
            choice->setEnabled(!fight.hasBlows);
    }

    QWidget* wantedFocus() const override {
        QWidget* focused = window()->focusWidget();
        return isAncestorOf(focused) && focused->isVisible() && focused->isEnabled() ? focused : m_list;
    }

private:
    void addChoice(QHBoxLayout& row, const QString& text, const QString& name, Qt::Key key, DuelResult result) {
        QPushButton* button = makeButton(text, name);
        connect(addAction(text, key), &QAction::triggered, button, &QPushButton::click);
        connect(button, &QPushButton::clicked, this,
                [this, result] { session().tell(session().act(action::SettleDuel{result})); });
        row.addWidget(button);
        m_beforeBlows.push_back(button);
    }

    void changeFoe() {
        const HeroIx foe(m_foes->currentData().toUInt());
        if (foe != state().meeting->foe && !session().tell(session().act(action::MeetFoe{m_hero, foe})))
            refresh();
    }

    HeroIx m_hero;
    ElidingLabel* m_title;
    FighterList* m_list;
    QComboBox* m_foes;
    std::vector<QWidget*> m_beforeBlows{m_foes};
};

} // namespace

StepView* makeDuelGrid(BattleSession& session) {
    return new DuelGrid(session);
}

StepView* makeDuelCard(BattleSession& session) {
    return new DuelCard(session);
}

} // namespace warledger
