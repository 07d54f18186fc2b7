#include "ui/fight/BattleRecordView.h"

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/overrule/MendDialog.h"
#include "ui/fight/overrule/Overrulings.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QMouseEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextEdit>
#include <QVBoxLayout>
#include <QtMath>

namespace warledger {

namespace {

constexpr std::size_t mostModifiersListed = 4;

QTextCharFormat styleOf(const QWidget& view, TextRole role, const QColor& colour) {
    QTextCharFormat format;
    format.setFont(theme::font(role, view));
    format.setForeground(colour);
    return format;
}

QTextEdit* makeReader(const QString& name, const QString& accessibleName) {
    auto* reader = named(new QTextEdit, name, accessibleName);
    reader->setReadOnly(true);
    reader->setUndoRedoEnabled(false);
    reader->setTabChangesFocus(true);
    reader->document()->setDocumentMargin(theme::em(0.5));
    return reader;
}

} // namespace

BattleRecordView::BattleRecordView(BattleSession& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_rule(makeReader("rule", tr("This step's rule"))),
      m_log(makeReader("log", tr("Log"))), m_modifiers(new QWidget) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.4));
    column->addWidget(m_rule, 2);
    column->addWidget(m_log, 1);
    column->addWidget(m_modifiers);
    column->addStretch();
    auto* list = new QVBoxLayout(m_modifiers);
    list->setContentsMargins({});
    list->setSpacing(0);
    m_modifiers->hide();
    // A bar that came and went would change the height that decides whether it is needed.
    m_rule->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_log->viewport()->setMouseTracking(true);
    m_log->viewport()->installEventFilter(this);
    m_log->setPlaceholderText(tr("Every roll and its arithmetic will be written here."));
    connect(
        m_rule->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, m_rule,
        [this] { m_rule->setMaximumHeight(qCeil(m_rule->document()->size().height()) + 2 * m_rule->frameWidth()); },
        Qt::QueuedConnection);
    // The document is laid out lazily, so its end is known only later.
    connect(m_log->verticalScrollBar(), &QScrollBar::rangeChanged, m_log,
            [bar = m_log->verticalScrollBar()](int /*least*/, int most) { bar->setValue(most); });
}

void BattleRecordView::setLogVisible(bool shown) {
    m_log->setVisible(shown);
}

void BattleRecordView::showLog(const BattleView& view) {
    std::vector<Line> lines;
    std::size_t linked = 0;
    for (const RoundView& round : view.rounds) {
        if (!round.lines.empty())
            lines.push_back({.text = round.title, .heading = true});
        for (const LogLine& line : round.lines) {
            lines.push_back({.text = line.text,
                             .sum = line.sum,
                             .mark = line.secret       ? tr("Secret")
                                     : line.overruling ? tr("GM")
                                                       : QString(),
                             .colour = line.side ? view.sides[*line.side].colour : QColor(),
                             .notable = line.what == Happening::Ending || line.what == Happening::Fall});
            if (m_session.battle().entries()[line.entry]->awaited && line.entry != std::exchange(linked, line.entry))
                lines.back().die = line.entry;
        }
    }
    write(std::move(lines));
}

void BattleRecordView::write(std::vector<Line> lines) {
    const auto kept = static_cast<std::size_t>(
        std::mismatch(lines.begin(), lines.end(), m_lines.begin(), m_lines.end()).first - lines.begin());
    if (kept == lines.size() && kept == m_lines.size())
        return;
    // One block a line.
    QTextCursor cursor(m_log->document());
    cursor.beginEditBlock();
    if (kept > 0) {
        const QTextBlock last = m_log->document()->findBlockByNumber(static_cast<int>(kept) - 1);
        cursor.setPosition(last.position() + last.length() - 1);
    }
    cursor.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    for (std::size_t at = kept; at < lines.size(); ++at) {
        const Line& line = lines[at];
        QTextBlockFormat block;
        block.setLayoutDirection(Qt::LeftToRight); // even for a sentence that opens with an Arabic name
        block.setTopMargin(at == 0 ? 0 : theme::em(line.heading ? 0.8 : 0.3));
        if (at == 0)
            cursor.setBlockFormat(block);
        else
            cursor.insertBlock(block);
        if (line.colour.isValid())
            cursor.insertText(QStringLiteral("● "), styleOf(*this, TextRole::Small, theme::legible(line.colour)));
        if (!line.mark.isEmpty())
            cursor.insertText(line.mark + ": ", styleOf(*this, TextRole::Strong, theme::colour(Tone::Warning)));
        cursor.insertText(line.text.simplified(),
                          styleOf(*this, line.heading || line.notable ? TextRole::Strong : TextRole::Body,
                                  theme::colour(line.heading ? Tone::Accent : Tone::Ink)));
        if (!line.sum.isEmpty())
            cursor.insertText(QChar::LineSeparator + line.sum.simplified(),
                              styleOf(*this, TextRole::Small, theme::colour(Tone::Muted)));
    }
    cursor.endEditBlock();
    m_lines = std::move(lines);
}

