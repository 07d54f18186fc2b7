#include "core/report/Contents.h"
#include "core/systems/rated/View.h"

namespace warledger::rated {
namespace {

using namespace block;

const RatedSideView& detailOf(const BattleView& view, Side side) {
    return std::any_cast<const PerSide<RatedSideView>&>(view.detail)[side];
}

block::Table forcesTable(const BattleView& view, Side side) {
    const std::vector<QStringList>& lines = detailOf(view, side).lines;
    block::Table table{{{Text::tr("Troops")}, {Text::tr("Count"), true}, {Text::tr("HD"), true}, {Text::tr("Traits")}}};
    for (const TroopView& troop : view.sides[side].troops)
        table.rows.push_back({QStringList{troopName(troop), troop.count.text()} +
                              (lines.empty() ? QStringList() : lines[table.rows.size()])});
    return table;
}

Panel ratingPanel(const SideView& side, const std::optional<RatingView>& rating) {
    if (!rating)
        return {
            side.name, side.colour, {Paragraph{.text = Text::tr("Its rating is not known."), .voice = Voice::Aside}}};
    const RatingView& own = *rating;
    block::Table table{{{Text::tr("For")}, {Text::tr("Points"), true}}};
    for (const SumLine& line : own.basicWorking)
        table.rows.push_back({{capitalised(line.label), line.text()}});
    table.rows.push_back(
        {{fill(Text::tr("Basic rating (%1)"), label(own.forceClass)), toText(own.basic)}, RowStyle::Total});
    for (const SumLine& line : own.battleWorking) {
        if (!line.isBase)
            table.rows.push_back({{capitalised(line.label), line.text()}});
    }
    table.rows.push_back({{Text::tr("Battle rating"), toText(own.battle)}, RowStyle::Total});
    return {side.name, side.colour, {table}};
}

Panel formPanel(const SideView& side, const ContestView::Party& own, const RatedRules& rules) {
    block::Table table{.columns = {{Text::tr("Step")}, {Text::tr("Figure"), true, 0.3}}, .form = true};
    for (const SumLine& term : own.terms)
        table.rows.push_back({{capitalised(term.label), term.text()}});
    for (const QString& step : {Text::tr("What the PCs did"), Text::tr("Tactic"), rules.dice.toString(),
                                Text::tr("Total"), Text::tr("Share lost"), Text::tr("Fatigue and move")})
        table.rows.push_back({{step}});
    return {side.name, side.colour, {table}};
}

block::Table marginTable(const RatedRules& rules) {
    block::Table table{{{Text::tr("Margin")}, {Text::tr("Winner")}, {Text::tr("Loser")}}};
    const auto cell = [](const Lot& lot) {
        const QString fatigue = pick(lot.fatigue, {{}, Text::tr("moderate"), Text::tr("serious")});
        return dotted({fill("%1%", lot.percent), fatigue, moveText(lot)});
    };
    for (const MarginRow& row : rules.margins)
        table.rows.push_back({{marginsText(row, rules), cell(row.winner), cell(row.loser)}});
    return table;
}

block::Table tacticsTable(const RatedRules& rules) {
    block::Table table{{{Text::tr("Against")}}};
    for (const Tactic own : allOf<Tactic>()) {
        table.columns.push_back({capitalised(label(own)), true});
        Row row{{capitalised(label(own))}};
        for (const Tactic foe : allOf<Tactic>()) {
            const std::optional<Clash> clash = rules.clashOf(own, foe);
            row.cells << (clash ? clashText(*clash, true) : QString("–"));
        }
        table.rows.push_back(row);
    }
    return table;
}

QString tacticsKey() {
    return Text::tr(
        "For the side at the left: a number changes its roll, and a percentage its own losses. A dash is no battle.");
}

/// Bonuses as running text, which takes less room than a table.
template <class Item>
Paragraph bonusList(const QString& lead, const std::vector<Item>& items, const RatedRules& rules) {
    QStringList parts;
    for (const Item item : items)
        parts << fill("%1 %2", label(item), signedText(rules.bonusOf(item)));
    return {parts.join(", ") + '.', capitalised(lead) + ':'};
}

Panel situationPanel(const RatedRules& rules) {
    Panel panel{Text::tr("Numbers and circumstances")};
    QStringList ratios;
    for (const RatioStep& step : rules.ratios)
        ratios << fill("%1:1\u00a0%2", step.ratio, signedText(step.bonus));
    panel.parts.emplace_back(Paragraph{fill(Text::tr("%1, and %2 for each further %3."), ratios.join(", "),
                                            signedText(rules.furtherBonus), rules.furtherRatio),
                                       Text::tr("A ratio of at least:")});
    for (const Group group : {Group::Morale, Group::Environment, Group::Ground, Group::Defence, Group::Immunity}) {
        std::vector<Circumstance> members = allOf<Circumstance>();
        std::erase_if(members, [group](Circumstance one) { return groupOf(one) != group; });
        panel.parts.emplace_back(bonusList(label(group), members, rules));
    }
    std::vector<Fatigue> fatigues = allOf<Fatigue>();
    if (rules.bonusOf(Fatigue::None) == 0)
        std::erase(fatigues, Fatigue::None);
    panel.parts.emplace_back(bonusList(Text::tr("fatigue"), fatigues, rules));
    panel.parts.emplace_back(bonusList(Text::tr("the PCs"), allOf<Exploit>(), rules));
    return panel;
}

Panel classPanel(const RatedRules& rules) {
    QStringList parts;

    for (const ForceClass one : allOf<ForceClass>())
        parts << fill(Text::tr("%1 from %2 (%3)"), label(one), rules.classes[one].from, rules.ratingOf(one));
    return {
        Text::tr("Classes"),
        {},
        {Paragraph{parts.join(", ") + '.', Text::tr("By basic rating, with the rating of a class that is picked:")}}};
}

Card tacticCard(const SideView& side, Tactic tactic, const RatedRules& rules) {
    QStringList effects;
    for (const Tactic foe : allOf<Tactic>()) {
        const std::optional<Clash> clash = rules.clashOf(tactic, foe);
        if (const QString effect = clash ? clashText(*clash) : Text::tr("no battle"); !effect.isEmpty())
            effects << fill("%1: %2", capitalised(label(foe)), effect);
    }
    return {.title = capitalised(label(tactic)),
            .subtitle = side.name,
            .colour = side.colour,
            .text = fill(Text::tr("Against… %1"), dotted(effects))};
}

Card sideCard(const SideView& side, const std::optional<RatingView>& rating, const ContestView::Party& roll,
              const RatedRules& rules) {
    return {.title = side.name,
            .subtitle = rating ? capitalised(label(rating->forceClass)) : QString(),
            .colour = side.colour,
            .figures = {{Text::tr("Soldiers"), side.troops.empty() ? "?" : side.headcount.text()},
                        {Text::tr("Rating"), rating ? toText(rating->battle) : "?"},
                        {fill(Text::tr("To the %1"), rules.dice.toString()),
                         roll.termsAreAll ? signedText(roll.bonus()) : "?"}},
            .text = capitalised(listed(side.circumstances)),
            .emblems = emblems({side.emblem})};
}

} // namespace

PrintedParts RatedView::print(const BattleView& view) const {
    PrintedParts parts{forcesPair(view, forcesTable)};
    const auto& rules = view.houseRules.get<RatedRules>();
    Pair ratings;
    Pair forms;
    for (const Side which : bothSides) {
        const SideView& side = view.sides[which];
        const ContestView::Party& roll = view.contest.value().sides[which];
        (which == FirstSide ? ratings.left : ratings.right) = ratingPanel(side, detailOf(view, which).rating);
        (which == FirstSide ? forms.left : forms.right) = formPanel(side, roll, rules);
        parts.cards.push_back(sideCard(side, detailOf(view, which).rating, roll, rules));
        for (const Tactic tactic : allOf<Tactic>())
            parts.cards.push_back(tacticCard(side, tactic, rules));
    }
    parts.workings = {Heading{3, Text::tr("The ratings")}, ratings};
    parts.worksheet = {
        parts.forces, Heading{3, Text::tr("The roll")}, forms,
        Heading{3, Text::tr("The margin"), Text::tr("Losses, fatigue and move. The tactics are on the back.")},
        marginTable(rules)};
    return parts;
}

std::vector<Panel> RatedView::referenceTables(const HouseRules& houseRules) const {
    const auto& rules = houseRules.get<RatedRules>();
    return {classPanel(rules),
            situationPanel(rules),
            {Text::tr("Tactics against tactics"),
             {},
             {tacticsTable(rules), Paragraph{.text = tacticsKey(), .voice = block::Voice::Aside}}},
            {Text::tr("Losses, fatigue and move"), {}, {marginTable(rules)}}};
}

} // namespace warledger::rated
