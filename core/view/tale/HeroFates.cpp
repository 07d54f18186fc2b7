#include "core/view/tale/HeroFates.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/tale/Phrases.h"

#include <algorithm>

namespace warledger::tale {
namespace {

using Person = TaleFacts::Person;

/// Every PC of the side of whom it is true, and a few of the others, the leader first.
template <class Test>
void writeHeroes(TaleWriter& writer, TaleSentence about, const QString& wordings, const Test& test) {
    const TaleFacts& facts = writer.facts();
    std::vector<const Person*> people;
    for (const Person& hero : facts.heroes) {
        if (hero.side == about.side && test(hero))
            people.push_back(&hero);
    }
    sortStably(people, [&facts](const Person* hero) {
        return hero->pc ? 0 : facts.sides[hero->side].leader == hero->index ? 1 : 2;
    });
    for (int others = 3; const Person* hero : people) {
        if (hero->pc || others-- > 0)
            about.heroes.push_back(hero->index);
    }
    const auto who = [&] {
        return wordings.contains("{side}") ? writer.cast().heroes(about.heroes)
                                           : introduced(writer.cast(), about.heroes, about.side);
    };
    if (!about.heroes.empty())
        writer.write(about, wordings, {{"who", who}});
}

QString deathWordings(const TaleWriter& writer, Side side, bool standsAlone) {
    if (standsAlone)
        return Text::tr("{who} died fighting for {side}");
    const TaleSentence& last = writer.sentences().back();
    if (last.topic == Topic::Ending && writer.facts().winner() == side && !last.text.contains(", but "))
        return Text::tr(
            "but {who} did not live to enjoy the victory|but the victory was a bitter one, for {who} was dead");
    const auto isDeadPc = [side](const Person& hero) {
        return hero.side == side && hero.pc && hero.fate == HeroFate::Dead;
    };
    if (std::ranges::any_of(writer.facts().heroes, isDeadPc))
        return Text::tr("hardest of all to bear, {who} lay dead on the field");
    // After a loss of one soldier, a dead hero would be heard as that one.
    return writer.facts().sides[side].lost.value > 1 ? Text::tr("among the dead lay {who}")
                                                     : Text::tr("{who} lay dead on the field");
}

} // namespace

void writeFates(TaleWriter& writer, Side side, bool standsAlone) {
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
    writeHeroes(writer, {Topic::Died, side}, deathWordings(writer, side, standsAlone),
                [](const Person& hero) { return hero.fate == Dead; });
    writeHeroes(writer, {Topic::Captured, side}, Text::tr("{who} was taken prisoner"),
                [](const Person& hero) { return hero.fate == Captured; });
    writeHeroes(writer, {Topic::Fled, side}, Text::tr("{who} got away|{who} escaped from the field"),
                [&](const Person& hero) { return hero.fate == Fled && (!standsAlone || hero.pc); });
    writeHeroes(writer, {Topic::Fell, side}, Text::tr("{who} lay among the fallen when the fighting stopped"),
                [&](const Person& hero) { return isUntold(hero) && !lives(hero); });
    writeHeroes(writer, {Topic::Fell, side}, Text::tr("{who} had been struck down in the fighting, but lived"),
                [&](const Person& hero) { return isUntold(hero) && lives(hero); });
    const bool followsGoodNews = writer.sentences().back().topic == Topic::Ending &&
                                 writer.facts().sides[side].lost.value == 0 && writer.facts().sides[side].isKnown() &&
                                 writer.facts().cameToBlows;
    writeHeroes(
        writer, {Topic::Lived, side},
        followsGoodNews
            ? Text::tr("even {who} was carried from the field alive")
            : Text::tr("afterwards, {who} was found among the fallen, still breathing|{who} was carried from the field "
                       "alive"),
        [&](const Person& hero) { return isLying(hero) && hero.fate == Lives; });
}

} // namespace warledger::tale
