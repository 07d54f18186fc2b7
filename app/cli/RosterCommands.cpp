#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "core/base/Text.h"
#include "core/exchange/battlefile/Json.h"
#include "core/exchange/roster/Roster.h"

#include <QJsonArray>

#include <algorithm>
#include <set>

namespace warledger::cli {
namespace {

QList<QCommandLineOption> readingOptions() {
    return {{"armour", Text::tr("How to read an AC that the file does not explain."), "ascending|descending|from0"},
            {"encoding", Text::tr("The file's encoding, such as windows-1252. The default is UTF-8."), "NAME", "UTF-8"},
            {"sheet", Text::tr("A workbook's sheet. The default is the first that holds a roster."), "NAME|NUMBER"},
            {"morale", Text::tr("What the file's morale scores are rolled on."), "2d6|2d10"},
            {"as", Text::tr("What the rows are."), "troops|heroes"},
            {"abilities", Text::tr("How ability scores turn into modifiers."), "oldSchool|fifth"},
            {"columns", Text::tr("What columns mean, such as \"level=hd,hd=none\"."), "HEADING=MEANING,..."},
            {"skip-bad-rows", Text::tr("Leave out the rows that have errors, instead of refusing the file.")}};
}

std::optional<qsizetype> choice(const Invocation& call, const QString& option, const QStringList& choices) {
    if (!call.has(option))
        return std::nullopt;
    if (!choices.contains(call.value(option)))
        wrongUsage(fill(Text::tr("--%1 takes %2 or %3, not \"%4\"."), option,
                        choices.first(choices.size() - 1).join(", "), choices.last(), call.value(option)));
    return choices.indexOf(call.value(option));
}

ImportOptions optionsOf(const Invocation& call) {
    ImportOptions options;
    if (const auto scale = choice(call, "armour", {"ascending", "descending", "from0"}))
        options.armour = static_cast<ArmourScale>(*scale);
    if (const auto scale = choice(call, "abilities", enumKeys<AbilityScale>()))
        options.abilities = static_cast<AbilityScale>(*scale);
    if (const auto scale = choice(call, "morale", {"2d6", "2d10"}))
        options.morale = static_cast<MoraleScale>(*scale);
    if (const auto rows = choice(call, "as", {"troops", "heroes"}))
        options.heroes = *rows == 1;
    return options;
}

std::vector<ImportField> remapped(const SourceSheet& sheet, const QString& wishes) {
    std::vector<ImportField> fields = sheet.fields;
    for (const QString& wish : wishes.split(',', Qt::SkipEmptyParts)) {
        const QString heading = wish.section('=', 0, -2).trimmed();
        const QString meaning = wish.section('=', -1).trimmed();
        const auto column = std::ranges::find_if(
            sheet.headings, [&](const QString& own) { return own.compare(heading, Qt::CaseInsensitive) == 0; });
        const ImportField field = fieldOfHeading(meaning);
        if (column == sheet.headings.end())
            wrongUsage(fill(Text::tr("--columns: there is no column \"%1\". The file has %2."), heading,
                            sheet.headings.join(", ")));
        if (field == ImportField::Ignored && meaning != "none")
            wrongUsage(fill(Text::tr("--columns: \"%1\" is not a meaning such as name, count, worth, ac, hd or none."),
                            meaning));
        std::ranges::replace(fields, field, ImportField::Ignored);
        fields[column - sheet.headings.begin()] = field;
    }
    return fields;
}

struct ReadRoster : RosterImport {
    QString source; ///< what it was recognised as
    QStringList sheets;
};

ReadRoster readRoster(const Invocation& call, const QStringList& paths, ImportOptions options) {
    // A message about one of several files names that file itself.
    const QString path = paths.size() == 1 ? paths.first() : fill(Text::tr("%1 files"), paths.size());
    const SourceSheet sheet = orRefuse(readFiles(paths, call.value("encoding"), call.value("sheet")), path);
    if (!call.value("columns").isEmpty())
        options.fields = remapped(sheet, call.value("columns"));
    const auto catalogue = Catalogue::load();
    ReadRoster roster{interpret(sheet, options, catalogue.value_or(Catalogue())), sheet.description(),
                      sheet.sheetNames};
    if (!catalogue)
        roster.messages.push_back({Severity::Warning, catalogue.error().message});

    std::erase_if(roster.rows, [](const ImportRow& row) { return row.isFaulty(); });
    QStringList errors = roster.texts(Severity::Error);
    if (!errors.isEmpty() && (!call.has("skip-bad-rows") || roster.rows.empty())) {
        constexpr qsizetype mostShown = 200;
        if (const qsizetype more = errors.size() - mostShown; more > 1)
            errors = errors.first(mostShown) << fill(Text::tr("There are %1 more errors."), more);
        refuse(path, errors.join('\n' + path + ": "));
    }
    return roster;
}

QJsonArray listOf(const SpellSlots& spellSlots) {
    QJsonArray list;
    for (const int count : spellSlots)
        list.append(count);
    return list;
}

QJsonObject jsonOf(const ImportRow& row) {
    QJsonObject json;
    if (const HeroStats& hero = row.hero.stats; row.isHero) {
        json = {{"name", row.name()},
                {"attack", hero.attack},
                {"hp", row.condition.supplies.hp},
                {"maxHp", hero.maxHp},
                {"pc", hero.pc},
                {"fighterLevel", hero.fighterLevel},
                {"int", hero.intelligence},
                {"wis", hero.wisdom},
                {"cha", hero.charisma},
                {"tracked", hero.tracked},
                {"casterLevel", hero.casterLevel},
                {"spellSlots", listOf(row.condition.supplies.spellSlots)},
                {"maxSlots", listOf(hero.maxSlots)},
                {"engagement", "engaged"}};
    } else {
        const Creature creature = row.troop.stats.creature();
        json = {{"name", row.name()},
                {"count", row.troop.count},
                {"worth", row.troop.stats.worth.toDouble()},
                {"kind", enumKey(creature.kind)},
                {"ac", creature.ac},
                {"attack", creature.attack},
                {"hd", creature.hd.toDouble()},
                {"morale", creature.morale},
                {"mindless", creature.mindless},
                {"ranged", creature.ranged},
                {"unitSize", row.troop.stats.individualsPerUnit()}};
    }
    battlefile::putAbilities(json, row.isHero ? "spells" : "abilities",
                             row.isHero ? row.hero.stats.spells : row.troop.stats.abilities);
    return json;
}

std::vector<const ImportRow*> firstOfEachArmy(const RosterImport& roster) {
    std::vector<const ImportRow*> firsts;
    std::set<QString> seen{QString()};
    for (const ImportRow& row : roster.rows)
        if (seen.insert(row.army.toCaseFolded()).second)
            firsts.push_back(&row);
    return firsts;
}

QJsonObject jsonOf(const ReadRoster& roster) {
    QJsonArray troops;
    QJsonArray heroes;
    QJsonArray armies;
    for (const ImportRow& row : roster.rows)
        (row.isHero ? heroes : troops).append(jsonOf(row));
    for (const ImportRow* row : firstOfEachArmy(roster))
        armies.append(QJsonObject{{"name", row->army}, {"faction", row->faction}});
    return {{"source", roster.source},
            {"sheets", QJsonArray::fromStringList(roster.sheets)},
            {"armies", armies},
            {"troops", troops},
            {"heroes", heroes},
            {"warnings", QJsonArray::fromStringList(roster.texts(Severity::Error) + roster.texts(Severity::Warning))},
            {"notes", QJsonArray::fromStringList(roster.texts(Severity::Note))}};
}

QString aligned(const QList<QStringList>& rows) {
    QList<qsizetype> widths(rows.first().size());
    for (const QStringList& row : rows)
        for (qsizetype at = 0; at < row.size(); ++at)
            widths[at] = std::max(widths[at], std::min<qsizetype>(row[at].size(), 40));
    QString text;
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype at = 0; at < row.size(); ++at)
            line += row[at].leftJustified(widths[at]) + "  ";
        text += line.trimmed() + '\n';
    }
    return text + '\n';
}

