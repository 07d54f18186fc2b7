#include "app/cli/Changes.h"

#include "app/cli/Command.h"
#include "core/base/Text.h"

#include <QFile>
#include <QScopeGuard>

namespace warledger::cli {

void createCampaign(const QString& path, const Campaign& campaign, const std::function<void()>& tell) {
    orRefuse(writeCampaign(path, campaign), path);
    auto takeBack = qScopeGuard([&] { QFile::remove(path); });
    tell();
    takeBack.dismiss();
}

QString damageText(const QString& path, const Damage& damage) {
    QString text = damage.describe();
    if (damage.hasSpares())
        text += ' ' + fill(Text::tr("To take them from there, run: warledger-cli repair \"%1\""), path);
    return text;
}

void warnOfDamage(const QString& path, const Damage& damage) {
    if (!damage.isEmpty())
        warn(fill(Text::tr("Warning: %1 is damaged. %2"), path, damageText(path, damage)));
}

void warnOfDamage(const QString& path) {
    // The command itself refuses a file that is out of reach.
    catchFileError([&] {
        Damage damage = findDamage(path, Backups::of(path));
        findSpares(damage, path, Backups::of(path));
        warnOfDamage(path, damage);
    });
}

CampaignChange::CampaignChange(const QString& path)
    : m_path(path), m_access(isOfOlderFormat(path) ? Access::Read : Access::Write),
      m_file(orRefuse(CampaignFile::open(path, m_access), path)) {}

void CampaignChange::backUpFirst() {
    if (m_access == Access::Write) // otherwise the update of its format does so
        orRefuse(m_file->backUp(BackupReason::Correction), m_path);
}

void CampaignChange::commit(const Document::Edit& edit, const std::function<void()>& tell) {
    if (std::exchange(m_access, Access::Write) == Access::Read) {
        orRefuse(Document::inMemory(campaign())->change({}, edit), m_path);
        m_file = orRefuse(CampaignFile::open(m_path), m_path);
    }
    m_file->setBeforeCommitHook(tell);
    const auto forget = qScopeGuard([&] { m_file->setBeforeCommitHook({}); });
    orRefuse(m_file->document().change({}, edit), m_path);
    if (!m_file->document().canUndo()) // there was nothing to write
        tell();
    if (const FileStatus backedUp = m_file->finishBackups(); !backedUp)
        warn(fill(Text::tr("Warning: %1: The change is saved, but the backup failed. %2"), m_path,
                  backedUp.error().message));
    warnOfDamage(m_path, m_file->damage());
}

} // namespace warledger::cli
