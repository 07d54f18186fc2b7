// A rule-set battle on paper: its forces, cards, worksheet, reference and timeline.

#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/systems/custom/System.h"
#include "core/systems/custom/View.h"
#include "core/view/SystemView.h"
#include "core/view/Words.h"

namespace warledger::custom {
namespace {

using block::RowStyle;

/// Values that nobody in the table has are left out.
block::Table rosterTable(const QString& title, const std::vector<CardView>& cards) {
    block::Table table{{{title}, {Text::tr("Count"), true}}};
    for (const CardView& card : cards)
        table.rows.push_back({{card.name, card.count}, RowStyle::Plain, card.emblem});
    for (std::size_t at = 0; !cards.empty() && at < cards.front().values.size(); ++at) {
        const auto isBlank = [at](const CardView& card) {
            return card.values[at].second == "0" || card.values[at].second == Text::tr("no");
        };
        if (std::ranges::all_of(cards, isBlank))
            continue;
        table.columns.push_back({cards.front().values[at].first, true});
        for (std::size_t row = 0; row < cards.size(); ++row)
            table.rows[row].cells << cards[row].values[at].second;
    }
    return trimmed(table);
}

/// Half a page has room for few columns.
bool isWide(const RuleSet& rules) {
    constexpr std::size_t mostColumns = 3;
    return rules.sheets[Roller::Unit].values.size() > mostColumns;
}

block::Table narrowTroops(const BattleView& view, Side side) {
    const FieldView& field = fieldViewOf(view);
    const bool hasOwnTable = isWide(*field.rules) && view.sides[side].showsStatistics;
    return rosterTable(Text::tr("Troops"), hasOwnTable ? std::vector<CardView>() : field.units[side]);
}

std::vector<Block> wideTables(const BattleView& view) {
    const FieldView& field = fieldViewOf(view);
    std::vector<Block> blocks;
    for (const Side side : bothSides) {
        if (isWide(*field.rules) && view.sides[side].showsStatistics && !field.units[side].empty())
            blocks.emplace_back(rosterTable(view.sides[side].name, field.units[side]));
    }
    return blocks;
}

block::Card paperCard(const BattleView& view, Side side, const CardView& card) {
    constexpr std::size_t mostFigures = 6;
    constexpr int mostBoxes = 40;
    const bool isSide = card.member < 2;
    Figures figures = card.figures.size() > 1 ? card.figures : card.values;
    std::erase_if(figures, [](const auto& figure) { return figure.second == Text::tr("no"); });
    const Figures rest(figures.begin() + static_cast<std::ptrdiff_t>(std::min(figures.size(), mostFigures)),
                       figures.end());
    figures.resize(figures.size() - rest.size());
    return {.title = card.name,
            .subtitle = isSide ? fieldViewOf(view).rules->name : dotted({view.sides[side].name, card.count}),
            .colour = view.sides[side].colour,
            .figures = figures,
            .text = dotted({capitalised(card.states.join(", ")), figuresText(rest)}),
            .boxesLabel = card.bar ? card.bar->title : QString(),
            .boxes = card.bar && card.bar->full <= mostBoxes ? card.bar->full : 0,
            .emblems = emblems({card.emblem, view.sides[side].emblem})};
}

/// A row for each roll that everybody of a kind makes in a round, and for each one's bar.
block::Table roundsForm(const BattleView& view) {
    const FieldView& field = fieldViewOf(view);
    const RuleSet& rules = *field.rules;
    block::Table form{{{rules.unitsAct ? Text::tr("Round") : Text::tr("Step")}}};
    for (const Side side : bothSides) {
        form.rows.push_back({{view.sides[side].name}, RowStyle::Band});
        const std::vector<CardView> own{field.sides[side]};
        for (const Roller kind : {Roller::Hero, Roller::Side, Roller::Unit}) {
            QStringList rows;
            for (const ruleset::StepCode& step : rules.steps) {
                for (const auto& [roller, name] : step.rolls) {
                    if (roller == kind && kind != Roller::Unit && step.part == ruleset::StepCode::Part::Round)
                        rows << fill(Text::tr("%1 roll"), name);
                }
            }
            const std::vector<ruleset::Quantity>& shown = rules.sheets[kind].shown;
            for (const ruleset::Quantity& track : shown) {
                if (track.full)
                    rows << track.title;
            }
            rows.removeDuplicates();
            if (kind != Roller::Side && !rows.isEmpty())
                rows = QStringList{rows.join(", ")};
            for (const CardView& card : kind == Roller::Side   ? own
                                        : kind == Roller::Hero ? field.heroes[side]
                                                               : field.units[side]) {
                for (const QString& row : std::as_const(rows))
                    form.rows.push_back({{kind == Roller::Side ? row : fill("%1: %2", card.name, row)}});
            }
        }
    }
    return form;
}

block::Table endingTable(const BattleView& view) {
    const FieldView& field = fieldViewOf(view);
    const std::vector<ruleset::Quantity>& shown = field.rules->sheets[Roller::Unit].shown;
    const auto bar = std::ranges::find_if(shown, [](const ruleset::Quantity& one) { return bool(one.full); });
    block::Table table{{{Text::tr("Unit")}, {bar == shown.end() ? QString() : bar->title, true}, {Text::tr("State")}}};
    for (const Side side : bothSides) {
        table.rows.push_back({{view.sides[side].name}, RowStyle::Band});
        for (const CardView& card : field.units[side])
            table.rows.push_back(
                {{card.name, card.bar ? fill(Text::tr("%1 of %2"), card.bar->left, card.bar->full) : QString(),
                  card.out ? Text::tr("Off the field") : capitalised(card.states.join(", "))},
                 RowStyle::Plain,
                 card.emblem});
    }
    return table;
}

block::Panel panelOf(const ruleset::Table& table) {
    block::Table grid{{{table.by}}};
    for (const QString& heading : table.columns.headings)
        grid.columns.push_back({heading, table.words.isEmpty()});
    if (table.columns.headings.isEmpty())
        grid.columns.push_back({table.title, table.words.isEmpty()});
    for (qsizetype row = 0; const QStringList& cells : table.texts)
        grid.rows.push_back({QStringList{table.rows.headings[row++]} + cells});
    block::Panel panel{table.title};
    if (!table.about.isEmpty())
        panel.parts.emplace_back(block::Paragraph{table.about});
    // A wide table of words would not fit a column of the page, so each row becomes a sentence.
    constexpr std::size_t mostColumns = 5;
    if (table.words.isEmpty() || grid.columns.size() <= mostColumns) {
        panel.parts.emplace_back(grid);
        return panel;
    }
    for (qsizetype row = 0; const QStringList& cells : table.texts) {
        QStringList clauses;
        for (const QString& word : table.words) {
            QStringList columns;
            for (qsizetype at = 0; at < cells.size(); ++at)
                columns << (cells[at] == word ? QStringList{table.columns.headings[at]} : QStringList());
            if (!columns.isEmpty())
                clauses << fill("%1: %2.", capitalised(ruleset::spaced(word)), columns.join(", "));
        }
        panel.parts.emplace_back(block::Paragraph{clauses.join(' '), capitalised(table.rows.headings[row++]) + '.'});
    }
    return panel;
}

class RuleSetView : public SystemView {
public:
    void describe(const ViewInProgress& subject) const override { describeBattle(subject); }
    void recount(TaleRecorder& recorder) const override { recountBattle(recorder); }

