#include "core/battle/Wording.h"

#include "core/base/Text.h"
#include "core/battle/Choices.h"
#include "core/rules/tokens/Figures.h"

namespace warledger {
namespace {

/// The texts stand in the enum's order.
template <class Enum>
QString pick(Enum value, const QStringList& texts) {
    return texts.value(static_cast<qsizetype>(value));
}

QString numberText(int number) {
    return number < 0 ? signedText(number) : QString::number(number);
}

/// " + 4 attack bonus − 5 engagement"
QString addends(const std::vector<Term>& terms, const QStringList& modifierLabels) {
    QString text;
    for (const Term& term : terms)
        text += fill(term.value < 0 ? " − %1 %2" : " + %1 %2", std::abs(term.value), termLabel(term, modifierLabels));
    return text;
}

QString targetText(const Ask& ask, const QStringList& modifierLabels) {
    const std::vector<Term>& terms = ask.target.terms;
    if (terms.size() == 1 && terms.front().reason == Reason::ArmourClass)
        return fill(Text::tr("AC %1"), numberText(ask.target.total));
    if (terms.size() <= 1 && (terms.empty() || terms.front().reason != Reason::Gm))
        return numberText(ask.target.total);
    const QString sum = addends(terms, modifierLabels).trimmed();
    return (sum.startsWith('+') ? sum.mid(2) : sum) + " = " + numberText(ask.target.total);
}

/// "11+ for +1", "any roll for +1", or nothing where the die cannot show it.
QString band(int least, const Dice& dice, const QString& reward) {
    if (least > dice.highest())
        return {};
    return least <= dice.lowest() ? fill(Text::tr("any roll for %1"), reward)
                                  : fill(Text::tr("%1+ for %2"), least, reward);
}

QString attackBands(const Ask& ask) {
    const AttackNeeds needs = attackNeeds(ask.bonus.total);
    QStringList bands{needs.plusTwo > 1 ? band(needs.plusOne, ask.dice, "+1") : QString(),
                      band(needs.plusTwo, ask.dice, "+2")};
    bands.removeAll(QString());
    return bands.isEmpty() ? Text::tr("no bonus is in reach") : bands.join(", ");
}

QString battleBands(const Ask& ask) {
    QStringList bands;
    int last = 0;
    for (int roll = ask.dice.lowest(); roll <= ask.dice.highest(); ++roll) {
        if (const int taken = tokens::tokensInflicted(roll + ask.bonus.total); taken > last) {
            bands << band(roll, ask.dice,
                          !bands.isEmpty() ? toText(taken)
                          : taken == 1     ? Text::tr("1 token")
                                           : fill(Text::tr("%1 tokens"), taken));
            last = taken;
        }
    }
    return bands.isEmpty() ? Text::tr("no token is in reach") : bands.join(", ");
}

} // namespace

QString label(System system) {
    return pick(system, {Text::tr("Token battle"), Text::tr("Unit battle")});
}

QString label(Phase phase) {
    return pick(phase, {Text::tr("Engage"), Text::tr("Attack"), Text::tr("Duels"), Text::tr("Calm"),
                        Text::tr("Battle roll"), Text::tr("Morale"), Text::tr("Initiative"), Text::tr("Turns"),
                        Text::tr("Deadlock"), Text::tr("Recovery"), Text::tr("Over")});
}

QString label(Engagement level) {
    return pick(level, {Text::tr("Reserves"), Text::tr("Engaged"), Text::tr("Thick of things")});
}

QString label(UnitKind kind) {
    return pick(kind, {Text::tr("Foot"), Text::tr("Big monsters"), Text::tr("Archers"), Text::tr("Flyers"),
                       Text::tr("Cavalry"), Text::tr("Fast monsters"), Text::tr("Siege engines")});
}

QString label(UnitCondition condition) {
    return pick(condition, {Text::tr("Steady"), Text::tr("In disarray"), Text::tr("Routed"), Text::tr("Wiped out")});
}

QString label(Fate fate) {
    return pick(fate, {Text::tr("Held"), Text::tr("Withdrew"), Text::tr("Routed"), Text::tr("Destroyed"),
                       Text::tr("Surrendered")});
}

QString label(Ending ending) {
    return pick(ending, {Text::tr("Destruction"), Text::tr("Rout"), Text::tr("Withdrawal"), Text::tr("Nightfall"),
                         Text::tr("Surrender"), Text::tr("Declared by the GM"), Text::tr("Deadlock"),
                         Text::tr("Decided by the mission")});
}

QString label(RollKind kind) {
    return pick(kind, {Text::tr("Attack"), Text::tr("Damage"), Text::tr("Deed"), Text::tr("Chance of a duel"),
                       Text::tr("Foe"), Text::tr("Battle roll"), Text::tr("Morale"), Text::tr("Recovery"),
                       Text::tr("Initiative"), Text::tr("Attack"), Text::tr("Morale"), Text::tr("Rally"),
                       Text::tr("Break off"), Text::tr("Recovery")});
}

QString label(Modified what) {
    return pick(what,
                {Text::tr("Attack"), Text::tr("Damage taken"), Text::tr("Chance of a duel"), Text::tr("Battle roll"),
                 Text::tr("Morale"), Text::tr("Recovery"), Text::tr("Initiative"), Text::tr("Armour class")});
}

QString label(action::SpellEffect effect) {
    return pick(effect, {Text::tr("Hits"), Text::tr("Restore HD"), Text::tr("Disarray"), Text::tr("Rally"),
                         Text::tr("Remove from the field"), Text::tr("Modifier")});
}

QString engagementEffect(Engagement level) {
    return pick(level, {Text::tr("−5 to attack, 2d6 less damage, no duels"),
                        Text::tr("+0 to attack, normal damage, duel on 1–2"),
                        Text::tr("+5 to attack, 1d6 more damage, duel on 1–4")});
}

QString deedText(int bonus, int deed) {
    if (bonus == 1) {
        return pick(deed - 1, {Text::tr("Takes up the banner"), Text::tr("Strikes at the supporting troops"),
                               Text::tr("Rescues a wounded comrade"), Text::tr("Spares a wounded enemy"),
                               Text::tr("Turns the flank"), Text::tr("Holds the line")});
    }
    return pick(deed - 1, {Text::tr("Captures the enemy banner"), Text::tr("Swears vengeance"),
                           Text::tr("Holds a strong point"), Text::tr("Has a clear shot at the enemy general"),
                           Text::tr("Leads a charge"), Text::tr("Stands firm when cut off")});
}

QString termLabel(const Term& term, const QStringList& modifierLabels) {
    if (term.reason == Reason::Gm)
        return modifierLabels.value(term.modifier.value_or(-1), Text::tr("GM"));
    if (term.reason == Reason::Hits && term.value == 1)
        return Text::tr("hit");
    if (term.reason == Reason::TokensLost && term.value == -1)
        return Text::tr("token lost");
    if (term.reason == Reason::RefusedDuels && term.value == -1)
        return Text::tr("refused duel");
    return pick(term.reason, {Text::tr("by the rule"),
                              Text::tr("attack bonus"),
                              Text::tr("engagement"),
                              Text::tr("general's levels"),
                              Text::tr("general's Int"),
                              Text::tr("general's Wis"),
                              Text::tr("general's Cha"),
                              Text::tr("heroes"),
                              Text::tr("cap on heroes"),
                              Text::tr("lead in tokens"),
                              Text::tr("foe's obstacle"),
                              Text::tr("magic"),
                              Text::tr("plans"),
                              Text::tr("morale"),
                              Text::tr("obstacle"),
                              Text::tr("homes"),
                              Text::tr("refused duels"),
                              Text::tr("tokens lost"),
                              Text::tr("hits"),
                              Text::tr("commander"),
                              Text::tr("AC")});
}

QString termsText(const Itemised& sum, const QStringList& modifierLabels) {
    QStringList parts;
    for (const Term& term : sum.terms) {
        const bool isBase = term.reason == Reason::BaseMorale || term.reason == Reason::ArmourClass;
        parts << (isBase ? numberText(term.value) : signedText(term.value)) + ' ' + termLabel(term, modifierLabels);
    }
    return parts.join(", ");
}

QString neededText(const Ask& ask) {
    if (ask.key.kind == RollKind::Attack)
        return attackBands(ask);
    if (ask.key.kind == RollKind::BattleRoll)
        return battleBands(ask);
    if (ask.key.kind == RollKind::Initiative)
        return Text::tr("the higher goes first");
    if (ask.test == Test::Table)
        return {};
    const int rout = ask.needed() + tokens::routsOnMissBy;
    if (ask.key.kind == RollKind::Morale && rout <= ask.dice.highest()) {
        if (rout <= ask.dice.lowest())
            return Text::tr("hopeless: any roll routs");
        return ask.isHopeless() ? fill(Text::tr("hopeless; %1+ routs"), rout)
                                : fill(Text::tr("%1 or under; %2+ routs"), ask.needed(), rout);
    }
    if (ask.isHopeless())
        return Text::tr("hopeless");
    return fill(ask.test == Test::AtLeast ? Text::tr("%1 or over") : Text::tr("%1 or under"), numberText(ask.needed()));
}

QString sumText(const Ask& ask, int roll, const QStringList& modifierLabels) {
    const int total = roll + ask.bonus.total;
    QString text = QString::number(roll);
    if (!ask.bonus.terms.empty())
        text += addends(ask.bonus.terms, modifierLabels) + " = " + numberText(total);
    if (ask.test == Test::Table)
        return text;
    text = fill(Text::tr("%1 against %2"), text, targetText(ask, modifierLabels));
    const bool bySum = ask.test == Test::AtLeast ? total >= ask.target.total : total <= ask.target.total;
    if (bySum != ask.succeeds(roll))
        return fill(bySum ? Text::tr("%1; a natural %2 always fails") : Text::tr("%1; a natural %2 always hits"), text,
                    roll);
    return text;
}

QString rollerName(const Battle& battle, const RollKey& key) {
    if (key.isByHero())
        return battle.forces().heroes[key.hero()].name;
    return key.isByUnit() ? battle.forces().units[key.unit()].name : battle.setup().sides[key.side()].name;
}

bool isOverruling(const Action& action) {
    using namespace action;
    return std::visit(
        []<class Said>(const Said& said) {
            if constexpr (requires { said.overrule; })
                return said.overrule;
            else
                return std::disjunction_v<
                    std::is_same<Said, AddModifier>, std::is_same<Said, EndModifier>, std::is_same<Said, SetHp>,
                    std::is_same<Said, SetPotions>, std::is_same<Said, Declare>, std::is_same<Said, SetTokens>,
                    std::is_same<Said, Withdraw>, std::is_same<Said, SetUnit>, std::is_same<Said, FightOn>>;
        },
        action);
}

} // namespace warledger
