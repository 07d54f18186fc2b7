#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/systems/tokens/HeroGrid.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Controls.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>

namespace warledger {

namespace {

/// A hero's deed: its row of the table is picked from the list or typed as a digit. Item 0 is none and the last rolls.
class DeedBox : public QComboBox {
public:
    DeedBox() {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFocusPolicy(Qt::StrongFocus);
        theme::setTextRole(this, TextRole::Small);
    }

    int rows() const { return count() - 2; }

    void showDeed(int bonus, int deed, const TokenRules& rules) {
        const std::vector<DeedRow> deeds = rules.deedsFor(bonus);
        if (!deeds.empty() && std::exchange(m_bonus, bonus) != bonus) {
            clear();
            addItem(Text::tr("Deed…"));
            for (const DeedRow& row : deeds)
                addItem(fill("%1 %2", count(), row.name));
            addItem(fill(Text::tr("Roll a d%1 for it"), deeds.size()));
        }
        setCurrentIndex(deed);
        setToolTip(toolTipText(deed > 0 ? rules.deedRow(bonus, deed).name
                                        : fill(Text::tr("Type 1 to %1, or pick from the list."), std::min(9, rows()))));
        setVisible(!deeds.empty());
    }

    void showPopup() override {
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + theme::em(2));
        QComboBox::showPopup();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int digit = event->key() - Qt::Key_0;
        if (digit >= 1 && digit <= std::min(9, rows()))
            emit activated(digit);
        else if (event->key() == Qt::Key_Space || event->modifiers().testFlag(Qt::AltModifier))
            showPopup();
        else
            event->ignore(); // the arrows move through the grid
    }
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    int m_bonus = 0;
};

/// A heading that is as wide as the die's box under it, at any size of text.
class BoxHeading : public PlainLabel {
public:
    explicit BoxHeading(const QString& title) : PlainLabel(title, TextRole::Small, Tone::Muted) {
        setAlignment(Qt::AlignCenter);
    }
    QSize sizeHint() const override {
        return PlainLabel::sizeHint().expandedTo({NumberBox::sizeFor(theme::font(TextRole::Strong, *this)).width(), 0});
    }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

class AttackGrid : public HeroGrid {
public:
    explicit AttackGrid(BattleSession& session) : HeroGrid(session), m_rows(state().heroes.size()) {
        auto* titles = new QHBoxLayout;
        for (const QString& title : {state().rules->attackDice.toString(), Text::tr("or total")})
            titles->addWidget(new BoxHeading(title));
        titles->setSpacing(theme::em(0.4));
        titles->addStretch();
        grid()->addLayout(titles, 0, AttackColumn);
        grid()->setColumnStretch(AttackColumn, 14);
        addHeading(BonusColumn, Text::tr("Adds"));
        addHeading(DeedColumn, Text::tr("Deed"), 8);
        addHeading(DamageColumn, Text::tr("Damage"), 5);

        offerShots();
        build();
    }

private:
    enum Column { AttackColumn = firstColumn, BonusColumn, DeedColumn, DamageColumn };
    struct Row {
        PlainLabel* bonus = nullptr;
        DeedBox* deed = nullptr;
        DieField* damage = nullptr;
        PlainLabel* told = nullptr; ///< stands in for the damage die where none is entered
    };

    void addRow(HeroIx hero, int position) override {
        Row& row = m_rows[hero];
        auto* attack = new DieField(session());
        attack->layout()->setSpacing(theme::em(0.4));
        attack->addTotalBox();
        attack->setKey(keyOf(TokenRoll::Attack, hero));
        attack->setDescribe([this, hero](const PendingRoll& pending, std::optional<int> roll) {
            if (roll && pending.bonus.terms.empty())
                return Text::tr("no modifiers");
            return roll ? sumText(pending, *roll, battle().modifierLabels())
                        : fill(Text::tr("%1: %2"), state().rules->level(state().heroes[hero].engagement).name,
                               neededText(battle(), pending));
        });
        grid()->addWidget(attack, position, AttackColumn);

        row.bonus = new PlainLabel({}, TextRole::Strong);
        row.bonus->setObjectName(fill("bonus.%1", hero.value));
        grid()->addWidget(row.bonus, position, BonusColumn, Qt::AlignCenter);

        row.deed = named(new DeedBox, fill("deed.%1", hero.value), fill(Text::tr("%1: deed"), nameOf(hero)));
        connect(row.deed, &QComboBox::activated, this, [this, hero](int item) { chooseDeed(hero, item); });
        grid()->addWidget(row.deed, position, DeedColumn);

        row.damage = new DieField(session());
        row.damage->setKey(keyOf(TokenRoll::Damage, hero));
        row.damage->leaveRefusalsToScreen();
        row.damage->setDescribe([this](const PendingRoll& pending, std::optional<int> roll) {
            if (pending.bonus.terms.empty())
                return fill(roll ? Text::tr("on %1") : Text::tr("roll %1"), pending.dice.toString());
            return roll ? sumText(pending, *roll, battle().modifierLabels())
                        : termsText(pending.bonus, battle().modifierLabels());
        });
        grid()->addWidget(row.damage, position, DamageColumn);
        row.told = makeNote();
        row.told->setObjectName(fill("told.%1", hero.value));
        grid()->addWidget(row.told, position, DamageColumn);
    }

    void refreshRow(HeroIx hero) override {
        const Row& row = m_rows[hero];
        const tokens::HeroState& fighter = state().heroes[hero];
        const tokens::HeroRound& now = fighter.now;
        row.bonus->setText(now.attacked ? signedText(now.bonus) : QString());
        row.deed->showDeed(now.attacked ? now.bonus : 0, now.deed, *state().rules);
        const bool told = now.attacked && (now.damageDice == 0 || !fighter.tracked);
        row.told->setText(now.damageDice == 0 ? Text::tr("Unhurt")
                                              : fill(Text::tr("The player takes %1"),
                                                     state().rules->damage(now.damageDice).toString()));
        row.told->setVisible(told);
    }

    QString summaryOf(Side side) const override {
        return fill(Text::tr("heroes add %1"), signedText(state().sides[side].now.heroBonuses));
    }

    void chooseDeed(HeroIx hero, int item) {
        const RollKey key = keyOf(TokenRoll::Deed, hero);
        if (const int rows = m_rows[hero].deed->rows(); item > rows)
            session().tell(session().act(battle().appRoll(PendingRoll{.key = key, .dice = {1, rows}})));
        else if (item > 0 && item != state().heroes[hero].now.deed)
            session().tell(session().act(action::ChooseDeed{hero, item}));
        refreshRow(hero);
    }

    std::vector<Row> m_rows;
};

} // namespace

StepView* makeAttackGrid(BattleSession& session) {
    return new AttackGrid(session);
}

} // namespace warledger
