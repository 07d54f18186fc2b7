#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/systems/tokens/HeroGrid.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"

#include <QAction>
#include <QCheckBox>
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

/// Two heroes face to face. The battle waits here for as long as the table needs.
class DuelCard : public StepView {
public:
    explicit DuelCard(BattleSession& session) : StepView(session), m_hero(state().meeting->hero) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        m_title = new ElidingLabel({}, TextRole::Heading);
        m_title->setObjectName("duelTitle");
        column->addWidget(m_title);
        auto* corners = new QHBoxLayout;
        column->addLayout(corners);
        m_foes = named(new QComboBox, "duelFoe", Text::tr("Another foe"));
        m_foes->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_foes->setMinimumContentsLength(14);
        connect(m_foes, &QComboBox::activated, this, [this] { changeFoe(); });
        for (const bool isFoe : {false, true})
            corners->addWidget(makeCorner(isFoe), 1);

        m_error = new ErrorLine;
        column->addWidget(m_error);
        auto* choices = new QHBoxLayout;
        column->addLayout(choices);
        m_record = addChoice(*choices, Text::tr("Record the fight (Enter)"), "duelFought", {}, DuelResult::Fought);
        addChoice(*choices, Text::tr("Pass (P)"), "duelPassed", Qt::Key_P, DuelResult::Passed);
        addChoice(*choices, Text::tr("The foe refuses (X)"), "duelRefused", Qt::Key_X, DuelResult::Refused);
        choices->addStretch();
        column->addWidget(makeHint(Text::tr("Fight it at the table, then type the hp that each has left. Passing costs "
                                            "nothing. A foe who refuses costs their side 1 morale.")));
        column->addStretch();
    }

    void refresh() override {
        const HeroIx foe = state().meeting->foe;
        m_title->setText(fill(Text::tr("%1 faces %2"), nameOf(m_hero), nameOf(foe)));
        showCorner(m_corners[0], m_hero);
        showCorner(m_corners[1], foe);
        std::vector<HeroIx> foes = duelFoes(battle(), m_hero);
        if (std::find(foes.begin(), foes.end(), foe) == foes.end())
            foes.push_back(foe);
        m_foes->clear();
        for (const HeroIx other : foes)
            m_foes->addItem(nameOf(other), other.value);
        m_foes->setCurrentIndex(m_foes->findData(foe.value));
    }

    QWidget* wantedFocus() const override { return m_foes->hasFocus() ? m_foes : entryOf(m_corners[0]); }

private:
    struct Corner {
        Card* card = nullptr;
        PlainLabel* figures = nullptr;
        PlainLabel* prompt = nullptr;
        NumberBox* hp = nullptr;
        QCheckBox* down = nullptr;
        int left = 0;
        std::optional<std::pair<HeroIx, int>> shown; ///< who, with what hp
    };

    static QWidget* entryOf(const Corner& corner) {
        return corner.hp->isHidden() ? static_cast<QWidget*>(corner.down) : corner.hp;
    }

    Card* makeCorner(bool isFoe) {
        Corner& corner = m_corners[isFoe ? 1 : 0];
        corner.card = new Card(" ");
        corner.figures = makeHint({});
        corner.card->body()->addWidget(corner.figures);
        auto* row = new QHBoxLayout;
        corner.card->body()->addLayout(row);
        corner.prompt = new PlainLabel(Text::tr("hp after the fight"));
        corner.hp = new NumberBox;
        corner.hp->setObjectName(isFoe ? "duelFoeHp" : "duelHeroHp");
        corner.hp->setRange(0, limits::hp);
        theme::setTextRole(corner.hp, TextRole::Figure);
        corner.down = new QCheckBox(Text::tr("Went down"));
        corner.down->setObjectName(isFoe ? "duelFoeDown" : "duelHeroDown");
        for (QWidget* widget : std::initializer_list<QWidget*>{corner.prompt, corner.hp, corner.down})
            row->addWidget(widget);
        row->addStretch();
        if (isFoe) {
            row->addWidget(new PlainLabel(Text::tr("Foe"), TextRole::Body, Tone::Muted));
            row->addWidget(m_foes);
        }
        connect(corner.hp, &NumberBox::typed, this, [this, &corner, isFoe](int hp) {
            corner.left = hp;
            corner.hp->showValue(hp);
            if (corner.hp->hasFocus())
                (isFoe ? m_record : entryOf(m_corners[1]))->setFocus();
        });
        connect(corner.down, &QCheckBox::toggled, this, [&corner](bool down) { corner.left = down ? 0 : 1; });
        return corner.card;
    }

    void showCorner(Corner& corner, HeroIx hero) {
        const tokens::HeroState& fighter = state().heroes[hero];
        if (std::exchange(corner.shown, std::pair(hero, fighter.hp)) == std::pair(hero, fighter.hp))
            return;
        corner.card->setHeading(nameOf(hero));
        corner.card->setStripe(sideColour(battle(), fighter.side));
        const QString hp =
            fighter.tracked ? fill(Text::tr("%1 of %2 hp"), fighter.hp, fighter.maxHp) : Text::tr("hp on the sheet");
        corner.figures->setText(
            fill(Text::tr("%1 · attack %2 · %3"), sideName(battle(), fighter.side), signedText(fighter.attack), hp));
        corner.hp->setAccessibleName(fill(Text::tr("%1: hp after the fight"), nameOf(hero)));
        corner.down->setAccessibleName(fill(Text::tr("%1 went down"), nameOf(hero)));
        corner.prompt->setVisible(fighter.tracked);
        corner.hp->setVisible(fighter.tracked);
        corner.down->setVisible(!fighter.tracked);
        corner.down->setChecked(false);
        corner.left = fighter.tracked ? fighter.hp : 1;
        corner.hp->showValue(corner.left);
    }

    QPushButton* addChoice(QHBoxLayout& row, const QString& text, const QString& name, const QKeySequence& key,
                           DuelResult result) {
        QPushButton* button = result == DuelResult::Fought ? makePrimaryButton(text, name) : makeButton(text, name);
        if (!key.isEmpty())
            connect(addAction(text, key), &QAction::triggered, button, &QPushButton::click);
        connect(button, &QPushButton::clicked, this, [this, result] {
            action::SettleDuel settle{result};
            if (result == DuelResult::Fought) {
                m_corners[0].hp->finishTyping();
                m_corners[1].hp->finishTyping();
                settle.hp = {m_corners[0].left, m_corners[1].left};
            }
            m_error->check(session().act(settle));
        });
        row.addWidget(button);
        return button;
    }

    void changeFoe() {
        const HeroIx foe(m_foes->currentData().toUInt());
        if (foe != state().meeting->foe && !m_error->check(session().act(action::MeetFoe{m_hero, foe}), m_foes))
            refresh();
    }

    HeroIx m_hero;
    ElidingLabel* m_title = nullptr;
    std::array<Corner, 2> m_corners;
    QComboBox* m_foes = nullptr;
    QPushButton* m_record = nullptr;
    ErrorLine* m_error = nullptr;
};

} // namespace

StepView* makeDuelGrid(BattleSession& session) {
    return new DuelGrid(session);
}

StepView* makeDuelCard(BattleSession& session) {
    return new DuelCard(session);
}

} // namespace warledger
