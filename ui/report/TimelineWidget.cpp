#include "ui/report/TimelineWidget.h"

#include "core/base/Text.h"
#include "core/report/drawing/Timeline.h"
#include "core/view/Words.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"
#include "ui/workspace/Background.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollArea>
#include <QTextEdit>
#include <QtMath>

namespace warledger {

/// The picture itself, on a card.
class TimelineCanvas : public QWidget {
public:
    TimelineCanvas(const BattleView& view, const int& selected) : m_view(view), m_selected(selected) {
        setFocusPolicy(Qt::StrongFocus);
        setCursor(Qt::PointingHandCursor);
    }

    int fullHeight() const { return qCeil(Timeline::fullHeight(m_view, inkFor(*this))) + 2 * margin(); }
    bool scrolls() const { return timeline().picture().scrolls; }
    int roundAt(QPointF point) const { return m_view.rounds.empty() ? 0 : timeline().roundAt(point - origin()); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme::colour(hasFocus() ? Tone::Edge : Tone::Line));
        painter.setBrush(theme::colour(Tone::Card));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme::em(0.5), theme::em(0.5));
        painter.translate(origin());
        if (!m_view.rounds.empty())
            timeline().paint(painter, m_selected);
    }

private:
    static int margin() { return theme::em(0.5); }
    static QPointF origin() { return QPoint(margin(), margin()); }
    Timeline timeline() const { return {m_view, inkFor(*this), size() - 2 * QSize(margin(), margin())}; }

    const BattleView& m_view;
    const int& m_selected;
};

namespace {

void addParagraph(QTextCursor& cursor, const QString& text, TextRole role, Tone tone, double space) {
    QTextBlockFormat block;
    block.setTopMargin(theme::em(space));
    block.setLayoutDirection(Qt::LeftToRight);
    if (cursor.atStart())
        cursor.setBlockFormat(block);
    else
        cursor.insertBlock(block);
    QTextCharFormat format;
    format.setFont(theme::font(role));
    format.setForeground(theme::colour(tone));
    cursor.insertText(text, format);
}

} // namespace

struct TimelineWidget::Parts {
    BattleView view;
    int selected = 0;
    TimelineCanvas* canvas = nullptr;
    QTextEdit* details = nullptr;
    PlainLabel* turningPoint = nullptr;
    std::optional<Background<TurningPoints>> background;
    /// The last step of the finished battle whose turning points are known, or on their way.
    std::shared_ptr<const Step> weighed;
    std::optional<TurningPoints> points;
};

TimelineWidget::TimelineWidget(QWidget* parent) : QWidget(parent), m_parts(std::make_unique<Parts>()) {
    setObjectName("timeline");
    m_parts->canvas = named(new TimelineCanvas(m_parts->view, m_parts->selected), "timelinePicture", tr("Timeline"));
    m_parts->canvas->setToolTip(toolTipText(tr("Click a round, or use Left and Right, for its story and rolls.")));
    m_parts->canvas->installEventFilter(this);
    QScrollArea* area = makeScrolling(m_parts->canvas);
    area->setFocusPolicy(Qt::NoFocus);
    m_parts->details = named(new QTextEdit, "roundDetails", tr("The selected round"));
    m_parts->details->setReadOnly(true);
    m_parts->details->setTabChangesFocus(true);
    m_parts->details->document()->setDocumentMargin(theme::em(0.5));
    m_parts->turningPoint = new PlainLabel;
    m_parts->turningPoint->setObjectName("turningPoint");
    m_parts->turningPoint->setWordWrap(true);

    auto* row = new QHBoxLayout;
    row->addWidget(area, 7);
    row->addWidget(m_parts->details, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.3));
    column->addLayout(row, 1);
    column->addWidget(m_parts->turningPoint);
    m_parts->details->hide();
    m_parts->turningPoint->hide();
    setFocusProxy(m_parts->canvas);
    setMinimumHeight(theme::em(7));
    connect(&Preferences::instance(), &Preferences::changed, this, &TimelineWidget::refresh);
}

TimelineWidget::~TimelineWidget() {
    // The picture refers to the parts, which would otherwise go first.
    delete m_parts->canvas;
}

void TimelineWidget::setView(BattleView view) {
    m_parts->background.reset();
    m_parts->weighed.reset();
    m_parts->points.reset();
    m_parts->view = std::move(view);
    refresh();
}

