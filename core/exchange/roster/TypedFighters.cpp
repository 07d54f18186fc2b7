#include "core/exchange/roster/TypedFighters.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"

#include <QRegularExpression>

namespace warledger {
namespace {

/// Takes the first match out of the text.
QRegularExpressionMatch takeFromLine(QString& text, const char* pattern) {
    const QString whole = text;
    QRegularExpressionMatch match = QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption).match(whole);
    if (match.hasMatch())
        text = text.remove(match.capturedStart(), match.capturedLength()).simplified();
    return match;
}

/// "ogres" as "Ogre", and "Men at arms" as it is.
QString oneOf(const QString& name, Count count) {
    static const std::pair<QString, QString> endings[] = {
        {"ss", "ss"},    {"us", "us"}, {"men", "man"}, {"lves", "lf"}, {"rves", "rf"}, {"ieves", "ief"},
        {"bies", "bie"}, {"ies", "y"}, {"ches", "ch"}, {"shes", "sh"}, {"sses", "ss"}, {"s", ""}};
    QString one = name;
    for (const auto& [plural, singular] : endings) {
        if (count > 1 && name.size() > plural.size() && name.endsWith(plural) && !name.contains(" of ") &&
            !name.contains(" at ") && !name.contains("-at-")) {
            one = name.chopped(plural.size()) + singular;
            break;
        }
    }
    return one.left(1).toUpper() + one.mid(1);
}

/// All the heroes of a list such as "Leif, Jon", or none if any part of it is no hero's name.
std::vector<HeroIx> heroesNamedIn(const QString& text, const Forces& forces) {
    const auto named = [&](const QString& name) {
        const auto found = std::ranges::find_if(forces.heroes, [&](const BattleHero& hero) {
            return hero.name.compare(name.trimmed(), Qt::CaseInsensitive) == 0;
        });
        return HeroIx(static_cast<std::size_t>(found - forces.heroes.begin()));
    };
    std::vector<HeroIx> heroes;
    for (const QString& name : named(text) < forces.heroes.size() ? QStringList{text} : text.split(',')) {
        if (heroes.emplace_back(named(name)) == forces.heroes.size())
            return {};
    }
    return heroes;
}

} // namespace

Result<TypedFighters> readTypedFighters(const QString& text, const Battle& battle, const Catalogue& catalogue,
                                        TypedArmour armour) {
    QString rest = text.left(1000).simplified();
    if (rest.isEmpty())
        return fail(Text::tr("Type foes, such as “4 ogres”, or a hero's name."));
    if (const std::vector<HeroIx> heroes = heroesNamedIn(rest, battle.forces()); !heroes.empty())
        return TypedFighters{{heroes}, Text::tr("Heroes of this battle")};

    const bool isAlly = takeFromLine(rest, R"([ ,]+(?:ally|allies|allied|friendly)\b)").hasMatch();
    Foe foe{.side = isAlly ? sideOfParty(battle) : foeOf(sideOfParty(battle))};
    foe.hidden = takeFromLine(rest, R"([ ,]+(?:hidden|secret)\b)").hasMatch();
    foe.commands = rest.contains(QRegularExpression(R"(\bcommander\b)", QRegularExpression::CaseInsensitiveOption));
    takeFromLine(rest, R"((?:(?<=\d)|,)[ ,]*commander\b)");
    if (const auto hp = takeFromLine(rest, R"([ ,(]+hp[:= ]*(\d{1,6})\b\)?)"); hp.hasMatch())
        foe.hp = hp.captured(1).toInt();
    else if (const auto before = takeFromLine(rest, R"([ ,(]+(\d{1,6}) ?hp\b\)?)"); before.hasMatch())
        foe.hp = before.captured(1).toInt();

    const Result<TypedLine> line = readTypedTroop(rest, catalogue, armour);
    WL_TRY(line);
    const ImportedTroop& troop = line->row.troop;
    if (troop.count < 1 || troop.count > Tracker::mostAtOnce)
        return fail(fill(Text::tr("From 1 to %1 can join a fight at once."), Tracker::mostAtOnce));
    const TroopType* known = catalogue.find(troop.name);
    foe.ac = troop.stats.ac || !known ? troop.stats.ac : known->stats.ac;
    const std::optional<Decimal> hd = troop.stats.hd || !known ? troop.stats.hd : known->stats.hd;
    if (!foe.hp && hd)
        foe.hp =
            static_cast<int>(std::clamp<qint64>(divideRounded(hd->scaled() * 9, 2 * Decimal::scale), 1, limits::hp));
    foe.commands = foe.commands && troop.count == 1 && !battle.setup().sides[foe.side].general;

    const QString name = oneOf(troop.name, troop.count);
    QStringList taken;
    for (const Fighter& fighter : battle.tracker().fighters)
        taken << fighter.foe.name;
    TypedFighters typed;
    const bool isAlone = troop.count == 1 && !taken.contains(name + " 1");
    for (int number = 1; std::ssize(typed.joining.foes) < troop.count; ++number) {
        foe.name = isAlone ? unusedName(name, taken) : fillExactly("%1 %2", name, number);
        if (!taken.contains(foe.name))
            typed.joining.foes.push_back(foe);
    }
    QStringList parts{troop.count == 1 ? foe.name : fill("%1 × %2", troop.count, name)};
    if (foe.ac)
        parts << fill(Text::tr("AC %1"), armour.descending ? flipArmourScale(*foe.ac, armour.base) : *foe.ac);
    parts << (foe.hp ? fill(Text::tr("%1 hp"), *foe.hp) : Text::tr("no hp known, so damage is added up"));
    for (const auto& [holds, words] : {std::pair(isAlly, Text::tr("ally")), std::pair(foe.hidden, Text::tr("hidden")),
                                       std::pair(foe.commands, Text::tr("the side's commander"))}) {
        if (holds)
            parts << words;
    }
    typed.summary = joinedInOrder(parts, " · ");
    return typed;
}

Result<action::ChangeHp> readTypedHp(const QString& text, const Battle& battle, FighterIx fighter) {
    static const QRegularExpression pattern(R"(^\s*([-+−]?)\s*([0-9]{1,6})\s*$)");
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return fail(Text::tr("Type -7 for a wound, +4 for healing, or the new hp."));
    auto said = battle.tracker().fighters[fighter].named<action::ChangeHp>();
    const int figure = match.captured(2).toInt();
    if (match.captured(1).isEmpty())
        said.hp = figure;
    else
        said.change = match.captured(1) == "+" ? figure : -figure;
    if (said.hp == 0 || said.change.value_or(0) < 0)
        said.by = strikerOf(battle, fighter);
    return said;
}

Result<action::MarkCondition> readTypedCondition(const QString& text, const Fighter& fighter) {
    static const QRegularExpression pattern(R"(^([-−]?) ?(\D.*?)(?:[ ,(]+(?:for )?([0-9]{1,6}) ?(?:rounds?|r)?\)?)?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    const QString line = text.left(1000).simplified();
    const QRegularExpressionMatch match = pattern.match(line);
    if (!match.hasMatch())
        return fail(Text::tr("Type a condition and its rounds, such as “stunned 2”."));
    auto said = fighter.named(action::MarkCondition{.name = match.captured(2)});
    if (!match.captured(1).isEmpty() || match.hasCaptured(3))
        said.rounds = match.captured(1).isEmpty() ? match.captured(3).toInt() : 0;
    return said;
}

} // namespace warledger
