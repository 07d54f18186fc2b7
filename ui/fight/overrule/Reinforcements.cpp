#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Document.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Retirements.h"
#include "core/exchange/roster/TypedLine.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/fight/overrule/Overrulings.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Panels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSpinBox>

namespace warledger {

namespace {

Day dayOf(const BattleSession& session) {
    return session.document().campaign().find(session.id())->day;
}

/// Troops and heroes picked from one of the campaign's armies, and troops that are typed.
class ReinforcementDialog : public OverruleDialog {
public:
    ReinforcementDialog(BattleSession& session, QWidget* parent)
        : OverruleDialog(Text::tr("Bring in reinforcements"), Text::tr("Bring them in"), session, parent),
          m_session(session), m_side(addSides()), m_army(addChoice(Text::tr("From the army"), "army")),
          m_picks(new QWidget), m_area(makeScrolling(m_picks)),
          m_typed(named(new QPlainTextEdit, "typedTroops", Text::tr("Other troops"))),
          m_doubts(new PlainLabel({}, TextRole::Body, Tone::Warning)), m_brings(makeHint({})) {
        new QFormLayout(m_picks);
        m_picks->layout()->setContentsMargins({});
        m_area->setFixedHeight(theme::em(11));
        m_area->setFocusPolicy(Qt::ClickFocus);
        form()->addRow(QString(), m_area);
        m_typed->setPlaceholderText(Text::tr("20 militia\n5 knights (worth 3)"));
        m_typed->setTabChangesFocus(true);
        m_typed->setFixedHeight(theme::em(5));
        form()->addRow(Text::tr("Other troops"), m_typed);
        m_doubts->setObjectName("doubts");
        m_doubts->setWordWrap(true);
        form()->addRow(m_doubts);
        m_brings->setObjectName("brings");
        form()->addRow(m_brings);
        for (const Arrival& arrival : stillToCome(session.battle()))
            addHint(fill(Text::tr("Planned already. %1"), describe(session.battle().setup(), arrival)));

        m_army->addItem(Text::tr("None"), 0);
        for (const Army& army : session.document().campaign().armies()) {
            if (!isRetired(session.document().campaign(), army.id, dayOf(session)))
                m_army->addItem(swatchIcon(QColor(army.colour)), army.name, army.id.value);
        }
        connect(m_typed, &QPlainTextEdit::textChanged, this, [this] { showEffect(); });
        follow(m_side, [this] { offerArmy(); });
        follow(m_army, [this] { offerArmy(); });
        askToRun([this]() -> Status {
            QStringList doubts;
            const Result<Forces> forces = chosen(doubts);
            WL_TRY(forces);
            if (forces->troops.empty() && forces->heroes.empty())
                return fail(Text::tr("Pick somebody from an army, or type some troops."));
            return m_session.act(action::Reinforce{*forces});
        });
    }

private:
    void offerArmy() {
        const ArmyId army{m_army->currentData().toLongLong()};
        m_offered = army ? reinforcementsFrom(m_session.document().campaign(), army, sideIn(m_side), m_session.battle(),
                                              dayOf(m_session))
                         : Forces();
        m_counts.clear();
        m_comes.clear();
        auto* rows = static_cast<QFormLayout*>(m_picks->layout());
        while (rows->rowCount() > 0)
            rows->removeRow(0);
        for (const BattleTroop& troop : m_offered.troops) {
            QSpinBox* count =
                makeSpinBox(0, static_cast<int>(troop.count), fill("send.%1", m_counts.size()), troop.name);
            count->setKeyboardTracking(true);
            count->setValue(static_cast<int>(troop.count));
            connect(count, &QSpinBox::valueChanged, this, [this] { showEffect(); });
            rows->addRow(count, new ElidingLabel(fill(Text::tr("of %1 %2"), troop.count, troop.name)));
            m_counts.push_back(count);
        }
        for (const BattleHero& hero : m_offered.heroes) {
            auto* comes = named(new QCheckBox(menuText(hero.name)), fill("sendHero.%1", m_comes.size()), hero.name);
            comes->setChecked(true);
            rows->addRow(comes);
            m_comes.push_back(comes);
        }
        if (army && rows->rowCount() == 0)
            rows->addRow(makeHint(Text::tr("This army has nobody left to send.")));
        form()->setRowVisible(m_area, static_cast<bool>(army));
        tabThrough(*m_area);
        showEffect();
    }

    /// `doubts` gets what may have been misread in the typed lines.
    Result<Forces> chosen(QStringList& doubts) const {
        Forces forces;
        for (std::size_t line = 0; line < m_counts.size(); ++line) {
            BattleTroop troop = m_offered.troops[line];
            troop.count = m_counts[line]->value();
            if (troop.count > 0)
                forces.troops.push_back(troop);
        }
        for (std::size_t hero = 0; hero < m_comes.size(); ++hero) {
            if (m_comes[hero]->isChecked())
                forces.heroes.push_back(m_offered.heroes[hero]);
        }
        const TypedArmour armour = typedArmourOf(m_session.document().campaign().settings());
        for (const QString& line : m_typed->toPlainText().split('\n')) {
            if (line.trimmed().isEmpty())
                continue;
            const auto read = readTypedTroop(line, Catalogue::current(), armour);
            if (!read)
                return fail(fill(Text::tr("“%1”: %2"), cutTo(line.trimmed(), 60), read.error().message));
            doubts << read->warnings;
            const ImportedTroop& troop = read->row.troop;
            forces.troops.push_back(
                {.name = troop.name, .side = sideIn(m_side), .count = troop.count, .stats = troop.stats});
        }
        return forces;
    }