QString tableOf(const RosterImport& roster, bool heroes) {
    QList<QStringList> lines(1);
    for (const ImportField field : shownFields(heroes))
        lines.first().append(label(field));
    if (!firstOfEachArmy(roster).empty())
        lines.first() << label(ImportField::Army) << label(ImportField::Faction);
    for (const ImportRow& row : roster.rows) {
        if (row.isHero != heroes)
            continue;
        lines.emplace_back();
        for (const ImportField field : shownFields(heroes))
            lines.last().append(row.text(field) + (row.mark(field) ? "*" : ""));
        (lines.last() << row.army << row.faction).resize(lines.first().size());
    }
    return lines.size() > 1 ? aligned(lines) : QString();
}

QString remarksOf(const ReadRoster& roster) {
    QString text = fill(Text::tr("Read as %1.\n"), roster.source);
    for (const ImportMessage& message : roster.messages)
        text += (message.severity == Severity::Error     ? Text::tr("Left out: ")
                 : message.severity == Severity::Warning ? Text::tr("Warning: ")
                                                         : Text::tr("Note: ")) +
                message.text + '\n';
    return text;
}

void showRoster(const Invocation& call) {
    const ReadRoster roster = readRoster(call, call.argumentsFrom(0), optionsOf(call));
    if (call.has("json"))
        return call.print(jsonOf(roster), {});
    call.print({}, tableOf(roster, false) + tableOf(roster, true) +
                       Text::tr("* marks a guess or a default. AC is ascending.\n") + remarksOf(roster));
}

