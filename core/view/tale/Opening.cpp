// Who met where, and why it mattered.

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/tale/Phrases.h"
#include "core/view/tale/TaleWriter.h"

#include <QRegularExpression>
#include <algorithm>

namespace warledger::tale {
namespace {

QString daysInWords(qint64 days) {
    return days == 1 ? Text::tr("a day") : fill(Text::tr("%1 days"), roundedWords({days}));
}

bool tellsOfSiege(const TaleContext& context) {
    return context.siege != TaleContext::Siege::None && context.siegeDays > 0 && !context.place.isEmpty();
}

QString siegeWordings(TaleContext::Siege siege, bool isWalled) {
    if (siege == TaleContext::Siege::Assault)
        return isWalled ? Text::tr("after {days} of siege, {side} tried to take {place} from {foe} by storm")
                        : Text::tr("for {days} {side} had besieged {foe}{at}, and now it came to a battle");
    if (siege == TaleContext::Siege::Sally)
        return Text::tr("after {days} shut up in {place}, {side} came out against {foe}|the siege of {place} had "
                        "lasted {days} when {side} sallied out against {foe}");
    return Text::tr("{place} had endured {days} of siege when {side} came to drive off {foe}|after {days} of siege, "
                    "{side} came to the relief of {place}, and found {foe} in the way");
}

/// {side} is the attacker, if there is one.
QString meetingWordings(const TaleFacts& facts) {
    if (!facts.cameToBlows)
        return Text::tr("{At}{side} and {foe} came face to face");
    if (facts.surpriser && facts.surpriser == facts.attacker())
        return Text::tr("{At}{side} fell upon {foe} without warning|{side} took {foe} by surprise{at}");
    if (!facts.attacker() || facts.context.siege != TaleContext::Siege::None)
        return Text::tr("{At}{side} and {foe} drew up for battle|{side} gave battle to {foe}{at}|{At}{side} took the "
                        "field against {foe}|{side} and {foe} met in battle{at}|{At}{side} came face to face with "
                        "{foe}, and both made ready to fight");
    const TaleFacts::Party& held = facts.sides[foeOf(*facts.attacker())];
    if (held.walled)
        return Text::tr("{side} came to storm the walls{at}, and found them held by {foe}|{At}{foe} stood on the "
                        "walls and waited for {side} to come");
    if (!held.atHome)
        return Text::tr("{foe} had taken up a strong position{at}, and {side} came to drive {foeThem} out|{At}{side} "
                        "found {foe} in a strong position, and resolved to attack");
    return held.sheltered
               ? Text::tr("{At}{foe} took post behind {foeIts} defences, to guard {foeIts} homes from {side}")
               : Text::tr("{At}{foe} turned out to defend {foeIts} homes against {side}|when {side} came, "
                          "{foe} made a stand{at} in defence of {foeIts} homes");
}

/// "sixty Pikemen and Archers", "ninety soldiers, most of them Militia", with the most numerous line first.
QString ranksOf(const TaleFacts::Party& party, const std::vector<const TaleFacts::Troops*>& lines, Headcount soldiers,
                bool standsAlone) {
    const auto canBeNamed = [&party](const TaleFacts::Troops* line) {
        return line->count > 2 && isCountable(line->name) && !party.name.contains(line->name, Qt::CaseInsensitive);
    };
    if (lines.size() <= (standsAlone ? 2 : 1) && std::ranges::all_of(lines, canBeNamed)) {
        QStringList kinds;
        for (const TaleFacts::Troops* line : lines)
            kinds << line->name;
        return soldiersText(soldiers, listed(kinds));
    }
    if (standsAlone && !soldiers.rough && canBeNamed(lines.front()) && lines.front()->count * 5 > soldiers.value * 3)
        return fill(Text::tr("%1, most of them %2,"), soldiersText(soldiers), QString(lines.front()->name));
    return soldiersText(soldiers);
}

/// "sixty Pikemen", "ninety soldiers and a troll". Beasts and engines are not counted as soldiers, and a few who are
/// much of the side's strength are named too.
QString forceOf(const TaleFacts::Party& party) {
    double strength = 0;
    for (const TaleFacts::Troops& line : party.troops)
        strength += line.strength;
    std::vector<Name> parts;
    std::vector<const TaleFacts::Troops*> ranks;
    Headcount soldiers = party.count;
    for (const TaleFacts::Troops& line : party.troops) {
        const QString counted = party.count.rough ? QString() : countedTroops(line);
        const bool standsOut = line.count * 5 <= party.count.value && line.strength * 2 > strength;
        if (areNoSoldiers(line) && (counted.isEmpty() || parts.size() > 2))
            return party.count == Headcount{1} ? Text::tr("a single fighter")
                                               : soldiersText(party.count, Text::tr("fighters"));
        if (areNoSoldiers(line) || (standsOut && !counted.isEmpty())) {
            parts.push_back(Name::phrase(counted));
            soldiers.value -= line.count;
        } else {
            ranks.push_back(&line);
        }
    }
    if (!ranks.empty())
        parts.insert(parts.begin(), Name::phrase(ranksOf(party, ranks, soldiers, parts.empty())));
    return Name::listOf(parts).inSentence();
}

/// Each ends on the {force}. `isAnswer` is for the side whose numbers follow the other's.
QString forceWordings(const TaleWriter& writer, Side side, bool isAnswer) {
    const TaleFacts& facts = writer.facts();
    const bool isLed = facts.sides[side].leader.has_value();
    if (!facts.atStart(side).isKnown())
        return isLed ? Text::tr("{who} led {side}, in numbers that nobody could count")
                     : Text::tr("nobody could tell the numbers of {side}");
    if (writer.sentences().empty())
        return isLed ? Text::tr("{At}{who} led {side} out to battle, with {force}|{At}{side} took the field under "
                                "{who}, with {force}")
                     : Text::tr("{At}{side} took the field with {force}|{At}{side} drew up for battle with {force}");
    if (facts.hasRoles() && facts.attacker() == side)
        return isLed ? Text::tr("{who} led the attackers, and had brought {force}|at the head of the attackers came "
                                "{who}, with {force}")
                     : Text::tr("the attackers had brought {force}|the attackers came on with {force}");
    if (facts.hasRoles() && isAnswer)
        return isLed ? Text::tr("to hold them off, {who} had {force}|{who} commanded the defenders, with {force}")
                     : Text::tr("to hold them off, the defenders had {force}");
    if (isAnswer)
        return isLed ? Text::tr("against them {who} led {side}, with {force}|across the field, {who} had drawn up "
                                "{side}, with {force}|facing them stood {who} and {side}, with {force}")
                     : Text::tr("against them {side} could muster {force}|to meet them, {side} had {force}");
    return isLed
               ? Text::tr("{who} led {side}, and had brought {force}|{side}, led by {who}, had brought {force}|at the "
                          "head of {side} marched {who}, with {force}")
               : Text::tr(
                     "{side} had brought {force}|{side} came with {force}|under the banner of {side} marched {force}");
}

void writeForce(TaleWriter& writer, Side side, bool isAnswer) {
    const TaleFacts& facts = writer.facts();
    const TaleFacts::Party party = facts.atStart(side);
    const TaleFacts::Party other = facts.atStart(foeOf(side));
    const double odds = isAnswer && !hasBeasts(party) && !hasBeasts(other) ? party.oddsAgainst(other) : 0;
    QString force = party.isKnown() ? forceOf(party) : QString();
    if (odds >= 1.9)
        force = asFew(force);
    else if (odds > 0.92 && odds < 1.08)
        force = Text::tr("much the same number");
    writer.write({Topic::Force, side}, forceWordings(writer, side, isAnswer),
                 {{"who", [&] { return writer.cast().hero(*party.leader, true); }}, {"force", plain(force)}});
}

/// It follows the side's force.
void writeParty(TaleWriter& writer, Side side, bool isAnswer) {
    const TaleFacts& facts = writer.facts();
    std::vector<HeroIx> others = partyOf(facts, side);
    std::erase(others, facts.sides[side].leader);
    // What they did before the battle names them soon enough.
    const auto namesThem = [side](const Moment& moment) {
        return moment.side == side && moment.kind == Moment::Kind::Setting && moment.wordings.contains("{party}");
    };
    if (others.empty() || std::ranges::any_of(facts.moments, namesThem))
        return;
    const bool waits = facts.hasRoles() && facts.attacker() != side;
    writer.write(
        {.topic = Topic::Party, .side = side, .heroes = others},
        waits ? Text::tr("among the defenders stood {others}|shoulder to shoulder with the defenders stood {others}")
        : isAnswer && facts.sides[side].leader && !writer.cast().hasShortName(side)
            ? Text::tr("beside {leader} stood {others}")
        : isAnswer ? Text::tr("{side} could also count on {others}|in the ranks of {side} marched {others}")
                   : Text::tr("with them came {others}"),
        {{"others", [&] { return writer.cast().heroes(others); }}});
}

/// A note bears on the battle if it names somebody who fought in it, or speaks of war.
bool bearsOnBattle(const TaleFacts& facts) {
    static const QRegularExpression war(
        R"(\b(?:arm(?:y|ies)|enem(?:y|ies)|war|battle|siege|attack\w*|ambush\w*|raid\w*|scouts?|soldiers|troops|garrison|defences?)\b)",
        QRegularExpression::CaseInsensitiveOption);
    const QString& note = facts.context.note;
    const auto isNamed = [&note](const Name& name) {
        return !name.isEmpty() &&
               note.contains(QRegularExpression(R"((?<!\p{L}))" + QRegularExpression::escape(name) + R"((?!\p{L}))",
                                                QRegularExpression::CaseInsensitiveOption));
    };
    return note.contains(war) || std::ranges::any_of(facts.sides, isNamed, &TaleFacts::Party::name) ||
           std::ranges::any_of(facts.heroes, isNamed, &TaleFacts::Person::name);
}

void writeRematch(TaleWriter& writer, const TaleContext& context) {
    const TaleContext::Meeting& last = *context.lastMeeting;
    const QString where = last.place.isEmpty() ? QString()
                          : last.place == context.place
                              ? Text::tr(" on this same ground")
                              : fill(" %1 %2", prepositionFor(last.place), last.place.inSentence());
    writer.write(
        {Topic::Rematch, last.winner.value_or(FirstSide)},
        last.winner
            ? Text::tr(
                  "the two had last met{where}, and {side} had won|{foe} had a defeat{where} to avenge|{side} had "
                  "beaten this same enemy{where} before|it was not their first meeting: {side} had won the last{where}")
            : Text::tr("the two had met before{where}, and settled nothing"),
        {{"where", plain(where.isEmpty() && last.winner ? Text::tr(" in battle") : where)}});
}

} // namespace

void writeMeeting(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const TaleContext& context = facts.context;
    if (tellsOfSiege(context))
        writer.write({Topic::Siege}, siegeWordings(context.siege, facts.sides[SecondSide].walled),
                     {{"days", plain(daysInWords(context.siegeDays))}});
    else
        writer.write({Topic::Meeting, facts.attacker().value_or(FirstSide)}, meetingWordings(facts));
}

void writeOpening(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const TaleContext& context = facts.context;
    const Side larger =
        facts.atStart(SecondSide).count.value > facts.atStart(FirstSide).count.value ? SecondSide : FirstSide;
    const Side first = facts.hasRoles() ? *facts.attacker() : larger;
    const bool tellsNote = !context.note.isEmpty() && !tellsOfSiege(context) && bearsOnBattle(facts);
    // A long name that cannot be shortened is not said twice running: the forces then tell who met.
    const auto isMouthful = [&](Side side) {
        return !writer.cast().hasShortName(side) && facts.sides[side].name.inSentence().contains(' ');
    };
    const bool skipsMeeting = !facts.attacker() && facts.cameToBlows && !context.lastMeeting && !tellsNote &&
                              facts.atStart(foeOf(first)).isKnown() && std::ranges::any_of(bothSides, isMouthful);
    if (!skipsMeeting)
        writeMeeting(writer);
    if (context.lastMeeting)
        writeRematch(writer, context);
    if (tellsNote)
        writer.write({Topic::Note}, Text::tr("word had come before the battle: “{note}”"),
                     {{"note", plain(context.note)}});
    if (facts.sides[larger].isKnown()) {
        for (const Side side : {first, foeOf(first)}) {
            writeForce(writer, side, side != first && facts.atStart(first).isKnown());
            writeParty(writer, side, side != first);
        }
        for (const Side side : {foeOf(first), first}) {
            if (facts.sides[side].leader && context.firstCommand[side])
                writer.write({Topic::FirstCommand, side}, Text::tr("{leader} had never yet held command in this war"));
        }
    }
    if (facts.surpriser && (facts.surpriser != facts.attacker() || tellsOfSiege(context)))
        writer.write({Topic::Surprise, *facts.surpriser}, Text::tr("{side} struck before {foe} was ready"));
    if (facts.isNight)
        writer.write({Topic::Night}, Text::tr("the battle would be fought by night|night had "
                                              "fallen before the first blow was struck"));
    writeAll(writer, Moment::Kind::Setting);
}

} // namespace warledger::tale
