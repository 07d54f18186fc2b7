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

QString siegeWordings(TaleContext::Siege siege, bool isWalled) {
    if (siege == TaleContext::Siege::Assault)
        return isWalled ? Text::tr("after {days} of siege, {side} tried to take {place} from {foe} by storm")
                        : Text::tr("{side} had besieged {foe}{at} for {days} when it came to a battle");
    if (siege == TaleContext::Siege::Sally)
        return Text::tr("after {days} shut up in {place}, {side} came out against {foe}|the siege of {place} had "
                        "lasted {days} when {side} sallied out against {foe}");
    return Text::tr("{place} had endured {days} of siege when {side} came to drive off {foe}|after {days} of siege, "
                    "{side} came to the relief of {place}, and found {foe} in the way");
}

/// {side} is the attacker, if there is one.
QString meetingWordings(const TaleFacts& facts) {
    if (!facts.cameToBlows)
        return Text::tr("{side} and {foe} came face to face{at}");
    if (!facts.attacker() || facts.context.siege != TaleContext::Siege::None)
        return Text::tr("{side} met {foe} in battle{at}|{side} drew up against {foe}{at}|{side} fought "
                        "{foe}{at}|{side} and {foe} came to blows{at}|{side} and {foe} met in battle{at}");
    const TaleFacts::Party& held = facts.sides[foeOf(*facts.attacker())];
    if (held.walled)
        return Text::tr("{side} came against the walls that {foe} held{at}|{foe} stood on the walls{at} when {side} "
                        "came to storm them");
    if (!held.atHome)
        return Text::tr("{side} attacked {foe} in a strong position{at}|{foe} held a strong position{at}, and {side} "
                        "came to take it");
    return held.sheltered
               ? Text::tr("{foe} was guarding its homes behind defences{at} when {side} attacked")
               : Text::tr("{side} attacked the homes of {foe}{at}|{foe} stood to defend its homes{at} against {side}");
}

/// "a war elephant", "twelve Ogres", or empty where the name takes no number.
QString countedTroops(const TaleFacts::Troops& line) {
    const Name& name = line.name;
    if (line.count > 1)
        return isCountable(name) && name.isPlural() ? soldiersText({line.count}, name) : QString();
    if (name.isPlural())
        return {};
    if (name.inSentence() != "the " + name)
        return name.inSentence();
    const QString noun = name.mid(1) == name.mid(1).toLower() ? name.toLower() : QString(name);
    return fill(QStringLiteral("aeiou").contains(noun.front(), Qt::CaseInsensitive) ? Text::tr("an %1")
                                                                                    : Text::tr("a %1"),
                noun);
}

/// "sixty Pikemen", "ninety soldiers and a troll". Beasts and engines are not counted as soldiers, and a few who are
/// much of the side's strength are named too.
QString forceOf(Cast& cast, const TaleFacts::Party& party, Side side) {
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
    if (!ranks.empty()) {
        const Name& kind = ranks.front()->name;
        const bool isOneKind = ranks.size() == 1 && soldiers.value > 2 && isCountable(kind) &&
                               !party.name.contains(kind, Qt::CaseInsensitive);
        if (isOneKind)
            cast.introduce(side, kind);
        parts.insert(parts.begin(), Name::phrase(soldiersText(soldiers, isOneKind ? QString(kind) : QString())));
    }
    return Name::listOf(parts).inSentence();
}

QString forceWordings(const TaleFacts::Party& party, bool isSecond) {
    if (!party.isKnown())
        return party.leader ? Text::tr("{who} led {side}, in numbers that nobody could count")
                            : Text::tr("nobody could tell the numbers of {side}");
    if (!party.leader)
        return isSecond ? Text::tr("{side} had {force}")
                        : Text::tr("{side} had {force}|{force} took the field for {side}");
    return isSecond ? Text::tr("{side}, under {who}, had {force}")
                    : Text::tr("{side}, led by {who}, had {force}|{who} led {side}, with {force}");
}

