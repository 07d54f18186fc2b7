// The ending, what became of the heroes, and the cost.

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/Words.h"
#include "core/view/tale/TaleWriter.h"

#include <algorithm>

namespace warledger::tale {
namespace {

/// {side} won, and {foe} met this fate.
QString victoryWordings(const TaleFacts::Party& loser, bool fellBack) {
    switch (loser.fate) {
    case Fate::Routed:
        return Text::tr("{foe} broke and ran, and the field belonged to {side}.|"
                        "In the end {foe} fled in rout before {side}.|"
                        "Then the heart went out of {foe}, and {side} had only backs to strike at.|"
                        "It ended in flight for {foe}, and in victory for {side}.|"
                        "{side} swept {foe} from the field in disorder.");
    case Fate::Destroyed:
        if (fellBack)
            return Text::tr("But {side} followed too closely, and the retreat ended in ruin.|"
                            "There was no getting clear: {side} pressed on until {foe} had no line left.");
        if (loser.lost.value < loser.count.value)
            return Text::tr("{side} fought on until {foe} had no line left to hold.|"
                            "At the last {foe} went to pieces, and {side} held the field.|"
                            "It ended with {foe} shattered, and the field in the hands of {side}.");
        return Text::tr("{side} destroyed {foe} utterly.|When it was over, {side} had no enemy left on the field.|"
                        "{foe} fought to the last, and {side} held the field.");
    case Fate::Surrendered:
        return Text::tr("In the end {foe} laid down arms before {side}.|{foe} yielded, and the day went to {side}.|"
                        "It ended with the surrender of {foe} to {side}.");
    default:
        if (fellBack)
            return Text::tr("The retreat never became a rout, but the field belonged to {side}.|"
                            "So {foe} got away in some order, and the day went to {side}.|"
                            "When the last of the rearguard had gone, {side} held the field.");
        return Text::tr("{foe} drew off, and left the field to {side}.|In the end {foe} gave up the ground to {side}.|"
                        "The day went to {side}, and {foe} marched away.|{side} held the field, and {foe} withdrew.");
    }
}

QString fateClause(Fate fate, const QString& blank) {
    const QStringList clauses{Text::tr("%1 stood fast"), Text::tr("%1 drew off"), Text::tr("%1 fled"),
                              Text::tr("%1 went to pieces"), Text::tr("%1 laid down arms")};
    return fill(clauses[static_cast<qsizetype>(fate)], blank);
}

QString drawWordings(const TaleFacts& facts) {
    const Fate first = facts.sides[FirstSide].fate;
    const Fate second = facts.sides[SecondSide].fate;
    if (first != second)
        return fill(Text::tr("Nobody won: %1, and %2.|In the end %1 and %2, and the field was nobody's."),
                    fateClause(first, "{side}"), fateClause(second, "{foe}"));
    if (first != Fate::Held)
        return fill(Text::tr("In the end %1, and nobody was left to claim the field.|There was no victor, for %1."),
                    fateClause(first, Text::tr("both sides")));
    if (facts.ending == Ending::Nightfall)
        return Text::tr("Night came down with both sides still on the field.|"
                        "Only the dark parted them, and neither could claim the day.|"
                        "When the light failed, neither side had given up the ground.");
    if (facts.ending == Ending::Deadlock)
        return Text::tr("At last neither side could come at the other, and there the matter rested.|"
                        "The fight died away with each side out of the other's reach.");
    return Text::tr("Neither side gave up its ground, and nothing was settled.|"
                    "When it was over, both sides stood where they had stood.");
}

void writeEnding(TaleWriter& writer, const TaleFacts& facts) {
    const std::optional<Side> winner = winnerOf({facts.sides[FirstSide].fate, facts.sides[SecondSide].fate});
    const TaleSentence about{.topic = Topic::Ending, .side = winner.value_or(FirstSide)};
    if (!winner) {
        writer.write(about, drawWordings(facts));
        return;
    }
    const TaleFacts::Party& loser = facts.sides[foeOf(*winner)];
    const bool fellBack = std::ranges::any_of(facts.moments, [&](const Moment& moment) {
        return moment.side != *winner &&
               (moment.kind == Moment::Kind::FellBack || moment.kind == Moment::Kind::CalledOff);
    });
    const bool againstTheRun = !facts.standings.empty() && facts.standings.back().ahead == foeOf(*winner);
    if (facts.ending == Ending::Mission)
        writer.write(
            about, fill(Text::tr("That decided it: %1, and the day went to {side}."), fateClause(loser.fate, "{foe}")));
    else if (againstTheRun)
        writer.write(about, fill(Text::tr("Yet in the end %1, and the field belonged to {side}.|"
                                          "For all that, %1, and the day went to {side}."),
                                 fateClause(loser.fate, "{foe}")));
    else
        writer.write(about, victoryWordings(loser, fellBack));
}

/// Every PC of whom it is true, and a few of the others, leaders first.
template <class Test>
void writeHeroes(TaleWriter& writer, const TaleFacts& facts, Topic topic, int mostOthers, const Test& test,
                 const QString& ofOne, const QString& ofSeveral) {
    std::vector<const TaleFacts::Person*> people;
    for (const TaleFacts::Person& hero : facts.heroes) {
        if (test(hero))
            people.push_back(&hero);
    }
    sortStably(people, [&facts](const TaleFacts::Person* hero) {
        return hero->pc ? 0 : facts.sides[hero->side].leader == hero->index ? 1 : 2;
    });
    TaleSentence about{topic};
    QStringList names;
    for (const TaleFacts::Person* hero : people) {
        if (hero->pc || mostOthers-- > 0) {
            names << hero->name;
            about.heroes.push_back(hero->index);
        }
    }
    if (!names.isEmpty())
        writer.write(about, names.size() == 1 ? ofOne : ofSeveral, {{"who", listed(names)}});
}

void writeFates(TaleWriter& writer, const TaleFacts& facts, int fullness, const std::vector<HeroIx>& toldFallen) {
    using Person = TaleFacts::Person;
    using enum HeroFate;
    const int others = fullness == barest ? 0 : 3;
    const auto untold = [&](const Person& hero) {
        return hero.fell && hero.end != Dead && std::ranges::count(toldFallen, hero.index) == 0;
    };
    writeHeroes(writer, facts, Topic::Fell, 0, untold,
                Text::tr("{who} had been struck down in the fighting.|{who} had gone down in the press.|"
                         "Somewhere in all this, {who} had been cut down."),
                Text::tr("{who} had been struck down in the fighting.|The fighting had laid {who} low."));
    writeHeroes(
        writer, facts, Topic::Died, others, [](const Person& hero) { return hero.end == Dead; },
        Text::tr("{who} did not live to see another day.|Among the dead lay {who}.|It was the last battle that {who} "
                 "ever fought."),
        Text::tr("Among the dead lay {who}.|{who} did not live to see another day."));
    writeHeroes(
        writer, facts, Topic::Captured, others, [](const Person& hero) { return hero.end == Captured; },
        Text::tr("{who} was taken alive.|{who} was led away a prisoner.|{who} ended the day in enemy hands."),
        Text::tr("{who} were taken alive.|{who} ended the day in enemy hands."));
    writeHeroes(
        writer, facts, Topic::Fled, others, [](const Person& hero) { return hero.end == Fled; },
        Text::tr("{who} fled, and got clear.|{who} escaped by flight."), Text::tr("{who} fled, and got clear."));
    if (fullness == fullest &&
        std::ranges::none_of(facts.heroes, [](const Person& hero) { return hero.fell || hero.end == Dead; }) &&
        std::ranges::count(facts.moments, Moment::Kind::Fall, &Moment::kind) == 0)
        writer.write({Topic::NoneFell}, Text::tr("No champion of either side is known to have fallen.|"
                                                 "The story names no champion among the fallen."));
}

void writeOneCost(TaleWriter& writer, const TaleFacts& facts, Side side) {
    const TaleFacts::Party& party = facts.sides[side];
    const QString wordings =
        !party.known ? Text::tr("What it cost {side}, nobody can say.|The losses of {side} were never counted.")
        : party.lost.value == 0 ? Text::tr("{side} came through without loss.|{side} had not a soldier to mourn.")
        : party.lost.value >= party.count.value
            ? Text::tr("{side} lost every soldier.|Of those who fought for {side}, none remained under arms.")
            : Text::tr("{side} lost {lost}.|It cost {side} {lost}.|{side} came away the poorer by {lost}.");
    writer.write({.topic = Topic::Cost, .side = side}, wordings, {{"lost", party.lost.words()}});
}

void writeCost(TaleWriter& writer, const TaleFacts& facts) {
    const Side worse = facts.sides[SecondSide].lost.value > facts.sides[FirstSide].lost.value ? SecondSide : FirstSide;
    const TaleFacts::Party& most = facts.sides[worse];
    const TaleFacts::Party& least = facts.sides[foeOf(worse)];
    const TaleSentence about{.topic = Topic::Cost, .side = worse};
    const Blanks blanks{{"most", most.lost.words()}, {"least", least.lost.words()}, {"taken", most.captured.words()}};
    if (most.known && least.known && most.lost.value == 0) {
        writer.write(
            about,
            Text::tr("Neither side had lost a soldier.|When the ranks were counted, nobody was missing from either."));
        return;
    }
    // The greater of two rough figures may stand for the smaller number.
    const bool isExact = !most.lost.rough && !least.lost.rough;
    if (!most.known || !least.known || least.lost.value == 0 || most.lost.value >= most.count.value) {
        writeOneCost(writer, facts, worse);
        writeOneCost(writer, facts, foeOf(worse));
    } else if (most.lost == least.lost) {
        writer.write(about,
                     isExact ? Text::tr("Each side had lost {most}.|The price was the same for both: {most} lost.")
                             : Text::tr("Each side had lost {most}."),
                     blanks);
    } else if (isExact && most.fate == Fate::Held && least.fate != Fate::Held) {
        writer.write(about,
                     Text::tr("It was dearly bought, for {side} lost {most}, and {foe} {least}.|"
                              "The victors paid more for it than the beaten did: {most} against {least}."),
                     blanks);
    } else {
        writer.write(about,
                     Text::tr("{side} had lost {most}, and {foe} {least}.|"
                              "The day took {most} from the ranks of {side}, and {least} from {foe}.|"
                              "When the ranks were counted, {side} came up short by {most}, and {foe} by {least}.|"
                              "In dead, hurt and missing, {side} counted {most}, and {foe} {least}.|"
                              "{foe} paid with {least}, and {side} with {most}."),
                     blanks);
    }
    if (most.captured.value > 1 && most.captured.value * 4 >= most.lost.value)
        writer.write(about,
                     most.captured.value >= most.lost.value
                         ? (most.lost.rough ? Text::tr("Among those that {side} lost were prisoners.")
                                            : Text::tr("All that {side} lost were prisoners."))
                         : Text::tr("Of those that {side} lost, {taken} were prisoners.|"
                                    "{taken} of those lost to {side} went into captivity."),
                     blanks);
}

} // namespace

void writeClose(TaleWriter& writer, const TaleFacts& facts, int fullness, const std::vector<HeroIx>& toldFallen) {
    writeEnding(writer, facts);
    if (fullness > barest)
        writeAll(writer, facts, Moment::Kind::BattleConsequences);
    writeCost(writer, facts);
    writeFates(writer, facts, fullness, toldFallen);
}

} // namespace warledger::tale