    PrintedParts print(const BattleView& view) const override {
        const FieldView& field = fieldViewOf(view);
        const RuleSet& rules = *field.rules;
        PrintedParts parts{forcesPair(view, narrowTroops)};
        for (const Side side : bothSides) {
            if (rules.heroesAct)
                (side == FirstSide ? parts.forces.left : parts.forces.right).parts.back() =
                    rosterTable(Text::tr("Heroes"), field.heroes[side]);
            if (!rules.unitsAct)
                parts.cards.push_back(paperCard(view, side, field.sides[side]));
            for (const bool isUnit : {true, false}) {
                for (const CardView& card : (isUnit ? field.units : field.heroes)[side]) {
                    if (isUnit ? rules.unitsAct : rules.heroesAct)
                        parts.cards.push_back(paperCard(view, side, card));
                }
            }
        }
        parts.workings = wideTables(view);
        parts.worksheet = {parts.forces};
        parts.worksheet.insert(parts.worksheet.end(), parts.workings.begin(), parts.workings.end());
        parts.worksheet.emplace_back(block::Heading{3, Text::tr("Round by round")});
        addForm(parts, roundsForm(view), view, 0.62, 5, rules.unitsAct ? 12 : 8);
        if (rules.unitsAct && view.ending)
            parts.workings.insert(parts.workings.end(),
                                  {block::Heading{3, Text::tr("How the units ended")}, endingTable(view)});
        return parts;
    }

    std::vector<block::Panel> referenceTables(const HouseRules& houseRules) const override {
        const std::shared_ptr<const RuleSet> rules = ruleSetOf(houseRules);
        std::vector<block::Panel> panels;
        std::ranges::transform(rules->tables, std::back_inserter(panels), panelOf);
        for (const Roller kind : {Roller::Side, Roller::Unit, Roller::Hero}) {
            block::Table table{{{Text::tr("Value")}, {Text::tr("Is")}, {Text::tr("By default")}}};
            for (const ruleset::Quantity& value : rules->sheets[kind].values)
                table.rows.push_back({{value.key, value.rangeText(), value.startText}});
            if (!table.rows.empty())
                panels.push_back({kind == Roller::Side   ? Text::tr("A side’s values")
                                  : kind == Roller::Unit ? Text::tr("A troop line’s values")
                                                         : Text::tr("A hero’s values"),
                                  {},
                                  {table}});
        }
        return panels;
    }

    TimelinePicture timeline(const BattleView& view, const Ink& ink, QSizeF size) const override {
        return tracksPicture(view, capitalised(fieldViewOf(view).pieces), ink, size);
    }
};

} // namespace

const SystemView& systemView() {
    static const RuleSetView view;
    return view;
}

} // namespace warledger::custom
