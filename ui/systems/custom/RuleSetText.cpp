#include "ui/systems/custom/RuleSetText.h"

#include "ui/theme/Theme.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace warledger::custom {
namespace {

class KeyHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression key(R"((?:^[ -]*|[{,] ?)([^\s:{},\[\]][^:{},\[\]]{0,30}):(?= |$))");
        static const QRegularExpression comment(R"((^| )#.*)");
        for (const QRegularExpressionMatch& match : key.globalMatch(text))
            setFormat(static_cast<int>(match.capturedStart(1)), static_cast<int>(match.capturedLength(1)),
                      theme::colour(Tone::Accent));
        if (const QRegularExpressionMatch match = comment.match(text); match.hasMatch())
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      theme::colour(Tone::Muted));
    }
};

} // namespace

RuleSetText::RuleSetText(QWidget* parent) : QPlainTextEdit(parent), m_numbers(new QWidget(this)) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(theme::font(TextRole::Small).pointSizeF());
    setFont(fixed);
    setLineWrapMode(NoWrap);
    new KeyHighlighter(document());
    setViewportMargins(fontMetrics().horizontalAdvance("00000"), 0, 0, 0);
    m_numbers->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, m_numbers, [this] { m_numbers->update(); });
}

void RuleSetText::showMistakes(const std::vector<ruleset::Mistake>& mistakes) {
    m_mistakes = mistakes;
    QList<QTextEdit::ExtraSelection> marks;
    for (const ruleset::Mistake& mistake : mistakes) {
        const QTextBlock block = document()->findBlockByNumber(std::min(mistake.line, blockCount()) - 1);
        QTextEdit::ExtraSelection mark{QTextCursor(block)};
        mark.format.setBackground(theme::wash(theme::colour(Tone::Danger)));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << mark;
        const qsizetype start = mistake.word.isEmpty() ? -1 : block.text().indexOf(mistake.word);
        if (start < 0)
            continue;
        mark.format = {};
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(theme::colour(Tone::Danger));
        mark.cursor.setPosition(block.position() + static_cast<int>(start));
        mark.cursor.setPosition(mark.cursor.position() + static_cast<int>(mistake.word.size()),
                                QTextCursor::KeepAnchor);
        marks << mark;
    }
    setExtraSelections(marks);
    m_numbers->update();
}

void RuleSetText::goToLine(int line) {
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
    setFocus();
}

void RuleSetText::change(const QString& text) {
    const QString old = toPlainText();
    const qsizetype same = std::ranges::mismatch(old, text).in1 - old.begin();
    qsizetype sameAtEnd = 0;
    while (same + sameAtEnd < std::min(old.size(), text.size()) &&
           old[old.size() - 1 - sameAtEnd] == text[text.size() - 1 - sameAtEnd])
        ++sameAtEnd;
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(same));
    cursor.setPosition(static_cast<int>(old.size() - sameAtEnd), QTextCursor::KeepAnchor);
    cursor.insertText(text.sliced(same, text.size() - sameAtEnd - same));
}

void RuleSetText::keyPressEvent(QKeyEvent* event) {
    static const QRegularExpression indent("^ *");
    const bool isPlain = (event->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (isPlain && event->key() == Qt::Key_Tab) {
        insertPlainText("  ");
    } else if (isPlain && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        const QString before = textCursor().block().text().left(textCursor().positionInBlock());
        insertPlainText('\n' + indent.match(before).captured() + (before.endsWith(':') ? "  " : ""));
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void RuleSetText::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    m_numbers->setGeometry(contentsRect().left(), contentsRect().top(), viewportMargins().left(), viewport()->height());
}

bool RuleSetText::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_numbers || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintNumbers();
    return true;
}

void RuleSetText::paintNumbers() {
    QPainter painter(m_numbers);
    painter.fillRect(m_numbers->rect(), theme::colour(Tone::Sunken));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF box = blockBoundingGeometry(block).translated(contentOffset());
        if (box.top() > m_numbers->height())
            break;
        const bool isWrong = std::ranges::count(m_mistakes, block.blockNumber() + 1, &ruleset::Mistake::line) > 0;
        painter.setPen(theme::colour(isWrong ? Tone::Danger : Tone::Muted));
        painter.drawText(QRectF(0, box.top(), m_numbers->width() - theme::em(0.3), box.height()), Qt::AlignRight,
                         (isWrong ? "!" : "") + QString::number(block.blockNumber() + 1));
    }
}

} // namespace warledger::custom
