#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/report/Contents.h"
#include "core/report/SystemPaper.h"
#include "core/systems/rated/System.h"
#include "core/systems/rated/Timeline.h"
#include "core/systems/rated/View.h"
#include "core/view/Words.h"

namespace warledger::rated {
namespace {

using block::Card;
using block::Heading;
using block::Pair;
using block::Panel;
using block::Paragraph;
using block::Row;
using block::RowStyle;

Panel ratingPanel(const BattleView& view, Side side) {
    const RatedSideView& own = ratedView(view).sides[side];
    Panel panel{view.sides[side].name, view.sides[side].colour};
    if (!own.battleRating || !own.basicRating || !own.forceClass) {
        panel.parts.emplace_back(Paragraph{.text = Text::tr("Its rating is not known."), .voice = block::Voice::Aside});
        return panel;
    }
    block::Table table{{{Text::tr("For")}, {Text::tr("Points"), true}}};
    for (const Figure& line : own.basicWorking)
        table.rows.push_back({{capitalised(line.label), line.text()}});
    table.rows.push_back(
        {{fill(Text::tr("Basic rating (%1)"), label(*own.forceClass)), toText(*own.basicRating)}, RowStyle::Total});
    for (const Figure& line : own.battleWorking) {
        if (!line.isBase)
            table.rows.push_back({{capitalised(line.label), line.text()}});
    }
    table.rows.push_back({{Text::tr("Battle rating"), toText(*own.battleRating)}, RowStyle::Total});
    panel.parts.emplace_back(table);
    return panel;
}

Panel formPanel(const BattleView& view, Side side) {
    const RatedSideView& own = ratedView(view).sides[side];
    block::Table table{.columns = {{Text::tr("Step")}, {Text::tr("Figure"), true, 0.3}}, .form = true};
    for (const Figure& term : own.terms)
        table.rows.push_back({{capitalised(term.label), term.text()}});
    for (const QString& step : {Text::tr("What the PCs did"), Text::tr("Tactic"), QString("d100"), Text::tr("Total"),
                                Text::tr("Share lost"), Text::tr("Fatigue and move")})
        table.rows.push_back({{step}});
    return {view.sides[side].name, view.sides[side].colour, {table}};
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

class RatedPaper : public SystemPaper {
public:
    QStringList sideFacts(const BattleView& view, Side side) const override {
        const RatedSideView& own = ratedView(view).sides[side];
        if (!own.forceClass || !own.battleRating)
            return {};
        return {label(*own.forceClass), fill(Text::tr("battle rating %1"), *own.battleRating)};
    }

    block::Table forcesTable(const BattleView& view, Side side) const override {
        const std::vector<RatedLineView>& lines = ratedView(view).sides[side].lines;
        block::Table table{
            {{Text::tr("Troops")}, {Text::tr("Count"), true}, {Text::tr("HD"), true}, {Text::tr("Traits")}}};
        for (std::size_t line = 0; const TroopView& troop : view.sides[side].troops) {
            Row row{{troopName(troop), troop.count.text()}};
            if (line < lines.size())
                row.cells << toText(lines[line].hd) << lines[line].traits;
            table.rows.push_back(row);
            ++line;
        }
        return table;
    }

    std::vector<Block> workings(const BattleView& view) const override {
        return {Heading{3, Text::tr("The ratings")}, Pair{ratingPanel(view, FirstSide), ratingPanel(view, SecondSide)}};
    }

    /// A card a side, and its tactics, to be laid face down.
    std::vector<Card> cards(const BattleView& view) const override {
        std::vector<Card> all;
        for (const Side which : bothSides) {
            const SideView& side = view.sides[which];
            const RatedSideView& own = ratedView(view).sides[which];
            all.push_back({.title = side.name,
                           .subtitle = own.forceClass ? capitalised(label(*own.forceClass)) : QString(),
                           .colour = side.colour,
                           .figures = {{Text::tr("Soldiers"), side.troops.empty() ? "?" : side.headcount.text()},
                                       {Text::tr("Rating"), own.battleRating ? toText(*own.battleRating) : "?"},
                                       {Text::tr("To the d100"), own.termsAreAll ? signedText(own.bonus()) : "?"}},
                           .text = capitalised(listed(side.circumstances)),
                           .emblems = emblems({side.emblem})});
            for (const Tactic tactic : allOf<Tactic>())
                all.push_back(tacticCard(side, tactic));
        }
        return all;
    }

    std::vector<Block> worksheet(const BattleView& view) const override {
        return {forcesPair(view),
                Heading{3, Text::tr("The roll")},
                Pair{formPanel(view, FirstSide), formPanel(view, SecondSide)},
                Heading{3, Text::tr("Tactics"), tacticsKey()},
                tacticsTable(),
                Heading{3, Text::tr("The margin"), Text::tr("Losses, fatigue and move.")},
                marginTable()};
    }

    std::vector<Panel> referenceTables(const HouseRules& /*rules*/) const override {
        return {classPanel(),
                situationPanel(),
                {Text::tr("Tactics against tactics"),
                 {},
                 {tacticsTable(), Paragraph{.text = tacticsKey(), .voice = block::Voice::Aside}}},
                {Text::tr("Losses, fatigue and move"), {}, {marginTable()}}};
    }

    double timelineHeight(const BattleView& view, const Ink& ink) const override { return totalsHeight(view, ink); }
    std::unique_ptr<TimelinePicture> timeline(const BattleView& view, const Ink& ink, QSizeF size) const override {
        return totalsPicture(view, ink, size);
    }
};

} // namespace

const SystemPaper& paper() {
    static const RatedPaper part;
    return part;
}

} // namespace warledger::rated