    void showEffect() {
        constexpr int mostDoubts = 3;
        QStringList doubts;
        const Result<Forces> forces = chosen(doubts);
        m_doubts->setText(doubts.mid(0, mostDoubts).join('\n'));
        form()->setRowVisible(m_doubts, !doubts.isEmpty());
        const Battle& battle = m_session.battle();
        if (!forces || forces->troops.empty() || !validate(*forces)) {
            m_brings->setText(Text::tr("Those who arrive share in their side's casualties."));
            return;
        }
        Forces more = *forces;
        m_brings->setText(battle.rules().formReinforcements(battle.setup(), battle.forces(), more));
    }

    BattleSession& m_session;
    QComboBox* m_side;
    QComboBox* m_army;
    QWidget* m_picks;
    QScrollArea* m_area;
    QPlainTextEdit* m_typed;
    PlainLabel* m_doubts;
    PlainLabel* m_brings;
    Forces m_offered;
    std::vector<QSpinBox*> m_counts;
    std::vector<QCheckBox*> m_comes;
};

/// The campaign's heroes who are free to fight and not yet in the battle.
std::vector<BattleHero> heroesToHand(const BattleSession& session) {
    const Campaign& campaign = session.document().campaign();
    const std::vector<BattleHero> present = withThoseToCome(session.battle()).heroes;
    std::vector<BattleHero> heroes;
    for (const Hero& hero : campaign.heroes()) {
        const bool there = std::any_of(present.begin(), present.end(),
                                       [&](const BattleHero& other) { return other.origin == hero.id; });
        if (!there && !hero.retired && conditionOf(campaign, hero.id, dayOf(session)).status == HeroStatus::Active)
            heroes.push_back(battleHeroOf(campaign, hero.id, FirstSide, dayOf(session)));
    }
    return heroes;
}

} // namespace

void askForReinforcements(BattleSession& session, BattlePanel& panel) {
    new ReinforcementDialog(session, &panel);
}

void askForNewHero(BattleSession& session, BattlePanel& panel) {
    auto* dialog = new OverruleDialog(Text::tr("Bring in a hero"), Text::tr("Bring in"), session, &panel);
    QComboBox* side = dialog->addSides();
    QComboBox* who = dialog->addChoice(Text::tr("Who"), "who");
    QLineEdit* name = dialog->addText(Text::tr("Name"), "name");
    QSpinBox* attack = dialog->addNumber(Text::tr("Attack bonus"), "attack", -limits::modifier, limits::modifier);
    QSpinBox* hp = dialog->addNumber(Text::tr("hp"), "hp", 0, limits::hp);
    QCheckBox* pc = dialog->addSwitch(Text::tr("A player's character"), "pc");
    QCheckBox* untracked = dialog->addSwitch(Text::tr("The player keeps the hp"), "untracked");

    std::vector<BattleHero> heroes = heroesToHand(session);
    heroes.insert(heroes.begin(), BattleHero{.stats = {.maxHp = 10}, .supplies = {.hp = 10}});
    for (const BattleHero& hero : heroes)
        who->addItem(hero.origin ? hero.name : Text::tr("Somebody new"));
    const auto picked = [heroes, who] { return heroes[static_cast<std::size_t>(who->currentIndex())]; };
    const auto allowUntracked = [=] { untracked->setEnabled(pc->isEnabled() && pc->isChecked()); };
    QObject::connect(pc, &QCheckBox::toggled, dialog, allowUntracked);
    dialog->follow(who, [=] {
        const BattleHero hero = picked();
        name->setText(hero.name);
        attack->setValue(hero.stats.attack);
        hp->setValue(hero.supplies.hp);
        pc->setChecked(hero.stats.pc);
        untracked->setChecked(!hero.stats.tracked);
        for (QWidget* field : std::initializer_list<QWidget*>{name, attack, hp, pc})
            field->setEnabled(!hero.origin);
        allowUntracked();
    });
    dialog->ask([=] {
        BattleHero hero = picked();
        hero.side = sideIn(side);
        if (!hero.origin) {
            hero.name = name->text().trimmed();
            hero.stats = {.attack = attack->value(),
                          .maxHp = hp->value(),
                          .tracked = !pc->isChecked() || !untracked->isChecked(),
                          .pc = pc->isChecked()};
            hero.supplies.hp = hp->value();
        }
        return action::Reinforce{{.heroes = {hero}}};
    });
}

} // namespace warledger
