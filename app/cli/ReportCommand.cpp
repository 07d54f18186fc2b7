#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "app/cli/Editions.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Rosters.h"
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

/// Refuses options that do not go together.
ReportKind kindAskedFor(const Invocation& call) {
    using enum ReportKind;
    std::vector<ReportKind> kinds;
    for (const auto& [option, kind] :
         {std::pair("situation", Situation), std::pair("previously", Previously), std::pair("dispatch", Dispatch),
          std::pair("muster", Muster), std::pair("cards", Cards), std::pair("worksheet", Worksheet),
          std::pair("rules", Rules)}) {
        if (call.has(option))
            kinds.push_back(kind);
    }
    const ReportKind kind = !kinds.empty() ? kinds.front() : call.has("battle") ? Battle : Chronicle;
    if (kinds.size() > 1 || (call.has("battle") && (isOfWholeWar(kind) || kind == Muster)))
        wrongUsage(Text::tr("Choose one of --situation, --previously, --dispatch, --muster and --battle. With "
                            "--battle, add one of --cards, --worksheet and --rules at most."));
    if ((kind == Cards || kind == Worksheet) && !call.has("battle"))
        wrongUsage(Text::tr("Say which battle it is for, with --battle NAME."));
    if (call.has("system") != (kind == Rules && !call.has("battle")))
        wrongUsage(Text::tr("--rules needs either --battle NAME or --system NAME, and --system is only for --rules."));
    if (kind == Dispatch && !call.has("for"))
        wrongUsage(Text::tr("Say whom the dispatch is for, with --for NAME."));
    if ((call.has("from") || call.has("to")) && !isOfDays(kind))
        wrongUsage(Text::tr("--from and --to are for the chronicle and for --previously."));
    if (call.has("rolls") && kind != Chronicle && kind != Battle)
        wrongUsage(Text::tr("--rolls is for the chronicle."));
    return kind;
}

ArmyId armyToMuster(const Campaign& campaign, const QString& name, const QString& path) {
    // One that is retired has a muster sheet too.
    const Army* serving = armyNamed(campaign, name);
    const auto any =
        std::ranges::find_if(campaign.armies(), [&](const Army& army) { return isSameName(army.name, name); });
    if (any == campaign.armies().end())
        refuse(path, fill(Text::tr("It has no army called “%1”."), name));
    return serving ? serving->id : any->id;
}

System systemNamed(const QString& name) {
    QStringList keys;
    for (const System system : systems()) {
        if ((keys << enumKey(system)).last().compare(name, Qt::CaseInsensitive) == 0)
            return system;
    }
    wrongUsage(fill(Text::tr("--system is one of these: %1."), keys.join(", ")));
}

ReportOrder orderOf(const Invocation& call, ReportKind kind, const Campaign& campaign) {
    const QString path = call.argument(0);
    Edition edition = editionOf(call, campaign);
    if (kind == ReportKind::Dispatch) {
        // An army with no faction is one under its own name, which a hero may share.
        edition = Edition(orRefuse(heroNamed(campaign, call.required("for")), path));
        if (!edition.commander)
            refuse(path, fill(Text::tr("A dispatch is for a hero, and “%1” is a faction."), call.value("for")));
    }
    ReportOrder order = ReportOrder{.kind = kind, .rolls = call.has("rolls")}.forEdition(edition);
    for (const auto& [option, day] : {std::pair("from", &order.range.from), std::pair("to", &order.range.to)}) {
        if (call.has(option))
            *day = orRefuse(campaign.settings().calendar.parse(call.required(option), campaign.today()),
                            fill("--%1", option));
    }
    if (call.has("battle"))
        order.battle = battleNamed(campaign, call.required("battle"), path);
    if (call.has("muster"))
        order.army = armyToMuster(campaign, call.required("muster"), path);
    if (call.has("system"))
        order.system = systemNamed(call.required("system"));
    return order;
}

void report(const Invocation& call) {
    const QString path = call.argument(0);
    const ReportKind kind = kindAskedFor(call);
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
         [](FileBatch& batch, const Report& what, const QString& to) { return addMarkdown(batch, what, to); }},
        {"png", addPng},
        {"svg", addSvg}};
    QStringList files;
    for (const auto& format : formats) {
        if (call.has(format.first))
            files << call.required(format.first);
    }
    if (files.isEmpty())
        wrongUsage(Text::tr("Say where the report goes, with --pdf, --html, --markdown, --png or --svg."));
    if (files.removeDuplicates() > 0)
        wrongUsage(Text::tr("Each format needs a file of its own."));

    const auto file = orRefuse(CampaignFile::open(path, Access::Read), path);
    const Document& document = file->document();
    const ReportOrder order = orderOf(call, kind, document.campaign());
    const Edition edition = order.edition();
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
            Text::tr("Write the chronicle, or any other report or handout."),
            {"CAMPAIGN"},
            {{"battle", Text::tr("The battle to report. Without it, the chronicle."), "NAME"},
             {"cards", Text::tr("With --battle: its cards.")},
             {"worksheet", Text::tr("With --battle: its worksheet.")},
             {"rules", Text::tr("The rules reference, of --battle or of --system.")},
             {"system", Text::tr("The rule system for --rules."), "NAME"},
             {"muster", Text::tr("That army's muster sheet."), "ARMY"},
             {"situation", Text::tr("The situation report, in place of the chronicle.")},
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
             {"png", Text::tr("Write its timeline, chart or map as a picture."), "FILE"},
             {"svg", Text::tr("The same as SVG."), "FILE"},
             {"paper", Text::tr("a4 or letter. The default follows the locale."), "SIZE"}},
            report};
}

} // namespace warledger::cli