/// Who led the side and which PCs were with it, with no numbers.
void writeCommand(TaleWriter& writer, Side side, const std::vector<HeroIx>& others) {
    const std::optional<HeroIx> leader = writer.facts().sides[side].leader;
    if (!leader && others.empty())
        return;
    const QString led =
        others.empty() ? Text::tr("{who} led {side}") : Text::tr("{who} led {side}, with {others} in the ranks");
    writer.write({.topic = Topic::Party, .side = side, .heroes = others},
                 leader ? led : Text::tr("{others} fought for {side}"),
                 {{"who", [&] { return writer.cast().heroes({leader.value_or(HeroIx())}); }},
                  {"others", [&] { return writer.cast().heroes(others); }}});
}

void writeForce(TaleWriter& writer, Side side, bool isSecond) {
    const TaleFacts& facts = writer.facts();
    const TaleFacts::Party& party = facts.sides[side];
    Cast& cast = writer.cast();
    const auto any = [&](const auto& test) {
        return std::ranges::any_of(facts.moments,
                                   [&](const Moment& moment) { return moment.side == side && test(moment); });
    };
    std::vector<HeroIx> others = partyOf(facts, side);
    std::erase(others, party.leader);
    // What they did together names them soon enough.
    if (any([](const Moment& moment) {
            return moment.kind == Moment::Kind::TaskDone || moment.kind == Moment::Kind::TaskFailed ||
                   moment.wordings.contains("{party}");
        }))
        others.clear();
    // The count takes in those who came later, so it is not how things stood at the start.
    if (any([](const Moment& moment) { return moment.kind == Moment::Kind::Arrival; }))
        return writeCommand(writer, side, others);
    QString force = forceOf(cast, party, side);
    if (isSecond && facts.oddsAgainst(side) >= 2 && writer.sentences().back().topic == Topic::Force)
        force = asFew(force);
    QString text = writer.words(side, forceWordings(party, isSecond),
                                {{"who", [&] { return cast.hero(*party.leader, true); }}, {"force", plain(force)}});
    if (!others.empty())
        text = fill(party.name.isPlural() ? Text::tr("%1; %2 fought in their ranks")
                                          : Text::tr("%1; %2 fought in its ranks"),
                    text, cast.heroes(others).inSentence());
    writer.add({.topic = Topic::Force, .side = side, .heroes = others}, text);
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
    if (context.siege != TaleContext::Siege::None && context.siegeDays > 0 && !context.place.isEmpty())
        writer.write({Topic::Siege}, siegeWordings(context.siege, facts.sides[SecondSide].walled),
                     {{"days", plain(daysInWords(context.siegeDays))}});
    else
        writer.write({Topic::Meeting, facts.attacker().value_or(FirstSide)}, meetingWordings(facts));
}

void writeOpening(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const TaleContext& context = facts.context;
    if (context.lastMeeting)
        writeRematch(writer, context);
    if (!context.note.isEmpty() && bearsOnBattle(facts))
        writer.write({Topic::Note}, Text::tr("word had come from {place} {days} before: “{note}”"),
                     {{"days", plain(daysInWords(context.noteAge))}, {"note", plain(context.note)}});
    const Side first =
        facts.sides[SecondSide].count.value > facts.sides[FirstSide].count.value ? SecondSide : FirstSide;
    if (facts.sides[first].isKnown()) {
        for (const Side side : {first, foeOf(first)}) {
            writeForce(writer, side, side != first);
            if (facts.sides[side].leader && context.firstCommand[side])
                writer.write({Topic::FirstCommand, side},
                             Text::tr("it was the first command that {leader} had held in this war"));
        }
    }
    if (facts.isNight)
        writer.write({Topic::Night},
                     Text::tr("the battle was fought in the dark|it was night when the fighting began"));
    writeAll(writer, Moment::Kind::Setting);
}

} // namespace warledger::tale
