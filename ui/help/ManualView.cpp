#include "ui/help/ManualView.h"

#include "ui/theme/Theme.h"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include <algorithm>

namespace warledger {
namespace {

QTextCursor selecting(const QTextBlock& block, qsizetype start, qsizetype length) {
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + static_cast<int>(start));
    cursor.setPosition(block.position() + static_cast<int>(start + length), QTextCursor::KeepAnchor);
    return cursor;
}

void dressBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const int level = format.headingLevel();
    const bool isCode = format.hasProperty(QTextFormat::BlockCodeLanguage);
    if (level > 0) {
        format.setTopMargin(level == 1 ? 0 : theme::em(1.3));
        format.setBottomMargin(theme::em(0.4));
    } else if (isCode) {
        format.setBackground(theme::colour(Tone::Sunken));
        format.setNonBreakableLines(false);
    } else if (cursor.currentTable() == nullptr) {
        const int gap = theme::em(block.textList() != nullptr ? 0.25 : 0.6);
        format.setTopMargin(gap);
        format.setBottomMargin(gap);
        format.setLineHeight(theme::em(0.15), QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);

    for (auto [start, length, letters] : block.textFormats()) {
        if (level > 0) {
            letters.clearProperty(QTextFormat::FontSizeAdjustment);
            letters.setFont(theme::font(level == 1   ? TextRole::Title
                                        : level == 2 ? TextRole::Heading
                                                     : TextRole::Strong));
        } else if (isCode || letters.fontFixedPitch() || letters.hasProperty(QTextFormat::FontFamilies)) {
            // The system's fixed font comes with a size of its own, which would not follow the text size.
            letters.clearProperty(QTextFormat::FontPixelSize);
            letters.setFontPointSize(theme::font(TextRole::Small).pointSizeF());
            letters.setBackground(theme::colour(Tone::Sunken));
        } else {
            continue;
        }
        selecting(block, start, length).setCharFormat(letters);
    }
}

void dressTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(theme::em(0.35));
    format.setTopMargin(theme::em(0.4));
    format.setBottomMargin(theme::em(0.6));
    // At 100, rounding can overhang by a pixel and bring in a scroll bar.
    format.setWidth(QTextLength(QTextLength::PercentageLength, 99));
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row)
        for (int column = 0; column < table.columns(); ++column) {
            // Qt's Markdown reader joins an empty cell to its neighbour.
            if (table.cellAt(row, column).columnSpan() > 1)
                table.splitCell(row, column, 1, 1);
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat edges = cell.format().toTableCellFormat();
            edges.setBottomBorder(1);
            edges.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            edges.setBottomBorderBrush(theme::colour(Tone::Line));
            cell.setFormat(edges);
        }
}

} // namespace

ManualView::ManualView(QWidget* parent) : QTextBrowser(parent) {
    setOpenLinks(false);
    // Or fitting a picture could bring the bar in, and so change the width that it was fitted to.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setUndoRedoEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, &ManualView::scrollToHeld, Qt::QueuedConnection);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_held.reset(); });
}

void ManualView::showPage(const ManualPage& page, const QString& anchor) {
    if (m_sections.empty() || m_sections.front().page != page.name)
        read(page);
    const auto section = std::ranges::find(m_sections, anchor, &ManualSection::anchor);
    holdAt(section == m_sections.end() ? 0 : section->position);
}

void ManualView::read(const ManualPage& page) {
    m_held.reset();
    setExtraSelections({});
    clear();
    // Or every table is laid out again for each change.
    document()->setLayoutEnabled(false);
    page.readInto(*document());
    document()->setDocumentMargin(theme::em(1.4));
    document()->setIndentWidth(theme::em(1.6));
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        dressBlock(block);
    for (QTextFrame* frame : document()->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            dressTable(*table);
    fitPictures();
    document()->setLayoutEnabled(true);
    moveCursor(QTextCursor::Start);
    m_sections = sectionsOf(*document(), page.name);
}

void ManualView::mark(const QList<QRegularExpression>& words) {
    QTextCharFormat marked;
    marked.setBackground(theme::colour(Tone::Selection));
    marked.setForeground(theme::colour(Tone::Ink));
    const int heading = m_held.value_or(0);
    std::optional<int> first;
    QList<ExtraSelection> marks;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        for (const QRegularExpression& word : words) {
            const QString text = block.text();
            for (const QRegularExpressionMatch& match : word.globalMatch(text)) {
                marks.append({selecting(block, match.capturedStart(), match.capturedLength()), marked});
                if (!first && block.position() >= heading)
                    first = block.position();
            }
        }
    setExtraSelections(marks);
    if (first && topOf(*first) - topOf(heading) > viewport()->height() - theme::em(5))
        holdAt(*first);
}

int ManualView::place() const {
    return m_held ? *m_held : cursorForPosition({theme::em(2), theme::em(1)}).position();
}

void ManualView::holdAt(int place) {
    m_held = place;
    scrollToHeld();
}

int ManualView::topOf(int place) const {
    return qRound(document()->documentLayout()->blockBoundingRect(document()->findBlock(place)).top());
}

void ManualView::scrollToHeld() {
    if (m_held)
        verticalScrollBar()->setValue(*m_held == 0 ? 0 : topOf(*m_held) - theme::em(0.8));
}

void ManualView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (viewport()->width() != m_fittedTo)
        fitPictures();
    scrollToHeld();
}

void ManualView::fitPictures() {
    m_fittedTo = viewport()->width();
    const int room = std::max(m_fittedTo - theme::em(3), theme::em(10));
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        for (const auto& [start, length, letters] : block.textFormats()) {
            if (!letters.isImageFormat())
                continue;
            QTextImageFormat format = letters.toImageFormat();
            const QImage whole(manualFile(format.name()));
            if (whole.isNull())
                continue;
            const int width = std::min(room, whole.width());
            // The document's own scaling drops pixels, which makes a screenshot's text unreadable.
            QImage fitted = whole.scaledToWidth(qRound(width * devicePixelRatioF()), Qt::SmoothTransformation);
            fitted.setDevicePixelRatio(devicePixelRatioF());
            document()->addResource(QTextDocument::ImageResource, QUrl(format.name()), fitted);
            format.setWidth(width);
            format.setHeight(fitted.deviceIndependentSize().height());
            selecting(block, start, length).setCharFormat(format);
        }
}

} // namespace warledger
