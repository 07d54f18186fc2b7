// Who met where, and why it mattered.

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/tale/Names.h"
#include "core/view/tale/TaleWriter.h"

#include <algorithm>

namespace warledger::tale {
namespace {

bool isDefending(const TaleFacts::Party& party) {
    return party.sheltered || party.atHome;
}

/// The side that came against the other, where one did.
std::optional<Side> attackerIn(const TaleFacts& facts) {
    if (isDefending(facts.sides[FirstSide]) == isDefending(facts.sides[SecondSide]))
        return std::nullopt;
    return isDefending(facts.sides[FirstSide]) ? SecondSide : FirstSide;
}

QString siegeWordings(TaleContext::Siege siege) {
    if (siege == TaleContext::Siege::Assault)
        return Text::tr("{place} had lain under siege for {days} when {side} went forward against {foe}.|"
                        "After {days} of siege at {place}, {side} tried to take by storm what {foe} would not yield.|"
                        "The siege of {place} was {days} old when {side} gave up waiting and fell upon {foe}.");
    if (siege == TaleContext::Siege::Sally)
        return Text::tr("After {days} shut up in {place}, {side} came out against {foe}.|"
                        "The siege of {place} was {days} old when {side} sallied out to meet {foe}.|"
                        "For {days} {foe} had lain before {place}, and now {side} came out to fight.");
    return Text::tr("{place} had endured {days} of siege when {side} came up to try the strength of {foe}.|"
                    "After {days} of siege, {side} came to the relief of {place}, and found {foe} in the way.");
}

void writeMeeting(TaleWriter& writer, const TaleFacts& facts) {
    const TaleContext& context = facts.context;
    const QString place = placeName(context.place);
    if (context.siege != TaleContext::Siege::None && context.siegeDays > 0 && !place.isEmpty()) {
        const QString days =
            context.siegeDays == 1 ? Text::tr("a day") : fill(Text::tr("%1 days"), inWords(context.siegeDays));
        writer.write({Topic::Siege}, siegeWordings(context.siege), {{"place", place}, {"days", days}});
        return;
    }
    const bool placed = !place.isEmpty() && !writer.namesASide(context.place);
    const Blanks blanks{{"at", placed ? fill(Text::tr(" at %1"), place) : QString()}, {"place", place}};
    const std::optional<Side> attacker = attackerIn(facts);
    QString wordings =
        attacker ? Text::tr("{side} came against {foe}{at}.|{side} marched on {foe}{at}.|"
                            "{side} brought the war to {foe}{at}.|The blow fell on {foe}{at}, and {side} dealt it.|"
                            "This is how {foe} met the onset of {side}{at}.|{side} came looking for {foe}{at}.|"
                            "It fell to {foe} to stand against {side}{at}.")
                 : Text::tr("{side} met {foe} in battle{at}.|{side} and {foe} came to blows{at}.|"
                            "{side} drew up against {foe}{at}.|This is how {side} fought {foe}{at}.|"
                            "The quarrel between {side} and {foe} came to open battle{at}.|"
                            "{side} took the field against {foe}{at}.|Battle was joined{at} between {side} and {foe}.");
    if (placed)
        wordings += Text::tr("|It was at {place} that {side} closed with {foe}.|"
                             "The war came to {place}, where {side} found {foe} ready to fight.|"
                             "At {place}, {foe} stood in the path of {side}.");
    writer.write({.topic = Topic::Meeting, .side = attacker.value_or(FirstSide)}, wordings, blanks);
}

void writeNumbers(TaleWriter& writer, const TaleFacts& facts, int fullness) {
    const auto& [first, second] = facts.sides;
    const Side more = second.count.value > first.count.value ? SecondSide : FirstSide;
    const Headcount many = facts.sides[more].count;
    const Headcount few = facts.sides[foeOf(more)].count;
    const Blanks blanks{{"many", many.words()}, {"few", few.words()}};
    const TaleSentence about{.topic = Topic::Numbers, .side = more};
    const auto arrives = [](const Moment& moment) { return moment.kind == Moment::Kind::Arrival; };
    if (!first.known && !second.known) {
        if (fullness == fullest)
            writer.write(about, Text::tr("Nobody can say how many fought there, on the one side or on the other."));
    } else if (!first.known || !second.known) {
        writer.write({.topic = Topic::Numbers, .side = first.known ? FirstSide : SecondSide},
                     Text::tr("{side} numbered {many}, and nobody could count the enemy.|"
                              "{side} brought {many} to the field, against a strength that nobody knew."),
                     blanks);
    } else if (many.value == few.value) {
        writer.write(about,
                     Text::tr("There were {all} on either side.|Each side had {all} under arms.")
                         .section('|', many.value == 1 ? 1 : 0),
                     {{"all", (many.rough ? many : few).words()}});
    } else if (std::ranges::any_of(facts.moments, arrives)) {
        writer.write(about,
                     Text::tr("First and last, {many} fought for {side} and {few} for {foe}.|"
                              "Before it was over, {side} had put {many} into the field, and {foe} {few}."),
                     blanks);
    } else if (many.rough || few.rough) {
        // The greater of two rough figures may stand for the smaller number.
        writer.write(
            about,
            Text::tr("{side} brought {many} to the field, and {foe} {few}.|{foe} mustered {few} against {many}.|"
                     "{side} counted {many} under arms, where {foe} had {few}."),
            blanks);
    } else if (many.value >= 2 * few.value) {
        writer.write(about,
                     Text::tr("{foe} had only {few} to set against {many}.|"
                              "The numbers lay heavily with {side}: {many} against {few}.|"
                              "{side} brought {many} to the field, and {foe} could answer with no more than {few}.|"
                              "It was {few} against {many}, and {foe} had the smaller share."),
                     blanks);
    } else {
        writer.write(about,
                     Text::tr("{side} brought {many} to the field, and {foe} {few}.|"
                              "{side} had the numbers, {many} to {few}.|"
                              "{foe} mustered {few} against {many}.|"
                              "On one side stood {many} for {side}, and on the other {few}.|"
                              "{side} counted {many} under arms, where {foe} had {few}."),
                     blanks);
    }
}

void writeGround(TaleWriter& writer, const TaleFacts& facts) {
    for (const Side side : bothSides) {
        const TaleFacts::Party& party = facts.sides[side];
        if (!isDefending(party))
            continue;
        writer.write({.topic = Topic::Ground, .side = side},
                     !party.atHome      ? Text::tr("{side} waited behind defences.|"
                                                        "There were defences to cross before {side} could be reached.|"
                                                        "{side} had the shelter of a strong position.")
                     : !party.sheltered ? Text::tr("{side} fought for hearth and home.|"
                                                   "For {side}, home itself was at stake.|"
                                                   "{side} stood on home ground, with everything to lose.")
                                        : Text::tr("{side} waited behind the defences, with hearth and home to lose.|"
                                                   "Behind the defences lay the homes that {side} meant to keep.|"
                                                   "{side} had defences in front and homes behind."));
    }
}

void writeRematch(TaleWriter& writer, const TaleContext& context) {
    const TaleContext::Meeting& last = *context.lastMeeting;
    const QString at = last.place.isEmpty()          ? QString()
                       : last.place == context.place ? Text::tr(" on this same ground")
                                                     : fill(Text::tr(" at %1"), placeName(last.place));
    writer.write({.topic = Topic::Rematch, .side = last.winner.value_or(FirstSide)},
                 last.winner ? Text::tr("They had met before{at}, and that day had gone to {side}.|"
                                        "{foe} had a defeat{at} to answer for.|"
                                        "When last they met{at}, {side} had won.|"
                                        "{side} had beaten this enemy before{at}.")
                             : Text::tr("They had met before{at}, and settled nothing.|"
                                        "Their last meeting{at} had left the matter open."),
                 {{"at", at}});
}

void writeLeaders(TaleWriter& writer, const TaleFacts& facts, bool plainToo) {
    PerSide<QString> names;
    for (const TaleFacts::Person& hero : facts.heroes) {
        if (facts.sides[hero.side].leader == hero.index)
            names[hero.side] = hero.name;
    }
    const auto isNew = [&](Side side) { return facts.context.firstCommand[side] && !names[side].isEmpty(); };
    const Side side = names[FirstSide].isEmpty() || (isNew(SecondSide) && !isNew(FirstSide)) ? SecondSide : FirstSide;
    const Blanks blanks{{"who", names[side]}, {"whom", names[foeOf(side)]}};
    if (isNew(side))
        writer.write({.topic = Topic::FirstCommand, .side = side},
                     isNew(foeOf(side)) ? Text::tr("Neither {who} nor {whom} had yet commanded in this war.|"
                                                   "For {who} and {whom} alike, it was a first command in this war.")
                                        : Text::tr("{who} led {side}, a first command in this war.|"
                                                   "Never before in this war had {who} held command.|"
                                                   "{side} followed {who}, who was new to command in this war."),
                     blanks);
    else if (plainToo && !names[side].isEmpty())
        writer.write({.topic = Topic::Leaders, .side = side},
                     names[foeOf(side)].isEmpty()
                         ? Text::tr("{who} led {side}.|{side} followed {who}.|At the head of {side} stood {who}.")
                         : Text::tr("{who} led the one side, and {whom} the other.|"
                                    "{who} commanded for {side}, with {whom} opposite.|"
                                    "It was {who} against {whom}."),
                     blanks);
}

void writeTroops(TaleWriter& writer, const TaleFacts& facts) {
    for (const Side side : bothSides) {
        QStringList names = facts.sides[side].troops.mid(0, 2);
        for (QString& name : names)
            name = troopsName(name);
        if (!names.isEmpty() && facts.sides[side].troops.first() != facts.sides[side].name)
            writer.write({.topic = Topic::Troops, .side = side},
                         Text::tr("{side} relied on {what}.|For {side}, the work fell to {what}.|"
                                  "In the ranks of {side} stood {what}."),
                         {{"what", listed(names)}});
    }
}

} // namespace

void writeOpening(TaleWriter& writer, const TaleFacts& facts, int fullness) {
    writeMeeting(writer, facts);
    if (fullness == barest)
        return;
    const bool groundFirst = writer.draw(2, "ground") == 0;
    if (groundFirst)
        writeGround(writer, facts);
    writeNumbers(writer, facts, fullness);
    if (!groundFirst)
        writeGround(writer, facts);
    writeAll(writer, facts, Moment::Kind::Setting);
    if (facts.context.lastMeeting)
        writeRematch(writer, facts.context);
    writeLeaders(writer, facts, fullness == fullest || (!facts.context.lastMeeting && writer.draw(3, "leaders") > 0));
    if (fullness == fullest)
        writeTroops(writer, facts);
}

} // namespace warledger::tale
