#pragma once

// Exit code 1 promises that nothing was changed, and printing can fail too. So a command that writes a campaign hands
// its printing to these as `tell`, and the change stands only if that succeeds.

#include "core/storage/CampaignFile.h"

namespace warledger::cli {

void createCampaign(const QString& path, const Campaign& campaign, const std::function<void()>& tell);

/// What is wrong with the campaign at `path`, and what to do about it.
QString damageText(const QString& path, const Damage& damage);
/// Says that on standard error, unless nothing is wrong.
void warnOfDamage(const QString& path, const Damage& damage);
/// The same for a campaign that is only being read.
void warnOfDamage(const QString& path);

/// A campaign that is open for one change. A file of an older format is updated only once the change is found good.
class CampaignChange {
public:
    explicit CampaignChange(const QString& path);

    /// As it is before the change.
    const Campaign& campaign() const { return m_file->document().campaign(); }
    /// Backs the campaign up as it is, or refuses.
    void backUpFirst();
    /// `edit` may run twice. Afterwards the campaign is backed up, with a warning if that fails or finds
    /// damage.
    void commit(const Document::Edit& edit, const std::function<void()>& tell);

private:
    QString m_path;
    Access m_access;
    std::unique_ptr<CampaignFile> m_file;
};

} // namespace warledger::cli
