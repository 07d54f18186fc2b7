#include "core/report/SituationReport.h"

#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/view/Words.h"

#include <algorithm>
#include <cmath>

namespace warledger {
namespace {

struct SituationSection {
    QString title;
    block::Table table;
    std::size_t shown = 0; ///< of its rows
};

std::vector<SituationSection> sectionsOf(const SituationView& war, bool everyArmy) {
    block::Table armies{{{Text::tr("Army"), false, 0.23},
                         {Text::tr("Soldiers"), true, 0.13},
                         {Text::tr("Where"), false, 0.34},
                         {Text::tr("Food"), false, 0.3}}};
    for (const ArmySituation& army : war.armies) {
        if (everyArmy || !army.where.isEmpty() || army.food)
            armies.rows.push_back({{army.name, army.headcount.text(), army.where, reserveText(army.food)}});
    }
    block::Table places{
        {{Text::tr("Place"), false, 0.23}, {Text::tr("State"), false, 0.47}, {Text::tr("Stores"), false, 0.3}}};
    for (const SiegeSituation& siege : war.sieges)
        places.rows.push_back({{siege.place, siege.text, reserveText(siege.food)}});
    for (const PlaceSituation& place : war.places) {
        if (place.food && !place.besieged)
            places.rows.push_back(
                {{place.name, place.holder.isEmpty() ? QString() : fill(Text::tr("Held by %1"), place.holder),
                  reserveText(place.food)}});
    }
    block::Table factions{
        {{Text::tr("Faction"), false, 0.23}, {Text::tr("Holds"), false, 0.47}, {Text::tr("Treasury"), false, 0.3}}};
    for (const FactionSituation& faction : war.factions) {
        constexpr qsizetype mostNamed = 8;
        QStringList held = faction.places;
        if (held.size() > mostNamed + 1)
            held = held.first(mostNamed) << fill(Text::tr("%1 more"), held.size() - mostNamed);
        if (faction.coin || !held.isEmpty())
            factions.rows.push_back({{faction.name, listed(held), reserveText(faction.coin)}});
    }
    block::Table captives{{{Text::tr("Who, and on what terms"), false, 1}}};
    for (const QString& captive : war.captives)
        captives.rows.push_back({{captive}});
    block::Table due{
        {{Text::tr("Date"), false, 0.23}, {Text::tr("When"), false, 0.13}, {Text::tr("What"), false, 0.64}}};
    for (const Due& one : war.due) {
        constexpr qsizetype longest = 200;
        QString text = one.text.simplified();
        if (text.size() > longest)
            text = cutTo(text, longest) + QChar(0x2026);
        due.rows.push_back({{war.calendar.format(one.day), whenText(one.day, war.today), text}});
    }
    std::vector<SituationSection> sections{{Text::tr("Where everyone is"), armies},
                                           {Text::tr("Sieges and stores"), places},
                                           {Text::tr("Places and coin"), factions},
                                           {Text::tr("Captives"), captives},
                                           {Text::tr("What falls due"), due}};
    std::erase_if(sections, [](const SituationSection& section) { return section.table.rows.empty(); });
    return sections;
}

/// A generous guess at a row's height, in lines of text.
double linesOf(const block::Table& table, const block::Row& row) {
    constexpr double lettersAcross = 88;
    double lines = 1;
    for (qsizetype cell = 0; cell < row.cells.size(); ++cell)
        lines = std::max(lines, std::ceil(static_cast<double>(row.cells[cell].size()) /
                                          (table.columns[static_cast<std::size_t>(cell)].share * lettersAcross)));
    return lines + 0.35;
}

void appendSection(std::vector<Block>& blocks, SituationSection section) {
    std::vector<block::Row>& rows = section.table.rows;
    const std::size_t left = rows.size() - section.shown;
    rows.resize(section.shown);
    block::Table table = trimmed(std::move(section.table));
    if (left > 0)
        table.rows.push_back({{fill(Text::tr("And %1 more"), left)}, block::RowStyle::Band});
    blocks.emplace_back(block::Heading{3, section.title});
    blocks.emplace_back(std::move(table));
}

} // namespace

QString reserveText(const std::optional<ReserveView>& reserve) {
    return reserve ? fill("%1: %2", reserve->amount, reserve->lasts) : QString();
}

Report situationReport(const SituationView& war) {
    const QString date = war.calendar.formatLong(war.today);
    Report report{fill(Text::tr("The situation on %1"), war.calendar.format(war.today)), editionName(war.audience)};
    report.blocks.emplace_back(block::Heading{1, Text::tr("The situation"), dotted({war.title, date})});
    std::vector<SituationSection> sections = sectionsOf(war, true);
    if (sections.empty())
        report.blocks.emplace_back(block::Paragraph{Text::tr("No army has been mustered yet.")});
    // The sections take a row each in turn, until the page is full.
    constexpr double pageLines = 65;
    constexpr double sectionLines = 4.5;
    double room = pageLines - sectionLines * static_cast<double>(sections.size());
    for (bool grew = true; std::exchange(grew, false);) {
        for (SituationSection& section : sections) {
            const std::vector<block::Row>& rows = section.table.rows;
            if (section.shown < rows.size() && linesOf(section.table, rows[section.shown]) <= room) {
                room -= linesOf(section.table, rows[section.shown++]);
                grew = true;
            }
        }
    }
    for (SituationSection& section : sections)
        appendSection(report.blocks, std::move(section));
    return report;
}

std::vector<Block> situationSections(const SituationView& war) {
    std::vector<Block> blocks;
    for (SituationSection& section : sectionsOf(war, false)) {
        section.shown = section.table.rows.size();
        appendSection(blocks, std::move(section));
    }
    return blocks;
}

} // namespace warledger
