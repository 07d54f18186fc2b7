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

    /// Shows the page, scrolled to the heading with that anchor, or else to the top.
    void showPage(const ManualPage& page, const QString& anchor);
    /// Marks the words of a search, and brings into view the first that follows the heading.
    void mark(const QList<QRegularExpression>& words);

    /// Returns the position in the text that is at the top of the view.
    int place() const;
    /// Keeps that position at the top of the view, even if the text is laid out again, until the reader scrolls.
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
