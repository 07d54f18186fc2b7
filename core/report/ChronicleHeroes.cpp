#include "core/report/ChronicleHeroes.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/Words.h"

namespace warledger {

namespace {

QString recordText(const Name& hero, const std::vector<CareerBattle>& battles) {
    const qint64 fought = std::ssize(battles);
    const qint64 won = std::ranges::count(battles, true, &CareerBattle::won);
    const qint64 led = std::ranges::count(battles, true, &CareerBattle::commanded);
    if (fought == 1)
        return fill(led == 1
                        ? (won == 1 ? Text::tr("%1 led the winning side at %2.") : Text::tr("%1 was in command at %2."))
                        : (won == 1 ? Text::tr("%1 was on the winning side at %2.") : Text::tr("%1 fought at %2.")),
                    hero, battles.front().battle);
    const auto share = [fought](qint64 part) {
        return part == 0       ? Text::tr("none")
               : part < fought ? inWords(part)
               : fought == 2   ? Text::tr("both")
                               : Text::tr("them all");
    };
    if (led == fought)
        return fill(Text::tr("%1 was in command in %2 battles, and won %3."), hero, inWords(fought), share(won));
    return led > 0 ? fill(Text::tr("%1 fought in %2 battles, was in command in %3, and was on the winning side in %4."),
                          hero, inWords(fought), share(led), share(won))
                   : fill(Text::tr("%1 fought in %2 battles, and was on the winning side in %3."), hero,
                          inWords(fought), share(won));
}

std::vector<Block> fallenPart(const CampaignView& campaign, DayRange range) {
    block::Table fallen{
        .columns = {{Text::tr("Date"), false, 0.22}, {Text::tr("Hero"), false, 0.3}, {Text::tr("Fate"), false, 0.48}},
        .caption = Text::tr("The heroes who died, or are still captives.")};
    for (const DatedLine& line : campaign.fallen) {
        if (range.holds(line.day))
            fallen.rows.push_back({{line.date, line.title, line.text}});
    }
    std::vector<Block> blocks{block::Heading{1, Text::tr("The fallen")}, fallen};
    if (fallen.rows.empty())
        blocks.back() = block::Paragraph{.text = Text::tr("No hero was lost."), .voice = block::Voice::Tale};
    // The sides' totals are those of the whole war.
    block::Table dead{.columns = {{Text::tr("Side")}, {Text::tr("Dead"), true}},
                      .caption = Text::tr("The common soldiers who died.")};
    for (const ScoreView& side : campaign.scores) {
        if (side.dead.value > 0 && range.holds(campaign.first) && range.holds(campaign.today))
            dead.rows.push_back({{side.name, side.dead.text()}});
    }
    blocks.emplace_back(dead);
    return blocks;
}

} // namespace

QString lifeText(const CareerView& hero, DayRange range) {
    constexpr std::size_t mostBattles = 4;
    constexpr std::size_t mostEvents = 4;
    constexpr qsizetype mostClauses = 5;
    std::vector<CareerBattle> battles;
    std::ranges::copy_if(hero.battles, std::back_inserter(battles),
                         [range](const CareerBattle& one) { return range.holds(one.day); });
    QStringList sentences;
    if (!battles.empty())
        sentences << recordText(hero.name, battles);
    const bool isOnlyBattle = battles.size() == 1;
    sortStably(battles, [](const CareerBattle& one) { return -one.weight; });
    battles.resize(std::min(battles.size(), mostBattles));
    const Name again = hero.name.shortForm().isEmpty() ? hero.name : Name::phrase(hero.name.shortForm());
    std::multimap<Day, QString> told;
    for (CareerBattle& battle : battles) {
        // The last clause is the hero's fate.
        while (battle.clauses.size() > mostClauses)
            battle.clauses.removeAt(mostClauses - 1);
        if (!battle.clauses.isEmpty())
            told.emplace(battle.day,
                         isOnlyBattle ? fill(Text::tr("There %1 %2."), again, listed(battle.clauses))
                                      : fill(Text::tr("At %1, %2 %3."), battle.battle, again, listed(battle.clauses)));
    }
    std::size_t events = 0;
    for (auto event = hero.life.rbegin(); event != hero.life.rend() && events < mostEvents; ++event) {
        if (range.holds(event->day)) {
            told.emplace_hint(told.upper_bound(event->day), event->day,
                              fill(Text::tr("%1 on %2."), event->text.chopped(1), event->date));
            ++events;
        }
    }
    for (const auto& [day, sentence] : told)
        sentences << sentence;
    return sentences.join(' ');
}

std::vector<Block> heroesParts(const CampaignView& campaign, DayRange range) {
    std::vector<Block> blocks;
    std::vector<Name> untried;
    for (const CareerView& hero : campaign.heroes) {
        const QString life = lifeText(hero, range);
        if (life.isEmpty() && (hero.notes.isEmpty() || range != DayRange())) {
            untried.push_back(hero.name);
            continue;
        }
        blocks.emplace_back(block::Heading{3, hero.name,
                                           dotted({hero.description, hero.serving ? QString() : hero.condition}),
                                           emblems({hero.portrait})});
        if (!life.isEmpty())
            blocks.emplace_back(block::Paragraph{.text = life, .voice = block::Voice::Interlude});
        if (!hero.notes.isEmpty())
            blocks.emplace_back(block::Paragraph{hero.notes, Text::tr("GM's notes:"), block::Voice::Aside});
    }
    if (!untried.empty() && range == DayRange()) {
        blocks.emplace_back(block::Heading{3, Text::tr("Yet to fight")});
        blocks.emplace_back(block::Paragraph{.text = capitalised(Name::listOf(untried).inSentence()) + '.',
                                             .voice = block::Voice::Interlude});
    }
    if (!blocks.empty())
        blocks.insert(blocks.begin(), block::Heading{1, Text::tr("Careers")});
    std::ranges::move(fallenPart(campaign, range), std::back_inserter(blocks));
    return blocks;
}

} // namespace warledger
