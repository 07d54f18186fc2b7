#include "ui/systems/units/FieldView.h"

#include "ui/theme/Theme.h"
#include "ui/theme/Zoom.h"

#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollBar>

namespace warledger {

namespace {

// Kinds that attack and are attacked alike share a rank.
int rankOf(UnitKind kind) {
    switch (kind) {
    case UnitKind::Foot:
    case UnitKind::Big: return 0;
    case UnitKind::Cavalry:
    case UnitKind::Fast: return 1;
    case UnitKind::Archer: return 2;
    case UnitKind::Flyer: return 3;
    case UnitKind::Siege: return 4;
    }
    return 0;
}

/// A band between the two sides, as tall as its rank.
class RankTitle : public QLabel {
public:
    RankTitle(const QString& title, QWidget* parent) : QLabel(title, parent) {
        setAlignment(Qt::AlignCenter);
        theme::setTextRole(this, TextRole::Small);
        theme::setTone(this, Tone::Muted);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::colour(Tone::Sunken));
        painter.drawRoundedRect(rect().adjusted(theme::em(0.3), 0, -theme::em(0.3), 0), theme::em(0.3), theme::em(0.3));
        painter.end();
        QLabel::paintEvent(event);
    }
};

} // namespace

FieldView::FieldView(QWidget* parent) : QScrollArea(parent), m_ground(new QWidget) {
    setObjectName("field");
    setAccessibleName(tr("The field"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(m_ground);
    m_ground->setAutoFillBackground(false);
    viewport()->setAutoFillBackground(false);
    for (const QString& title : {tr("Foot,\nbig"), tr("Cavalry,\nfast"), tr("Archers"), tr("Flyers"), tr("Siege")})
        m_rankTitles.push_back(new RankTitle(title, m_ground));
}

void FieldView::setFaces(const std::vector<CardFace>& faces) {
    bool moved = faces.size() != m_cards.size();
    for (; m_cards.size() > faces.size(); m_cards.pop_back())
        delete m_cards.back();
    while (m_cards.size() < faces.size()) {
        const UnitIx unit(m_cards.size());
        auto* card = new UnitCard(m_ground);
        card->setObjectName("unitCard" + QString::number(unit.value));
        card->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(card, &UnitCard::clicked, this, [this, unit] { emit cardClicked(unit); });
        connect(card, &UnitCard::customContextMenuRequested, this,
                [this, card, unit](const QPoint& at) { emit cardMenuWanted(unit, card->mapToGlobal(at)); });
        card->show();
        m_cards.push_back(card);
    }
    for (std::size_t unit = 0; unit < faces.size(); ++unit) {
        const units::UnitState& before = m_cards[unit]->face().unit;
        moved = moved || before.side != faces[unit].unit.side || before.kind != faces[unit].unit.kind;
        m_cards[unit]->setFace(faces[unit]);
    }
    if (moved)
        arrange();
}

void FieldView::reveal(UnitIx unit) {
    if (unit < m_cards.size())
        ensureWidgetVisible(m_cards[unit], 0, fontMetrics().height() / 2);
}

std::vector<UnitIx> FieldView::readingOrder() const {
    std::vector<UnitIx> order;
    for (int rank = 0; rank < std::ssize(m_rankTitles); ++rank)
        for (const Side side : bothSides)
            std::ranges::copy(unitsOf(side, rank, rank), std::back_inserter(order));
    return order;
}

void FieldView::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    arrange();
}

void FieldView::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &FieldView::arrange, Qt::QueuedConnection);
}

std::vector<UnitIx> FieldView::unitsOf(Side side, int first, int last) const {
    std::vector<UnitIx> found;
    for (int rank = first; rank <= last; ++rank)
        for (UnitIx unit; unit < m_cards.size(); ++unit) {
            const units::UnitState& state = m_cards[unit]->face().unit;
            if (state.side == side && rankOf(state.kind) == rank)
                found.push_back(unit);
        }
    return found;
}

