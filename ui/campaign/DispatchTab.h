#pragma once

#include "core/report/Report.h"
#include "core/view/Dispatch.h"
#include "ui/workspace/Page.h"
#include <QImage>
#include <QTimer>
#include <set>

class QComboBox;
class QListWidget;

namespace warledger {

class SheetView;
class TextField;

/// Each commander's dispatch for today, to copy into a chat or save, and those that were sent before.
class DispatchTab : public Page {
    Q_OBJECT

public:
    explicit DispatchTab(Workspace& workspace);

    /// Saves today's dispatch of every commander, and marks them as sent.
    void saveAll(const QString& folder);

protected:
    void refresh() override;
    bool dependsOn(const ChangeSet& changes) const override;

private:
    QLayout* makeButtons();
    HeroId commander() const;
    /// The sent dispatch that is chosen, or null for today's unsent one.
    const SentDispatch* chosenSent() const;
    void showCommanders();
    void listDispatches(bool latest);
    void showDispatch();
    void checkNext();

    void copyText();
    void copyPicture();
    void strikeOutLine();

    SheetView* m_commanders;
    QComboBox* m_which;
    Notice* m_untrue;
    QListWidget* m_lines;
    QWidget* m_picture;
    TextField* m_ownLine;
    ElidingLabel* m_status;
    QPushButton* m_copyText = nullptr;
    QPushButton* m_copyPicture = nullptr;
    QPushButton* m_strike = nullptr;

    mutable std::map<HeroId, DispatchView> m_drafts; ///< those that no change has outdated
    mutable std::map<DispatchId, bool> m_verdicts;   ///< whether each is still true, of those checked so far
    QTimer m_checker;                                ///< checks one at a time, so that the page stays quick
    std::optional<block::Figure> m_figure;
    std::vector<DispatchView::Line> m_shown; ///< by row
    QStringList m_messages;
    qsizetype m_nextMessage = 0;
    QByteArray m_imageBytes;
    QImage m_image;
};

} // namespace warledger
