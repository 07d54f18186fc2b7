#include "core/battle/Muster.h"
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

Panel formPanel(const SideView& side, const ContestView::Party& own) {
    block::Table table{.columns = {{Text::tr("Step")}, {Text::tr("Figure"), true, 0.3}}, .form = true};
    for (const SumLine& term : own.terms)
        table.rows.push_back({{capitalised(term.label), term.text()}});
    for (const QString& step : {Text::tr("What the PCs did"), Text::tr("Tactic"), QString("d100"), Text::tr("Total"),
                                Text::tr("Share lost"), Text::tr("Fatigue and move")})
        table.rows.push_back({{step}});
    return {side.name, side.colour, {table}};
}

block::Table marginTable() {
    block::Table table{{{Text::tr("Margin")}, {Text::tr("Winner")}, {Text::tr("Loser")}}};
    const auto cell = [](const Lot& lot) {
        const QString fatigue = pick(lot.fatigue, {{}, Text::tr("moderate"), Text::tr("serious")});
        return dotted({fill("%1%", lot.percent), fatigue, moveText(lot)});
    };
    for (const MarginRow& row : marginRows())
        table.rows.push_back({{marginsText(row), cell(row.winner), cell(row.loser)}});
    return table;
}

block::Table tacticsTable() {
    block::Table table{{{Text::tr("Against")}}};
    for (const Tactic own : allOf<Tactic>()) {
        table.columns.push_back({capitalised(label(own)), true});
        Row row{{capitalised(label(own))}};
        for (const Tactic foe : allOf<Tactic>()) {
            const std::optional<Clash> clash = clashOf(own, foe);
            row.cells << (!clash                 ? QString("–")
                          : clash->toLosses != 0 ? signedText(clash->toLosses) + '%'
                                                 : clashText(*clash));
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
Paragraph bonusList(const QString& lead, const std::vector<Item>& items) {
    QStringList parts;
    for (const Item item : items)
        parts << fill("%1 %2", label(item), signedText(bonusOf(item)));
    return {parts.join(", ") + '.', capitalised(lead) + ':'};
}

Panel situationPanel() {
    Panel panel{Text::tr("Numbers and circumstances")};
    QStringList ratios;
    for (const RatioStep& step : ratioSteps())
        ratios << fill("%1 %2", twoPlaces(step.halves / 2.0), signedText(step.bonus));
    panel.parts.emplace_back(Paragraph{fill(Text::tr("%1, and +10 for each further 10."), ratios.join(", ")),
                                       Text::tr("A ratio of at least:")});
    for (const Group group : {Group::Morale, Group::Environment, Group::Ground, Group::Defence, Group::Immunity}) {
        std::vector<Circumstance> members = allOf<Circumstance>();
        std::erase_if(members, [group](Circumstance one) { return groupOf(one) != group; });
        panel.parts.emplace_back(bonusList(label(group), members));
    }
    panel.parts.emplace_back(bonusList(Text::tr("fatigue"), std::vector{Fatigue::Moderate, Fatigue::Serious}));
    panel.parts.emplace_back(bonusList(Text::tr("the PCs"), allOf<Exploit>()));
    return panel;
}

Panel classPanel() {
    QStringList parts;
    int from = 0;
    for (const ForceClass one : allOf<ForceClass>()) {
        parts << fill(Text::tr("%1 from %2 (%3)"), label(one), from, ratingOf(one));
        from = one == ForceClass::Elite ? from : topOf(one) + 1;
    }
    return {
        Text::tr("Classes"),
        {},
        {Paragraph{parts.join(", ") + '.', Text::tr("By basic rating, with the rating of a class that is picked:")}}};
}

Card tacticCard(const SideView& side, Tactic tactic) {
    QStringList effects;
    for (const Tactic foe : allOf<Tactic>()) {
        const std::optional<Clash> clash = clashOf(tactic, foe);
        if (const QString effect = clash ? clashText(*clash) : Text::tr("no battle"); !effect.isEmpty())
            effects << fill("%1: %2", capitalised(label(foe)), effect);
    }
    return {.title = capitalised(label(tactic)),
            .subtitle = side.name,
            .colour = side.colour,
            .text = fill(Text::tr("Against… %1"), dotted(effects))};
}

Card sideCard(const SideView& side, const std::optional<RatingView>& rating, const ContestView::Party& roll) {
    return {.title = side.name,
            .subtitle = rating ? capitalised(label(rating->forceClass)) : QString(),
            .colour = side.colour,
            .figures = {{Text::tr("Soldiers"), side.troops.empty() ? "?" : side.headcount.text()},
                        {Text::tr("Rating"), rating ? toText(rating->battle) : "?"},
                        {Text::tr("To the d100"), roll.termsAreAll ? signedText(roll.bonus()) : "?"}},
            .text = capitalised(listed(side.circumstances)),
            .emblems = emblems({side.emblem})};
}

} // namespace

PrintedParts RatedView::print(const BattleView& view) const {
    PrintedParts parts{forcesPair(view, forcesTable)};
    Pair ratings;
    Pair forms;
    for (const Side which : bothSides) {
        const SideView& side = view.sides[which];
        const ContestView::Party& roll = view.contest.value().sides[which];
        (which == FirstSide ? ratings.left : ratings.right) = ratingPanel(side, detailOf(view, which).rating);
        (which == FirstSide ? forms.left : forms.right) = formPanel(side, roll);
        parts.cards.push_back(sideCard(side, detailOf(view, which).rating, roll));
        for (const Tactic tactic : allOf<Tactic>())
            parts.cards.push_back(tacticCard(side, tactic));
    }
    parts.workings = {Heading{3, Text::tr("The ratings")}, ratings};
    parts.worksheet = {parts.forces,   Heading{3, Text::tr("The roll")},
                       forms,          Heading{3, Text::tr("Tactics"), tacticsKey()},
                       tacticsTable(), Heading{3, Text::tr("The margin"), Text::tr("Losses, fatigue and move.")},
                       marginTable()};
    return parts;
}

std::vector<Panel> RatedView::referenceTables(const HouseRules& /*rules*/) const {
    return {classPanel(),
            situationPanel(),
            {Text::tr("Tactics against tactics"),
             {},
             {tacticsTable(), Paragraph{.text = tacticsKey(), .voice = block::Voice::Aside}}},
            {Text::tr("Losses, fatigue and move"), {}, {marginTable()}}};
}

} // namespace warledger::rated