void TimelineWidget::setBattle(const Battle& battle, BattleView view) {
    if (!battle.isOver() || !view.showsOdds) {
        setView(std::move(view));
        return;
    }
    const auto& last = battle.steps()[static_cast<std::size_t>(battle.cursor() - 1)];
    if (std::exchange(m_parts->weighed, last) != last) {
        m_parts->points.reset();
        m_parts->background
            .emplace([this](const TurningPoints& points) {
                m_parts->points = points;
                refresh();
            })
            .start([battle, asKnown = view.asKnown](QPromise<TurningPoints>& promise) {
                promise.addResult(turningPoints(battle, cancellerOf(promise), asKnown));
            });
    }
    m_parts->view = std::move(view);
    refresh();
}

const BattleView& TimelineWidget::view() const {
    return m_parts->view;
}

int TimelineWidget::selectedRound() const {
    return m_parts->selected;
}

void TimelineWidget::selectRound(int round) {
    round = std::clamp(round, 0, static_cast<int>(m_parts->view.rounds.size()));
    if (std::exchange(m_parts->selected, round) == round)
        return;
    showRound();
    m_parts->canvas->update();
    emit roundSelected(round);
}

void TimelineWidget::refresh() {
    BattleView& view = m_parts->view;
    if (m_parts->points && !Preferences::instance().showOdds())
        view.odds.reset();
    else if (m_parts->points && !view.odds)
        addOdds(view, *m_parts->points);
    // A strip shows what fits. Given a page, a battle of many units scrolls so that each keeps its lane.
    const bool large = height() > theme::em(18);
    const bool scrolls = large && m_parts->canvas->scrolls();
    m_parts->canvas->setMinimumHeight(scrolls ? m_parts->canvas->fullHeight() : 0);
    m_parts->canvas->setAccessibleDescription(view.result);
    m_parts->canvas->update();
    const QString moral = view.odds && !view.odds->turningPoint.isEmpty()
                              ? fill(tr("%1 Turning point. %2"), view.result, view.odds->turningPoint)
                              : view.result;
    m_parts->turningPoint->setText(view.ending ? moral : QString());
    m_parts->turningPoint->setVisible(large && view.ending);
    m_parts->selected = std::min(m_parts->selected, static_cast<int>(view.rounds.size()));
    showRound();
}

void TimelineWidget::showRound() {
    m_parts->details->setVisible(m_parts->selected > 0);
    if (m_parts->selected == 0)
        return;
    const RoundView& round = m_parts->view.rounds[static_cast<std::size_t>(m_parts->selected - 1)];
    m_parts->details->clear();
    QTextCursor cursor(m_parts->details->document());
    cursor.beginEditBlock();
    addParagraph(cursor, round.title, TextRole::Heading, Tone::Ink, 0);
    for (const QString& paragraph : round.story)
        addParagraph(cursor, paragraph, TextRole::Body, Tone::Ink, 0.4);
    if (round.story.isEmpty() && round.rolls.empty())
        addParagraph(cursor, tr("Nothing has happened yet."), TextRole::Body, Tone::Muted, 0.4);
    for (const RollRow& roll : round.rolls) {
        addParagraph(cursor, dotted({roll.who, roll.what, roll.result}), TextRole::Small, Tone::Ink, 0.4);
        addParagraph(cursor, roll.sum, TextRole::Small, Tone::Muted, 0);
    }
    cursor.endEditBlock();
    m_parts->details->moveCursor(QTextCursor::Start);
}

bool TimelineWidget::handleKey(int key) {
    const int selected = m_parts->selected;
    const auto last = static_cast<int>(m_parts->view.rounds.size());
    switch (key) {
    case Qt::Key_Left: selectRound(selected == 0 ? last : std::max(1, selected - 1)); return true;
    case Qt::Key_Right: selectRound(selected + 1); return true;
    case Qt::Key_Home: selectRound(1); return true;
    case Qt::Key_End: selectRound(last); return true;
    case Qt::Key_Escape: selectRound(0); return selected > 0;
    default: return false;
    }
}

bool TimelineWidget::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress)
        return handleKey(static_cast<QKeyEvent*>(event)->key());
    if (event->type() == QEvent::MouseButtonPress) {
        const int round = m_parts->canvas->roundAt(static_cast<QMouseEvent*>(event)->position());
        selectRound(round == m_parts->selected ? 0 : round);
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

void TimelineWidget::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    refresh();
}

void TimelineWidget::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        showRound();
}

} // namespace warledger
