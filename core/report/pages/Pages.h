#pragma once

// The one paginator, for the preview, the printer and PDF.

#include "core/base/Result.h"
#include "core/report/pages/Strips.h"

#include <QPageSize>

class QPagedPaintDevice;

namespace warledger {

QPageSize pageSizeOf(Paper paper);

/// A report broken into pages. It breaks the same way on every device, and is cheap to copy.
class Pages {
public:
    static Result<Pages> of(const Report& report, Paper paper, const OnProgress& progress = {});

    const QString& title() const { return m_title; }
    Paper paper() const { return m_paper; }
    int count() const { return static_cast<int>(m_pages->size()); }
    /// The size of a whole sheet, in the units that paint() draws in.
    QSizeF size() const;

    /// Paints one page, counted from 0. It does not fill the background.
    void paint(QPainter& painter, int page) const;
    /// Prints the `chosen` pages, or all if none is chosen, each scaled to fit the device.
    Status print(QPagedPaintDevice& device, const OnProgress& progress = {}, QList<int> chosen = {}) const;

private:
    Pages() = default;

    QString m_title;
    QString m_edition;
    bool m_book = false;
    QStringList m_heads; ///< the running head of each page
    Paper m_paper = Paper::A4;
    std::shared_ptr<const std::vector<pages::Strip>> m_pages;
};

} // namespace warledger
