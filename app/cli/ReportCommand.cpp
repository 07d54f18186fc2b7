#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "app/cli/Editions.h"
#include "core/base/Text.h"
#include "core/report/Compose.h"
#include "core/report/Export.h"
#include "core/storage/CampaignFile.h"
#include "core/view/CampaignView.h"

#include <QJsonArray>

namespace warledger::cli {
namespace {

/// A name in the same letter case wins. Namesakes are told apart as "Name #2", in the order of the war.
BattleId battleNamed(const Campaign& campaign, const QString& name, const QString& path) {
    const std::vector<BattleSummary> battles = viewOf(campaign, Audience::Gm, Depth::Chart).battles;
    QStringList labels;
    QHash<QString, int> namesakes;
    for (const BattleSummary& battle : battles)
        ++namesakes[battle.name];
    QHash<QString, int> seen;
    for (const BattleSummary& battle : battles)
        labels << (namesakes[battle.name] > 1 ? fillExactly("%1 #%2", battle.name, ++seen[battle.name])
                                              : QString(battle.name));
    for (const Qt::CaseSensitivity letterCase : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        QStringList choices;
        BattleId found;
        for (qsizetype i = 0; i < labels.size(); ++i) {
            const BattleSummary& battle = battles[static_cast<std::size_t>(i)];
            if (name.compare(labels[i], letterCase) == 0 || name.compare(battle.name, letterCase) == 0) {
                choices << fill(Text::tr("“%1” (%2)"), labels[i], battle.date);
                found = battle.id;
            }
        }
        if (choices.size() == 1)
            return found;
        if (choices.size() > 1)
            refuse(path,
                   fill(Text::tr("Several battles are called “%1”. Name one of these: %2"), name, choices.join(", ")));
    }
    constexpr qsizetype mostListed = 20;
    refuse(path, labels.isEmpty() ? fill(Text::tr("It has no battle called “%1”, nor any other."), name)
                                  : fill(Text::tr("It has no battle called “%1”. The latest are: %2"), name,
                                         labels.last(std::min(mostListed, labels.size())).join(", ")));
}

void report(const Invocation& call) {
    const QString path = call.argument(0);
    if (!call.has("pdf") && !call.has("html") && !call.has("markdown"))
        wrongUsage(Text::tr("Say where the report goes, with --pdf, --html or --markdown."));
    if (int{call.has("situation")} + int{call.has("battle")} + int{call.has("previously")} + int{call.has("dispatch")} >
        1)
        wrongUsage(Text::tr("Choose one of --situation, --previously, --dispatch and --battle."));
    if (call.has("dispatch") && !call.has("for"))
        wrongUsage(Text::tr("Say whom the dispatch is for, with --for NAME."));
    if ((call.has("from") || call.has("to")) && (call.has("situation") || call.has("battle") || call.has("dispatch")))
        wrongUsage(Text::tr("--from and --to are for the chronicle and for --previously."));
    if (call.has("rolls") && (call.has("situation") || call.has("previously") || call.has("dispatch")))
        wrongUsage(Text::tr("--rolls is for the chronicle."));
    const QString paperName = call.value("paper").toLower();
    if (call.has("paper") && paperName != "a4" && paperName != "letter")
        wrongUsage(Text::tr("--paper is a4 or letter."));
    const Paper paper = !call.has("paper") ? usualPaper() : paperName == "a4" ? Paper::A4 : Paper::Letter;
    using Add = std::function<Status(FileBatch&, const Report&, const QString&)>;
    const std::vector<std::pair<QString, Add>> formats{
        {"pdf",
         [paper](FileBatch& batch, const Report& what, const QString& to) { return addPdf(batch, what, to, paper); }},
        {"html", addHtml},
        {"markdown",
         [](FileBatch& batch, const Report& what, const QString& to) { return addMarkdown(batch, what, to); }}};
    QStringList files;
    for (const auto& format : formats) {
        if (call.has(format.first))
            files << call.required(format.first);
    }
    if (files.removeDuplicates() > 0)
        wrongUsage(Text::tr("Each format needs a file of its own."));

    const auto file = orRefuse(CampaignFile::open(path, Access::Read), path);
    const Document& document = file->document();
    Edition edition = editionOf(call, document.campaign());
    if (call.has("dispatch")) {
        // An army with no faction is one under its own name, which a hero may share.
        edition = Edition(orRefuse(heroNamed(document.campaign(), call.required("for")), path));
        if (!edition.commander)
            refuse(path, fill(Text::tr("A dispatch is for a hero, and “%1” is a faction."), call.value("for")));
    }
    ReportOrder order =
        ReportOrder{call.has("dispatch") ? ReportKind::Dispatch : ReportKind::Chronicle}.forEdition(edition);
    if (call.has("situation"))
        order.kind = ReportKind::Situation;
    if (call.has("previously"))
        order.kind = ReportKind::Previously;
    order.rolls = call.has("rolls");
    const Settings& settings = document.campaign().settings();
    for (const auto& [option, day] : {std::pair("from", &order.range.from), std::pair("to", &order.range.to)}) {
        if (call.has(option))
            *day = orRefuse(settings.calendar.parse(call.required(option), settings.today), fill("--%1", option));
    }
    if (call.has("battle")) {
        order.kind = ReportKind::Battle;
        order.battle = battleNamed(document.campaign(), call.required("battle"), path);
    }
    if (order.kind != ReportKind::Situation)
        warnOfDamage(path);
    const Report composed = orRefuse(compose(document, order), path);
    FileBatch batch;
    for (const auto& [option, add] : formats) {
        if (call.has(option))
            orRefuse(add(batch, composed, call.value(option)), call.value(option));
    }
    call.print({{"title", composed.title},
                {"edition", edition.commander     ? "commander"
                            : edition.faction     ? "faction"
                            : call.has("players") ? "players"
                                                  : "gm"},
                {"files", QJsonArray::fromStringList(files)}},
               fill(Text::tr("Wrote “%1” (%2) to %3."), composed.title, composed.edition, files.join(", ")));
    orRefuse(batch.commit(), files.join(", "));
    if (const QString warning = call.has("pdf") ? fontWarning(composed) : QString(); !warning.isEmpty())
        warn(fill(Text::tr("Warning: %1: %2"), call.value("pdf"), warning));
}

} // namespace

Command reportCommand() {
    return {"report",
            Text::tr("Write one battle's report, or the whole chronicle."),
            {"CAMPAIGN"},
            {{"battle", Text::tr("The battle to report. Without it, the chronicle."), "NAME"},
             {"situation", Text::tr("The one-page situation report, in place of the chronicle.")},
             {"previously", Text::tr("One page on what has happened lately, in place of the chronicle.")},
             {"from", Text::tr("The first day to tell of, as the campaign's calendar writes it."), "DATE"},
             {"to", Text::tr("The last day to tell of."), "DATE"},
             {"rolls", Text::tr("Give each round and roll of the chronicle's battles.")},
             {"players", Text::tr("The players' edition, which holds no secret.")},
             {"for", Text::tr("The edition for that faction or hero, with only what they know."), "NAME"},
             {"dispatch", Text::tr("With --for a hero: what is new to them since their last dispatch.")},
             {"pdf", Text::tr("Write a PDF."), "FILE"},
             {"html", Text::tr("Write one HTML file."), "FILE"},
             {"markdown", Text::tr("Write Markdown, with its pictures in a folder beside it."), "FILE"},
             {"paper", Text::tr("a4 or letter. The default follows the locale."), "SIZE"}},
            report};
}

} // namespace warledger::cli
