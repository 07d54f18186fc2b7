// Who met where, and why it mattered.

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/tale/TaleWriter.h"

#include <algorithm>

namespace warledger::tale {
namespace {

QString daysInWords(qint64 days) {
    return days == 1 ? Text::tr("a day") : fill(Text::tr("%1 days"), roundedWords({days}));
}

QString siegeWordings(TaleContext::Siege siege) {
    if (siege == TaleContext::Siege::Assault)
        return Text::tr("{place} had been under siege for {days} when {side} went forward against {foe}|after {days} "
                        "of siege, {side} tried to take {place} from {foe} by storm");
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
        return Text::tr("{side} met {foe} in battle{at}|{side} drew up against {foe}{at}|this is how {side} fought "
                        "{foe}{at}|{side} took the field against {foe}{at}|the war brought {side} face to face with "
                        "{foe}{at}|{side} gave battle to {foe}{at}");
    const TaleFacts::Party& held = facts.sides[foeOf(*facts.attacker())];
    if (held.walled)
        return Text::tr("{side} came against the walls that {foe} held{at}|{foe} stood on the walls{at} when {side} "
                        "came to storm them");
    if (!held.atHome)
        return Text::tr("{side} attacked {foe} in a strong position{at}|{foe} held a strong position{at}, and {side} "
                        "came to take it");
    return held.sheltered ? Text::tr("{side} came against the defences that guarded the homes of {foe}{at}|{foe} stood "
                                     "behind its defences{at}, guarding hearth and home, when {side} came")
                          : Text::tr("{side} brought the war to the homes of {foe}{at}|{foe} stood to defend its homes "
                                     "against {side}{at}");
}

/// ", most of them Pikemen", ", the Troll among them", or nothing.
QString makeUpOf(Cast& cast, const TaleFacts::Party& party, Side side) {
    const TaleFacts::Troops& most = party.troops.front();
    double strength = 0;
    for (const TaleFacts::Troops& line : party.troops)
        strength += line.strength;
    const TaleFacts::Troops& best = *std::ranges::max_element(party.troops, {}, &TaleFacts::Troops::strength);
    if (best.count * 5 <= party.count.value && best.strength * 4 > strength) {
        cast.introduce(side, best.name);
        return fillClause(Text::tr(", with %1 among them"), best.name);
    }
    if (party.name.contains(most.name, Qt::CaseInsensitive) || !isCountable(most.name) || party.count.value < 3 ||
        most.count * 5 < party.count.value * 3)
        return {};
    cast.introduce(side, most.name);
    return fill(party.troops.size() == 1 ? Text::tr(", all of them %1") : Text::tr(", most of them %1"),
                QString(most.name));
}

/// "sixty soldiers", or for the side that is told second, "nearly as many".
QString sizeOf(const TaleFacts& facts, Side side, bool isSecond, const QString& noun) {
    const double odds = isSecond ? facts.oddsAgainst(side) : 0;
    const Headcount count = facts.sides[side].count;
    if (odds >= 2)
        return fill(Text::tr("only %1"), soldiersText(Headcount::of(count.value, count.value > 100), noun));
    if (odds >= 1 && odds <= 1.15)
        return count == facts.sides[foeOf(side)].count ? Text::tr("just as many") : Text::tr("nearly as many");
    return odds > 1 && roundedWords(count) == roundedWords(facts.sides[foeOf(side)].count) ? Text::tr("somewhat fewer")
                                                                                           : soldiersText(count, noun);
}

QString forceWordings(const TaleFacts& facts, Side side, bool isSecond) {
    const TaleFacts::Party& party = facts.sides[side];
    const bool isReinforced = std::ranges::any_of(facts.moments, [side](const Moment& moment) {
        return moment.kind == Moment::Kind::Arrival && moment.side == side;
    });
    if (!party.isKnown())
        return party.leader ? Text::tr("{who} led {side}, in numbers that nobody could count")
                            : Text::tr("nobody could tell the numbers of {side}");
    if (isReinforced)
        return party.leader
                   ? Text::tr("{side}, under {who}, would number {force} once all had come up|{side}, led by {who}, "
                              "would have {force} in all")
                   : Text::tr("{side} would number {force} once all had come up|{side} would have {force} in all");
    if (!party.leader)
        return isSecond ? Text::tr("{side} had {force}{troops}")
                        : Text::tr("{side} had {force}{troops}|{side} had mustered {force}{troops}");
    return isSecond ? Text::tr("{side}, under {who}, had {force}{troops}|facing them, {who} had {force}{troops}")
                    : Text::tr("{side}, led by {who}, numbered {force}{troops}|at the head of {side} stood {who}, with "
                               "{force}{troops}|{who} commanded {side}, and had {force}{troops}");
}

void writeForce(TaleWriter& writer, Side side, bool isSecond) {
    const TaleFacts& facts = writer.facts();
    const TaleFacts::Party& party = facts.sides[side];
    Cast& cast = writer.cast();
    const Name& troops = party.isKnown() ? party.troops.front().name : party.name;
    const bool isOneKind = party.troops.size() == 1 && party.count.value > 2 && isCountable(troops) &&
                           !party.name.contains(troops, Qt::CaseInsensitive);
    const QString size = sizeOf(facts, side, isSecond, isOneKind ? QString(troops) : QString());
    const auto makeUp = [&] {
        const QString words = makeUpOf(cast, party, side);
        return Name::phrase(isOneKind && size.endsWith(troops) ? QString() : words);
    };
    writer.write({Topic::Force, side}, forceWordings(facts, side, isSecond),
                 {{"who", [&] { return cast.hero(*party.leader, true); }}, {"force", plain(size)}, {"troops", makeUp}});
    std::vector<HeroIx> others = partyOf(facts, side);
    std::erase(others, party.leader);
    const auto namesThem = [side](const Moment& moment) {
        return moment.side == side && (moment.kind == Moment::Kind::TaskDone ||
                                       moment.kind == Moment::Kind::TaskFailed || moment.wordings.contains("{party}"));
    };
    if (!others.empty() && std::ranges::none_of(facts.moments, namesThem))
        writer.write({.topic = Topic::Party, .side = side, .heroes = others},
                     party.count.value > 1
                         ? Text::tr("with them stood {who}|{who} stood in their ranks|{who} fought beside them")
                         : Text::tr("{who} stood with {side}"),
                     {{"who", [&] { return cast.heroes(others); }}});
    if (party.leader && facts.context.firstCommand[side])
        writer.write(
            {Topic::FirstCommand, side},
            Text::tr("{leader} had never yet commanded in this war|for {leader} it was a first command in this war"));
}

void writeRematch(TaleWriter& writer, const TaleContext& context) {
    const TaleContext::Meeting& last = *context.lastMeeting;
    const QString where = last.place.isEmpty()          ? QString()
                          : last.place == context.place ? Text::tr(" on this same ground")
                                                        : fillClause(Text::tr(" at %1"), last.place);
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
        writer.write({Topic::Siege}, siegeWordings(context.siege), {{"days", plain(daysInWords(context.siegeDays))}});
    else
        writer.write({Topic::Meeting, facts.attacker().value_or(FirstSide)}, meetingWordings(facts));
}

void writeOpening(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const TaleContext& context = facts.context;
    if (context.lastMeeting)
        writeRematch(writer, context);
    if (!context.note.isEmpty())
        writer.write({Topic::Note}, Text::tr("word had come from {place} {days} before: “{note}”"),
                     {{"days", plain(daysInWords(context.noteAge))}, {"note", plain(context.note)}});
    const Side first =
        facts.sides[SecondSide].count.value > facts.sides[FirstSide].count.value ? SecondSide : FirstSide;
    if (facts.sides[first].isKnown()) {
        writeForce(writer, first, false);
        writeForce(writer, foeOf(first), true);
    }
    if (facts.isNight)
        writer.write({Topic::Night},
                     Text::tr("the battle was fought in the dark|it was night when the fighting began"));
    writeAll(writer, Moment::Kind::Setting);
}

} // namespace warledger::tale
