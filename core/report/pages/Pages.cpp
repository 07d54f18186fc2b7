#include "core/report/pages/Pages.h"

#include "core/base/Text.h"
#include "core/report/drawing/Sketch.h"
#include "core/report/pages/Lines.h"
#include "core/view/Words.h"

#include <QPagedPaintDevice>

#include <numeric>

namespace warledger {

using pages::point;

namespace {

QRectF bodyOf(QSizeF sheet, bool book) {
    // A book's margins leave room for its running heads, and for the binding.
    return QRectF(QPointF(), sheet)
        .marginsRemoved((book ? QMarginsF(58, 62, 58, 56) : QMarginsF(44, 40, 44, 50)) * point);
}

/// The part and the chapter that each page begins with.
QStringList headsOf(const Report& report, const pages::Strips& pages) {
    QHash<int, const block::Heading*> headings;
    for (const Block& block : report.blocks) {
        if (const auto* heading = std::get_if<block::Heading>(&block))
            headings[heading->anchor] = heading;
    }
    QStringList heads;
    QString chapter;
    QString part;
    for (const pages::Strip& page : pages) {
        QString head = page.opensWithAnchor ? QString() : dotted({chapter, part});
        for (const int anchor : page.anchors) {
            const block::Heading& heading = *headings[anchor];
            part = heading.level == 1 ? QString() : heading.text;
            if (heading.level == 1)
                chapter = heading.text;
            if (head.isEmpty())
                head = dotted({chapter, part});
        }
        heads << head;
    }
    return heads;
}

} // namespace

QPageSize pageSizeOf(Paper paper) {
    return {paper == Paper::Letter ? QPageSize::Letter : QPageSize::A4};
}

Result<Pages> Pages::of(const Report& report, Paper paper, const OnProgress& progress) {
    Pages result;
    result.m_title = report.title;
    result.m_edition = report.edition;
    result.m_paper = paper;
    result.m_book = report.book;
    const QSizeF body = bodyOf(result.size(), report.book).size();
    const auto pageOfAnchor = std::make_shared<QHash<int, int>>();
    const pages::Room room{body.width(), body.height(), 1, report.book, pageOfAnchor};
    pages::Strips strips;
    qsizetype done = 0;
    for (const Block& block : report.blocks) {
        if (progress && !progress(done++, std::ssize(report.blocks)))
            return tl::unexpected(cancellation());
        pages::append(strips, pages::stripsOf(block, room));
    }
    result.m_pages = std::make_shared<pages::Strips>(pages::brokenAt(body.height(), std::move(strips)));
    for (int page = 0; page < result.count(); ++page) {
        for (const int anchor : result.m_pages->at(static_cast<std::size_t>(page)).anchors)
            pageOfAnchor->insert(anchor, page);
    }
    if (report.book)
        result.m_heads = headsOf(report, *result.m_pages);
    return result;
}

QSizeF Pages::size() const {
    return QSizeF(pageSizeOf(m_paper).sizePoints()) * point;
}

void Pages::paint(QPainter& painter, int page) const {
    const QRectF body = bodyOf(size(), m_book);
    const pages::Strip& contents = m_pages->at(static_cast<std::size_t>(page));
    Ink ink = pages::inkOf(7.5);
    if (m_book)
        ink.font = pages::Type{.points = 8, .serif = true}.font();
    const Sketch sketch(painter, ink);
    contents.paintAt(painter, body.topLeft());
    if (contents.cover)
        return;
    if (m_book) {
        const QRectF head(body.left(), body.top() - 28 * point, body.width(), 14 * point);
        sketch.line(head.bottomLeft(), head.bottomRight(), ink.rule);
        sketch.text(head.adjusted(0, 0, -head.width() * 0.55, 0), m_title, Qt::AlignLeft, {ink.accent, 1, true});
        sketch.text(head.adjusted(head.width() * 0.47, 0, 0, 0), m_heads.value(page), Qt::AlignRight, {ink.muted});
    }
    const QRectF foot(body.left(), body.bottom() + 12 * point, body.width(), 14 * point);
    sketch.line(foot.topLeft(), foot.topRight(), ink.rule);
    sketch.text(foot.adjusted(0, 0, -90 * point, 0), dotted({m_edition, m_book ? QString() : m_title}), Qt::AlignLeft,
                {ink.muted});
    sketch.text(foot, m_book ? toText(page + 1) : fill(Text::tr("Page %1 of %2"), page + 1, count()), Qt::AlignRight,
                {ink.muted});
}

Status Pages::print(QPagedPaintDevice& device, const OnProgress& progress, QList<int> chosen) const {
    if (chosen.isEmpty()) {
        chosen.resize(count());
        std::iota(chosen.begin(), chosen.end(), 0);
    }
    QPainter painter;
    if (!painter.begin(&device))
        return fail(Text::tr("Printing could not start. Check the printer, or the file that it prints to."));
    const double scale = std::min(device.width() / size().width(), device.height() / size().height());
    painter.scale(scale, scale);
    for (qsizetype done = 0; done < chosen.size(); ++done) {
        if (progress && !progress(done, chosen.size()))
            return tl::unexpected(cancellation());
        if (done > 0 && !device.newPage())
            return fail(Text::tr("The printer did not take the next page."));
        paint(painter, chosen[done]);
    }
    return painter.end() ? Status() : fail(Text::tr("The printer did not finish the job."));
}

} // namespace warledger
