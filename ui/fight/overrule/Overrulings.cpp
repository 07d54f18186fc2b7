#include "ui/fight/overrule/Overrulings.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/overrule/MendDialog.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/odds/SetupOdds.h"
#include "ui/widgets/Controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>

namespace warledger {

namespace {

enum Lasting { OneRoll, ThisRound, SomeRounds, WholeBattle };

/// The two sides, then each hero or unit that can have such a modifier alone.
void listSubjects(QComboBox& list, const Battle& battle, Roller alone) {
    list.clear();
    const auto add = [&](const QString& name, Side side) { list.addItem(swatchIcon(sideColour(battle, side)), name); };
    for (const Side side : bothSides)
        add(fill(Text::tr("%1 (the whole side)"), sideName(battle, side)), side);
    if (alone == Roller::Unit) {
        for (const BattleUnit& unit : battle.forces().units)
            add(unit.name, unit.side);
    } else if (alone == Roller::Hero) {
        for (const BattleHero& hero : battle.forces().heroes)
            add(hero.name, hero.side);
    }
}

Side sideOfRoller(const Forces& forces, const RollKey& key) {
    return key.isByHero()   ? forces.heroes[key.hero()].side
           : key.isByUnit() ? forces.units[key.unit()].side
                            : key.side();
}

void askForSupplies(BattleSession& session, BattlePanel& panel) {
    auto* dialog = new OverruleDialog(Text::tr("Set a hero's hp or potions"), Text::tr("Set"), session, &panel);
    dialog->addHint(Text::tr("At 0 hp a hero is down. For a PC whose hp are not tracked, any more means standing."));
    QComboBox* hero = dialog->addHeroes(Text::tr("Hero"), "hero");
    QSpinBox* hp = dialog->addNumber(Text::tr("hp"), "hp", 0, limits::hp);
    QSpinBox* potions = dialog->addNumber(Text::tr("Potions"), "potions", 0, limits::supplies);
    dialog->follow(hero, [&session, hero, hp, potions] {
        const HeroSupplies now = session.battle().suppliesOf(heroIn(hero));
        hp->setValue(now.hp);
        potions->setValue(now.potions);
    });
    dialog->askToRun([&session, hero, hp, potions] {
        return session.change([&](Battle& battle) -> Status {
            const HeroSupplies now = battle.suppliesOf(heroIn(hero));
            if (hp->value() != now.hp)
                WL_TRY(battle.act(action::SetHp{heroIn(hero), hp->value()}));
            if (potions->value() != now.potions)
                WL_TRY(battle.act(action::SetPotions{heroIn(hero), potions->value()}));
            return {};
        });
    });
}

void askForSurrender(BattleSession& session, BattlePanel& panel) {
    auto* dialog = new OverruleDialog(Text::tr("Surrender"), Text::tr("Surrender"), session, &panel);
    dialog->addHint(Text::tr("The battle ends at once. The aftermath offers the side's survivors as captured."));
    QComboBox* side = dialog->addSides();
    dialog->ask([side] { return action::Surrender{sideIn(side)}; });
}

void askForResult(BattleSession& session, BattlePanel& panel) {
    auto* dialog = new OverruleDialog(Text::tr("Declare the result"), Text::tr("End the battle"), session, &panel);
    dialog->addHint(Text::tr("A side wins if it alone held. Anything else is a draw. The losses so far stand, but a "
                             "side that is destroyed loses everybody."));
    PerSide<QComboBox*> fates{};
    for (const Side side : bothSides) {
        fates[side] = dialog->addChoice(sideName(session.battle(), side), fill("fate.%1", +side));
        for (const Fate fate : {Fate::Held, Fate::Withdrew, Fate::Routed, Fate::Destroyed, Fate::Surrendered})
            fates[side]->addItem(label(fate));
    }
    QLineEdit* reason = dialog->addText(Text::tr("Because"), "reason", Text::tr("The river floods the field"));
    dialog->ask([fates, reason] {
        return action::Declare{
            {static_cast<Fate>(fates[FirstSide]->currentIndex()), static_cast<Fate>(fates[SecondSide]->currentIndex())},
            reason->text().trimmed()};
    });
}

void askForOneRoll(BattleSession& session, BattlePanel& panel) {
    auto* dialog = new OneRollDialog(session.battle(), &panel);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &OneRollDialog::rolled, &session, [&session](const OneRollTable& table, int roll) {
        session.tell(session.change([&](Battle& battle) { return playInOneRoll(battle, table, roll); }));
    });
    dialog->open();
}

void askForNote(BattleSession& session, BattlePanel& panel) {
    auto* dialog = new OverruleDialog(Text::tr("Add a note"), Text::tr("Add the note"), session, &panel);
    QLineEdit* text = dialog->addText(Text::tr("Note"), "text", Text::tr("For the log and the report"));
    QCheckBox* secret = dialog->addSwitch(Text::tr("Keep it from the players"), "secret");
    dialog->ask([text, secret] { return action::Note{text->text().trimmed(), secret->isChecked()}; });
}

} // namespace