int FieldView::place(Density density, bool move) {
    const int gap = std::max(2, fontMetrics().height() * density.lines / 8);
    int middle = theme::em(1.2);
    for (QLabel* title : m_rankTitles)
        if (density.ranked)
            middle = std::max(middle, title->sizeHint().width() + theme::em(1.2));
        else if (move)
            title->hide();
    const int half = (viewport()->width() - middle) / 2;
    const int cardHeight = UnitCard::heightFor(*this, density.lines, density.scale) + density.extra;

    int top = 0;
    const int ranks = static_cast<int>(m_rankTitles.size());
    const int ranksInBand = density.ranked ? 1 : ranks;
    for (int rank = 0; rank < ranks; rank += ranksInBand) {
        int rankHeight = 0;
        for (const Side side : bothSides) {
            const std::vector<UnitIx> members = unitsOf(side, rank, rank + ranksInBand - 1);
            const int count = static_cast<int>(members.size());
            const int rows = (count + density.columns - 1) / density.columns;
            rankHeight = std::max(rankHeight, rows * (cardHeight + gap) - gap);
            // The cards of each row share the side's whole width.
            const int left = side == FirstSide ? 0 : half + middle;
            for (int nth = 0; move && nth < count; ++nth) {
                const int row = nth / density.columns;
                const int pitch = (half + gap) / std::min(density.columns, count - row * density.columns);
                UnitCard* card = m_cards[members[nth]];
                card->setLines(density.lines, density.scale);
                card->setGeometry(left + nth % density.columns * pitch, top + row * (cardHeight + gap), pitch - gap,
                                  cardHeight);
            }
        }
        QLabel* title = m_rankTitles[rank];
        if (rankHeight > 0)
            rankHeight = std::max(rankHeight, title->sizeHint().height());
        if (move && density.ranked) {
            title->setVisible(rankHeight > 0);
            title->setGeometry(half, top, middle, rankHeight);
        }
        if (rankHeight > 0)
            top += rankHeight + 2 * gap;
    }
    return top - 2 * gap;
}

FieldView::Density FieldView::fittingDensity() {
    const int half = viewport()->width() / 2;
    const int letter = fontMetrics().horizontalAdvance('n');
    // Short names can stand in narrower cards: beside the name go the HD and the number needed.
    int narrowest = 0;
    for (const UnitCard* card : m_cards)
        narrowest = std::max(narrowest, fontMetrics().horizontalAdvance(card->face().name) / letter + 7);
    struct Shape {
        int lines;
        double scale;
        int letters; ///< across the narrowest card that will do
        bool ranked = true;
    };
    Density density{1, 1};
    for (const Shape shape : {Shape{4, 1.4, 30},
                              {4, 1.2, 26},
                              {3, 1.4, 24},
                              {4, 1, 24},
                              {3, 1.2, 20},
                              {3, 1, 20},
                              {4, 1, 30, false},
                              {3, 1, 30, false},
                              {2, 1, 36},
                              {2, 1, 36, false},
                              {2, 1, 16},
                              {2, 1, 20, false},
                              {1, 1, std::clamp(narrowest, 10, 17)},
                              {1, 1, std::clamp(narrowest, 10, 17), false}}) {
        const int most = std::max(1, qFloor(half / (shape.letters * letter * shape.scale)));
        for (int columns = 1; columns <= most; ++columns) {
            density = {shape.lines, columns, shape.scale, shape.ranked};
            // The scroll bar takes width, so the choice must not depend on it or the two would chase each other.
            if (place(density, false) <= height())
                return density;
        }
    }
    density.ranked = true; // the titles help whoever has to scroll
    return density;
}

void FieldView::arrange() {
    Density density = fittingDensity();
    const int tallest = UnitCard::heightFor(*this, density.lines, density.scale) / 2;
    for (Density taller = density; taller.extra <= tallest && place(taller, false) <= height(); taller.extra += 2)
        density = taller;
    const int needed = place(density, true);
    m_ground->resize(viewport()->width(), std::max(needed, 0));
    verticalScrollBar()->setSingleStep(fontMetrics().height());
}

} // namespace warledger
