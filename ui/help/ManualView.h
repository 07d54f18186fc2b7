#pragma once

#include "ui/help/Manual.h"

#include <QTextBrowser>

#include <optional>

namespace warledger {

/// One page of the manual, in the theme's type and colours, with its pictures fitted to the width.
class ManualView : public QTextBrowser {
    Q_OBJECT
public:
    explicit ManualView(QWidget* parent = nullptr);

    /// Starts at the heading with that anchor, or else at the top.
    void showPage(const ManualPage& page, const QString& anchor);
    /// Marks the words of a search, and brings into view the first that follows the heading.
    void mark(const QList<QRegularExpression>& words);

    /// The place in the text that is at the top.
    int place() const;
    /// Keeps that place at the top, through any new layout, until the reader scrolls.
    void holdAt(int place);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void read(const ManualPage& page);
    void fitPictures();
    void scrollToHeld();
    int topOf(int place) const;

    std::vector<ManualSection> m_sections;
    std::optional<int> m_held;
    int m_fittedTo = 0;
};

} // namespace warledger
