// The ending, the cost, and what became of the heroes.

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/tale/Phrases.h"
#include "core/view/tale/TaleWriter.h"

#include <algorithm>

namespace warledger::tale {
namespace {

using Party = TaleFacts::Party;
using Person = TaleFacts::Person;

const Moment* momentOf(const TaleFacts& facts, Side side, Moment::Kind kind) {
    const auto found = std::ranges::find_if(
        facts.moments, [&](const Moment& moment) { return moment.side == side && moment.kind == kind; });
    return found == facts.moments.end() ? nullptr : &*found;
}

/// What became of {side}.
QString fateWordings(const TaleFacts& facts, Side side) {
    const Party& party = facts.sides[side];
    const bool wasOrdered = momentOf(facts, side, Moment::Kind::CalledOff) != nullptr;
    const bool fellBack = wasOrdered || momentOf(facts, side, Moment::Kind::FellBack);
    switch (party.fate) {
    case Fate::Held: return Text::tr("{side} stood its ground");
    case Fate::Routed: return Text::tr("{side} broke and ran|{side} turned and fled");
    case Fate::Surrendered: return Text::tr("{side} laid down its arms|{side} surrendered");
    case Fate::Destroyed:
        if (fellBack)
            return Text::tr("{side} tried to fall back, but was overrun|{side} began to retreat, but was overwhelmed");
        return party.isKnown() && party.lost.value >= party.count.value
                   ? Text::tr("{side} was wiped out|{side} was destroyed")
                   : Text::tr("{side} was overrun|{side} was overwhelmed");
    default:
        if (wasOrdered)
            return Text::tr("{side} made a fighting retreat on orders");
        return fellBack ? Text::tr("{side} fell back, fighting all the way|{side} gave way step by step")
                        : Text::tr("{side} drew off|{side} retreated|{side} withdrew");
    }
}

bool endsWithName(const QString& sentence, const Name& name) {
    return sentence.endsWith(name + '.', Qt::CaseInsensitive) ||
           (!name.shortForm().isEmpty() && sentence.endsWith(name.shortForm() + '.'));
}

/// Whether the sentence tells of something that went well for the side that lost.
bool wasInVain(const TaleSentence& said, Side loser) {
    using enum Moment::Kind;
    if (said.moments.empty() || said.moments.back().side != loser)
        return false;
    const Moment::Kind kind = said.moments.back().kind;
    return kind <= DuelWon || kind == Drove || kind == Slew || kind == Breach || kind == Arrival || kind == TaskDone;
}

/// How {Side} won.
QString victoryWordings(const TaleFacts& facts, Side winner) {
    const Party& party = facts.sides[winner];
    if (!facts.cameToBlows)
        return Text::tr("the field was left to {Side}");
    if (facts.oddsAgainst(winner) >= 2 && facts.plot() != Plot::Errand)
        return Text::tr("{Side} had won against far greater numbers");
    if (party.atHome && !facts.sides[foeOf(winner)].atHome)
        return Text::tr("{Side} had saved its homes");
    if (facts.attacker() == foeOf(winner) && facts.plot() != Plot::Errand &&
        (facts.context.siege == TaleContext::Siege::None ||
         (facts.context.siege == TaleContext::Siege::Assault && party.walled)))
        return Text::tr("{Side} had beaten off the attack");
    return Text::tr("the day went to {Side}|{Side} won the day|{Side} held the field");
}

void writeDraw(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const Fate first = facts.sides[FirstSide].fate;
    const Fate second = facts.sides[SecondSide].fate;
    if (first != second) {
        const QString one = writer.words(FirstSide, fateWordings(facts, FirstSide));
        writer.add({Topic::Ending}, fill(Text::tr("nobody won: %1, and %2"), one,
                                         writer.words(SecondSide, fateWordings(facts, SecondSide))));
        return;
    }
    QString wordings = QStringList{Text::tr("neither side gave up its ground, and nobody won"),
                                   Text::tr("in the end both sides drew off, and nobody won"),
                                   Text::tr("in the end both sides broke and ran, and nobody won"),
                                   Text::tr("in the end both sides were shattered, and nobody won"),
                                   Text::tr("in the end both sides laid down their arms, and nobody won")}
                           .at(static_cast<qsizetype>(first));
    if (first == Fate::Held && facts.ending == Ending::Nightfall && !facts.isNight)
        wordings = Text::tr("night fell with both sides still on the field, and nobody had won|darkness ended the "
                            "fight before either side had won");
    else if (first == Fate::Held && facts.ending == Ending::Deadlock)
        wordings = Text::tr("at last neither side could reach the other, and nobody had won");
    writer.write({Topic::Ending}, wordings);
}

/// ", more than half its number", ", many of them taken prisoner", or nothing.
QString lossRemark(const Party& party, bool isPlural) {
    const Headcount lost = party.lost;
    if (party.captured.value >= lost.value && !lost.rough && lost.value > 1)
        return Text::tr(", all of them taken prisoner");
    if (party.captured.value > 2 && party.captured.value * 5 >= lost.value * 3)
        return Text::tr(", most of them taken prisoner");
    const double share = lost.rough || party.count.rough || party.count.value < 10 ? 0 : party.shareLost();
    const QString part = share >= 0.9   ? Text::tr("nearly all")
                         : share > 0.75 ? Text::tr("more than three quarters of")
                                        : Text::tr("more than half");
    if (share > 0.5)
        return fill(isPlural ? Text::tr(", %1 their number") : Text::tr(", %1 its number"), part);
    return party.captured.value >= 10 && party.captured.value * 3 >= lost.value
               ? Text::tr(", many of them taken prisoner")
               : QString();
}

/// How many the side lost. The first figure of a sentence says what is counted.
QString lossOf(const Party& party, const QString& noun, bool isFirst) {
    if (party.lost.value >= party.count.value)
        return fill(party.captured.value >= party.lost.value ? Text::tr("every %1 to captivity") : Text::tr("every %1"),
                    noun);
    if (!isFirst)
        return party.lost.value == 0 ? Text::tr("none") : roundedWords(party.lost);
    return party.lost == Headcount{1} ? fill(Text::tr("a single %1"), noun) : soldiersText(party.lost, noun + 's');
}

/// Every PC of whom it is true, and a few of the others, leaders first. Each side has a sentence of its own.
template <class Test>
void writeHeroes(TaleWriter& writer, Topic topic, const QString& wordings, const Test& test) {
    const TaleFacts& facts = writer.facts();
    std::vector<const Person*> people;
    for (const Person& hero : facts.heroes) {
        if (test(hero))
            people.push_back(&hero);
    }
    sortStably(people, [&facts](const Person* hero) {
        return hero->pc ? 0 : facts.sides[hero->side].leader == hero->index ? 1 : 2;
    });
    for (const Side side : bothSides) {
        TaleSentence about{topic, side};
        for (int others = 3; const Person* hero : people) {
            if (hero->side == side && (hero->pc || others-- > 0))
                about.heroes.push_back(hero->index);
        }
        const auto who = [&] {
            return wordings.contains("{side}") ? writer.cast().heroes(about.heroes)
                                               : introduced(writer.cast(), about.heroes, side);
        };
        if (!about.heroes.empty())
            writer.write(about, wordings, {{"who", who}});
    }
}

} // namespace

void writeEnding(TaleWriter& writer, bool standsAlone) {
    const TaleFacts& facts = writer.facts();
    if (!facts.winner())
        return writeDraw(writer);
    const Side winner = *facts.winner();
    const Plot plot = facts.plot();
    const Side loser = foeOf(winner);
    QString pattern = Text::tr("%1, and %2");
    const auto task = std::ranges::find_if(facts.moments, [](const Moment& moment) {
        return moment.kind == Moment::Kind::TaskDone || moment.kind == Moment::Kind::TaskFailed;
    });
    if (plot == Plot::Errand && task != facts.moments.end()) {
        writeMission(writer, *task);
        pattern = Text::tr("that decided the battle: %1, and %2");
    } else if (plot == Plot::Upset && !standsAlone &&
               facts.sides[loser].shareLost() <= facts.sides[winner].shareLost()) {
        const Name beaten = writer.cast().side(loser);
        const QString fate = writer.words(
            loser, fateWordings(facts, loser),
            {{"side",
              [&] { return Name::phrase(beaten.isPlural() ? Text::tr("they") : Text::tr("it"), beaten.isPlural()); }}});
        const QString victory = writer.words(winner, victoryWordings(facts, winner));
        return writer.add(
            {Topic::Ending, winner},
            fillClause(Text::tr("although %1 had dealt the heavier blows, %2, and %3"), beaten, fate, victory));
    } else if (!standsAlone && wasInVain(writer.sentences().back(), loser)) {
        pattern = Text::tr("but it was not enough: %1, and %2");
    } else if (writer.justOpenedWith(loser) || endsWithName(writer.sentences().back().text, facts.sides[loser].name) ||
               (!standsAlone && !facts.standings.empty() && facts.standings.back().ahead() != winner)) {
        pattern = Text::tr("in the end %1, and %2");
    } else if (facts.standings.size() > 2 && plot != Plot::NearThing && plot != Plot::Walkover) {
        pattern = writer.choose(Text::tr("in the end %1, and %2|at last %1, and %2"));
    }
    const QString fate = writer.words(loser, fateWordings(facts, loser));
    const QString victory = writer.words(winner, victoryWordings(facts, winner));
    if (fate.contains(", but "))
        pattern.replace(", and %2", "; %2");
    writer.add({Topic::Ending, winner}, fill(pattern, fate, victory));
}

void writeCost(TaleWriter& writer) {
    const TaleFacts& facts = writer.facts();
    const bool areKnown = facts.sides[FirstSide].isKnown() && facts.sides[SecondSide].isKnown();
    const Side worse =
        facts.sides[SecondSide].lost.value > facts.sides[FirstSide].lost.value || !facts.sides[FirstSide].isKnown()
            ? SecondSide
            : FirstSide;
    const Party& most = facts.sides[worse];
    const Party& least = facts.sides[foeOf(worse)];
    const TaleSentence about{Topic::Cost, worse};
    if (!most.isKnown() || (most.lost.value == 0 && !facts.cameToBlows))
        return;
    const bool hasBeasts =
        std::ranges::any_of(most.troops, areNoSoldiers) || std::ranges::any_of(least.troops, areNoSoldiers);
    const QString noun = hasBeasts ? Text::tr("fighter") : Text::tr("soldier");
    const auto wasHurt = [&facts](Side side) {
        return !facts.standings.empty() && facts.standings.back().suffered[side] > 0;
    };
    if (areKnown && most.lost.value == 0)
        return writer.write(about,
                            wasHurt(FirstSide) || wasHurt(SecondSide)
                                ? Text::tr("once the wounded had recovered, neither side had lost a {noun}")
                                : Text::tr("neither side lost a {noun}"),
                            {{"noun", plain(noun)}});
    if (!areKnown)
        return writer.write(about,
                            most.lost.value == 0 ? Text::tr("the fighting did not cost {side} a single {noun}")
                                                 : Text::tr("the fighting cost {side} {lost}"),
                            {{"noun", plain(noun)}, {"lost", plain(lossOf(most, noun, true))}});
    if (roundedWords(most.lost) == roundedWords(least.lost) && most.shareLost() < 1 && least.shareLost() < 1)
        return writer.write(about, Text::tr("each side lost {lost}"), {{"lost", plain(lossOf(most, noun, true))}});
    // The greater of two rough figures may stand for the smaller number.
    const bool isExact = !most.lost.rough && !least.lost.rough;
    const bool isDear =
        isExact && facts.winner() == worse && most.shareLost() >= 0.25 && most.lost.value * 10 >= least.lost.value * 11;
    const bool isSlight = isExact && facts.winner() == foeOf(worse) && least.lost.value * 4 <= most.lost.value &&
                          least.shareLost() <= 0.15;

    const bool isBeaten = facts.winner() == foeOf(worse);
    const bool isWipedOut = most.shareLost() >= 1;
    const QString remark = isWipedOut ? QString() : lossRemark(most, most.name.isPlural());
    // A remark on the greater loss comes last, where it parts no figure from its fellow.
    const bool endsOnWorse = isBeaten && !remark.isEmpty() && least.shareLost() < 1;
    QString fewer = lossOf(least, noun, endsOnWorse || (isWipedOut && least.lost.value > 0));
    if (isSlight && least.lost.value > 0 && !endsOnWorse)
        fewer = asFew(fewer);
    QString wordings =
        isDear     ? Text::tr("the day was dearly bought: {side} lost {more}, and {foe} lost {fewer}")
        : isBeaten ? Text::tr("the defeat cost {side} {more}, while {foe} lost {fewer}|{side} had lost {more}, and the "
                              "victors {fewer}|when the count was made, {side} had lost {more} and the victors {fewer}")
                   : Text::tr("the fighting cost {side} {more}, while {foe} lost {fewer}");
    if (endsOnWorse)
        wordings = least.lost.value == 0
                       ? Text::tr("the victory did not cost {foe} a single {noun}, while {side} lost {more}{remark}")
                       : Text::tr("the victory cost {foe} {fewer}, while {side} lost {more}{remark}");
    if (least.lost.value == 0 && wasHurt(foeOf(worse)))
        wordings = Text::tr("the fighting cost {side} {all}; once the wounded had recovered, {foe} had lost none");
    writer.write(about, wordings,
                 {{"more", plain(lossOf(most, noun, !endsOnWorse))},
                  {"all", plain(lossOf(most, noun, true))},
                  {"fewer", plain(fewer)},
                  {"remark", plain(remark)},
                  {"noun", plain(noun)}});
}

void writeFates(TaleWriter& writer, bool standsAlone) {
    using enum HeroFate;
    std::set<HeroIx> leftLying;
    std::set<HeroIx> toldFallen;
    for (const TaleSentence& said : writer.sentences()) {
        for (const Moment& moment : said.moments) {
            for (const HeroIx hero : moment.fallen()) {
                toldFallen.insert(hero);
                if (std::ranges::count(moment.risen, hero) == 0)
                    leftLying.insert(hero);
            }
        }
    }
    const auto isLying = [&](const Person& hero) { return leftLying.contains(hero.index); };
    // A PC's fall is always told, and so is the last fall of anybody who was said to have risen.
    const auto isUntold = [&](const Person& hero) {
        return !standsAlone && !isLying(hero) && hero.fate.value_or(Lives) == Lives &&
               (toldFallen.contains(hero.index) ? hero.isDown : hero.pc && hero.fell);
    };
    const auto lives = [](const Person& hero) { return hero.fate == Lives || !hero.isDown; };
    writeHeroes(writer, Topic::Lived,
                Text::tr("{who} was found alive among the fallen|{who} was carried from the field alive"),
                [&](const Person& hero) { return isLying(hero) && hero.fate == Lives; });
    writeHeroes(writer, Topic::Fell, Text::tr("{who} had been struck down before the end, but lived"),
                [&](const Person& hero) { return isUntold(hero) && lives(hero); });
    writeHeroes(writer, Topic::Fell, Text::tr("{who} lay among the fallen when the fighting stopped"),
                [&](const Person& hero) { return isUntold(hero) && !lives(hero); });
    writeHeroes(writer, Topic::Fled, Text::tr("{who} got away|{who} escaped from the field"),
                [&](const Person& hero) { return hero.fate == Fled && (!standsAlone || hero.pc); });
    writeHeroes(writer, Topic::Captured, Text::tr("{who} was captured"),
                [](const Person& hero) { return hero.fate == Captured; });
    // After a loss of one soldier, a dead hero would be heard as that one.
    const bool followsOne = !standsAlone && std::ranges::count(writer.facts().sides, Headcount{1}, &Party::lost) > 0;
    writeHeroes(writer, Topic::Died,
                followsOne ? Text::tr("besides these losses, {who} died fighting for {side}")
                           : Text::tr("among the dead of {side} lay {who}|{who} died fighting for {side}"),
                [](const Person& hero) { return hero.fate == Dead; });
}

} // namespace warledger::tale
