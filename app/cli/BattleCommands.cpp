#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "core/base/Text.h"
#include "core/base/platform/Console.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Flags.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Forecast.h"
#include "core/forecast/Percents.h"
#include "core/report/Export.h"
#include "core/storage/CampaignFile.h"
#include "core/view/BattleView.h"

#include <QFileInfo>
#include <QJsonArray>

#include <cstdio>
#include <limits>

namespace warledger::cli {
namespace {

constexpr quint64 anySeed = std::numeric_limits<quint64>::max();

/// The tale, the story round by round with every sum, and then the cost.
QString tellBattle(const Battle& battle, const BattleView& view) {
    const Outcome outcome = outcomeOf(battle);
    QStringList lines{battle.setup().name};
    for (const QString& paragraph : view.tale.paragraphs)
        lines << QString() << paragraph;
    for (const auto& round : view.rounds) {
        lines << QString() << round.title;
        for (const auto& line : round.lines)
            lines << "  " + line.text + (line.sum.isEmpty() ? QString() : "  [" + line.sum + ']');
    }
    for (const Side side : bothSides) {
        lines << QString()
              << fill(Text::tr("%1: %2, lost %3 of %4"), battle.setup().sides[side].name,
                      outcome.fates[side] == Fate::Destroyed ? Text::tr("destroyed as a fighting force")
                                                             : label(outcome.fates[side]).toLower(),
                      outcome.totalCasualties[side], battle.forces().headcount(side));
        for (TroopIx each; each < battle.forces().troops.size(); ++each) {
            if (const BattleTroop& troop = battle.forces().troops[each]; troop.side == side)
                lines << fill(Text::tr("  %1: %2 of %3"), troop.name, outcome.casualties[each], troop.count);
        }
    }
    lines << QString()
          << (outcome.winner ? fill(Text::tr("Winner: %1"), battle.nameOf(*outcome.winner)) : Text::tr("A draw."));
    return lines.join('\n');
}

/// Where the campaign that has just recorded the battle now says something that its file does not.
QStringList warningsOnRecording(const Campaign& campaign, BattleId id) {
    const BattleLog& log = *campaign.attachedLogs().at(id);
    QStringList warnings = heroDifferences(campaign, id, log.setup.forces) + flagsOf(campaign, id);
    const BattleRecord& record = *campaign.find(id);
    for (const RecordSide& side : record.sides) {
        if (record.ending == Ending::Declared && side.fate == Fate::Destroyed)
            warnings << fill(Text::tr("%1 was declared destroyed, so all %2 are lost."),
                             Name(NameKind::Force, side.name), side.headcount);
    }
    return warnings;
}

void play(const Invocation& call) {
    const QString path = call.argument(0);
    const QString pdf = call.has("pdf") ? call.required("pdf") : QString();
    const QString into = call.has("into") ? call.required("into") : QString();
    Battle battle = orRefuse(loadBattleFile(path, call.number("seed", 0, anySeed)), path);
    orRefuse(autoPlay(battle, Reach::Battle), path);
    QStringList warnings;
    const auto record = [&](Campaign& campaign) -> Status {
        const Result<BattleId> id = recordBattle(campaign, battle, true);
        WL_TRY(id);
        warnings = warningsOnRecording(campaign, *id);
        return {};
    };

    // Whatever can be refused is tried before anything is written.
    std::optional<CampaignChange> existing;
    Campaign recorded;
    if (!into.isEmpty()) {
        if (QFileInfo::exists(into))
            recorded = existing.emplace(into).campaign();
        else if (!QFileInfo(QFileInfo(into).absolutePath()).isDir())
            refuse(into, Text::tr("Its folder does not exist."));
        orRefuse(record(recorded), into);
    }
    FileBatch files;
    QString lacking;
    if (!pdf.isEmpty()) {
        const auto place = [](const QString& name) {
            return QFileInfo::exists(name) ? QFileInfo(name).canonicalFilePath() : QFileInfo(name).absoluteFilePath();
        };
        if (place(pdf) == place(path) || (!into.isEmpty() && place(pdf) == place(into)))
            refuse(pdf, Text::tr("The report needs a file of its own."));
        const Report report = reportOf(battle);
        orRefuse(addPdf(files, report, pdf, usualPaper()), pdf);
        lacking = fontWarning(report);
    }
    const auto tell = [&] {
        const BattleView view = viewOf(battle, Audience::Gm, call.has("json") ? std::numeric_limits<int>::max() : 1);
        QJsonObject result = battleResultJson(battle);
        result.insert("tale", QJsonArray::fromStringList(view.tale.paragraphs));
        call.print(result, call.has("json") ? QString() : tellBattle(battle, view));
    };
    if (existing)
        existing->commit(record, tell);
    else if (!into.isEmpty())
        createCampaign(into, recorded, tell);
    else
        tell();
    orRefuse(files.commit(), pdf);
    for (const QString& warning : std::as_const(warnings))
        warn(fill(Text::tr("Warning: %1: %2"), into, warning));
    if (!lacking.isEmpty())
        warn(fill(Text::tr("Warning: %1: %2"), pdf, lacking));
}

Forecast forecastWithProgress(const Battle& battle, RunOptions options) {
    if (!isTerminal(stderr))
        return forecast(battle, options);
    constexpr int width = 40;
    qint64 shown = -1;
    options.progress = [&shown, runs = options.runs](qint64 done) {
        if (const qint64 percent = done * 100 / runs; std::exchange(shown, percent) != percent) {
            const QByteArray bar = QByteArray(percent * width / 100, '#').leftJustified(width, '.');
            std::fprintf(stderr, "\r[%s] %3d%%", bar.constData(), static_cast<int>(percent));
        }
    };
    Forecast result = forecast(battle, options);
    std::fprintf(stderr, "\r%*s\r", width + 7, "");
    return result;
}

void odds(const Invocation& call) {
    const QString path = call.argument(0);
    const RunOptions options{.runs = static_cast<qint64>(call.number("runs", 1, 10'000'000'000).value_or(100'000)),
                             .seed = call.number("seed", 0, anySeed).value_or(0),
                             .threads = static_cast<int>(call.number("threads", 1, 256).value_or(0))};
    const Battle battle = orRefuse(loadBattleFile(path), path);
    const Forecast result = forecastWithProgress(battle, options);
    const Chances chances = result.chances();
    const OddsText shares = oddsText(chances, true);
    const auto percent = [](double share) { return QString::number(share * 100, 'f', 1) + '%'; };

    QStringList lines{result.exact ? fill(Text::tr("%1: exact odds"), battle.setup().name)
                                   : fill(Text::tr("%1: %2 runs, ±%3 percentage points"), battle.setup().name,
                                          result.runs, QString::number(result.margin() * 100, 'f', 1))};
    QJsonArray wins;
    QJsonArray routs;
    QJsonArray casualties;
    for (const Side side : bothSides) {
        wins << chances.win[side];
        routs << result.share(result.sides[side].routs);
        casualties << result.meanCasualties(side);
        lines << fill(Text::tr("  %1: wins %2, routs %3, loses %4 of its troops on average"),
                      battle.setup().sides[side].name, shares.win[side], percent(routs.last().toDouble()),
                      percent(result.meanCasualties(side)));
    }
    lines << fill(Text::tr("  Draw: %1"), shares.draw)
          << fill(Text::tr("  Rounds on average: %1"), QString::number(result.meanRounds(), 'f', 1));
    QJsonObject falls;
    for (HeroIx hero; battle.system()->hasRollsBy(Roller::Hero) && hero < result.falls.size(); ++hero) {
        falls.insert(battle.forces().heroes[hero].name, result.share(result.falls[hero]));
        lines << fill(Text::tr("  %1 falls: %2"), battle.nameOf(hero), percent(result.share(result.falls[hero])));
    }
    lines << forecastAssumptions(battle);
    call.print({{"runs", result.runs},
                {"win", wins},
                {"draw", chances.draw},
                {"margin", result.margin()},
                {"rout", routs},
                {"meanCasualties", casualties},
                {"meanRounds", result.meanRounds()},
                {"falls", falls}},
               lines.join('\n'));
}

} // namespace

Command playCommand() {
    return {"play",
            Text::tr("Play a battle file to its end."),
            {"BATTLE"},
            {{"seed", Text::tr("The seed of the dice for the rolls that the file lacks."), "N"},
             {"pdf", Text::tr("Also write the battle's report."), "FILE"},
             {"into", Text::tr("Record the battle in this campaign, creating it if need be."), "CAMPAIGN"}},
            play};
}

Command oddsCommand() {
    return {"odds",
            Text::tr("Forecast a battle file from where its rolls stop."),
            {"BATTLE"},
            {{"runs", Text::tr("How many battles to play (100000)."), "N"},
             {"seed", Text::tr("The seed of the dice (0)."), "N"},
             {"threads", Text::tr("How many threads to use (one a core)."), "N"}},
            odds};
}

} // namespace warledger::cli
