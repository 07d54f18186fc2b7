#pragma once

#include <QObject>
#include <QStringList>

namespace warledger {

class CampaignFile;

/// Guards text that the GM has typed and that could not be saved. It tries again as soon as the file can be written,
/// and asks before the campaign is closed with any of it unsaved.
class Unsaved : public QObject {
    Q_OBJECT
public:
    /// Watches the Drafts inside `pages`, which becomes its parent.
    Unsaved(CampaignFile& file, QWidget& pages);

    /// Stores all that is being typed. If some cannot be stored, the GM is shown it, and this returns false if they
    /// choose to stay.
    bool mayClose();

private:
    QWidget& m_pages;
    QStringList m_failed; ///< the changes that were refused since the last good write
};

/// Makes the focused field commit its text, as it would on losing the focus.
void finishTyping();

} // namespace warledger
