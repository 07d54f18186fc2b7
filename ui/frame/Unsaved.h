#pragma once

#include <QObject>
#include <QStringList>

namespace warledger {

class CampaignFile;

/// Looks after what the GM has typed and the file has not taken. It tries drafts again as soon as the file can be
/// written, and lets the campaign close over none of it unasked.
class Unsaved : public QObject {
    Q_OBJECT
public:
    /// The drafts are those inside `pages`, which becomes the parent.
    Unsaved(CampaignFile& file, QWidget& pages);

    /// Stores all that is being typed. If some cannot be, the GM is shown it, and may answer false to stay.
    bool mayClose();

private:
    QWidget& m_pages;
    QStringList m_failed; ///< the changes that were refused since the last good write
};

/// Has the field with the keyboard commit, as it does on losing it.
void finishTyping();

} // namespace warledger