void askForModifier(BattleSession& session, BattlePanel& panel, const std::optional<RollKey>& inHand) {
    auto* dialog = new OverruleDialog(Text::tr("Add a modifier"), Text::tr("Add"), session, &panel);
    QLineEdit* reason = dialog->addText(Text::tr("Reason"), "label", Text::tr("Fog, high ground, unpaid…"));
    QSpinBox* value = dialog->addNumber(Text::tr("Modifier"), "value", -limits::modifier, limits::modifier, 1);
    QComboBox* what = dialog->addChoice(Text::tr("To"), "what");
    QComboBox* who = dialog->addChoice(Text::tr("For"), "who");
    QComboBox* lasting = dialog->addChoice(Text::tr("Lasts"), "lasting");
    QSpinBox* rounds = dialog->addNumber(Text::tr("Rounds"), "rounds", 1, limits::rounds, 2);
    dialog->addHint(Text::tr("A plus helps whoever has it, except on damage, where it is more damage taken."));

    const std::vector<Modifiable> kinds = session.battle().rules().modifiable;
    for (const Modifiable& kind : kinds) {
        what->addItem(label(kind.what));
        if (inHand && kind.what == meaningOf(inHand->kind).modifiedBy)
            what->setCurrentIndex(what->count() - 1);
    }
    const auto kind = [kinds, what] { return kinds[static_cast<std::size_t>(what->currentIndex())]; };
    constexpr int sides = 2;
    dialog->follow(what, [&session, who, kind, inHand] {
        listSubjects(*who, session.battle(), kind().alone);
        // The roller, or where only a whole side can have that modifier, the roller's side.
        if (inHand && inHand->kind.roller != Roller::Side && inHand->kind.roller == kind().alone)
            who->setCurrentIndex(sides + inHand->who);
        else if (inHand)
            who->setCurrentIndex(sideOfRoller(session.battle().forces(), *inHand));
    });
    lasting->addItems({Text::tr("One roll"), Text::tr("This round"), Text::tr("Several rounds, from this one"),
                       Text::tr("The rest of the battle")});
    lasting->setCurrentIndex(inHand ? OneRoll : WholeBattle);
    dialog->follow(lasting, [lasting, rounds] { rounds->setEnabled(lasting->currentIndex() == SomeRounds); });

    dialog->ask([=] {
        action::AddModifier modifier{.label = reason->text().trimmed(), .what = kind().what, .value = value->value()};
        const auto subject = static_cast<std::size_t>(who->currentIndex() - sides);
        if (who->currentIndex() < sides)
            modifier.side = sideIn(who);
        else if (kind().alone == Roller::Unit)
            modifier.unit = UnitIx(subject);
        else
            modifier.hero = HeroIx(subject);
        modifier.once = lasting->currentIndex() == OneRoll;
        if (lasting->currentIndex() == ThisRound || lasting->currentIndex() == SomeRounds)
            modifier.rounds = lasting->currentIndex() == ThisRound ? 1 : rounds->value();
        return modifier;
    });
}

QString describeModifier(const Battle& battle, std::size_t position) {
    const Modifier& modifier = battle.progress().modifiers[position];
    const QString owner = modifier.hero   ? battle.forces().heroes[*modifier.hero].name
                          : modifier.unit ? battle.forces().units[*modifier.unit].name
                          : modifier.kind ? fill(Text::tr("the %1 of %2"), label(*modifier.kind).toLower(),
                                                 sideName(battle, modifier.side))
                                          : sideName(battle, modifier.side);
    const QString lasting = modifier.once        ? Text::tr("one roll")
                            : modifier.lastRound ? fill(Text::tr("to the end of round %1"), *modifier.lastRound)
                                                 : Text::tr("the whole battle");
    return fill(Text::tr("%1: %2 %3 for %4, %5"), battle.modifierLabels()[static_cast<qsizetype>(position)],
                signedText(modifier.value), label(modifier.what).toLower(), owner, lasting);
}

std::vector<std::size_t> modifiersInForce(const Battle& battle) {
    std::vector<std::size_t> positions;
    for (std::size_t position = 0; position < battle.progress().modifiers.size(); ++position) {
        if (battle.progress().modifiers[position].isInForce(battle.round()))
            positions.push_back(position);
    }
    return positions;
}

void fillOverruleMenu(QMenu& menu, BattleSession& session, BattlePanel& panel, const std::optional<RollKey>& inHand) {
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const Battle& battle = session.battle();
    const bool fighting = !battle.progress().ending;
    const auto add = [&](const QString& text, const char* name, void (*ask)(BattleSession&, BattlePanel&)) {
        return addOverruling(menu, text, name, [&session, &panel, ask] { ask(session, panel); });
    };

    if (!battle.isOver()) {
        addOverruling(menu, Text::tr("Add a &modifier…"), "addModifier",
                      [&session, &panel, inHand] { askForModifier(session, panel, inHand); });
        QMenu* lift = menu.addMenu(Text::tr("&Lift a modifier"));
        for (const std::size_t position : modifiersInForce(battle)) {
            addOverruling(
                *lift, menuText(describeModifier(battle, position)), fill("lift.%1", position),
                [&session, position] { session.tell(session.act(action::EndModifier{static_cast<int>(position)})); });
        }
        lift->setEnabled(!lift->isEmpty());
        menu.addSeparator();
    }
    if (fighting) {
        add(Text::tr("Set a &hero's hp or potions…"), "setSupplies", askForSupplies)
            ->setEnabled(!battle.forces().heroes.empty());
        // Where help is part of the rules, it has a button of its own.
        if (!battle.system()->hasRounds)
            add(Text::tr("Bring in &reinforcements…"), "reinforce", askForReinforcements);
        add(Text::tr("Bring in &a hero…"), "addHero", askForNewHero);
        menu.addSeparator();
        panel.addOverrulings(menu);
        add(Text::tr("&Surrender…"), "surrender", askForSurrender);
        add(Text::tr("&Declare the result…"), "declare", askForResult);
        if (!battle.state()->runLimits().exact)
            add(Text::tr("Finish in &one roll…"), "finishInOneRoll", askForOneRoll);
        menu.addSeparator();
    }
    addOverruling(menu, Text::tr("Mend a past di&e…"), "mendDie", [&session, &panel] {
        (new MendDialog(session, std::nullopt, &panel))->open();
    })->setEnabled(MendDialog::canMend(session));
    add(Text::tr("Add a &note…"), "addNote", askForNote);
}

} // namespace warledger
