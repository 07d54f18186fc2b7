#pragma once

#include "core/report/pages/Pages.h"

#include <QAbstractScrollArea>

namespace warledger {

/// Sheets of paper one below the other. It paints only those in view, so a long chronicle costs no more than a page.
class PageView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit PageView(QWidget* parent = nullptr);

    void showPages(std::optional<Pages> pages);
    /// Otherwise a page fills the width.
    void setWholePage(bool whole);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QSize sheetSize() const;
    void fitScrollBar();

    std::optional<Pages> m_pages;
    bool m_wholePage = false;
};

} // namespace warledger