void importRoster(const Invocation& call) {
    const QString army = call.value("army").trimmed();
    ImportOptions options = optionsOf(call);
    const QString path = call.argument(0);
    if (call.has("army"))
        orRefuse(validateName(army), "--army");
    CampaignChange change(path);
    options.armourBase = armourBase(change.campaign().settings().houseRules);
    ReadRoster roster = readRoster(call, call.argumentsFrom(1), options);
    for (ImportRow& row : roster.rows) {
        if (!army.isEmpty())
            std::tie(row.army, row.faction) = std::pair(army, QString());
        if (!row.isHero && row.army.isEmpty())
            wrongUsage(fill(Text::tr("--army is needed, as the file names no army for %1."), row.name()));
        settlePc(row, change.campaign(), army);
    }
    const Namesakes namesakes = call.has("update-heroes") ? Namesakes::Update : Namesakes::Add;
    QStringList known;
    for (const HeroId hero : namesakesOf(change.campaign(), roster.rows, army))
        if (hero)
            known.append(change.campaign().nameOf(hero));
    if (!known.isEmpty() && namesakes == Namesakes::Add)
        roster.messages.push_back(
            {Severity::Warning, fill(Text::tr("The campaign already has a hero of each of these names, and now has a "
                                              "second: %1. To update heroes instead, import with --update-heroes."),
                                     listOfSome(known))});
    ImportTotals totals;
    QString joined = army;
    const auto edit = [&](Campaign& campaign) {
        return addRows(campaign, roster.rows, army, namesakes).map([&](const ImportTotals& added) {
            totals = added;
            joined = added.firstArmy ? campaign.nameOf(added.firstArmy) : army;
        });
    };
    change.commit(edit, [&] {
        QJsonObject json = jsonOf(roster);
        json["army"] = joined;
        json["updated"] = QJsonArray::fromStringList(totals.updated > 0 ? known : QStringList());
        QStringList armies;
        for (const ImportRow* row : firstOfEachArmy(roster))
            armies.append(row->army);
        const QString done = totals.updated == std::ssize(roster.rows)
                                 ? fill(Text::tr("Updated %1.\n"), listOfSome(known))
                             : !totals.firstArmy ? fill(Text::tr("Added %1.\n"), totals.toString())
                                                 : fill(Text::tr("Added %1 to %2.\n"), totals.toString(),
                                                        armies.size() > 1 ? listOfSome(armies) : joined);
        call.print(json, done + remarksOf(roster));
    });
}

} // namespace

Command rosterCommand() {
    return {"roster",
            Text::tr("Show the troops and heroes that an import would read."),
            {"FILE..."},
            readingOptions(),
            showRoster};
}

Command importCommand() {
    return {"import",
            Text::tr("Add the troops and heroes of files or folders to armies."),
            {"CAMPAIGN", "FILE..."},
            readingOptions() << QCommandLineOption("army",
                                                   Text::tr("The army that they all join, which is made if need be. "
                                                            "Without it, each joins the army that its row names."),
                                                   "NAME")
                             << QCommandLineOption(
                                    "update-heroes",
                                    Text::tr("Update heroes of the same name, instead of adding them again.")),
            importRoster};
}

} // namespace warledger::cli