std::optional<std::size_t> BattleRecordView::dieAt(QPoint point) const {
    const QPointF inDocument = point + QPoint(0, m_log->verticalScrollBar()->value());
    if (m_log->document()->documentLayout()->hitTest(inDocument, Qt::ExactHit) < 0 || !MendDialog::canMend(m_session))
        return std::nullopt;
    const auto line = static_cast<std::size_t>(m_log->cursorForPosition(point).blockNumber());
    return line < m_lines.size() ? m_lines[line].die : std::nullopt;
}

bool BattleRecordView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseMove) {
        const bool isDie = dieAt(static_cast<QMouseEvent*>(event)->pos()).has_value();
        m_log->viewport()->setCursor(isDie ? Qt::PointingHandCursor : Qt::IBeamCursor);
        m_log->viewport()->setToolTip(isDie ? tr("Click to change this die, or to give it a modifier") : QString());
    } else if (event->type() == QEvent::MouseButtonRelease && !m_log->textCursor().hasSelection()) {
        const auto* click = static_cast<QMouseEvent*>(event);
        if (const std::optional<std::size_t> die = dieAt(click->pos()); die && click->button() == Qt::LeftButton)
            (new MendDialog(m_session, die, this))->open();
    }
    return QWidget::eventFilter(watched, event);
}

void BattleRecordView::showModifiers() {
    const Battle& battle = m_session.battle();
    const std::vector<std::size_t> positions = battle.isOver() ? std::vector<std::size_t>() : modifiersInForce(battle);
    QStringList texts;
    for (const std::size_t position : positions)
        texts << describeModifier(battle, position) << toText(position);
    if (std::exchange(m_modifierTexts, texts) == texts)
        return;

    auto* list = static_cast<QVBoxLayout*>(m_modifiers->layout());
    clearLayout(list);
    for (std::size_t at = 0; at < std::min(positions.size(), mostModifiersListed); ++at) {
        const std::size_t position = positions[at];
        const QString text = describeModifier(battle, position);
        QPushButton* lift = makeIconButton("close", fill(tr("Lift %1"), text), fill("liftModifier.%1", position));
        connect(lift, &QPushButton::clicked, this,
                [this, position] { m_session.tell(m_session.act(action::EndModifier{static_cast<int>(position)})); });
        auto* line = new QWidget;
        auto* row = new QHBoxLayout(line);
        row->setContentsMargins({});
        PlainLabel* note = makeNote(text);
        theme::setTone(note, Tone::Warning);
        row->addWidget(note, 1);
        row->addWidget(lift);
        list->addWidget(line);
    }
    if (positions.size() > mostModifiersListed)
        list->addWidget(
            makeNote(fill(tr("And %1 more, listed in the Overrule menu."), positions.size() - mostModifiersListed)));
    m_modifiers->setVisible(!positions.empty());
    tabThrough(*m_modifiers);
}

void BattleRecordView::showRule(bool shown) {
    m_rule->setVisible(shown);
    const Battle& battle = m_session.battle();
    if (!shown || std::exchange(m_ruleStep, stepName(battle)) == stepName(battle))
        return;
    m_rule->clear();
    QTextCursor cursor(m_rule->document());
    cursor.insertText(stepName(battle), styleOf(*this, TextRole::Strong, theme::colour(Tone::Ink)));
    QTextBlockFormat block;
    block.setTopMargin(theme::em(0.3));
    const std::vector<RuleSentence> usual = ruleOfStep(battle.system(), battle.phase(), {});
    const std::optional<OwnSteps> own = battle.rules().ownSteps(battle);
    for (const RuleSentence& sentence :
         own ? own->rule : ruleOfStep(battle.system(), battle.phase(), battle.setup().houseRules)) {
        cursor.insertBlock(block);
        if (sentence.ours)
            cursor.insertText(std::ranges::count(usual, sentence.text, &RuleSentence::text) > 0 ? tr("◆ Our ruling: ")
                                                                                                : tr("◆ House rule: "),
                              styleOf(*this, TextRole::Small, theme::colour(Tone::Accent)));
        cursor.insertText(sentence.text,
                          styleOf(*this, TextRole::Small, theme::colour(sentence.ours ? Tone::Muted : Tone::Ink)));
    }
    m_rule->moveCursor(QTextCursor::Start);
}

void BattleRecordView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange)
        return;
    write(std::exchange(m_lines, {}));
    if (std::exchange(m_ruleStep, std::nullopt))
        showRule(!m_rule->isHidden());
}

} // namespace warledger
