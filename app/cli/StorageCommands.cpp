#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/storage/Archive.h"
#include "core/storage/CampaignFile.h"

#include <QDir>
#include <QJsonArray>

namespace warledger::cli {
namespace {

QJsonObject countsOf(const Campaign& campaign) {
    return {{"armies", campaign.armies().size()},
            {"heroes", campaign.heroes().size()},
            {"battles", campaign.battles().size()}};
}

QString contentsOf(const Campaign& campaign) {
    const auto counted = [](qsizetype count, const QString& one, const QString& many) {
        return count == 1 ? one : fill(many, count);
    };
    return fill(Text::tr("%1, %2 and %3"), counted(campaign.armies().size(), Text::tr("1 army"), Text::tr("%1 armies")),
                counted(campaign.heroes().size(), Text::tr("1 hero"), Text::tr("%1 heroes")),
                counted(campaign.battles().size(), Text::tr("1 battle"), Text::tr("%1 battles")));
}

void runExport(const Invocation& call) {
    const QString path = call.argument(0);
    const auto file = orRefuse(CampaignFile::open(path, Access::Read), path);
    writeOutput(orRefuse(file->document().withLogs().and_then(exportCampaign), path));
}

void runRestore(const Invocation& call) {
    const QString source = call.argument(0);
    const QString path = call.argument(1);
    const Campaign campaign = orRefuse(readFile(source, largestExport).and_then(restoreCampaign), source);
    QJsonObject json = countsOf(campaign);
    json["campaign"] = path;
    createCampaign(path, campaign,
                   [&] { call.print(json, fill(Text::tr("Restored %1 into %2."), contentsOf(campaign), path)); });
}

void runCheck(const Invocation& call) {
    const QString path = call.argument(0);
    const FileResult<CheckedCampaign> checked = checkCampaign(path);
    if (!checked || !checked->audit.errors.isEmpty()) {
        QStringList errors = checked ? checked->audit.errors : QStringList{checked.error().message};
        if (call.has("json"))
            call.print({{"ok", false}, {"errors", QJsonArray::fromStringList(errors)}}, {});
        if (const std::optional<Backup> backup =
                checked || isLoss(checked.error().problem) ? newestGoodBackup(path) : std::nullopt)
            errors += fill(Text::tr("Its newest good backup is %1"), QDir::toNativeSeparators(backup->path));
        refuse(path, errors.join('\n'));
    }
    QJsonObject json = countsOf(checked->campaign);
    json["ok"] = true;
    json["errors"] = QJsonArray();
    json["warnings"] = QJsonArray::fromStringList(checked->audit.warnings);
    QString text =
        fill(Text::tr("%1 is sound, and every ledger adds up. It holds %2."), path, contentsOf(checked->campaign));
    for (const QString& warning : checked->audit.warnings)
        text += '\n' + fill(Text::tr("Warning: %1"), warning);
    call.print(json, text);
}

} // namespace

Command exportCommand() {
    return {"export", Text::tr("Print the whole campaign as JSON."), {"CAMPAIGN"}, {}, runExport};
}

Command restoreCommand() {
    return {"restore", Text::tr("Make a new campaign file from an export."), {"JSON", "CAMPAIGN"}, {}, runRestore};
}

Command checkCommand() {
    return {"check", Text::tr("Verify the file, and that every ledger adds up."), {"CAMPAIGN"}, {}, runCheck};
}

} // namespace warledger::cli
